"""Scenery in the editor: its grips, its order, and the level without it. Lengths are in metres."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from game.editor.grips import (
    ARM,
    Grip,
    Pull,
    bearing,
    corner_grips,
    radius_grip,
    spacing_grip,
    towards,
    vertex_grips,
)
from game.editor.things import Edit, EditError, Ref
from game.level.geometry.transforms import Vector
from game.level.limits import MAX_CORNERS
from game.level.model.decor import Decor
from game.level.model.level import Level
from game.level.model.registry import TABLES
from game.level.source import Source

_NO_RECTANGLE = dict.fromkeys(("at", "size", "angle", "corner"))


def decor_grips(decor: Decor, pixel: float) -> Iterator[Grip]:
    """A point added to a side of a plain rectangle makes it a polygon."""
    if decor.points:
        yield from vertex_grips(decor.points, pixel, closed=not decor.width, most=MAX_CORNERS)
    elif decor.at is None:
        return
    elif decor.size:
        yield from corner_grips(decor, pixel)
        if not (decor.drawing or decor.text or decor.width):
            for grip in vertex_grips(decor.outline, pixel, closed=True, most=MAX_CORNERS):
                if grip.kind == "split":
                    yield grip._replace(pull=partial(_as_polygon, grip.pull))
    else:
        yield radius_grip(decor, pixel)
    at, (_, up) = decor.box
    if (decor.size or decor.drawing) and not (decor.text or decor.points):

        def turn(to: Vector, step: float) -> dict[str, Any]:
            return {"angle": (bearing(at, to, step) + 90) % 360 - 180 or None}

        edge = towards(at, decor.angle + 90, up)
        yield Grip(towards(edge, decor.angle + 90, 1.4 * ARM * pixel), "turn", turn, edge)
    if decor.members > 1:
        yield spacing_grip(decor, at)


def restack(source: Source, refs: Sequence[Ref], *, on_top: bool) -> Edit:
    """Over all the other decor, or under it. Those that move keep their order."""
    if not (numbers := sorted(ref.number for ref in refs if ref.is_a(Decor))):
        raise EditError("Only scenery can be sent behind, or brought to the front.")
    first = source.count("decor") - len(numbers) if on_top else 0
    places = range(first, first + len(numbers))
    moves = list(zip(numbers, places, strict=True))
    for number, place in reversed(moves) if on_top else moves:
        source = source.move_table("decor", number, place)
    return Edit(source, tuple(Ref("decor", place) for place in places))


def without_looks(level: Level) -> Level:
    """With no decor, and every key that never changes a run at its default."""
    level = level.with_items(TABLES["decor"], ())
    for table in TABLES.values():
        plain = {each.attribute: each.default for each in table.fields.values() if each.key.cosmetic}
        if plain and table.attribute and (items := table.items_of(level)):
            level = level.with_items(table, [_with_values(item, plain) for item in items])
    return level


def _with_values(item: Any, values: dict[str, Any]) -> Any:
    return item if all(getattr(item, key) == values[key] for key in values) else replace(item, **values)


def _as_polygon(pull: Pull, to: Vector, step: float) -> dict[str, Any]:
    return _NO_RECTANGLE | pull(to, step)
