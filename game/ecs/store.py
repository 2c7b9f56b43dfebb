"""The one home of a world's state: its tables, kept in step with esper's entities."""

import esper
import numpy as np

from game.ecs.component import Component
from game.ecs.table import BODIES, JOINTS, RIGID_BODIES, SCENES, TABLES, Scope, Table
from game.jit.records import Rows
from game.physics.rigid.workspace import RigidWorkspace
from game.physics.workspace import Workspace

_PATH_COLUMNS = ("x", "y", "velocity_x", "velocity_y", "acceleration_x", "acceleration_y")

Members = dict[type[Component], dict[int, Component]]  # for each kind in use, the entities that have one


class Store:
    """It is itself a component, of an entity of its own, so each esper world has one. See `current_store`.

    A table's rows are indexed `[copy, row]`, or just `[copy]` if its scope is the world. They are in entity
    order, and components view the first copy.
    """

    def __init__(self) -> None:
        self.query: object = None  # esper's cached answer when the tables were last packed
        self.members: Members = {}
        self.rows: dict[Table, dict[int, int]] = {}  # entity to row
        self.entities: list[int] = []  # of each row of `bodies`
        self.work = Workspace(copies=1, bodies=0)
        self.rigid: RigidWorkspace | None = None  # in a world that needs the rigid solver
        self.has_clock = False  # a `Clock` system keeps this world's time
        self.adopt({SCENES: SCENES.blank(1)[0], BODIES: BODIES.blank(0)})

    def __getitem__(self, kind: type[Component]) -> Rows:
        """The rows of a component's table."""
        return self.tables[kind.table]

    def adopt(self, tables: dict[Table, Rows]) -> None:
        self.tables, self.scenes, self.bodies = tables, tables[SCENES], tables[BODIES]

    @property
    def rigid_tables(self) -> tuple[Rows, Rows, Rows, Rows]:
        """What every kernel of the rigid solver begins with."""
        return self.scenes, self.bodies, self.tables[RIGID_BODIES], self.tables[JOINTS]

    def pack(self) -> None:
        """Make the tables match esper's entities. Rows that stay keep all their state."""
        _add_required_components()
        members = {kind: owners for kind in Component.kinds if (owners := _owners(kind))}
        if members == self.members and self.query is not None and len(self.tables) == len(TABLES):
            return  # only plain components have changed
        before = self.rows.get(BODIES, {})
        entities = sorted(entity for kind in members if kind.makes_body for entity in members[kind])
        bodies = {entity: row for row, entity in enumerate(entities)}
        moved_to = np.array([*(bodies.get(entity, -1) for entity in before), -1])  # so that -1 stays -1
        rows = {table: _rows_of(table, members, bodies) for table in TABLES}
        tables = {table: self._repacked(table, rows[table], members) for table in TABLES}
        for table, packed in tables.items():
            if rows[table] and table.scope in (Scope.OWNERS, Scope.OWNING_BODIES):
                packed["body"] = [bodies.get(entity, -1) for entity in rows[table]]
            for column in table.body_columns:
                packed[column] = moved_to[packed[column]]
        self.adopt(tables)
        arrivals = np.array([row for entity, row in bodies.items() if entity not in before], dtype=int)
        for column in _PATH_COLUMNS:  # so that any system can run before `Integrate` has
            self.bodies[f"path_{column}"][0, arrivals] = self.bodies[column][0, arrivals]
        for column in ("x", "y"):
            self.bodies[f"start_{column}"][0, arrivals] = self.bodies[column][0, arrivals]
        if bodies != before:
            self.work = self.work.renumbered(self.scenes[0], moved_to[:-1], len(bodies))
        if members != self.members:  # what a sleeper rests on may have gone
            tables[RIGID_BODIES]["asleep"] = False
        self.members, self.rows, self.entities = members, rows, entities
        self.rigid = self._rigid_workspace() if rows[RIGID_BODIES] else None

    def _rigid_workspace(self) -> RigidWorkspace:
        owned = (each for kind, owners in self.members.items() if kind.makes_rigid for each in owners.items())
        outlines = {entity: each.pieces for entity, each in owned if hasattr(each, "pieces")}
        bodies, rigids, joints = (self.tables[table][0] for table in (BODIES, RIGID_BODIES, JOINTS))
        return RigidWorkspace(bodies, rigids, joints, self.rows[BODIES], outlines)

    def _repacked(self, table: Table, rows: dict[int, int], members: Members) -> Rows:
        """New rows, with their components pointed at them. A removed one keeps its old row to itself."""
        single, before = table.scope is Scope.WORLD, self.rows.get(table, {})
        if single and table in self.tables:
            packed = self.tables[table][None, :1].copy()
        else:
            packed = table.blank(1 if single else len(rows))
            if kept := [entity for entity in rows if entity in before]:
                packed[0, [rows[each] for each in kept]] = self.tables[table][
                    0, [before[each] for each in kept]
                ]
        kinds = [kind for kind in {**self.members, **members} if kind.table is table]
        views = list(packed[0]) if kinds else []
        for kind in kinds:
            old = {entity: each for entity, each in self.members.get(kind, {}).items() if entity in before}
            new = {entity: each for entity, each in members.get(kind, {}).items() if entity in rows}
            dropped = [rows.get(entity, 0) for entity in old.keys() - new.keys() if single or entity in rows]
            added = {rows[entity]: each for entity, each in new.items() if old.get(entity) is not each}
            for column in kind.columns:
                if dropped:
                    packed[column][0, dropped] = table.defaults.get(column, 0)
                if added:
                    packed[column][0, list(added)] = [each.row[column] for each in added.values()]
            for entity, each in new.items():
                each.row = views[rows[entity]]
        return packed[0] if single else packed


def current_store() -> Store:
    """The store of esper's current world, up to date with its entities.

    esper drops its cached queries whenever an entity or a component comes or goes. So while it gives the very
    same list for this query, nothing has changed, and finding that out costs almost nothing.
    """
    query = esper.get_component(Store)
    if not query:
        esper.create_entity(Store())
        query = esper.get_component(Store)
    store = query[0][1]
    if store.query is not query:
        store.pack()
        store.query = esper.get_component(Store)  # packing may have added components
    return store


def _add_required_components() -> None:
    for kind in Component.kinds:
        for required in kind.requires:
            for entity in dict(esper.get_component(kind)).keys() - dict(esper.get_component(required)).keys():
                esper.add_component(entity, required())


def _owners(kind: type[Component]) -> dict[int, Component]:
    owners = dict(esper.get_component(kind))
    if len(set(map(id, owners.values()))) < len(owners):
        raise ValueError(f"two entities share one {kind.__name__}; give each its own")
    if kind.table.scope is Scope.WORLD and len(owners) > 1:
        raise ValueError(f"a world can have only one {kind.__name__}, but this has {len(owners)}")
    return owners


def _rows_of(table: Table, members: Members, bodies: dict[int, int]) -> dict[int, int]:
    if table.scope is Scope.EVERY_BODY:
        return bodies
    if table.scope is Scope.EVERY_RIGID_BODY:
        return bodies if any(kind.makes_rigid for kind in members) else {}
    owners = {entity for kind in members if kind.table is table for entity in members[kind]}
    if table.scope is Scope.WORLD:
        return dict.fromkeys(owners, 0)
    owners = owners & bodies.keys() if table.scope is Scope.OWNING_BODIES else owners
    return {entity: row for row, entity in enumerate(sorted(owners))}
