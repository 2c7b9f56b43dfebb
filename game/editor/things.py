"""Pointing at the tables of a level, naming them, and following the names that they use for each other."""

import itertools
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple, Protocol, Self

from game.level import Problem
from game.level.load import Inspection
from game.level.model.goals import Goal
from game.level.model.keys import FieldSpec
from game.level.model.layout import answers_to
from game.level.model.level import ANY_WALL, Level, Plan
from game.level.model.parts import Part, Thing
from game.level.model.registry import TABLES, each_table
from game.level.plans.machines import is_commission, machine_in
from game.level.schema.tables import SOLUTION
from game.level.source import Source
from game.level.strings import counted, fold
from game.text.goals import describe_goal


class EditError(Exception):
    """An edit that cannot be made. Its message is for the author."""


class Ref(NamedTuple):
    """One table of the file: its kind, and its place among those of that kind, from 0."""

    table: str
    number: int = 0

    @property
    def is_stored(self) -> bool:
        """Whether it is a puzzle's solution, or one of a commission's machines."""
        return self.table == SOLUTION

    def is_a(self, *kinds: type) -> bool:
        return self.table in TABLES and issubclass(TABLES[self.table].model, kinds)


TOP, WORLD = Ref(""), Ref("world")


class Editable(Protocol):
    """What moving, turning and reshaping work on: a level's text, or a player's machine. It is immutable."""

    @property
    def inspection(self) -> Inspection: ...

    def with_keys(self, changes: Mapping[Any, Mapping[str, Any]]) -> Self: ...


class Edit(NamedTuple):
    source: Editable
    selection: tuple[Ref, ...] | None = None  # None leaves it as it is


def level_of(source: Editable) -> Level:
    """The level as far as it can be drawn. Raises `EditError` if it is past a limit."""
    inspection = source.inspection
    if inspection.level is None:
        raise EditError(sentence(inspection.problems[-1].message))
    return inspection.level


def sentence(message: str) -> str:
    return f"{message[:1].upper()}{message[1:]}{'' if message.endswith('?') else '.'}"


def complaint(problem: Problem) -> str:
    """With no line numbers: on the table, a line is something else."""
    return sentence(re.sub(r" \(line \d+\)", "", problem.message))


def item_of(level: Level, ref: Ref) -> Any:
    return TABLES[ref.table].items_of(level)[ref.number]


def refs_of(level: Level, *kinds: type | str) -> list[Ref]:
    return [Ref(table, number) for table, number, _ in each_table(level, *kinds)]


def contents_of(level: Level) -> list[Ref]:
    """All that can be selected."""
    stored = [Ref(SOLUTION, number) for number in range(len(level.solutions))]
    return refs_of(level, *(name for name, table in TABLES.items() if table.family != "level")) + stored


def is_among_contents(level: Level, ref: Ref) -> bool:
    if ref.is_stored:
        return ref.number < len(level.solutions)
    table = TABLES.get(ref.table)
    return table is not None and table.family != "level" and ref.number < len(table.items_of(level))


def is_locked(level: Level, ref: Ref) -> bool:
    return not ref.is_stored and getattr(item_of(level, ref), "locked", False)


def stored_plan_of(level: Level, selection: Sequence[Ref]) -> Plan | None:
    """If that is all that is selected."""
    return level.solutions[selection[0].number] if len(selection) == 1 and selection[0].is_stored else None


def title_of(level: Level, ref: Ref) -> str:
    """Such as "cue", "line 2", "Aim cue" or a goal in words."""
    if ref.is_stored and is_commission(level):
        parts = len(machine_in(level, level.solutions[ref.number]))
        return f"Machine {ref.number + 1}: {counted(parts, 'part')}"
    if ref.is_stored:
        return "Stored solution"
    item = item_of(level, ref)
    if isinstance(item, Thing):
        return (item.id or f"{item.noun} {ref.number + 1}") + (
            f" × {item.members}" if item.members > 1 else ""
        )
    if isinstance(item, Goal):
        return describe_goal(level, item) or ref.table.capitalize()
    return item.summary() or f"{ref.table} {ref.number + 1}"


def references_of(level: Level, ref: Ref) -> Iterator[tuple[FieldSpec, str]]:
    """Each key of a table that names something, and the name."""
    for field in TABLES[ref.table].references if not ref.is_stored else ():
        if name := field.name_in(item_of(level, ref)):
            yield field, name


def all_references(level: Level) -> list[tuple[Ref, FieldSpec, str]]:
    users = refs_of(level, *(name for name, table in TABLES.items() if table.references))
    return [(ref, *reference) for ref in users for reference in references_of(level, ref)]


def named_by(level: Level, field: FieldSpec, name: str) -> list[Ref]:
    """The tables that a reference means."""
    if "goal" in field.key.refers_to:
        return [Ref(table, number) for table, number, goal in each_table(level, Goal) if goal.id == name]
    things = each_table(level, Thing)
    return [Ref(table, number) for table, number, thing in things if answers_to(thing, name)]


def links_among(level: Level, refs: Iterable[Ref], *kinds: type) -> list[Ref]:
    """The joints, moves and rules of these kinds that name some of these tables, and no others."""
    chosen, found = set(refs), list[Ref]()
    links = [ref for ref in refs_of(level, *kinds) if not ref.is_a(Part) and ref not in chosen]
    named = {
        link: {ref for field, name in references_of(level, link) for ref in named_by(level, field, name)}
        for link in links
    }
    while more := [link for link, own in named.items() if own and own <= chosen and link not in chosen]:
        chosen.update(more)
        found += more
    return found


def candidates_for(level: Level, field: FieldSpec) -> list[Ref | str]:
    """What a reference could name: single tables, then tags, then walls."""
    refs = refs_of(level, *(name for name, table in TABLES.items() if table.family in field.key.refers_to))
    tags = dict.fromkeys(tag for ref in refs for tag in getattr(item_of(level, ref), "tags", ()))
    walls = level.world.walls if "wall" in field.key.refers_to else ()
    return [*refs, *tags, *walls, *[ANY_WALL] * bool(walls)]


def taken_names(level: Level, table: str) -> set[str]:
    """Folded. Goals and stars have names of their own, apart from those of parts and zones."""
    items = each_table(level, Goal if Ref(table).is_a(Goal) else Thing)
    return {fold(name) for _, _, item in items for name in (item.id, *getattr(item, "tags", ()))}


def fresh_name(wanted: str, taken: set[str]) -> str:
    """ "ball", or else "ball-2", "ball-3" and so on. It is added to `taken`."""
    stem = re.sub(r"-\d+$", "", wanted)[:190]
    names = itertools.chain([wanted], (f"{stem}-{number}" for number in itertools.count(2)))
    name = next(name for name in names if fold(name) not in taken)
    taken.add(fold(name))
    return name


def with_name(source: Source, target: Ref | str) -> tuple[Source, str]:
    """The name by which to refer to a table, which is given an id if it has none. A text is its own name."""
    if isinstance(target, str):
        return source, target
    level = level_of(source)
    item = item_of(level, target)
    if item.id:
        return source, item.id
    wanted = item.noun if isinstance(item, Thing) and item.noun != "area" else target.table
    name = fresh_name(wanted, taken_names(level, target.table))
    return source.set(*target, "id", name), name
