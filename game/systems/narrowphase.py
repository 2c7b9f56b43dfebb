"""Whether and when they do meet."""

from game.components.store import current_store
from game.physics.sweeps import measure_contacts
from game.systems.base import TableSystem


class Narrowphase(TableSystem):
    """Gives each listed pair its gap, its normal, and its time of impact within the step."""

    def process(self, dt: float) -> None:
        store = current_store()
        measure_contacts.run(store.scenes, store.bodies, store.work.contacts, dt)
