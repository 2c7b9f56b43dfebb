"""For testing one system alone: a world of its own, and a way to supply and read what systems pass on."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from typing import NamedTuple

from game.ecs.store import current_store
from game.ecs.table import BODIES
from game.ecs.world import PrivateWorld
from game.physics.collision.distance import FACE
from game.physics.tolerances import NEVER

__all__ = ["Contact", "contacts", "isolated_world", "pairs", "supply_contacts", "supply_pairs"]


class Contact(NamedTuple):
    """What `Narrowphase` finds out about a pair of entities. The first has a `Mass`."""

    first: int
    second: int
    gap: float  # m, when the step began; negative is overlap
    normal: tuple[float, float]  # unit, from the first to the second, when the step began
    time: float | None  # of the impact, in s since the step began; None if there is none in this step


@contextmanager
def isolated_world() -> Iterator[None]:
    """An empty esper world, which is thrown away afterwards. The one before is then current again."""
    world = PrivateWorld()
    try:
        with world:
            yield
    finally:
        world.close()


def pairs() -> list[tuple[int, int]]:
    """The entities that `Broadphase` last paired."""
    return [(contact.first, contact.second) for contact in contacts()]


def contacts() -> list[Contact]:
    """The pairs as `Narrowphase` last measured them."""
    store = current_store()
    entities, rows = store.entities, store.work.contacts[0, : store.scenes[0].contact_count]
    return [
        Contact(entities[first], entities[second], gap, (x, y), None if time == NEVER else time)
        for first, second, gap, x, y, _, time, *_ in rows.tolist()
    ]


def supply_pairs(entities: Iterable[tuple[int, int]]) -> None:
    """Stand in for `Broadphase`."""
    supply_contacts(Contact(first, second, NEVER, (1.0, 0.0), None) for first, second in entities)


def supply_contacts(measured: Iterable[Contact]) -> None:
    """Stand in for `Broadphase` and `Narrowphase`."""
    store = current_store()
    rows, masses = store.rows[BODIES], store.bodies["mass"][0]
    table = []
    for first, second, gap, (x, y), time in measured:
        if first not in rows or second not in rows or first == second:
            raise ValueError(f"({first}, {second}) is not a pair of entities that each have a Position")
        if not masses[rows[first]]:
            raise ValueError(f"the first of a pair must have a Mass, and entity {first} has none")
        if time is not None and not time >= 0:
            raise ValueError(f"a time of impact is 0 or more, or else None, not {time}")
        table.append((rows[first], rows[second], gap, x, y, FACE, NEVER if time is None else time, 0, 0, 0))
    store.work.make_room(len(table))
    store.work.contacts[0, : len(table)] = sorted(table)
    store.scenes["contact_count"], store.scenes["tier_count"] = len(table), 0
    bounds = store.work.grid.bounds  # a body that is struck may then meet any other
    reach = [1e300 if solid else -NEVER for solid in store.bodies["solid"][0] & store.bodies["present"][0]]
    bounds["right"] = bounds["top"] = reach
    bounds["left"] = bounds["bottom"] = -bounds["top"]
