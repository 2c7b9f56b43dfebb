"""Whether and when they do meet."""

from game.ecs.store import current_store
from game.ecs.system import TableSystem
from game.physics.collision.time_of_impact import measure_contacts
from game.physics.rigid.narrowphase import measure_rigid_contacts


class Narrowphase(TableSystem):
    """Gives each listed pair its gap, its normal, and its time of impact within the step."""

    def process(self, dt: float) -> None:
        store = current_store()
        if rigid := store.rigid:
            measure_rigid_contacts.run(
                *store.rigid_tables, store.work.contacts, rigid.shapes, rigid.scratch, dt
            )
        else:
            measure_contacts.run(store.scenes, store.bodies, store.work.contacts, dt)
