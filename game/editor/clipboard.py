"""Copying tables as TOML, and pasting them with names of their own. Duplicating is the two together."""

from collections.abc import Iterator, Sequence
from dataclasses import MISSING
from typing import Any

from game.editor.chart import Chart
from game.editor.things import (
    Edit,
    EditError,
    Ref,
    fresh_name,
    level_of,
    links_among,
    refs_of,
    sentence,
    taken_names,
)
from game.editor.transforms import moved, snapped
from game.level import Level, LevelError
from game.level.geometry.transforms import Vector
from game.level.model.decor import Decor
from game.level.model.goals import Goal
from game.level.model.joints import Joint
from game.level.model.keys import Form, Key
from game.level.model.level import ANY_WALL
from game.level.model.moves import Place
from game.level.model.parts import Thing
from game.level.model.registry import TABLES, Item
from game.level.model.rules import Switch
from game.level.patched import Patched
from game.level.plans.machines import is_commission
from game.level.schema.values import BadValue, read_value
from game.level.source import Source
from game.level.strings import fold
from game.level.toml.writing import is_same, toml_entry

Table = tuple[str, dict[str, Any]]  # its kind, and its keys as a file has them
_Name = tuple[bool, str]  # whether it is a goal's, and the name, folded


def copy(source: Source, refs: Sequence[Ref], links: Sequence[type] = (Item,)) -> str:
    """With the tables of the kinds in `links` that name nothing else. Inherited keys are written out."""
    level = level_of(source)
    chosen = {ref for ref in refs if not ref.is_stored and TABLES[ref.table].many}
    if not chosen:
        if is_commission(level) and all(ref.is_stored for ref in refs):
            raise EditError("To vary a machine, play it, change it, and store that.")
        raise EditError("A level can have only one of that.")
    chosen.update(ref for ref in links_among(level, chosen, *links) if TABLES[ref.table].many)
    try:
        tables = (
            [TABLES[ref.table].header, *(toml_entry(*entry) for entry in source.values(*ref).items()), ""]
            for ref in refs_of(level, Item)
            if ref in chosen
        )
        return "\n".join(map("\n".join, tables))
    except (TypeError, OverflowError):  # a date, or a number too long for a float
        raise EditError("Mend its problems first.") from None


def duplicate(source: Source, refs: Sequence[Ref], step: float) -> Edit:
    """Joints and switches are copied with the things that they join."""
    return paste(source, copy(source, refs, (Joint, Switch)), step)


def paste(source: Source, text: str, step: float) -> Edit:
    """What is pasted becomes the selection. It stands where it stood, or beside what is there already.

    A table that names something which is in neither the text nor the level is left out.
    """
    level = level_of(source)
    tables = _without_dangling(level, _tables_in(text))
    if not tables:
        raise EditError("That names something which this level does not have. Copy the two together.")
    refs: list[Ref] = []
    tables = _renamed(level, tables)
    for kind in dict.fromkeys(kind for kind, _ in tables):
        count = source.count(kind)
        source = _with_tables(source, kind, [values for each, values in tables if each == kind])
        refs += [Ref(kind, number) for number in range(count, source.count(kind))]
    if not refs:
        raise EditError("That would be more than a level may hold.")
    return Edit(_set_down(Patched(source), level, refs, step), tuple(refs))


def _tables_in(text: str) -> list[Table]:
    """It may be a whole level, of which the words and the world are passed over."""
    try:
        pasted = Source(text.encode(errors="replace"))
        kinds = (kind for kind, table in TABLES.items() if table.many)
        tables = [(kind, pasted.values(kind, at)) for kind in kinds for at in range(pasted.count(kind))]
    except LevelError as error:
        problem = error.problems[0]
        if "[[" in text:
            raise EditError(f"Line {problem.line} of the clipboard: {sentence(problem.message)}") from None
        tables = []
    if not tables:
        raise EditError("The clipboard holds no parts. Copy some here, or from a level's text.")
    level_of(pasted)  # which refuses one that is past a limit
    return tables


def _names_of(kind: str, values: dict[str, Any], key: str) -> list[_Name]:
    """Under `id`, `tags` or a reference. A point, or a value that is wrong, gives none."""
    field = TABLES[kind].fields.get(key)
    if (
        field is None
        or key not in values
        or (field.key.form is Form.ANCHOR and isinstance(values[key], list))
    ):
        return []
    is_goal = "goal" in field.key.refers_to if field.key.refers_to else Ref(kind).is_a(Goal)
    try:
        return [(is_goal, fold(name)) for name in read_value(Key(Form.NAMES, ""), values[key])]
    except BadValue:
        return []


def _taken(level: Level) -> dict[bool, set[str]]:
    return {is_goal: taken_names(level, "goal" if is_goal else "ball") for is_goal in (False, True)}


def _without_dangling(level: Level, tables: list[Table]) -> list[Table]:
    own = {(is_goal, name) for is_goal, names in _taken(level).items() for name in names}
    own |= {(False, wall) for wall in (*level.world.walls, *[ANY_WALL] * bool(level.world.walls))}
    while True:
        known = own | {name for table in tables for key in ("id", "tags") for name in _names_of(*table, key)}
        kept = []
        for kind, values in tables:
            lost = [
                each for each in TABLES[kind].references if set(_names_of(kind, values, each.name)) - known
            ]
            if all(field.key.dispensable for field in lost):
                gone = {
                    name
                    for field in lost
                    for name in (field.name, *TABLES[kind].model.going_with(field.name))
                }
                kept.append((kind, {key: value for key, value in values.items() if key not in gone}))
        if len(kept) == len(tables):
            return kept
        tables = kept


def _renamed(level: Level, tables: list[Table]) -> list[Table]:
    """An id that is taken gets a new one. So does a tag, if what is pasted names things by it."""
    taken, new = _taken(level), dict[_Name, str]()
    used = {
        name
        for kind, values in tables
        for each in TABLES[kind].references
        for name in _names_of(kind, values, each.name)
    }
    given = [(name, str(values["id"])) for kind, values in tables for name in _names_of(kind, values, "id")]
    given += [(name, name[1]) for table in tables for name in _names_of(*table, "tags") if name in used]
    clashing = dict(each for each in given if each[0][1] in taken[each[0][0]])
    for (is_goal, folded), _ in given:
        taken[is_goal].add(folded)
    for name, spelling in clashing.items():
        new[name] = fresh_name(spelling, taken[name[0]])

    def respelt(kind: str, values: dict[str, Any], key: str) -> Any:
        names = _names_of(kind, values, key)
        if not any(name in new for name in names):
            return values[key]
        return [new.get(name, name[1]) for name in names] if key == "tags" else new[names[0]]

    keys = {kind: {"id", "tags", *(field.name for field in TABLES[kind].references)} for kind, _ in tables}
    return [
        (kind, {key: respelt(kind, values, key) if key in keys[kind] else values[key] for key in values})
        for kind, values in tables
    ]


def _with_tables(source: Source, kind: str, tables: list[dict[str, Any]]) -> Source:
    """They mean what they meant, whatever defaults this file has. Rules past their limit are left out."""
    table, count, defaults = TABLES[kind], source.count(kind), source.defaults(kind)
    if table.most and count + len(tables) > table.most:
        if table.family not in ("goal", "rule"):
            raise EditError("That would be more than a level may hold.")
        tables = tables[: max(table.most - count, 0)]
    usual = {key: field.default for key, field in table.fields.items() if key in defaults}
    spelt = {key: value for key, value in usual.items() if value not in (None, MISSING)}
    own = [
        {
            key: value
            for key, value in (values | spelt | values).items()
            if not is_same(defaults.get(key), value)
        }
        for values in tables
    ]
    source = source.add_tables(kind, own) if own else source
    absent = (dict.fromkeys(usual.keys() - spelt.keys() - values.keys()) for values in tables)
    return source.with_keys({(kind, count + at): keys for at, keys in enumerate(absent) if keys})


def _set_down(source: Source, before: Level, refs: Sequence[Ref], step: float) -> Source:
    """At the first place that makes no new problem, or else the one with the fewest."""
    level = level_of(source)
    things = [ref for ref in refs if ref.is_a(Thing, Place, Decor)]
    if all(ref.is_a(Joint, Place) for ref in things):  # a joint alone stays between its bodies
        return source
    chart, old = Chart(level), refs_of(before, Thing, Decor)
    is_taken = not set(chart.centres(things)).isdisjoint(chart.centres(old))
    best: Source | None = None
    for shift in _shifts(*chart.bounds(things), level.world.size, step, is_taken=is_taken):
        placed: Any = moved(source, things, shift).source
        problems = [each for each in placed.inspection.problems if Ref(each.table, each.index).is_a(Thing)]
        if not problems:
            return placed  # type: ignore[no-any-return]
        if best is None or len(placed.inspection.problems) < len(best.inspection.problems):
            best = placed
    return best or source


def _shifts(low: Vector, high: Vector, size: Vector, step: float, *, is_taken: bool) -> Iterator[Vector]:
    """Each keeps a box on the table, as far as it was. Those that take it clear of its place come first."""

    def limited(axis: int, shift: float) -> float:
        least, most = -low[axis], size[axis] - high[axis]
        if is_taken:  # scenery and fixed parts may reach past the edge already
            least, most = min(least, 0), max(most, 0)
        if least > most or least <= shift <= most:
            return shift * (least <= most)
        return snapped((most - step / 2) if shift > most else (least + step / 2), step)

    across, up = (snapped(high[axis] - low[axis] + 2 * step, step) for axis in (0, 1))
    beside = [(across, 0.0), (-across, 0.0), (0.0, up), (0.0, -up)]
    wanted = [(0.0, 0.0)] * (not is_taken) + beside + [(x * across, y * up) for x in (1, -1) for y in (1, -1)]
    found = {(limited(0, x), limited(1, y)): (x, y) for x, y in reversed(wanted)}
    order = sorted(found, key=lambda at: (at != found[at] and any(found[at]), wanted.index(found[at])))
    yield from [shift for shift in order if any(shift) or not is_taken] or [(0.0, 0.0)]
