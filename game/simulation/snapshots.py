"""Saving a world between ticks, and putting it back."""

import copy
from collections import ChainMap
from dataclasses import dataclass
from typing import Any

import esper

from game.ecs.component import Component
from game.ecs.store import Members, Store, current_store
from game.ecs.system import TableSystem
from game.ecs.table import Table
from game.jit.records import Rows
from game.physics.workspace import Workspace


@dataclass
class Snapshot:
    """Opaque. It restores only the simulation that took it."""

    _store: Store
    _query: object
    _tables: dict[Table, Rows]
    _cache: Rows
    _log: Rows
    _members: Members
    _rows: dict[Table, dict[int, int]]
    _entities: tuple[int, ...]
    _plain: dict[int, list[Any]]  # copies of the components that are ordinary Python objects
    _systems: list[dict[str, Any]]  # copies of the systems' own attributes
    _uncopied: dict[int, object]

    @property
    def nbytes(self) -> int:
        return sum(rows.nbytes for rows in (self._cache, self._log, *self._tables.values()))


class Snapshots:
    """Takes and restores snapshots of the current esper world, whoever wrote its components and systems.

    What they refer to is copied too, except for a `Component`, a system, or anything `shared`.
    """

    def __init__(self, systems: list[esper.Processor], shared: list[object]) -> None:
        self._systems = [system for system in systems if not isinstance(system, TableSystem)]
        self._shared = [*shared, *systems]
        self._seen: object = None  # the store's query when the next three were listed
        self._entities: tuple[int, ...] = ()
        self._plain: dict[int, list[Any]] = {}
        self._uncopied: dict[int, object] = {}  # by id

    def take(self) -> Snapshot:
        store = self._survey()
        scene, tables = store.scenes[0], {table: rows.copy() for table, rows in store.tables.items()}
        cache, log = (
            store.work.cache[0, : scene.cached_count].copy(),
            store.work.log[0, : scene.logged].copy(),
        )
        plain, systems = _copied((self._plain, [vars(system) for system in self._systems]), self._uncopied)
        contents = store.members, store.rows, self._entities, plain, systems, self._uncopied
        return Snapshot(store, store.query, tables, cache, log, *contents)

    def restore(self, snapshot: Snapshot) -> None:
        store = self._survey()
        if store is not snapshot._store:
            raise ValueError("that snapshot was taken of another simulation")
        plain, systems = _copied((snapshot._plain, snapshot._systems), snapshot._uncopied)
        if store.query is snapshot._query and all(map(_has_dict, self._plain.values())):
            for table, rows in snapshot._tables.items():
                if rows.size:
                    store.tables[table][...] = rows
            for entity, components in self._plain.items():
                for component, saved in zip(components, plain[entity], strict=True):
                    _assume(component, vars(saved))
        else:
            _rebuild(store, snapshot, plain)
            snapshot._query = store.query  # so that restoring it again is quick
        for system, attributes in zip(self._systems, systems, strict=True):
            _assume(system, attributes)
        store.work.make_room(len(snapshot._cache))
        store.work.cache[0, : len(snapshot._cache)] = snapshot._cache
        store.work.log[0, : len(snapshot._log)] = snapshot._log

    def _survey(self) -> Store:
        store = current_store()
        if self._seen is not store.query:
            self._seen, self._entities, self._plain = store.query, tuple(esper.get_entities()), {}
            self._uncopied = {id(each): each for each in self._shared}
            for entity in self._entities:
                components: tuple[object, ...] = esper.components_for_entity(entity)
                for component in components:
                    if isinstance(component, (Component, Store)):
                        self._uncopied[id(component)] = component
                    else:
                        self._plain.setdefault(entity, []).append(component)
        return store


def _copied(state: Any, uncopied: dict[int, object]) -> Any:
    memo: Any = ChainMap({}, uncopied)  # `deepcopy` takes what it finds here for the copy
    return copy.deepcopy(state, memo)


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
        for entity, component in owners.items():
            esper.add_component(entity, component)
    for entity, components in plain.items():
        for component in components:
            esper.add_component(entity, component)
    store.adopt({table: rows.copy() for table, rows in snapshot._tables.items()})
    store.members, store.rows, store.query = snapshot._members, snapshot._rows, None
    store.work = Workspace(1, store.bodies.shape[1])
    current_store()
