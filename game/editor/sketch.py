"""A level with some keys changed and nothing checked: what a drag shows between one rest and the next."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from game.editor.things import Ref, item_of, refs_of
from game.level import Level
from game.level.load import Inspection
from game.level.model.decor import Decor
from game.level.model.joints import Joint
from game.level.model.parts import Part, Thing
from game.level.model.registry import TABLES


@dataclass(frozen=True)
class Sketch:
    level: Level
    changed: frozenset[Ref] = frozenset()

    @property
    def inspection(self) -> Inspection:
        return Inspection(self.level, ())

    def with_keys(self, changes: Mapping[Ref, Mapping[str, Any]]) -> "Sketch":
        level = self.level
        for table in (TABLES[name] for name in {ref.table for ref in changes}):
            items = list(table.items_of(level))
            for ref in (ref for ref in changes if ref.table == table.name):
                items[ref.number] = with_keys(ref, items[ref.number], changes[ref])
            level = level.with_items(table, items)
        return Sketch(level, self.changed.union(changes))


def with_keys(ref: Ref, item: Any, keys: Mapping[str, Any]) -> Any:
    return item.changed({TABLES[ref.table].fields[name].attribute: value for name, value in keys.items()})


def with_all_joined(level: Level, refs: frozenset[Ref]) -> frozenset[Ref]:
    """These, and whatever joints tie to them, however far."""
    ids = {item_of(level, ref).id: ref for ref in refs_of(level, Part)} if level.of(Joint) else {}
    ties = [
        {ref, *(ids[name] for name in (joint.body, joint.other) if name and name in ids)}
        for ref in refs_of(level, Joint)
        if (joint := item_of(level, ref))
    ]
    while more := [tie for tie in ties if tie & refs and not tie <= refs]:
        refs = refs.union(*more)
    return refs


def split_off(level: Level, refs: frozenset[Ref], *, keep: bool) -> Level:
    """With only these of its things and scenery, or with all but these. Every move and rule stays."""
    for table in (table for table in TABLES.values() if issubclass(table.model, Thing | Decor)):
        items = table.items_of(level)
        kept = [item for at, item in enumerate(items) if ((table.name, at) in refs) == keep]
        if len(kept) < len(items):
            level = level.with_items(table, kept)
    return level
