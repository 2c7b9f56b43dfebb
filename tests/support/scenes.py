"""The scenes that tests and benchmarks share, as plain data, so that other engines can build them too.

Each stands in a box with four walls, has no friction, and starts with nothing overlapping.
"""

import math
import random
from dataclasses import dataclass, replace
from typing import NamedTuple

RADIUS = 0.1  # m, of the balls in a crowd
_GAS_PITCH = 0.5  # m between the cells that each hold one ball: the balls cover an eighth of the table


class Disc(NamedTuple):
    x: float
    y: float
    radius: float
    velocity_x: float = 0.0
    velocity_y: float = 0.0
    mass: float = 1.0


class Segment(NamedTuple):
    start: tuple[float, float]
    end: tuple[float, float]


@dataclass(frozen=True)
class Scene:
    size: tuple[float, float]
    balls: tuple[Disc, ...]
    lines: tuple[Segment, ...] = ()
    gravity: float = 0.0  # m/s², downwards
    attraction: float = 0.0  # G
    bounce: float = 1.0  # of every ball; walls and lines have 1, and a pair's is the product
    substeps: int = 1


def gas(count, seed=1):
    """Elastic balls at up to 5 m/s, at the same density whatever their number."""
    return _mixture(count, seed)


def gas_with_giants(count, seed=1):
    """The gas round four heavy balls, each a fifth of the table wide."""
    return _mixture(count, seed, giants=True)


def gas_with_lines(count, lines=1000, seed=1):
    """The gas among short fixed lines at all angles."""
    return _mixture(count, seed, lines=lines)


def pile(count=1000, seed=1):
    """A loose block of dull balls that falls, collapses and settles."""
    chance = random.Random(seed)
    pitch, columns = 2.5 * RADIUS, math.ceil(math.sqrt(1.6 * count))
    balls = tuple(
        Disc(
            (index % columns + 0.5) * pitch + chance.uniform(-0.2, 0.2) * RADIUS,
            (index // columns + 0.5) * pitch + 0.5 + chance.uniform(-0.2, 0.2) * RADIUS,
            RADIUS,
        )
        for index in range(count)
    )
    return Scene((columns * pitch, balls[-1].y + 1), balls, gravity=10.0, bounce=0.3, substeps=4)


def ten_bodies():
    """A table like a puzzle's: the first ball breaks a loose rack of nine, between two slanted lines."""
    rack = [
        Disc(10 + 0.6 * column, 4.5 + 0.7 * (row - (height - 1) / 2), 0.25)
        for column, height in enumerate((1, 2, 3, 2, 1))
        for row in range(height)
    ]
    lines = (Segment((5, 7.5), (8, 8)), Segment((5, 1.5), (8, 1)))
    return Scene((16.0, 9.0), (Disc(3, 4.4, 0.25, 10.0, 0.0), *rack), lines)


def attracting(count=1000, seed=1):
    """The gas, with every ball pulling every other."""
    return replace(gas(count, seed), attraction=0.02)


def level_of(scene, **tables):
    """The scene as a `Level`, with balls "b0", "b1" and so on. Keywords add tables, such as `goals`."""
    # Imported here: the peers read this module in an environment that has no Carom.
    from game.level.model.level import Level, World
    from game.level.model.parts import Ball, Line

    world = World(
        size=scene.size, gravity=(0.0, -scene.gravity), attraction=scene.attraction, substeps=scene.substeps
    )
    balls = tuple(
        Ball(
            id=f"b{index}",
            at=(ball.x, ball.y),
            radius=ball.radius,
            velocity=(ball.velocity_x, ball.velocity_y),
            mass=ball.mass,
            bounce=scene.bounce,
        )
        for index, ball in enumerate(scene.balls)
    )
    lines = tuple(Line(start=line.start, end=line.end) for line in scene.lines)
    return replace(Level(world=world, balls=balls, lines=lines), **tables)


def _mixture(count, seed, giants=False, lines=0):
    """Gives each ball and line a cell of its own in a square table."""
    chance = random.Random(seed)
    across = math.ceil(math.sqrt(count + lines))
    while True:
        side = across * _GAS_PITCH
        corners = [(x * side, y * side) for x in (0.25, 0.75) for y in (0.25, 0.75)] if giants else []
        centres = [(index + 0.5) * _GAS_PITCH for index in range(across)]
        cells = [
            (x, y)
            for y in centres
            for x in centres
            if all(math.dist((x, y), corner) > side / 10 + _GAS_PITCH for corner in corners)
        ]
        if len(cells) >= count + lines:
            break
        across += 1
    chance.shuffle(cells)

    play = _GAS_PITCH / 2 - 1.1 * RADIUS
    balls = [
        Disc(x + chance.uniform(-play, play), y + chance.uniform(-play, play), RADIUS, *_vector(chance, 5.0))
        for x, y in cells[:count]
    ]
    balls += [Disc(x, y, side / 10, *_vector(chance, 1.0), mass=100.0) for x, y in corners]
    segments = []
    for x, y in cells[count : count + lines]:
        right, up = _vector(chance, 0.2, least=0.1)
        segments.append(Segment((x - right, y - up), (x + right, y + up)))
    return Scene((side, side), tuple(balls), tuple(segments))


def _vector(chance, most, least=0.0):
    """Uniform over a ring, drawn without `sin`, so that a scene is the same on every platform."""
    while True:
        x, y = chance.uniform(-most, most), chance.uniform(-most, most)
        if least * least <= x * x + y * y <= most * most:
            return x, y
