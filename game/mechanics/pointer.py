"""The player's pointer on the table, and the body that it drags."""

import math
from dataclasses import dataclass

import esper

from game.components import Position, Velocity
from game.ecs.component import Column, Component
from game.ecs.system import Stage
from game.ecs.table import Scope
from game.mechanics.registry import scheduled

_GAIN = 25.0  # 1/s: a held body closes this share of its distance to the pointer in a second
_FASTEST_FLING = 30.0  # m/s


class Pointer(Component, scope=Scope.WORLD):
    """Where on the table the player points, once `seen`."""

    x = Column(float)
    y = Column(float)
    seen = Column(bool)


@dataclass
class Grab:
    """The entity that is being dragged towards the `Pointer`. It is a plain esper component."""

    entity: int


@scheduled(Stage.CONTROL, order=90)
class Dragging(esper.Processor):
    """Sends the grabbed body towards the `Pointer`. It moves by velocity, so walls still stop it."""

    needs = Grab

    def process(self, dt: float) -> None:
        for _, (pointer, grab) in esper.get_components(Pointer, Grab):
            if esper.entity_exists(grab.entity):
                position = esper.component_for_entity(grab.entity, Position)
                velocity = esper.component_for_entity(grab.entity, Velocity)
                right, up = pointer.x - position.x, pointer.y - position.y
                rate = min(_GAIN, _FASTEST_FLING / max(math.hypot(right, up), 1e-9))
                velocity.x, velocity.y = rate * right, rate * up
