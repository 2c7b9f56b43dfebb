"""Mutual attraction: every body pulls every other with G·m/d²."""

import math
from typing import Annotated

import numpy as np

from game.jit.decorators import helper
from game.jit.records import Row, Rows
from game.physics.tolerances import SKIN

# The attracting bodies, a column each, laid out for vector instructions. It also remembers the last result.
Attractors = Annotated[Rows, np.dtype(float), 3]
X, Y, STRENGTH, CORE, PULL_X, PULL_Y, POTENTIAL, COUNT = range(8)
ATTRACTOR_ROWS = 8


@helper
def pulling_mass(body: Row) -> float:
    return float(body.mass if body.mass > 0 else body.pull_mass) if body.present else 0.0


@helper
def core_of(body: Row) -> float:
    """The radius of the largest disc inside it."""
    return float(max(body.radius + min(body.half_width, body.half_height), SKIN))


@helper
def _attracts(body: Row) -> bool:
    return pulling_mass(body) > 0


@helper
def find_pulls(scene: Row, bodies: Rows, attractors: Rows) -> None:
    """A step begins where the last one ended, so every second call finds nothing changed, and is cheap."""
    count, changed = 0, False
    for body in bodies:
        if _attracts(body):
            strength = scene.attraction * pulling_mass(body)
            core = core_of(body)
            for row, value in enumerate((body.x, body.y, strength, core)):
                changed |= attractors[row, count] != value
                attractors[row, count] = value
            count += 1
    if count and (changed or attractors[COUNT, 0] != count):
        attractors[COUNT, 0] = count
        _sum_pulls(attractors, count)
    count, scene.potential = 0, 0.0
    for body in bodies:
        if _attracts(body):
            body.pull_x, body.pull_y = attractors[PULL_X, count], attractors[PULL_Y, count]
            scene.potential += 0.5 * pulling_mass(body) * attractors[POTENTIAL, count]
            count += 1


@helper
def _sum_pulls(attractors: Rows, count: int) -> None:
    """G·m/d² between all pairs. Between bodies that overlap, it falls to nothing as their centres meet.

    The inner loop adds to a different total each time round, so vector instructions keep the order of sums.
    """
    xs, ys, cores = attractors[X], attractors[Y], attractors[CORE]
    pulls_x, pulls_y, potentials = attractors[PULL_X], attractors[PULL_Y], attractors[POTENTIAL]
    for pulled in range(count):
        pulls_x[pulled] = pulls_y[pulled] = potentials[pulled] = 0.0
    for source in range(count):
        x, y, core, strength = xs[source], ys[source], cores[source], attractors[STRENGTH, source]
        for pulled in range(count):
            right, up, nearest = x - xs[pulled], y - ys[pulled], core + cores[pulled]
            apart = right * right + up * up
            squared = max(apart, nearest * nearest)
            weight = strength / (squared * math.sqrt(squared))
            pulls_x[pulled] += weight * right
            pulls_y[pulled] += weight * up
            potentials[pulled] -= weight * (1.5 * squared - 0.5 * apart) if apart else 0.0
