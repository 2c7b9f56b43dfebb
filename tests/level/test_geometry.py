import math

import numpy as np
import pytest

from game.level.geometry.shapes import TOLERANCE, Shapes, depth, overlapping_pairs, shapes_of
from game.level.model.parts import Ball, Block, Line

SQUARE = Block(at=(0, 0), size=(2, 2))
FLAT = Line(start=(-1, 0), end=(1, 0))


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        (Ball(at=(0, 0), radius=3), Ball(at=(3, 4), radius=1), -1),
        (Ball(at=(0.75, 0), radius=0), SQUARE, 0.25),
        (Ball(at=(4, 5), radius=5.5), SQUARE, 0.5),
        (Ball(at=(4, 4), radius=1), FLAT, -4),
        (Block(at=(2, 0), size=(2, 2), angle=45), SQUARE, math.sqrt(2) - 1),
        (Block(at=(5, 6), size=(2, 2)), SQUARE, -5),
        (Line(start=(0, -0.25), end=(0, 3)), FLAT, 0.25),
        (Line(start=(0, 0), end=(0, 3)), FLAT, 0),
    ],
)
def test_depth(first, second, expected):
    one, other = shapes_of([first]), shapes_of([second])
    assert depth(one, other)[0] == depth(other, one)[0] == pytest.approx(expected, abs=1e-12)


@pytest.mark.parametrize("seed", range(3))
def test_the_search_finds_what_comparing_every_pair_finds(seed):
    random, count = np.random.default_rng(seed), 400
    turn = random.uniform(0, 7, count)
    sizes = random.pareto(2, (3, count)) * random.integers(0, 2, (3, count)) / 2
    shapes = Shapes(*random.uniform(0, 40, (2, count)), np.cos(turn), np.sin(turn), *sizes)
    every = np.arange(count)
    overlaps = depth(shapes.pick(every[:, None]), shapes) > TOLERANCE
    expected = [(first, second) for first, second in np.argwhere(overlaps) if first != second]
    assert expected
    assert sorted(pair[:2] for pair in overlapping_pairs(shapes, every, every)) == expected
