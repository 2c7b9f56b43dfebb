"""The second half of the forces."""

import esper

from game.ecs.store import current_store
from game.ecs.system import TableSystem
from game.physics.dynamics.forces import close_step, withdraw_varying_forces


class ClosingKick(TableSystem):
    """Corrects each `Velocity` for how the forces changed along the step, so that orbits close.

    It knows the `Field`'s. Give it every other system that adds a force: it runs them again where the bodies
    have arrived, with a `dt` of 0 since no more time passes. A `Simulation` does that for you.
    """

    def __init__(self, *forces: esper.Processor) -> None:
        self.forces = forces

    def process(self, dt: float) -> None:
        store = current_store()
        if self.forces:
            withdraw_varying_forces.run(store.scenes, store.bodies)
            for force in self.forces:
                force.process(0.0)
            store = current_store()
        close_step.run(store.scenes, store.bodies, store.work.attractors, len(self.forces), dt)
