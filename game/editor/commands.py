"""Edits of what is already there: setting keys, renaming and deleting."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Any

from game.editor.chart import Chart
from game.editor.things import (
    Edit,
    EditError,
    Ref,
    all_references,
    item_of,
    level_of,
    named_by,
    taken_names,
    title_of,
    with_name,
)
from game.editor.transforms import Changes, changed, snapped, snapped_point
from game.level.limits import MAX_MACHINES
from game.level.model.decor import Decor
from game.level.model.joints import Joint
from game.level.model.level import Level, Plan
from game.level.model.parts import Body, Thing
from game.level.model.registry import TABLES
from game.level.plans.machines import is_commission, is_pattern
from game.level.schema.tables import SOLUTION
from game.level.solutions import with_machines, with_solution
from game.level.source import Source
from game.level.strings import fold, quoted

# What else must change in a body for one of these keys to be set.
_IMPLIED: dict[str, dict[str, Any]] = {
    "turns": {"fixed": None},
    "spin": {"fixed": None, "turns": True},
    "fixed": {"turns": None, "spin": None},
}


def set_key(source: Source, refs: Sequence[Ref], key: str, value: Any) -> Edit:
    """Set a key in each table, or with None take it out. A `Ref` stands for that table's name."""
    if isinstance(value, Ref):
        source, value = with_name(source, value)
    if key == "id" and refs[0].table:
        return Edit(_renamed(source, refs[0], value or ""))
    changes: Changes = {}
    for ref in refs:
        fields = TABLES[ref.table].fields
        field, rivals = fields.get(key), [name for name in fields if fields[name].key.rival]
        if value is None and field and field.required and not _is_loose(level_of(source), ref, key):
            raise EditError(f"A {ref.table} needs its {quoted(key)}.")
        changes[ref] = dict.fromkeys(rivals if key in rivals and value is not None else ())
        changes[ref] |= _IMPLIED.get(key, {}) if value and ref.is_a(Body) and "turns" in fields else {}
        if ref.is_a(Decor) and value is not None:
            changes[ref] |= _implied_in_decor(item_of(level_of(source), ref), key)
        changes[ref][key] = value
        if key == "points" and value is not None and "from" in fields:  # a line has the one or the other
            changes[ref] |= {"from": None, "to": None}
        if key in ("around", "spacing") and value is not None:  # a ring has the one, and a row the other
            changes[ref] |= dict.fromkeys(("spacing", "stagger") if key == "around" else ("around", "spread"))
        if key == "repeat" and value is not None and {"spacing", "around"}.isdisjoint(source.values(*ref)):
            changes[ref]["spacing"] = _roomy_spacing(level_of(source), ref, grid=not isinstance(value, int))
    return Edit(changed(source, changes))


def clear_key(source: Source, refs: Sequence[Ref], key: str) -> Edit:
    """Go back to what each table inherits, or else to the reference's default."""
    heirs = [ref for ref in refs if source.inherits(*ref, key)]
    for ref in heirs:
        source = source.remove_key(*ref, key)
    others = [ref for ref in refs if ref not in heirs]
    return set_key(source, others, key, None) if others else Edit(source)


def store_solution(source: Source, plan: Plan) -> Edit:
    """A puzzle's replaces its last one. A commission's joins its other machines."""
    if not is_commission(level := level_of(source)):
        return Edit(with_solution(source, plan))
    if plan not in level.solutions and len(level.solutions) >= MAX_MACHINES:
        raise EditError(f"A commission can store at most {MAX_MACHINES} machines. Delete one first.")
    return Edit(source if plan in level.solutions else with_machines(source, [*level.solutions, plan]))


def delete(source: Source, refs: Sequence[Ref]) -> Edit:
    """The moves and rules that would be left naming nothing go too."""
    doomed = set(refs)
    while doomed:
        before = level_of(source)
        sound = {name for _, field, name in all_references(before) if named_by(before, field, name)}
        source = source.remove_tables(doomed)
        level = level_of(source)
        dangling = [
            (ref, field)
            for ref, field, name in all_references(level)
            if name in sound and not named_by(level, field, name)
        ]
        doomed = set()
        for ref, field in dangling:
            if field.key.dispensable or _is_loose(level, ref, field.name):
                keys = field.name, *TABLES[ref.table].model.going_with(field.name)
                source = changed(source, {ref: dict.fromkeys(keys)})
            else:
                doomed.add(ref)
    return Edit(source, ())


def dependants(level: Level, refs: Sequence[Ref]) -> list[Ref]:
    """The joints, moves and rules that `delete` would take along with these."""
    gone = set(refs)
    return [
        ref
        for ref, field, name in all_references(level)
        if not (field.key.dispensable or _is_loose(level, ref, field.name))
        and (named := named_by(level, field, name))
        and gone.issuperset(named)
    ]


def _is_loose(level: Level, ref: Ref, key: str) -> bool:
    """Whether it is an end of a joint in the bin, which need hold nothing."""
    return ref.is_a(Joint) and key in ("body", "to") and is_pattern(level, item_of(level, ref))


def _implied_in_decor(decor: Decor, key: str) -> dict[str, Any]:
    """It changes its form where it stands."""
    (at, (across, up)), plain = decor.box, {"drawing": None, "text": None}
    placed = {"at": snapped_point(at, 1e-4), "points": None} if decor.points else {}
    if key in plain:
        size = snapped_point((max(2 * across, 0.25), max(2 * up, 0.25)), 1e-4)
        boxed = placed | {"size": size} if placed else {}
        return plain | boxed | ({"angle": None} if key == "text" else {})
    if key == "points":
        return plain | {"at": None, "angle": None}
    return placed if key in ("size", "radius") else {}


def _renamed(source: Source, ref: Ref, new: str) -> Source:
    """Everything that used the old id uses the new one, the stored solution included."""
    level = level_of(source)
    old = item_of(level, ref).id
    if new and fold(new) != fold(old) and fold(new) in taken_names(level, ref.table):
        raise EditError(f"Something else is already called {quoted(new)}.")
    users = [
        (user, field.name)
        for user, field, name in all_references(level)
        if name == old and named_by(level, field, name) == [ref]
    ]
    if users and not new:
        raise EditError(f"It needs an id, because {quoted(title_of(level, users[0][0]))} names it.")
    changes: Changes = defaultdict(dict, {ref: {"id": new or None}})
    for user, key in users:
        changes[user][key] = new
    source = changed(source, changes)
    if users and ref.is_a(Thing) and is_commission(level):
        plans = tuple(_with_body_renamed(plan, old, new) for plan in level.solutions)
        if plans != level.solutions:
            source = with_machines(source, plans, afresh=True)
    elif users and ref.is_a(Thing) and level.solution and fold(new) != fold(old):
        plan = _with_body_renamed(level.solution, old, new)
        if plan != level.solution and source.count(SOLUTION):
            source = with_solution(source, plan)
    return source


def _with_body_renamed(plan: Plan, old: str, new: str) -> Plan:
    """The copies of a part in the bin, such as "ramp#2", follow it."""
    return {
        (new + body.removeprefix(old) if body.partition("#")[0] == old else body, dial): value
        for (body, dial), value in plan.items()
    }


def _roomy_spacing(level: Level, ref: Ref, *, grid: bool) -> tuple[float, float]:
    (left, bottom), (right, top) = Chart(level).bounds([ref])
    return snapped(right - left + 0.4, 0.25), snapped(top - bottom + 0.4, 0.25) if grid else 0
