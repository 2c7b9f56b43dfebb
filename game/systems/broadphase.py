"""Which bodies could meet."""

from game.components.store import current_store
from game.physics.pairs import find_pairs
from game.systems.base import TableSystem


class Broadphase(TableSystem):
    """Lists each pair whose paths through the step come near, once, in entity order."""

    def process(self, dt: float) -> None:
        store = current_store()
        work = store.work
        while (
            needed := find_pairs.run(store.scenes, store.bodies, work.contacts, work.grid, work.unsorted, dt)
        ) > work.room:
            work.make_room(needed)
