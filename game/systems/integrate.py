"""Free motion."""

from game.ecs.store import current_store
from game.ecs.system import TableSystem
from game.physics.dynamics.integrate import integrate


class Integrate(TableSystem):
    """Moves each `Position` and `Velocity` along the step's exact parabola, keeping where the step began."""

    def process(self, dt: float) -> None:
        store = current_store()
        integrate.run(store.scenes, store.bodies, dt)
