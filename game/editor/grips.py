"""The points of a selected thing that can be dragged, and the keys that each sets. All is in metres."""

import math
from collections.abc import Callable, Iterator, Sequence
from typing import Any, Literal, NamedTuple

from game.editor.creating import snapped_radius
from game.editor.transforms import snapped, snapped_point
from game.geometry.polygons import signed_area
from game.level.geometry.angles import unit_vector
from game.level.geometry.transforms import tidy
from game.level.model.parts import Ball, Body, Vector
from game.level.model.repeating import Repeating

Pull = Callable[[Vector, float], dict[str, Any]]  # from where the grip is held, and the snapping step

ARM = 30  # pixels from a shape to the grip that turns it
_LEAST_REACH = 14  # pixels from a centre, so that a tiny shape can still be picked up by its middle
_LEAST_SPLIT = 36  # pixels: a shorter side has no room for a grip between its ends
_VELOCITY_SECONDS = 0.25  # its grip stands where the body would be by then
_CORNERS = ((-1, -1), (1, -1), (1, 1), (-1, 1))


class Grip(NamedTuple):
    at: Vector
    kind: Literal["size", "turn", "point", "arrow", "add", "split"]
    pull: Pull
    stem: Vector | None = None  # a line is drawn from here
    removal: dict[str, Any] | None = None  # the keys that take its point out


def body_grips(item: Any, pixel: float) -> Iterator[Grip]:
    """For whichever it has of `size` or `radius`, and for a velocity. `pixel` is the size of one."""
    if getattr(item, "size", None):
        yield from corner_grips(item, pixel)
    elif hasattr(item, "radius"):
        yield radius_grip(item, pixel)
    if isinstance(item, Body) and item.movable:
        (x, y), (right, up) = item.at, item.velocity

        def throw(to: Vector, step: float) -> dict[str, Any]:
            aimed = (to[0] - x) / _VELOCITY_SECONDS, (to[1] - y) / _VELOCITY_SECONDS
            return {"velocity": snapped_point(aimed, 2 * step)}

        tip = x + right * _VELOCITY_SECONDS, y + up * _VELOCITY_SECONDS
        if math.dist(tip, (x, y)) > _LEAST_REACH * pixel:
            yield Grip(tip, "point", throw, (x, y))


def point_grip(at: Vector, key: str) -> Grip:
    return Grip(at, "point", lambda to, step: {key: snapped_point(to, step)})


def vertex_grips(points: Sequence[Vector], pixel: float, *, closed: bool, most: int) -> Iterator[Grip]:
    """One on each point, and one beside each side that puts a new point there.

    A line that ends on its first point stays closed.
    """
    is_ring = len(points) > 3 and points[0] == points[-1]
    points, closed = points[:-1] if is_ring else points, closed or is_ring

    def spliced(start: int, end: int, *new: Vector) -> dict[str, Any]:
        run = [*points[:start], *new, *points[end:]]
        return {"points": run + run[:is_ring]}

    def put(start: int, end: int) -> Pull:
        return lambda to, step: spliced(start, end, snapped_point(to, step))

    for at, point in enumerate(points):
        yield Grip(
            point,
            "point",
            put(at, at + 1),
            points[at - 1] if at or closed else None,
            spliced(at, at + 1) if len(points) > 2 + closed else None,
        )
    # They stand off the shape, which is for dragging: to the left of a line, and outside an outline.
    clearance = 18 * pixel * (-1 if closed and signed_area(points) > 0 else 1)
    for at in range(len(points) - 1 + closed if len(points) < most else 0):
        (x, y), (to_x, to_y) = points[at], points[(at + 1) % len(points)]
        if (length := math.hypot(to_x - x, to_y - y)) >= _LEAST_SPLIT * pixel:
            middle = (x + to_x) / 2, (y + to_y) / 2
            out = clearance / length
            beside = middle[0] - (to_y - y) * out, middle[1] + (to_x - x) * out
            yield Grip(beside, "split", put(at + 1, at + 1), middle)


def range_grips(at: Vector, reach: float, angles: Vector, key: str) -> Iterator[Grip]:
    """For the two ends of a range of angles about a point."""
    least, most = angles

    def first(to: Vector, step: float) -> dict[str, Any]:
        return {key: (tidy(most - ((most - bearing(at, to, step)) % 360 or 360)), most)}

    def last(to: Vector, step: float) -> dict[str, Any]:
        return {key: (least, tidy(least + ((bearing(at, to, step) - least) % 360 or 360)))}

    yield Grip(towards(at, most, reach), "point", last)
    yield Grip(towards(at, least, reach), "point", first)


def radius_grip(item: Any, pixel: float) -> Grip:
    def pull(to: Vector, step: float) -> dict[str, Any]:
        least = 0 if isinstance(item, Ball) else max(snapped_radius(step / 5, step), 0.001)
        return {"radius": max(snapped_radius(math.dist(item.at, to), step), least)}

    return Grip(towards(item.at, 0, max(item.radius or 0, _LEAST_REACH * pixel)), "size", pull)


def corner_grips(item: Any, pixel: float) -> Iterator[Grip]:
    """The opposite corner stays where it is."""
    angle = getattr(item, "angle", 0.0)
    cos, sin = unit_vector(angle)

    def point(along: float, across: float) -> Vector:
        return item.at[0] + along * cos - across * sin, item.at[1] + along * sin + across * cos

    for signs in _CORNERS:

        def pull(to: Vector, step: float, signs: tuple[int, int] = signs) -> dict[str, Any]:
            right, up = to[0] - item.at[0], to[1] - item.at[1]
            reaches = zip(signs, (right * cos + up * sin, up * cos - right * sin), item.size, strict=True)
            size = [max(snapped(sign * reach + old / 2, step), step) for sign, reach, old in reaches]
            shift = (sign * (new - old) / 2 for sign, new, old in zip(signs, size, item.size, strict=True))
            return {"at": snapped_point(point(*shift), 1e-4), "size": size}

        halves = (
            sign * max(side / 2, 0.7 * _LEAST_REACH * pixel)
            for sign, side in zip(signs, item.size, strict=True)
        )
        yield Grip(point(*halves), "size", pull)


def spacing_grip(part: Repeating, first: Vector) -> Grip:
    """At the far end of a row or a grid, or the middle of a ring. `first` is its first member's centre."""
    if part.around:
        return point_grip(part.around, "around")._replace(stem=first)
    gaps = [count - 1 for count in ((part.repeat,) * 2 if isinstance(part.repeat, int) else part.repeat)]

    def pull(to: Vector, step: float) -> dict[str, Any]:
        spans = zip(first, to, gaps, part.spacing, strict=True)
        return {"spacing": [snapped_radius((end - at) / n, step) if n else old for at, end, n, old in spans]}

    return Grip((first[0] + gaps[0] * part.spacing[0], first[1] + gaps[1] * part.spacing[1]), "point", pull)


def towards(start: Vector, angle: float, distance: float) -> Vector:
    cos, sin = unit_vector(angle)
    return start[0] + distance * cos, start[1] + distance * sin


def bearing(start: Vector, end: Vector, step: float) -> float:
    """To 5° while positions snap, and otherwise to 1°."""
    return snapped(math.degrees(math.atan2(end[1] - start[1], end[0] - start[0])), 5 if step > 0.01 else 1)
