from pyglet.window import key

FALLING = """
world = { gravity = [0, -10] }
ball = [{ id = "cue", at = [2, 8], radius = 0.3, mass = 2.5, velocity = [3, 0] }]
block = [{ at = [9, 8], size = [1, 0.4], turns = true, spin = -90 }]
zone = [{ id = "ring", at = [14, 2], radius = 0.6 }]
goal = [{ body = "cue", enter = "ring" }]
"""


def test_it_reads_the_body_pointed_at_and_follows_it_through_a_run(desk):
    mode, probe = desk.open(FALLING), desk.screen.probe
    desk.move(*mode.viewport.to_canvas(2.1, 8))
    desk.draw()
    assert probe.reading == "2.5 kg   3.00 m/s"
    mode.seek(24)  # it has gained 4 m/s downwards
    desk.draw()
    assert probe.reading == "2.5 kg   5.00 m/s"
    desk.move(*mode.viewport.to_canvas(5, 5))
    desk.draw()
    assert probe.reading == ""


def test_its_key_goes_from_body_to_body(desk):
    desk.open(FALLING)
    readings = []
    for modifiers in (0, 0, key.MOD_SHIFT, key.MOD_SHIFT):
        desk.type("I", modifiers=modifiers)
        readings.append(desk.screen.probe.reading)
    assert readings == ["2.5 kg   3.00 m/s", "1 kg   0.00 m/s   −90°/s", "2.5 kg   3.00 m/s", ""]
