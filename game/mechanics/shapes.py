"""The plain parts, which need no system of their own: balls, blocks and lines."""

from collections.abc import Iterator

from game.components import Collider
from game.level.geometry.angles import unit_vector
from game.level.model.parts import Ball, Block, Line
from game.mechanics.registry import Spawning, spawns


@spawns(Ball)
def spawn_ball(ball: Ball, spawning: Spawning) -> Iterator[object]:
    yield Collider(ball.radius)


@spawns(Block)
def spawn_block(block: Block, spawning: Spawning) -> Iterator[object]:
    yield Collider.block(*block.size, axis=unit_vector(block.angle))


@spawns(Line)
def spawn_line(line: Line, spawning: Spawning) -> Iterator[object]:
    start, end = line.path[0], line.path[-1]
    yield Collider.line(end[0] - start[0], end[1] - start[1])
