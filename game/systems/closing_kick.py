"""The second half of the forces."""

import esper

from game.ecs.store import Store, current_store
from game.ecs.system import TableSystem
from game.physics.dynamics.forces import close_step, go_to_middles, return_to_ends


class ClosingKick(TableSystem):
    """Corrects each `Velocity` for how the forces changed along the step, so that orbits close.

    It knows the `Field`'s. Give it every other system that adds a force: it runs them again half way along
    the bodies' moves and at their ends, with a `dt` of 0 since no more time passes.
    A `Simulation` does that for you.
    """

    def __init__(self, *forces: esper.Processor) -> None:
        self.forces = forces

    def process(self, dt: float) -> None:
        store = current_store()
        if self.forces and dt:
            go_to_middles.run(store.scenes, store.bodies, dt)
            store = self._ask_forces()
            return_to_ends.run(store.scenes, store.bodies)
            store = self._ask_forces()
        close_step.run(
            store.scenes, store.bodies, store.work.attractors, store.work.log, len(self.forces), dt
        )

    def _ask_forces(self) -> Store:
        for force in self.forces:
            force.process(0.0)
        return current_store()
