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


FURNISHED = """
world = { theme = "farmyard", gravity = [0, -10], bounce = 0.5, attraction = 2 }
ball = [{ id = "cue", at = [2, 8], radius = 0.3, bounce = 0.8 }]
block = [{ at = [9, 3], size = [4, 0.4], fixed = true, friction = 0.3, belt = 2 }]
bumper = [{ at = [5, 5], kick = 6 }]
zone = [
    { id = "ring", at = [14, 2], radius = 0.6 },
    { at = [12, 7], size = [2, 1], drag = 3, hazard = true },
    { at = [8, 4.5], size = [14, 8], push = [3, 4] },
]
spring = [{ body = "cue", to = [2, 4], stiffness = 40 }]
goal = [{ body = "cue", enter = "ring" }]
"""
READINGS = {
    (2, 8): "1 kg   0.00 m/s\nbounce 0.8",
    (10.5, 3): "bounce 1   friction 0.3   belt 2 m/s",
    (5, 5): "bounce 1   kick 6 m/s",
    (12, 7): "drag 3 m/s²   hazard",
    (14.9, 5): "push 5 N",
    (2, 6): "spring   40 N/m",
    (8, 9): "wall's bounce 0.5\ngravity 10 m/s² ↓   attraction 2",
}


def test_resting_on_anything_reads_it_but_bare_table_says_nothing(desk):
    mode, probe = desk.open(FURNISHED), desk.screen.probe
    for place, reading in (READINGS | {(8, 6): "", (15.5, 5): ""}).items():
        desk.move(*mode.viewport.to_canvas(*place))
        desk.frames(10, 0.05)
        desk.draw()
        assert probe.reading == reading
    desk.move(*mode.viewport.to_canvas(5, 5))
    desk.draw()
    assert probe.reading == ""  # the mouse is only passing


def test_its_key_reaches_all_that_the_mouse_does(desk):
    desk.open(FURNISHED)
    readings = []
    for _ in range(len(READINGS) + 1):
        desk.type("I")
        readings.append(desk.screen.probe.reading)
    assert readings == [*READINGS.values(), ""]
