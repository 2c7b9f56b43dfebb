"""The forces of the `Field`."""

from game.ecs.store import current_store
from game.ecs.system import TableSystem
from game.physics.dynamics.forces import apply_field


class Gravity(TableSystem):
    """Sets the `Acceleration` of each body with a `Mass`: the uniform field, and `G·m/d²` between bodies.

    The field's drag is no acceleration, as it can only stop a body. Its first half comes off the `Velocity`.
    """

    def process(self, dt: float) -> None:
        store = current_store()
        apply_field.run(store.scenes, store.bodies, store.work.attractors, dt)
