"""Picking things on the table, and dragging their grips."""

import pytest

import game.ui.moves  # noqa: F401 (it registers the grips)
from game.editor.chart import Chart
from game.editor.things import Ref
from game.level import parse_level
from game.ui.scene.views import grips_of

CHART = Chart(
    parse_level("""
ball = [
    { id = "cue", at = [2, 2], radius = 0.5, velocity = [4, 0] },
    { at = [10, 7], radius = 0.1, fixed = true, repeat = [3, 2], spacing = [1, 1] },
]
block = [{ at = [6, 4], size = [4, 2], angle = 90, fixed = true }]
line = [{ id = "ramp", from = [9, 1], to = [13, 5] }]
car = [{ at = [14, 1], route = [[14, 3]] }]
paddle = [{ at = [15.5, 5], range = [2, 7] }]
zone = [{ at = [2, 2], size = [3, 3] }]
aim = [{ body = "cue", speed = 4, angle = [0, 90] }]
place = [{ body = "ramp", area = [[8, 1], [9, 2]] }]
""")
)
PIXEL = 0.02


@pytest.mark.parametrize(
    ("point", "found"),
    [
        ((2, 2), ["ball", "zone"]),
        ((3.2, 3.2), ["zone"]),
        ((6, 5.9), ["block"]),
        ((7.5, 4), []),
        ((11.05, 2.95), ["line"]),
        ((12, 8), ["ball"]),
    ],
)
def test_what_lies_at_a_point(point, found):
    assert [ref.table for ref in CHART.at(point, 0.1)] == found


def test_a_box_takes_what_lies_wholly_inside():
    assert CHART.within(((1, 0), (9.5, 6.5))) == [Ref("ball"), Ref("block"), Ref("place")]


def test_walls():
    assert [CHART.wall_at(point, 0.1) for point in ((8, 9.05), (0.05, 4), (8, 8))] == ["top", "left", ""]


@pytest.mark.parametrize(
    ("ref", "held", "to", "values"),
    [
        (Ref("ball"), (2.5, 2), (2, 3.01), {"radius": 1}),
        (Ref("ball"), (3, 2), (2, 3), {"velocity": (0, 4)}),
        (Ref("ball", 1), (12, 8), (13, 7.5), {"spacing": [1.5, 0.5]}),
        (Ref("block"), (7, 6), (8.05, 7), {"at": (6.5, 4.5), "size": [5, 3]}),
        (Ref("block"), (4.4, 4), (4, 6), {"angle": 45}),
        (Ref("line"), (13, 5), (12.9, 6.1), {"to": (13, 6)}),
        (Ref("zone"), (0.5, 0.5), (1.5, 2.5), {"at": (2.5, 3), "size": [2, 1]}),
        (Ref("car"), (15, 1), (14, 0), {"heading": 270}),
        (Ref("car"), (14, 3), (13, 4), {"route": [(13, 4)]}),
        (Ref("paddle"), (15.5, 7), (15, 1), {"range": [1, 2]}),
        (Ref("aim"), (3.8, 2), (3, 1), {"angle": (-45, 90)}),
        (Ref("place"), (9, 2), (7, 3), {"area": [(7, 1), (8, 3)]}),
    ],
)
def test_a_grip_sets_its_keys(ref, held, to, values):
    (grip,) = (grip for grip in grips_of(CHART, ref, PIXEL) if grip.at == pytest.approx(held))
    assert grip.pull(to, 0.25) == values


def test_a_route_grows_from_its_end():
    (grip,) = (grip for grip in grips_of(CHART, Ref("car"), PIXEL) if grip.kind == "add")
    assert grip.pull((12, 3), 0.25) == {"route": [(14, 3), (12, 3)]}
