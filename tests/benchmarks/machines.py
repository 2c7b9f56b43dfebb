"""Scenes of things that turn, as plain data, so that other engines can build them too.

Each stands in a box with four walls, under 10 m/s², with a friction of 0.5 and no bounce.
"""

import math
import random
from typing import NamedTuple

GRAVITY, FRICTION = 10.0, 0.5


class Piece(NamedTuple):
    """A block of `size`, or else a disc of `radius`. Angles are in radians."""

    x: float
    y: float
    size: tuple[float, float] | None = None
    radius: float = 0.0
    angle: float = 0.0
    velocity: tuple[float, float] = (0.0, 0.0)
    spin: float = 0.0
    mass: float = 1.0  # 0 is fixed
    hinged: bool = False  # to the table, at its centre
    hung_from: tuple[float, float] | None = None  # by a rod to its centre

    @property
    def inertia(self):
        return self.mass * ((self.size[0] ** 2 + self.size[1] ** 2) / 12 if self.size else self.radius**2 / 2)


class Machine(NamedTuple):
    size: tuple[float, float]
    pieces: list[Piece]


def tower(count=10):
    """Cubes, each set 4 cm to one side of the last."""
    return Machine(
        (4, count), [Piece(2 + 0.02 * (-1) ** n, 0.25 + 0.5 * n, (0.5, 0.5)) for n in range(count)]
    )


def dominoes(count=20):
    """The first is tipping about its leading corner."""
    row = [Piece(1 + 0.3 * n, 0.25, (0.08, 0.5)) for n in range(count)]
    return Machine((0.3 * count + 3, 2), [row[0]._replace(velocity=(0.75, 0.12), spin=-3.0), *row[1:]])


def heap(count=100):
    """Blocks of all angles that fall into a heap, of the same depth whatever their number."""
    chance, columns = random.Random(1), round(0.08 * count)
    pieces = [
        Piece(
            0.25 + 0.5 * (n % columns),
            0.3 + 0.5 * (n // columns),
            (chance.uniform(0.2, 0.35), chance.uniform(0.15, 0.3)),
            angle=chance.uniform(0, 3),
        )
        for n in range(count)
    ]
    return Machine((0.5 * columns, 9), pieces)


def pendulums(count):
    """Each is let go from level on a rod of about 1 m, out of reach of the others."""
    chance, columns = random.Random(1), math.ceil(math.sqrt(count))
    pivots = [(1.5 + 2.5 * (n % columns), 1.5 + 1.5 * (n // columns)) for n in range(count)]
    bobs = [Piece(x + chance.uniform(0.8, 1), y, radius=0.1, hung_from=(x, y)) for x, y in pivots]
    return Machine((2.5 * columns + 0.5, 1.5 * columns + 1), bobs)


def contraption():
    """Fifteen parts. The first is aimed, and wins if it makes the second fly off the seesaw into `CUP`."""
    return Machine(
        (16, 9),
        [
            Piece(1, 5.25, radius=0.25, mass=3),
            Piece(6.3, 1.25, radius=0.2, mass=0.3),
            Piece(5, 1, (3, 0.1), hinged=True),
            Piece(6.2, 0.475, (0.3, 0.95), mass=0),  # the seesaw's rest
            Piece(1, 4.9, (1.5, 0.2), mass=0),  # the shelf that the first ball starts on
            Piece(13.5, 3, (3, 0.2), angle=0.3, mass=0),  # a ramp
            Piece(7.2, 1.3, radius=0.2, hung_from=(8.4, 2.9)),  # it swings into the dominoes
            *(Piece(9.1 + 0.7 * n, 0.6, (0.15, 1.2), mass=0.3) for n in range(8)),
        ],
    )


CUP, CUP_RADIUS = (6.0, 4.0), 0.6


def level_of(machine, substeps, time_limit=20.0, **tables):
    """As a `Level` whose parts are "p0", "p1" and so on. Keywords add tables, such as `goals`."""
    # Imported here: the peers read this module in an environment that has no Carom.
    from game.level.model.joints import Hinge, Rod
    from game.level.model.level import Level, World
    from game.level.model.parts import Ball, Block

    balls, blocks, hinges, rods = [], [], [], []
    for number, piece in enumerate(machine.pieces):
        name, at = f"p{number}", (piece.x, piece.y)
        keys = {"id": name, "at": at, "bounce": 0.0, "friction": FRICTION, "fixed": not piece.mass}
        if piece.mass:
            keys |= {
                "mass": piece.mass,
                "velocity": piece.velocity,
                "spin": math.degrees(piece.spin),
                "turns": True,
            }
        if piece.size:
            blocks.append(Block(size=piece.size, angle=math.degrees(piece.angle), **keys))
        else:
            balls.append(Ball(radius=piece.radius, **keys))
        hinges += [Hinge(body=name, at=at)] * piece.hinged
        rods += [Rod(body=name, to=piece.hung_from)] if piece.hung_from else []
    world = World(size=machine.size, gravity=(0.0, -GRAVITY), substeps=substeps, time_limit=time_limit)
    return Level(world=world, balls=tuple(balls), blocks=tuple(blocks), others=(*hinges, *rods), **tables)
