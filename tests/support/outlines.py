"""Outlines for tests: some that people draw, and random ones."""

import math
import random

CUP = [(0, 0), (2, 0), (2, 2), (1.8, 2), (1.8, 0.2), (0.2, 0.2), (0.2, 2), (0, 2)]
ELL = [(0, 0), (3, 0), (3, 1), (1, 1), (1, 4), (0, 4)]
TEE = [(1, 0), (5, 0), (5, 1), (6, 1), (6, 2), (0, 2), (0, 1), (1, 1)]
COMB = [
    (0, 0),
    (7, 0),
    *((x, y) for at in (7, 5, 3, 1) for x, y in ((at, 1), (at, 3), (at - 1, 3), (at - 1, 1))),
]
SPIRAL = [
    (round((turn + width) * math.cos(turn), 2), round((turn + width) * math.sin(turn), 2))
    for width, steps in ((3, range(32)), (1, range(31, -1, -1)))
    for turn in (step * 0.4 for step in steps)
]


def star(seed, most=64):
    """A simple outline round the origin and within 1 m of it, typed to the millimetre, in either winding."""
    chance = random.Random(seed)
    count = chance.randint(4, most)
    spokes = [
        (math.tau * (at + 0.8 * chance.random()) / count, chance.uniform(0.2, 1)) for at in range(count)
    ]
    points = [(round(far * math.cos(turn), 3), round(far * math.sin(turn), 3)) for turn, far in spokes]
    return points[:: chance.choice((1, -1))]


def written(points, by=(0, 0)):
    return str([[round(x + by[0], 6), round(y + by[1], 6)] for x, y in points])
