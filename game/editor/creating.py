"""Adding parts, zones, moves and rules, with values that work as they are."""

import math
from typing import Any

from game.editor.things import Edit, EditError, Ref, item_of, level_of, title_of, with_name
from game.editor.transforms import snapped, snapped_point
from game.level.model.layout import answers_to
from game.level.model.level import Level
from game.level.model.parts import Block, Body, Line, Paddle, Part, Vector
from game.level.model.registry import TABLES
from game.level.source import Source
from game.level.strings import quoted

BLANK_LEVEL = b'format = 1\ntitle = "Untitled"\n\n[world]\nsize = [16, 9]\n'

# What each shape's tool adds for a click: its table, and its keys besides the position.
SHAPES: dict[str, tuple[str, dict[str, Any]]] = {
    "ball": ("ball", {"radius": 0.25}),
    "block": ("block", {"size": (1, 1), "fixed": True}),
    "line": ("line", {}),
    "ring": ("zone", {"radius": 0.6}),
    "area": ("zone", {"size": (2, 1.5)}),
    "paddle": ("paddle", {"size": (0.3, 1.8)}),
    "bumper": ("bumper", {"radius": 0.4}),
    "car": ("car", {"radius": 0.4}),
}
_FINE = 5  # radii snap this many times finer than positions


def add_shape(source: Source, shape: str, start: Vector, end: Vector, step: float) -> Edit:
    """What a drag from `start` to `end` draws, or one of the usual size if they snap to the same point."""
    table, usual = SHAPES[shape]
    (x, y), (to_x, to_y) = snapped_point(start, step), snapped_point(end, step)
    dragged = (x, y) != (to_x, to_y)
    values = {"at": (x, y), **usual}
    if table == "line":
        ends = ((x, y), (to_x, to_y)) if dragged else ((snapped(x - 1, 1e-4), y), (snapped(x + 1, 1e-4), y))
        values = dict(zip(("from", "to"), ends, strict=True))
    elif dragged and "radius" in usual:
        values["radius"] = snapped_radius(math.dist((x, y), end), step) or step
    elif dragged:
        values["at"] = snapped_point(((x + to_x) / 2, (y + to_y) / 2), 1e-4)
        values["size"] = snapped_point((max(abs(to_x - x), step), max(abs(to_y - y), step)), 1e-4)
    return _added(source, table, values)


def snapped_radius(radius: float, step: float) -> float:
    return snapped(radius, step / _FINE)


def add_move(source: Source, table: str, target: Ref) -> Edit:
    """An aim, a placement, a tune or a timing for a part. If it has one already, that is selected."""
    level = level_of(source)
    if refusal := why_not_first(level, table, target):
        raise EditError(refusal)
    part = item_of(level, target)
    for number, move in enumerate(TABLES[table].items_of(level)):
        if answers_to(part, move.body):
            return Edit(source, (Ref(table, number),))
    source, name = with_name(source, target)
    return _added(source, table, {"body": name, **_usual_move(level, table, part)})


def add_rule(source: Source, table: str, first: Ref | str, second: Ref | str) -> Edit:
    """A goal or star for a body and its target, or a switch for a trigger and its gate. A text is a wall."""
    level = level_of(source)
    if refusal := why_not_first(level, table, first) or why_not_second(table, first, second):
        raise EditError(refusal)
    source, first_name = with_name(source, first)
    source, second_name = with_name(source, second)
    if table == "switch":
        assert isinstance(second, Ref)
        effect = "closes" if item_of(level, second).open else "opens"
        return _added(source, table, {_deed(first): first_name, effect: second_name})
    return _added(source, table, {"body": first_name, _deed(second): second_name})


def add_match(source: Source, ball: Ref) -> Edit:
    if refusal := why_not_first(level_of(source), "match", ball):
        raise EditError(refusal)
    source, name = with_name(source, ball)
    return Edit(source.set("match", 0, "ball", name), (Ref("match"),))


def why_not_first(level: Level, table: str, target: Ref | str) -> str:
    """Why a move or a rule cannot start from this; empty if it can."""
    if table == "switch":
        return ""
    if isinstance(target, str) or not target.is_a(Part):
        return f"Choose a part, not a {'wall' if isinstance(target, str) else target.table}."
    part, name = item_of(level, target), quoted(title_of(level, target))
    if table == "place":
        return "" if part.repeat == 1 else "Only a single part can be placed, not a row or a grid."
    if table == "tune" or part.movable or (isinstance(part, Paddle) and table in ("goal", "star")):
        return ""
    cure = ' Turn off "fixed" first, or choose a ball.' if isinstance(part, Body) else " Choose a ball."
    return f"{name} cannot move.{cure}"


def why_not_second(table: str, first: Ref | str, second: Ref | str) -> str:
    if table == "switch":
        return "" if isinstance(second, Ref) and second.is_a(Part) else "A gate must be a part."
    return "Choose something else for it to reach." if first == second else ""


def _deed(target: Ref | str) -> str:
    return "enter" if isinstance(target, Ref) and target.table == "zone" else "touch"


def _usual_move(level: Level, table: str, part: Any) -> dict[str, Any]:
    if table == "aim":
        return {"speed": (4, 12)}
    if table == "time":
        return {"range": (0, 3)}
    if table == "tune":
        return {"mass": (0.5, 1, 2, 4)} if part.movable else {"bounce": (0, 0.5, 0.75, 1)}
    corners = [
        [
            min(max(round(middle) + side * 2, 0), most)
            for middle, most in zip(part.centre, level.world.size, strict=True)
        ]
        for side in (-1, 1)
    ]
    turns = isinstance(part, Line) or (isinstance(part, Block) and part.fixed)
    return {"area": corners, **({"angle": (-60, 60)} if turns else {})}


def _added(source: Source, table: str, values: dict[str, Any]) -> Edit:
    count = source.count(table)
    if (most := TABLES[table].most) and count >= most:
        raise EditError(f"A level can have at most {most} of those.")
    return Edit(source.add_table(table, values), (Ref(table, count),))
