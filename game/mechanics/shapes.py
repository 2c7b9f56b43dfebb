"""The plain parts, which need no system of their own: their shapes, spin, belts and mass."""

import math
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from game.components import Arc, Belt, Collider, Outline, Spin
from game.ecs.store import Store
from game.level.geometry.angles import unit_vector
from game.level.model.parts import Ball, Block, Body, Line, Part
from game.mechanics.registry import Spawning, applies, assign, spawns


@spawns(Ball)
def spawn_ball(ball: Ball, spawning: Spawning) -> Iterator[object]:
    yield Collider(ball.radius)


@spawns(Block)
def spawn_block(block: Block, spawning: Spawning) -> Iterator[object]:
    yield Collider.block(*block.size, axis=unit_vector(block.angle))


@spawns(Line)
def spawn_line(line: Line, spawning: Spawning) -> Iterator[object]:
    if not line.figure:
        start, end = line.path
        yield Collider.line(end[0] - start[0], end[1] - start[1])


@spawns(Part)
def spawn_figure(part: Part, spawning: Spawning) -> Iterator[object]:
    if figure := part.figure:
        arcs = [Arc(*arc) for arc in figure.arcs]
        outline = Outline(figure.convex, figure.segments, arcs, one_way=part.is_passable)
        outline.axis_x, outline.axis_y = part.shape()[2:4]
        yield outline


@spawns(Part)
def spawn_belt(part: Part, spawning: Spawning) -> Iterator[object]:
    if part.belt:
        yield Belt(part.belt)


@spawns(Body)
def spawn_spin(body: Body, spawning: Spawning) -> Iterator[object]:
    if body.turns:
        yield Spin(math.radians(body.spin), math.radians(body.angle) if isinstance(body, Block) else 0.0)


@applies("angle")
def set_angle(store: Store, body: int, radians: NDArray[np.float64]) -> None:
    """A body that turns takes its axis from its angle. For any other, the move sets the axis itself."""
    rigids = store[Spin]
    if rigids.shape[1] and rigids["turns"][0, body]:
        assign(rigids["angle"][:, body], radians)


@applies("mass")
def set_mass(store: Store, body: int, kg: NDArray[np.float64]) -> None:
    """An immovable body has only the mass that it attracts with."""
    assign(store.bodies["mass" if store.bodies["mass"][0, body] else "pull_mass"][:, body], kg)
