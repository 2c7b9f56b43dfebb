"""Ids, tags and the references to them. Once they are resolved, names can be compared with `==`."""

from collections import defaultdict
from dataclasses import replace
from typing import Any

from game.level.model.keys import Form
from game.level.model.level import ANY_WALL, MAX_RULE_NAMES, WALLS
from game.level.schema.tables import (
    GOAL_TABLES,
    MOVE_TABLES,
    PART_TABLES,
    TABLES,
    THING_TABLES,
    Field,
    each_table,
)
from game.level.strings import fold, listed, quoted, suggestion
from game.level.validate.draft import Draft, numbered

_REFERENCES = {
    name: references
    for name, table in TABLES.items()
    if (references := [field for field in table.fields.values() if field.key.form is Form.REFERENCE])
}


class _Names:
    """The one spelling of each name, and the kinds of thing that answer to it."""

    def __init__(self) -> None:
        self.spellings: dict[str, str] = {}
        self.kinds: dict[str, set[str]] = defaultdict(set)

    def add(self, name: str, kind: str) -> str:
        spelling = self.spellings.setdefault(fold(name), name)
        self.kinds[spelling].add(kind)
        return spelling

    def of_kinds(self, kinds: tuple[str, ...]) -> list[str]:
        return [name for name, own in self.kinds.items() if own.intersection(kinds)]


def resolve_references(draft: Draft) -> None:
    """Give every tag and reference the spelling of its definition, and report those that have none."""
    things, goals = _ids(draft, THING_TABLES), _ids(draft, GOAL_TABLES)
    for name in THING_TABLES:
        _respell_tags(draft, name, things)
    walls = draft.level.world.walls
    for wall in (*walls, *([ANY_WALL] if walls else [])):
        if wall not in things.spellings:  # an author's own "left" hides the wall's
            things.add(wall, "wall")

    used: set[str] = set()
    for table, fields in _REFERENCES.items():
        items = list(TABLES[table].items_of(draft.level))
        for index, item in enumerate(items):
            for field in fields:
                if not getattr(item, field.attribute) or draft.is_hopeless:
                    continue
                names = goals if "goal" in field.key.refers_to else things
                name = _resolve(draft, table, index, field, getattr(item, field.attribute), names)
                items[index] = replace(items[index], **{field.attribute: name})
                if names is things and table not in MOVE_TABLES and name not in used:
                    used.add(name)
                    if len(used) == MAX_RULE_NAMES + 1:
                        message = f"the rules use more than {MAX_RULE_NAMES} different names; share some tags"
                        draft.report(table, index, field.name, message)
        _put(draft, table, items)


def _kind(table: str) -> str:
    return "part" if table in PART_TABLES else "goal" if table in GOAL_TABLES else table


def _ids(draft: Draft, tables: tuple[str, ...]) -> _Names:
    names = _Names()
    owners: dict[str, tuple[str, int]] = {}
    for table, index, item in each_table(draft.level, *tables):
        if item.id:
            owner = owners.setdefault(names.add(item.id, _kind(table)), (table, index))
            if owner != (table, index):
                message = (
                    f"duplicate id {quoted(item.id)}: {numbered(*owner)} already has it; "
                    "rename one, or use a tag for a name that several share"
                )
                draft.report(table, index, "id", message)
    return names


def _respell_tags(draft: Draft, table: str, names: _Names) -> None:
    items = []
    for item in TABLES[table].items_of(draft.level):
        tags = tuple(dict.fromkeys(names.add(tag, _kind(table)) for tag in item.tags))
        items.append(item if tags == item.tags else replace(item, tags=tags))
    _put(draft, table, items)


def _resolve(draft: Draft, table: str, index: int, field: Field, written: str, names: _Names) -> str:
    allowed = field.key.refers_to
    name = names.spellings.get(fold(written))
    if name is not None and names.kinds[name].intersection(allowed):
        return name
    wanted = listed(allowed, "or")
    if name is not None:
        message = f'"{field.name}" must name a {wanted}, but {quoted(name)} is a {min(names.kinds[name])}'
    elif "wall" in allowed and fold(written) in (*WALLS, ANY_WALL):
        message = f'"{field.name}" names the wall {quoted(written)}, which "walls" in [world] leaves out'
    else:
        advice = suggestion(written, names.of_kinds(allowed), f"give one id = {quoted(written)}")
        message = f'"{field.name}" names {quoted(written)}, but no {wanted} has that id or tag{advice}'
    draft.reject(table, index, field.name, message)
    return written


def _put(draft: Draft, table: str, items: list[Any]) -> None:
    kind = TABLES[table]
    if items:
        changes: dict[str, Any] = {kind.attribute: tuple(items) if kind.many else items[0]}
        draft.level = replace(draft.level, **changes)
