"""Free motion."""

from game.components.store import current_store
from game.physics.motion import integrate
from game.systems.base import TableSystem


class Integrate(TableSystem):
    """Moves each `Position` and `Velocity` along the step's exact parabola, keeping where the step began."""

    def process(self, dt: float) -> None:
        store = current_store()
        integrate.run(store.scenes, store.bodies, dt)
