"""A number in a label follows what it measures."""

LEVEL = """
ball = [
    { id = "cue", at = [2, 2], radius = 0.25, velocity = [3, 0], label = "3 m/s" },
    { id = "bob", at = [4, 2], radius = 0.25, label = "1 kg, bounce 1" },
    { at = [2, 5], radius = 0.25, velocity = [1, 0], label = "8 m" },
]
block = [{ at = [3, 7], size = [2, 0.5], velocity = [1, 0], label = "2 m" }]
line = [{ from = [10, 1], to = [10, 3], label = "breaks at 5 m/s" }]
zone = [{ id = "ring", at = [14, 8], radius = 0.6 }]
aim = [{ body = "cue", speed = [2, 8] }]
tune = [{ body = "bob", mass = [1, 3], bounce = [0.5, 1] }]
goal = [{ body = "cue", enter = "ring", text = "Reach the ring" }]
"""


def labels(desk):
    mode = desk.mode
    return set(mode.painter.labels(desk.app.canvas, mode.viewport).texts(mode.scene(), planning=False))


def test_a_move_changes_them(desk):
    desk.open(LEVEL)
    assert labels(desk) == {"3 m/s", "1 kg, bounce 1", "8 m", "2 m", "breaks at 5 m/s"}
    desk.open(LEVEL, {("cue", "angle"): 0, ("cue", "speed"): 6.5, ("bob", "mass"): 3, ("bob", "bounce"): 0.5})
    assert labels(desk) == {"6.5 m/s", "3 kg, bounce 0.5", "8 m", "2 m", "breaks at 5 m/s"}


def test_the_run_changes_a_speed_and_outdates_a_distance_but_not_a_size(desk):
    desk.open(LEVEL, {("bob", "mass"): 3}).seek(60)  # 1 kg comes back off 3 kg at half its speed
    assert labels(desk) == {"1.5 m/s", "3 kg, bounce 1", "2 m", "breaks at 5 m/s"}


def test_a_label_is_not_pushed_onto_its_ball_at_the_floor(desk):
    mode = desk.open("ball = [{ at = [8, 1.5], radius = 0.5, velocity = [0, -3], label = 'putty' }]")
    while mode.playback.tick < 20:
        mode.step()
    scene = mode.scene()
    (rect,) = mode.painter.labels(desk.app.canvas, mode.viewport).rects(scene, planning=False)
    assert rect.bottom >= mode.viewport.to_canvas(8, 1)[1]
