"""Adding a joint between two places on the table, and making the bodies there fit to be held by it."""

import math
from collections.abc import Sequence
from typing import Any, NamedTuple

from game.editor.chart import Chart
from game.editor.creating import add_table
from game.editor.things import Edit, EditError, Ref, item_of, level_of, title_of, with_name
from game.editor.transforms import changed, snapped_point
from game.level.geometry.transforms import tidy
from game.level.model.parts import Ball, Body, Part, Vector
from game.level.model.registry import TABLES
from game.level.source import Source
from game.level.strings import quoted

_MAGNET = 9  # pixels from a centre within which a joint holds that
_SLACK = 4  # pixels by which the mouse may miss a part
_STIFFNESS = 40  # N/m for each kg: about one swing a second


class Fastening(NamedTuple):
    at: Vector
    parts: list[Ref]  # those that lie there, the thinnest first


def fastening_at(chart: Chart, point: Vector, step: float, pixel: float) -> Fastening:
    """A point goes to a part's centre if that is near, or else to the grid if that is on the part."""
    parts = [ref for ref in chart.at(point, _SLACK * pixel) if ref.is_a(Part)]
    at = snapped_point(point, step)
    for ref in parts:
        part = item_of(chart.level, ref)
        reach = max(_MAGNET * pixel, 0.7 * part.radius if isinstance(part, Ball) else 0)
        if math.dist(point, part.centre) <= reach:
            return Fastening(part.centre, parts)
    if not set(parts) <= set(chart.at(at, pixel)):
        at = snapped_point(point, 0.01)
    return Fastening(at, parts)


def add_hinge(source: Source, ends: Sequence[Fastening]) -> Edit:
    """The body at the first end is pinned at the last, to whatever else lies there. Both are let turn."""
    level, at = level_of(source), ends[-1].at
    body = _holdable(source, "hinge", ends[0].parts)
    others = [ref for ref in ends[-1].parts if ref != body and item_of(level, ref).members == 1]
    source, name = with_name(_freed(source, body, turning=True), body)
    values: dict[str, Any] = {"body": name, "at": _tidied(at)}
    for other in others[:1]:
        if item_of(level, other).movable:
            source = _freed(source, other, turning=True)
        source, values["to"] = with_name(source, other)
    return add_table(source, "hinge", values)


def add_link(source: Source, table: str, ends: Sequence[Fastening]) -> Edit:
    """A rod, rope or spring, drawn either way round. A body held off its centre is let turn."""
    level = level_of(source)
    body = _holdable(source, table, [ref for end in ends for ref in end.parts[:1]])
    near, far = ends if body in ends[0].parts[:1] else ends[::-1]
    if near.at == far.at or body in far.parts[:1]:
        raise EditError(f"The other end of a {table} must be on another part, or on the table.")
    values: dict[str, Any] = {"body": "", "to": _tidied(far.at)}
    for end, name_key, point_key in ((near, "body", "at"), (far, "to", "to_at")):
        for ref in (ref for ref in end.parts[:1] if item_of(level, ref).members == 1):
            part = item_of(level, ref)
            if off_centre := end.at != part.centre:
                values[point_key] = _tidied(end.at)
            if ref == body or part.movable:
                source = _freed(source, ref, turning=off_centre)
            source, values[name_key] = with_name(source, ref)
    if "stiffness" in TABLES[table].fields:
        values["stiffness"] = min(_STIFFNESS * (item_of(level, body).mass or 1), 1e6)
    return add_table(source, table, values)


def _holdable(source: Source, table: str, refs: Sequence[Ref]) -> Ref:
    """The first that moves, or else the first that could."""
    level = level_of(source)
    if not refs:
        raise EditError(f"A {table} needs a body to hold. Start on a ball, a block or a polygon.")
    bodies = [ref for ref in refs if ref.is_a(Body) and item_of(level, ref).members == 1]
    if not bodies:
        name = quoted(title_of(level, refs[0]))
        raise EditError(f"A {table} cannot hold {name}. Choose a single ball, block or polygon.")
    return min(bodies, key=lambda ref: not item_of(level, ref).movable)


def _freed(source: Source, ref: Ref, *, turning: bool) -> Source:
    body = item_of(level_of(source), ref)
    values: dict[str, Any] = {"fixed": None, "belt": None} if not body.movable else {}
    if (turning or vars(body).get("angle")) and "turns" in TABLES[ref.table].fields:
        values["turns"] = True
    return changed(source, {ref: values})


def _tidied(point: Vector) -> Vector:
    return tidy(point[0]), tidy(point[1])
