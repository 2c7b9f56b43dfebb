"""What happens when they meet."""

from game.ecs.store import current_store
from game.ecs.system import TableSystem
from game.physics.resolve import resolve


class Resolve(TableSystem):
    """Pushes soft bodies apart, holds resting contacts, and applies impacts in time order."""

    def process(self, dt: float) -> None:
        store = current_store()
        work = store.work
        resolve.run(
            store.scenes, store.bodies, work.contacts, work.holds, work.log, work.grid, work.scratch, dt
        )
