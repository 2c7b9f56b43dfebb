"""Uniform gravity, mutual attraction and the table's drag.

The last two change along a path, so each acts half at the start of a step and half at its end: kick, drift,
kick. Taken at the start alone, they would make orbits spiral.
"""

import math
from typing import Annotated

import numpy as np

from game.jit.decorators import helper, kernel
from game.jit.records import Row, Rows
from game.physics.dynamics.integrate import is_free
from game.physics.tables import Bodies, Scenes
from game.physics.tolerances import SKIN

# The attracting bodies, a column each, laid out for vector instructions. It also remembers the last result.
Attractors = Annotated[Rows, np.dtype(float), 3]
X, Y, STRENGTH, CORE, PULL_X, PULL_Y, COUNT = range(7)
ATTRACTOR_ROWS = 7


@kernel
def accelerate(scenes: Scenes, bodies: Bodies, attractors: Attractors, dt: float) -> None:
    """Set every body's acceleration, and take the first half of the step's drag from its velocity."""
    for copy in range(len(scenes)):
        scene = scenes[copy]
        if scene.paused:
            continue
        attracting = scene.attraction != 0
        if attracting:
            _find_pulls(scene, bodies[copy], attractors[copy])
        for body in bodies[copy]:
            x = y = 0.0
            if is_free(body):
                x, y = scene.gravity_x + body.thrust_x, scene.gravity_y + body.thrust_y
                if attracting:
                    x, y = x + body.pull_x, y + body.pull_y
                if scene.drag:
                    stopped = _drag(body, 0.5 * scene.drag * dt)
                    if stopped and x * x + y * y <= scene.drag * scene.drag:
                        x = y = 0.0  # the cloth holds it
            body.acceleration_x, body.acceleration_y = x, y


@kernel
def kick_again(scenes: Scenes, bodies: Bodies, attractors: Attractors, dt: float) -> None:
    """Trade half of the old pull for the pull where the bodies now are, and take the rest of the drag."""
    for copy in range(len(scenes)):
        scene = scenes[copy]
        if scene.paused:
            continue
        if scene.attraction:
            _kick(bodies[copy], -0.5 * dt)
            _find_pulls(scene, bodies[copy], attractors[copy])
            _kick(bodies[copy], 0.5 * dt)
        if scene.drag:
            for body in bodies[copy]:
                if is_free(body):
                    _drag(body, 0.5 * scene.drag * dt)


@helper
def _drag(body: Row, loss: float) -> bool:
    """Slow the body by `loss` m/s, and say whether that stopped it."""
    speed = math.sqrt(body.velocity_x * body.velocity_x + body.velocity_y * body.velocity_y)
    kept = 1 - loss / speed if speed > loss else 0.0
    body.velocity_x *= kept
    body.velocity_y *= kept
    return kept == 0


@helper
def _kick(bodies: Rows, seconds: float) -> None:
    for body in bodies:
        if is_free(body):
            body.velocity_x += body.pull_x * seconds
            body.velocity_y += body.pull_y * seconds


@helper
def _attracts(body: Row) -> bool:
    return bool(body.present and (body.mass > 0 or body.pull_mass > 0))


@helper
def _find_pulls(scene: Row, bodies: Rows, attractors: Rows) -> None:
    """A step begins where the last one ended, so every second call finds nothing changed, and is cheap."""
    count, changed = 0, False
    for body in bodies:
        if _attracts(body):
            strength = scene.attraction * (body.mass if body.mass > 0 else body.pull_mass)
            core = max(body.radius + min(body.half_width, body.half_height), SKIN)
            for row, value in enumerate((body.x, body.y, strength, core)):
                changed |= attractors[row, count] != value
                attractors[row, count] = value
            count += 1
    if count and (changed or attractors[COUNT, 0] != count):
        attractors[COUNT, 0] = count
        _sum_pulls(attractors, count)
    count = 0
    for body in bodies:
        if _attracts(body):
            body.pull_x, body.pull_y = attractors[PULL_X, count], attractors[PULL_Y, count]
            count += 1


@helper
def _sum_pulls(attractors: Rows, count: int) -> None:
    """G·m/d² between all pairs. Between bodies that overlap, it falls to nothing as their centres meet.

    The inner loop adds to a different total each time round, so vector instructions keep the order of sums.
    """
    xs, ys, cores = attractors[X], attractors[Y], attractors[CORE]
    pulls_x, pulls_y = attractors[PULL_X], attractors[PULL_Y]
    for pulled in range(count):
        pulls_x[pulled] = pulls_y[pulled] = 0.0
    for source in range(count):
        x, y, core, strength = xs[source], ys[source], cores[source], attractors[STRENGTH, source]
        for pulled in range(count):
            right, up, nearest = x - xs[pulled], y - ys[pulled], core + cores[pulled]
            squared = max(right * right + up * up, nearest * nearest)
            weight = strength / (squared * math.sqrt(squared))
            pulls_x[pulled] += weight * right
            pulls_y[pulled] += weight * up
