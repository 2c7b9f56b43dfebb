"""Bumpers: round, fixed, and livelier than any bounce."""

from collections.abc import Iterator

from game.components import Collider
from game.ecs.component import Column, Component
from game.ecs.table import BODIES
from game.level.model.parts import Bumper
from game.mechanics.registry import Spawning, spawns


class Kick(Component, table=BODIES):
    """The m/s that an immovable body adds to a rebound. Like `Bounce`, it acts at the very instant."""

    kick = Column(float)


@spawns(Bumper)
def spawn_bumper(bumper: Bumper, spawning: Spawning) -> Iterator[object]:
    yield from (Collider(bumper.radius), Kick(kick=bumper.kick))
