"""Which bodies could meet."""

from game.ecs.store import current_store
from game.ecs.system import TableSystem
from game.physics.collision.broadphase import find_pairs


class Broadphase(TableSystem):
    """Lists each pair whose paths through the step come near, once, in entity order."""

    def process(self, dt: float) -> None:
        store = current_store()
        work = store.work
        while (
            needed := find_pairs.run(store.scenes, store.bodies, work.contacts, work.grid, work.unsorted, dt)
        ) > work.room:
            work.make_room(needed)
