"""The forces of the `Field`."""

from game.components.store import current_store
from game.physics.forces import accelerate, kick_again
from game.systems.base import TableSystem


class Gravity(TableSystem):
    """Sets the `Acceleration` of each body with a `Mass`: the uniform field, and `G·m/d²` between bodies.

    It also takes the first half of the step's drag from the `Velocity`.
    """

    def process(self, dt: float) -> None:
        store = current_store()
        accelerate.run(store.scenes, store.bodies, store.work.attractors, dt)


class ClosingKick(TableSystem):
    """Corrects each `Velocity` for how attraction and drag changed along the step, so that orbits close."""

    def process(self, dt: float) -> None:
        store = current_store()
        kick_again.run(store.scenes, store.bodies, store.work.attractors, dt)
