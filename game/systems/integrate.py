"""Free motion."""

from game.ecs.store import current_store
from game.ecs.system import TableSystem
from game.physics.dynamics.integrate import integrate
from game.physics.rigid.integrate import integrate_rigid
from game.systems.clock import advance_clock


class Integrate(TableSystem):
    """Moves each `Position`, `Velocity` and `Spin` along the step's parabola, keeping where it began."""

    def process(self, dt: float) -> None:
        store = current_store()
        if not store.has_clock:  # the public systems, run by hand, must still give frames that tell the time
            advance_clock.run(store.scenes, dt)
        if store.rigid:
            integrate_rigid.run(*store.rigid_tables, store.rigid.shapes, dt)
        else:
            integrate.run(store.scenes, store.bodies, dt)
