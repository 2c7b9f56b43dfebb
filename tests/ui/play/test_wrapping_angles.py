import math

import pytest

from game.level import parse_level
from game.level.model.layout import lay_out
from game.level.model.moves.place import period_of

LEVEL = """
ball = [{{ id = "cue", at = [1, 1], radius = 0.2 }}]
zone = [{{ id = "ring", at = [14, 2], radius = 0.6 }}]
goal = [{{ body = "cue", enter = "ring" }}]
place = [{{ body = "part", area = [[6, 3], [10, 6]], angle = {}, angle_step = 1 }}]
{}
"""
LINE = "line = [{ id = 'part', from = [4, 4], to = [6, 4] }]"
ONE_WAY = LINE.replace(" }", ", one_way = true }")
SQUARE = "block = [{ id = 'part', at = [5, 4], size = [1, 1], fixed = true }]"


def placed(desk, part, angles, angle):
    plan = {("part", "x"): 8, ("part", "y"): 4.5, ("part", "angle"): angle}
    return desk.open(LEVEL.format(angles, part), plan).moves.handles[0]


@pytest.mark.parametrize(
    ("part", "period"),
    [
        (LINE, 180),
        (ONE_WAY, 360),
        (SQUARE, 90),
        (SQUARE.replace("[1, 1]", "[2, 1]"), 180),
        ("line = [{ id = 'part', points = [[4, 5], [4, 4], [6, 4], [6, 3]] }]", 180),
        ("line = [{ id = 'part', points = [[4, 5], [4, 4], [6, 4], [6, 5]] }]", 360),
        ("polygon = [{ id = 'part', points = [[4, 4], [5, 3], [6, 4], [5, 5]], fixed = true }]", 90),
        ("polygon = [{ id = 'part', points = [[4, 4], [6, 4], [4, 5]], fixed = true }]", 360),
    ],
)
def test_periods(part, period):
    level = parse_level(LEVEL.format([0, 10], part))
    assert period_of(next(each for each in lay_out(level) if each.id == "part")) == period


@pytest.mark.parametrize(
    ("part", "angles", "start", "after"),
    [
        (LINE, [0, 179], 0, 179),
        (LINE, [-90, 90], -90, 89),
        (SQUARE, [0, 89], 0, 89),
        (LINE, [0, 170], 0, 0),
        (ONE_WAY, [0, 179], 0, 0),
    ],
)
def test_a_part_turns_past_the_end_if_that_is_the_same_as_an_angle_on_offer(desk, part, angles, start, after):
    handle = placed(desk, part, angles, start)
    knob = handle.knob(handle.values)
    desk.type("E")
    assert handle.values["angle"] == after
    assert math.dist(handle.knob(handle.values), knob) < 3


def test_the_wheel_and_the_stepper_wrap_too(desk):
    handle = placed(desk, LINE, [0, 179], 0)
    desk.send("on_mouse_scroll", 640, 360, 0, -1)
    assert handle.values["angle"] == 179
    desk.click(desk.mode.dial_panels[0].steppers["angle"].end(1))
    assert handle.values["angle"] == 0


def test_the_knob_follows_the_pointer_all_the_way_round(desk):
    handle = placed(desk, LINE, [0, 179], 0)
    (x, y), knob = handle.centre(handle.subjects[0]), handle.knob(handle.values)
    desk.press(*knob)
    for angle in range(-30, -361, -30):
        reach, turn = knob[0] - x, math.radians(angle)
        desk.pull(*(pointer := (x + reach * math.cos(turn), y + reach * math.sin(turn))))
        assert handle.values["angle"] == angle % 180
        assert math.dist(handle.knob(handle.values), pointer) < 2
