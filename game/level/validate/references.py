"""Ids, tags and the references to them. Once they are resolved, names can be compared with `==`."""

from collections import defaultdict
from dataclasses import replace
from typing import Any

from game.level.model.goals import Goal
from game.level.model.keys import FieldSpec
from game.level.model.level import ANY_WALL, MAX_RULE_NAMES, WALLS
from game.level.model.parts import Thing
from game.level.model.registry import TABLES, Table, each_table, tables_of
from game.level.strings import fold, listed, quoted, suggestion
from game.level.validate.draft import Draft, numbered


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
    things, goals = _ids(draft, Thing), _ids(draft, Goal)
    for name in tables_of(Thing):
        _respell_tags(draft, name, things)
    walls = draft.level.world.walls
    for wall in (*walls, *([ANY_WALL] if walls else [])):
        if wall not in things.spellings:  # an author's own "left" hides the wall's
            things.add(wall, "wall")

    used: set[str] = set()
    for table, kind in TABLES.items():
        items = list(kind.items_of(draft.level)) if kind.references else []
        for index, item in enumerate(items):
            for field in kind.references:
                if not (written := field.name_in(item)) or draft.is_hopeless:
                    continue
                names = goals if "goal" in field.key.refers_to else things
                name = _resolve(draft, table, index, field, written, names)
                if name != written:
                    items[index] = replace(items[index], **{field.attribute: name})
                if field in kind.rule_references and name not in used:
                    used.add(name)
                    if len(used) == MAX_RULE_NAMES + 1:
                        message = f"the rules use more than {MAX_RULE_NAMES} different names; share some tags"
                        draft.report(table, index, field.name, message)
        _put(draft, kind, items)


def _ids(draft: Draft, kind: type) -> _Names:
    names = _Names()
    owners: dict[str, tuple[str, int]] = {}
    for table, index, item in each_table(draft.level, kind):
        if item.id:
            owner = owners.setdefault(names.add(item.id, TABLES[table].family), (table, index))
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
        tags = tuple(dict.fromkeys(names.add(tag, TABLES[table].family) for tag in item.tags))
        items.append(item if tags == item.tags else replace(item, tags=tags))
    _put(draft, TABLES[table], items)


def _put(draft: Draft, table: Table, items: list[Any]) -> None:
    if items and tuple(items) != table.items_of(draft.level):
        draft.level = draft.level.with_items(table, items)


def _resolve(draft: Draft, table: str, index: int, field: FieldSpec, written: str, names: _Names) -> str:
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
