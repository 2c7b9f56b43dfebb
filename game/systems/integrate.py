"""Free motion."""

from game.ecs.store import current_store
from game.ecs.system import TableSystem
from game.physics.dynamics.integrate import integrate
from game.systems.clock import advance_clock


class Integrate(TableSystem):
    """Moves each `Position` and `Velocity` along the step's exact parabola, keeping where the step began."""

    def process(self, dt: float) -> None:
        store = current_store()
        if not store.has_clock:  # the public systems, run by hand, must still give frames that tell the time
            advance_clock.run(store.scenes, dt)
        integrate.run(store.scenes, store.bodies, dt)
