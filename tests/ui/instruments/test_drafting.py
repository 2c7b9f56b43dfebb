import math

import pytest
from pyglet.window import key, mouse

from game.ui.instruments.marks import leg_reading
from game.ui.instruments.sketch import angle_between
from tests.support.sample_levels import LAB, MIRROR


def marks(desk):
    return desk.screen.drafting.sketch.marks


def test_a_ruler_snaps_to_centres_and_ends_and_a_second_leg_gives_an_angle(desk):
    mode = desk.open(MIRROR)
    at = mode.viewport.to_canvas
    desk.choose("Ruler")
    desk.drag(at(2.08, 2.05), at(7.9, 6.08))
    desk.drag(at(8.05, 6), at(13.9, 2.1))
    (ruler,) = marks(desk)
    assert ruler.points == (2 + 2j, 8 + 6j, 14 + 2j)
    assert leg_reading(*ruler.points[1:]) == "7.21 m   326.3°\n→ 6.00   ↓ 4.00"
    assert angle_between(*ruler.points) == pytest.approx(2 * math.degrees(math.atan(6 / 4)))
    assert mode.plan == {}
    desk.click(at(3, 7))  # two clicks serve as a drag
    desk.click(at(5, 7))
    desk.draw()
    assert len(marks(desk)) == 2


def test_a_path_traced_backwards_off_a_wall_is_the_winning_aim(desk):
    # The ball's centre turns at y = 9 - 0.25, half way between it and the ring.
    mode = desk.open(MIRROR)
    at = mode.viewport.to_canvas
    desk.type("M")
    desk.drag(at(14, 2), at(8, 8.7))
    desk.drag(at(8, 8.72), at(4.05, 4.2))
    ring, wall, back = marks(desk)[0].points
    assert wall.imag == pytest.approx(8.75)
    assert (back - wall).imag / (back - wall).real == pytest.approx(-(ring - wall).imag / (ring - wall).real)
    aim = math.degrees(math.atan2((wall - back).imag, (wall - back).real))
    assert round(aim) == mode.level.solution["cue", "angle"]


def test_the_ruler_by_keys_alone(desk):
    mode = desk.open(MIRROR)
    desk.type("M", "TAB", "ENTER", "TAB", "ENTER")
    assert marks(desk)[0].points == (8 + 6j, 14 + 2j)
    desk.type("ENTER")
    desk.type(*["UP"] * 5, modifiers=key.MOD_SHIFT)
    desk.type("Q", "Q", "ENTER")
    _, corner, end = marks(desk)[0].points
    assert math.degrees(math.atan2((end - corner).imag, (end - corner).real)) == pytest.approx(92)
    desk.type("ESCAPE", "LEFT")
    assert mode.plan and not mode.playback.playing


def test_pencil_marks_outlast_retries_and_can_be_undone_and_wiped(desk):
    mode = desk.open(MIRROR)
    at = mode.viewport.to_canvas
    desk.type("D")
    desk.drag(at(3, 7), at(6, 5))
    desk.choose("Straight")
    desk.drag(at(10, 7), at(12, 5))
    drawn = marks(desk)
    assert [len(mark.points) for mark in drawn] == [3, 2]
    desk.type("D", "LEFT", "SPACE", "R")
    desk.choose("Settings")
    desk.type("ESCAPE")
    desk.settle()
    desk.draw()
    assert marks(desk) == drawn
    desk.type("D", "BACKSPACE")
    assert marks(desk) == () and desk.mode.plan
    desk.type("Z", "Z")
    assert marks(desk) == drawn[:1] and desk.mode.plan
    desk.type("Y")
    desk.click(at(4.5, 6), mouse.RIGHT)
    assert marks(desk) == drawn[1:]


def test_the_pencil_by_keys_pauses_a_scene_and_leaves_its_bodies_alone(desk):
    mode = desk.open(LAB)
    desk.type("D", "ENTER", "RIGHT", "UP", "ENTER")
    start, right, up = marks(desk)[0].points
    assert (right - start) * 1j == pytest.approx(up - right)
    assert not (mode.playback.playing or mode.holding)


def test_measuring_a_paused_run_does_not_end_it(desk):
    mode = desk.open(MIRROR, {("cue", "angle"): 90, ("cue", "speed"): 6})
    desk.type("SPACE")
    desk.frames(29)
    desk.type("M")
    tick, at = mode.playback.tick, mode.viewport.to_canvas
    desk.drag(at(2, 2 + tick / 10), at(14, 2))
    assert mode.playback.tick == tick > 20
    assert marks(desk)[0].points[0] == pytest.approx(complex(2, 2 + 6 * tick / 60))
