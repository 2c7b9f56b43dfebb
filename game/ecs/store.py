"""The one home of a world's state: a table for each kind of row, kept in step with esper's entities."""

from typing import Any

import esper
import numpy as np

from game.components.bodies import Position
from game.ecs.component import View
from game.jit.records import Rows
from game.physics.rules.tables import BLANK_GOAL, BLANK_SWITCH, CAR, GOAL, MATCH, PADDLE_ROW, SWITCH, ZONE
from game.physics.tables import BLANK_BODY, BLANK_SCENE, BODY, SCENE
from game.physics.workspace import Workspace

# Each table's row type, and the columns of a blank row that are not zero.
_TABLES: dict[str, tuple[np.dtype[Any], dict[str, Any]]] = {
    "scenes": (SCENE, BLANK_SCENE),
    "bodies": (BODY, BLANK_BODY),
    "paddles": (PADDLE_ROW, {}),
    "cars": (CAR, {}),
    "matches": (MATCH, {}),
    "zones": (ZONE, {}),
    "switches": (SWITCH, BLANK_SWITCH),
    "goals": (GOAL, BLANK_GOAL),
}
_PATH_COLUMNS = ("x", "y", "velocity_x", "velocity_y", "acceleration_x", "acceleration_y")

Members = dict[type[View], dict[int, View]]  # for each kind of component, the entities that have one


class Store:
    """It is itself a component, of an entity of its own, so each esper world has one. See `current_store`.

    Every table is indexed `[copy, row]`, except `scenes`, which has one row for each copy. Rows are in entity
    order, and components view the first copy.
    """

    scenes: Rows
    bodies: Rows
    paddles: Rows
    cars: Rows
    matches: Rows
    zones: Rows
    switches: Rows
    goals: Rows

    def __init__(self) -> None:
        self.query: object = None  # esper's cached answer when the tables were last packed
        self.members: Members = {kind: {} for kind in View.kinds}
        self.rows: dict[str, dict[int, int]] = {name: {} for name in _TABLES}  # entity to row
        for name in _TABLES:
            setattr(self, name, _blank(name, 0))
        self.scenes = _blank("scenes", 1)[0]
        self.work = Workspace(copies=1, bodies=0)

    def tables(self) -> dict[str, Rows]:
        return {name: getattr(self, name) for name in _TABLES}

    def entities(self) -> list[int]:
        """The entity of each row of `bodies`."""
        return list(self.rows["bodies"])

    def pack(self) -> None:
        """Make the tables match esper's entities. Rows that stay keep all their state."""
        members: Members = {kind: _owners(kind) for kind in View.kinds}
        if members == self.members and self.query is not None:  # only plain components have changed
            return
        before = self.rows["bodies"]
        rows = {name: _rows_of(name, members) for name in _TABLES}
        for name in _TABLES:
            table = self._repacked(name, rows[name], members)
            setattr(self, name, table[0] if name == "scenes" else table)
            if "body" in (table.dtype.names or ()):
                table["body"] = [rows["bodies"][entity] for entity in rows[name]]
        arrivals = [row for entity, row in rows["bodies"].items() if entity not in before]
        for column in _PATH_COLUMNS:  # so that any system can run before `Integrate` has
            self.bodies[f"path_{column}"][0, arrivals] = self.bodies[column][0, arrivals]
        for column in ("x", "y"):
            self.bodies[f"start_{column}"][0, arrivals] = self.bodies[column][0, arrivals]
        if rows["bodies"] != before:
            moved_to = np.array([rows["bodies"].get(entity, -1) for entity in before], dtype=np.int64)
            self.work = self.work.renumbered(self.scenes[0], moved_to, len(rows["bodies"]))
        self.members, self.rows = members, rows

    def _repacked(self, name: str, rows: dict[int, int], members: Members) -> Rows:
        """A new table, with its components pointed at it. A removed component keeps its old row to itself."""
        if name == "scenes":
            table = self.scenes[None, :1].copy()
        else:
            table = _blank(name, len(rows))
            kept = [entity for entity in rows if entity in self.rows[name]]
            table[0, [rows[entity] for entity in kept]] = getattr(self, name)[
                0, [self.rows[name][e] for e in kept]
            ]
        blank, views = _blank(name, 1)[0, 0], list(table[0])
        for kind in (kind for kind in View.kinds if kind.table == name):
            old = {e: view for e, view in self.members.get(kind, {}).items() if e in self.rows[name]}
            new = {entity: view for entity, view in members[kind].items() if entity in rows}
            dropped = [
                rows.get(entity, 0)
                for entity in old.keys() - new.keys()
                if entity in rows or name == "scenes"
            ]
            added = {rows[entity]: view for entity, view in new.items() if old.get(entity) is not view}
            for column in kind.columns:
                if dropped:
                    table[column][0, dropped] = blank[column]
                if added:
                    table[column][0, list(added)] = [view.row[column] for view in added.values()]
            for entity, view in new.items():
                view.row = views[rows[entity]]
        return table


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
        store.query = query
    return store


def _blank(name: str, length: int) -> Rows:
    row_type, values = _TABLES[name]
    table = np.zeros((1, length), row_type)
    for column, value in values.items():
        table[column] = value
    return table


def _owners(kind: type[View]) -> dict[int, View]:
    owners = dict(esper.get_component(kind))
    if len({id(view) for view in owners.values()}) < len(owners):
        raise ValueError(f"two entities share one {kind.__name__}; give each its own")
    if kind.table == "scenes" and len(owners) > 1:
        raise ValueError(f"a world can have only one {kind.__name__}, but this has {len(owners)}")
    return owners


def _rows_of(name: str, members: Members) -> dict[int, int]:
    entities = {entity for kind, owners in members.items() if kind.table == name for entity in owners}
    if name == "scenes":
        return dict.fromkeys(entities, 0)
    if name == "bodies" or "body" in (_TABLES[name][0].fields or ()):
        entities &= members[Position].keys()
    return {entity: row for row, entity in enumerate(sorted(entities))}
