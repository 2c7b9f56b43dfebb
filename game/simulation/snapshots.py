"""Saving a world between ticks, and putting it back."""

import copy
from dataclasses import dataclass
from typing import Any

import esper

from game.ecs.component import View
from game.ecs.store import Members, Store, current_store
from game.jit.records import Rows
from game.physics.workspace import Workspace


@dataclass
class Snapshot:
    """Opaque. It restores only the simulation that took it."""

    _store: Store
    _query: object
    _tables: dict[str, Rows]
    _holds: Rows
    _members: Members
    _rows: dict[str, dict[int, int]]
    _entities: tuple[int, ...]
    _plain: dict[int, list[Any]]  # copies of the components that are ordinary Python objects
    _systems: list[dict[str, Any]]  # copies of the systems' own attributes

    @property
    def nbytes(self) -> int:
        return self._holds.nbytes + sum(table.nbytes for table in self._tables.values())


class Snapshots:
    """Takes and restores snapshots of the current esper world, whoever wrote its components and systems."""

    def __init__(self, systems: list[esper.Processor]) -> None:
        self._systems = systems
        self._seen: object = None  # the store's query when the next two were listed
        self._entities: tuple[int, ...] = ()
        self._plain: dict[int, list[Any]] = {}

    def take(self) -> Snapshot:
        store = self._survey()
        tables = {name: table.copy() for name, table in store.tables().items()}
        holds = store.work.holds[0, : store.scenes[0].hold_count].copy()
        plain, systems = copy.deepcopy((self._plain, [vars(system) for system in self._systems]))
        return Snapshot(
            store, store.query, tables, holds, store.members, store.rows, self._entities, plain, systems
        )

    def restore(self, snapshot: Snapshot) -> None:
        store = self._survey()
        if store is not snapshot._store:
            raise ValueError("that snapshot was taken of another simulation")
        plain, systems = copy.deepcopy((snapshot._plain, snapshot._systems))
        if store.query is snapshot._query and all(map(_has_dict, self._plain.values())):
            for name, table in store.tables().items():
                table[...] = snapshot._tables[name]
            for entity, components in self._plain.items():
                for component, saved in zip(components, plain[entity], strict=True):
                    _assume(component, vars(saved))
        else:
            _rebuild(store, snapshot, plain)
            snapshot._query = store.query  # so that restoring it again is quick
        for system, attributes in zip(self._systems, systems, strict=True):
            _assume(system, attributes)
        store.work.make_room(len(snapshot._holds))
        store.work.holds[0, : len(snapshot._holds)] = snapshot._holds

    def _survey(self) -> Store:
        store = current_store()
        if self._seen is not store.query:
            self._seen, self._entities, self._plain = store.query, tuple(esper.get_entities()), {}
            for entity in self._entities:
                components: tuple[object, ...] = esper.components_for_entity(entity)
                for component in components:
                    if not isinstance(component, View | Store):
                        self._plain.setdefault(entity, []).append(component)
        return store


def _has_dict(components: list[Any]) -> bool:
    return all(hasattr(component, "__dict__") for component in components)


def _assume(thing: object, attributes: dict[str, Any]) -> None:
    vars(thing).clear()
    vars(thing).update(attributes)


def _rebuild(store: Store, snapshot: Snapshot, plain: dict[int, list[Any]]) -> None:
    """Entities have come or gone since, so make them all again. esper numbers them in turn from 1."""
    home = esper.get_component(Store)[0][0]
    esper.clear_database()
    alive = set(snapshot._entities)
    for _ in range(max(alive)):
        if (entity := esper.create_entity()) not in alive:
            esper.delete_entity(entity, immediate=True)
    esper.add_component(home, store)
    for owners in snapshot._members.values():
        for entity, view in owners.items():
            esper.add_component(entity, view)
    for entity, components in plain.items():
        for component in components:
            esper.add_component(entity, component)
    for name, table in snapshot._tables.items():
        setattr(store, name, table.copy())
    store.members, store.rows, store.query = snapshot._members, snapshot._rows, None
    store.work = Workspace(1, store.bodies.shape[1])
    current_store()
