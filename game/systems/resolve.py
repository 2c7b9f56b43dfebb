"""What happens when they meet."""

from game.components.store import current_store
from game.physics.resolving import resolve
from game.systems.base import TableSystem


class Resolve(TableSystem):
    """Pushes soft bodies apart, holds resting contacts, and applies impacts in time order."""

    def process(self, dt: float) -> None:
        store = current_store()
        work = store.work
        resolve.run(
            store.scenes, store.bodies, work.contacts, work.holds, work.log, work.grid, work.scratch, dt
        )
