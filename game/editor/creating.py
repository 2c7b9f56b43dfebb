"""Adding parts, zones, moves and rules, with values that work as they are."""

import math
from collections.abc import Callable, Mapping
from typing import Any

from game.editor.presets import scaled
from game.editor.things import Edit, EditError, Ref, item_of, level_of, title_of, with_name
from game.editor.transforms import snapped, snapped_point
from game.level.geometry.transforms import tidy
from game.level.model.goals import Goal
from game.level.model.joints import Joint, Link
from game.level.model.layout import answers_to, parts_by_id
from game.level.model.level import Level
from game.level.model.moves import Move
from game.level.model.parts import Body, Part, Vector
from game.level.model.registry import TABLES
from game.level.model.supply import Supply
from game.level.source import Source
from game.level.strings import quoted
from game.level.toml.writing import is_same

BLANK_LEVEL = b'format = 1\ntitle = "Untitled"\n\n[world]\nsize = [16, 9]\n'

_FINE = 5  # radii snap this many times finer than positions


def drawn_to_size(usual: Mapping[str, Any], start: Vector, end: Vector, step: float) -> dict[str, Any]:
    """The keys of what a drag draws: `usual` at that place, if its ends snap to the same point."""
    (x, y), (to_x, to_y) = snapped_point(start, step), snapped_point(end, step)
    dragged = (x, y) != (to_x, to_y)
    values = {"at": (x, y), **usual}
    if dragged and "radius" in usual:
        values["radius"] = snapped_radius(math.dist((x, y), end), step) or step
    elif dragged and "size" in usual:
        values["at"] = snapped_point(((x + to_x) / 2, (y + to_y) / 2), 1e-4)
        values["size"] = snapped_point((max(abs(to_x - x), step), max(abs(to_y - y), step)), 1e-4)
    return values


def snapped_radius(radius: float, step: float) -> float:
    return snapped(radius, step / _FINE)


def add_move(source: Source, table: str, target: Ref, usual: Callable[[Level, Part], dict[str, Any]]) -> Edit:
    """A move for a part, with the keys that `usual` gives. If it has one already, that is selected."""
    level = level_of(source)
    if refusal := why_not_first(level, table, target):
        raise EditError(refusal)
    part = item_of(level, target)
    for number, move in enumerate(TABLES[table].items_of(level)):
        if answers_to(part, move.body):
            return Edit(source, (Ref(table, number),))
    source, name = with_name(source, target)
    fields = TABLES[table].fields
    steps = {key: field.default for key, field in fields.items() if key.endswith("step")}
    steps = {key: step for key, step in scaled(level, table, steps).items() if step != steps[key]}
    return add_table(source, table, {"body": name, **usual(level, part), **steps})


def add_rule(source: Source, table: str, first: Ref | str, second: Ref | str) -> Edit:
    """A goal or star for a body and its target, or a switch for a trigger and its gate. A text is a wall."""
    level = level_of(source)
    if refusal := why_not_first(level, table, first) or why_not_second(table, first, second):
        raise EditError(refusal)
    source, first_name = with_name(source, first)
    source, second_name = with_name(source, second)
    if table == "switch":
        assert isinstance(second, Ref)
        effect = "closes" if getattr(item_of(level, second), "open", False) else "opens"
        return add_table(source, table, {_trigger(first): first_name, effect: second_name})
    return add_table(source, table, {"body": first_name, _trigger(second): second_name})


def add_supply(source: Source, target: Ref) -> Edit:
    """Puts a thing in the bin, as a pattern. If it is there already, its supply is selected."""
    level = level_of(source)
    thing = item_of(level, target)
    if thing.members > 1:
        raise EditError("The bin holds copies of a single thing, not of a row or a grid.")
    for number, supply in enumerate(level.of(Supply)):
        if supply.body == thing.id:
            return Edit(source, (Ref("supply", number),))
    if isinstance(thing, Link) and not thing.length:
        source = source.set(*target, "length", tidy(thing.span(parts_by_id(level))) or 1)
    source, name = with_name(source, target)
    return add_table(source, "supply", {"body": name, "count": 4, "cost": 10})


def add_match(source: Source, ball: Ref) -> Edit:
    if refusal := why_not_first(level_of(source), "match", ball):
        raise EditError(refusal)
    source, name = with_name(source, ball)
    return Edit(source.set("match", 0, "ball", name), (Ref("match"),))


def why_not_first(level: Level, table: str, target: Ref | str) -> str:
    """Why a move or a rule cannot start from this; empty if it can."""
    if table == "switch":
        return "A joint cannot be touched." if isinstance(target, Ref) and target.is_a(Joint) else ""
    if table == "cut" and isinstance(target, Ref) and target.is_a(Joint):
        return ""
    if isinstance(target, str) or not target.is_a(Part):
        return f"Choose a part, not a {'wall' if isinstance(target, str) else target.table}."
    part, name = item_of(level, target), quoted(title_of(level, target))
    kind = TABLES[table].model
    if issubclass(kind, Move) and kind.positions:
        return "" if part.repeat == 1 else "Only a single part can be placed, not a row or a grid."
    if (
        part.movable
        or (part.travels and issubclass(kind, Goal))
        or (issubclass(kind, Move) and not kind.needs_movable)
    ):
        return ""
    cure = ' Turn off "fixed" first, or choose a ball.' if isinstance(part, Body) else " Choose a ball."
    return f"{name} cannot move.{cure}"


def why_not_second(table: str, first: Ref | str, second: Ref | str) -> str:
    if table == "switch":
        return (
            ""
            if isinstance(second, Ref) and second.is_a(Part, Joint)
            else "A gate must be a part or a joint."
        )
    return "Choose something else for it to reach." if first == second else ""


def _trigger(target: Ref | str) -> str:
    return "enter" if isinstance(target, Ref) and target.table == "zone" else "touch"


def add_table(source: Source, table: str, values: dict[str, Any]) -> Edit:
    count = source.count(table)
    if (most := TABLES[table].most) and count >= most:
        raise EditError(f"A level can have at most {most} of those.")
    inherited = source.defaults(table)
    own = {key: value for key, value in values.items() if not is_same(inherited.get(key), value)}
    return Edit(source.add_table(table, own), (Ref(table, count),))
