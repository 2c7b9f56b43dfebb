"""The player's pointer on the table, and the body that it drags."""

import cmath
import math
from dataclasses import dataclass

import esper

from game.components import Position, Spin, Velocity
from game.ecs.component import Column, Component
from game.ecs.store import current_store
from game.ecs.system import Stage
from game.ecs.table import Scope
from game.mechanics.registry import scheduled

_GAIN = 25.0  # 1/s: a held body closes this share of its distance to the pointer in a second
_FASTEST_FLING = 30.0  # m/s
_STEADYING = 6.0  # 1/s: how fast the hand damps the swing of what hangs from it


class Pointer(Component, scope=Scope.WORLD):
    """Where on the table the player points, once `seen`."""

    x = Column(float)
    y = Column(float)
    seen = Column(bool)


@dataclass
class Grab:
    """The entity that is being dragged towards the `Pointer`. It is a plain esper component."""

    entity: int
    at: complex = 0j  # where it is held, in its own frame; only a body that turns is held off its centre


@scheduled(Stage.CONTROL, order=90)
class Dragging(esper.Processor):
    """Sends the grabbed body towards the `Pointer`. It moves by velocity, so walls still stop it."""

    needs = Grab

    def process(self, dt: float) -> None:
        for _, (pointer, grab) in esper.get_components(Pointer, Grab):
            if esper.entity_exists(grab.entity):
                position = esper.component_for_entity(grab.entity, Position)
                velocity = esper.component_for_entity(grab.entity, Velocity)
                spin = esper.try_component(grab.entity, Spin)
                gyration = _gyration_of(grab.entity) if spin else 0.0
                arm = grab.at * cmath.rect(1, spin.angle) if spin and gyration else 0j
                way = complex(pointer.x - position.x, pointer.y - position.y) - arm
                wanted = way * min(_GAIN, _FASTEST_FLING / max(abs(way), 1e-9))
                if spin and arm:
                    # The impulse at the point held that gives that point the velocity wanted.
                    spin.rate *= math.exp(-_STEADYING * dt)
                    lack = wanted - complex(velocity.x, velocity.y) - 1j * spin.rate * arm
                    spin.rate += (arm.conjugate() * lack).imag / (gyration + abs(arm) ** 2)
                    wanted -= 1j * spin.rate * arm
                velocity.x, velocity.y = wanted.real, wanted.imag


def _gyration_of(entity: int) -> float:
    """Of a body that turns; but 0 for a ball, which is dragged by its centre."""
    store = current_store()
    row = store.entities.index(entity)
    return float(store[Spin][0]["gyration"][row]) if store.bodies[0]["half_width"][row] else 0.0
