"""The forces of the `Field`."""

from game.ecs.store import current_store
from game.ecs.system import TableSystem
from game.physics.dynamics.forces import accelerate, kick_again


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
