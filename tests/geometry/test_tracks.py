import math
import random
from itertools import pairwise

import pytest

from game.geometry.figures import Figure
from game.geometry.tracks import CircularArc, Segment, hairpin, rounded
from game.geometry.vectors import direction
from tests.support.outlines import star


def tangents(piece):
    if isinstance(piece, Segment):
        return (direction(*piece),) * 2
    way = 1 if piece.anticlockwise else -1
    return tuple((-way * y, way * x) for x, y in (piece.start, piece.end))


def test_a_right_angle_becomes_a_quarter_circle_on_half_of_its_shorter_side():
    assert rounded([(0, 2), (0, 0), (6, 0)]) == (
        Segment((0, 2), (0, 1)),
        CircularArc((1, 1), 1, (-1, 0), (0, -1), anticlockwise=True),
        Segment((1, 0), (6, 0)),
    )


def test_a_point_along_a_side_tightens_the_bend_and_makes_no_join():
    first, bend, last = rounded([(0, 4), (0, 1), (0, 1), (0, 0), (6, 0)])
    assert (first, bend.radius, last) == (Segment((0, 4), (0, 0.5)), 0.5, Segment((0.5, 0), (6, 0)))


@pytest.mark.parametrize("count", [3, 4, 12, 255])
def test_a_closed_regular_polygon_becomes_its_inscribed_circle(count):
    points = [
        (3 + 2 * math.cos(math.tau * n / count), 2 * math.sin(math.tau * n / count)) for n in range(count)
    ]
    track = rounded([*points, points[0]])
    assert len(track) == count
    for arc in track:
        assert (*arc.centre, arc.radius) == pytest.approx((3, 0, 2 * math.cos(math.pi / count)), abs=1e-9)


@pytest.mark.parametrize("closed", [False, True])
def test_every_join_is_unbroken_and_has_one_tangent(closed):
    for seed in range(1, 30):
        points = star(seed) if seed % 2 else [(x, random.Random(x * seed).uniform(0, 3)) for x in range(9)]
        track = rounded(points + points[:closed])
        for before, after in pairwise(track + track[:closed]):
            assert before.ends[1] == pytest.approx(after.ends[0], abs=1e-9)
            assert tangents(before)[1] == pytest.approx(tangents(after)[0], abs=1e-9)
        assert closed or (track[0].start, track[-1].end) == (points[0], points[-1])
        (left, bottom), (right, top) = Figure(track=track).bounds
        xs, ys = zip(*points, strict=True)
        assert min(xs) <= left < right <= max(xs) and min(ys) <= bottom < top <= max(ys)


def test_a_hairpin_is_found():
    assert hairpin([(0, 0), (4, 0), (1, 0), (1, 3)]) == (4, 0)
    assert hairpin([(0, 0), (4, 0), (1, 0.1), (1, 3)]) is None


@pytest.mark.parametrize(
    ("start", "end", "anticlockwise", "bounds"),
    [
        ((-1, 0), (1, 0), True, ((-2, -2), (2, 0))),
        ((-1, 0), (1, 0), False, ((-2, 0), (2, 2))),
        ((0.6, 0.8), (0.6, 0.8), True, ((-2, -2), (2, 2))),
        ((0.6, 0.8), (0.6, -0.8), True, ((-2, -2), (1.2, 2))),
        ((0.6, 0.8), (0.6, -0.8), False, ((1.2, -1.6), (2, 1.6))),
    ],
)
def test_an_arcs_bounds(start, end, anticlockwise, bounds):
    assert Figure(track=(CircularArc((0, 0), 2, start, end, anticlockwise),)).bounds == bounds
