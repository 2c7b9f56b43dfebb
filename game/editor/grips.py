"""The points of a selected thing that can be dragged, and the keys that each sets. All is in metres."""

import math
from collections.abc import Callable, Iterator
from typing import Any, Literal, NamedTuple

from game.editor.chart import Chart
from game.editor.creating import snapped_radius
from game.editor.things import STORED, Ref, item_of, named_by
from game.editor.transforms import snapped, snapped_point
from game.level.geometry.angles import unit_vector
from game.level.limits import MAX_LIST
from game.level.model.moves import Aim, Place
from game.level.model.parts import Ball, Block, Car, Line, Paddle, Part, Vector
from game.level.model.registry import TABLES

Pull = Callable[[Vector, float], dict[str, Any]]  # from where the grip is held, and the snapping step

_ARM = 30  # pixels from a shape to the grip that turns it
_LEAST_REACH = 14  # pixels from a centre, so that a tiny shape can still be picked up by its middle
_VELOCITY_SECONDS = 0.25  # its grip stands where the body would be by then
_CORNERS = ((-1, -1), (1, -1), (1, 1), (-1, 1))


class Grip(NamedTuple):
    at: Vector
    kind: Literal["size", "turn", "point", "add"]
    pull: Pull
    stem: Vector | None = None  # a line is drawn from here


def grips_of(chart: Chart, ref: Ref, pixel: float) -> list[Grip]:
    """`pixel` is the size of one on the table."""
    item = None if ref == STORED else item_of(chart.level, ref)
    grips: list[Grip] = []
    if isinstance(item, Line):
        grips += [_point_grip(item.start, "from"), _point_grip(item.end, "to")]
    elif isinstance(item, Place):
        grips += _area_grips(item)
    elif isinstance(item, Aim) and item.angle:
        for centre in chart.centres(named_by(chart.level, TABLES["aim"].fields["body"], item.body))[:1]:
            grips += _fan_grips(centre, item.angle, 3 * _ARM * pixel)
    elif item is not None and chart.rows_of(ref):
        has_corners = getattr(item, "size", None)
        grips += _corner_grips(item, pixel) if has_corners else [_radius_grip(item, pixel)]
        grips += _driving_grips(item, pixel)
    if isinstance(item, Part) and item.members > 1:
        grips.append(_spacing_grip(item, chart.centres([ref])[0]))
    return grips


def _point_grip(at: Vector, key: str) -> Grip:
    return Grip(at, "point", lambda to, step: {key: snapped_point(to, step)})


def _radius_grip(item: Any, pixel: float) -> Grip:
    def pull(to: Vector, step: float) -> dict[str, Any]:
        least = 0 if isinstance(item, Ball) else max(snapped_radius(step / 5, step), 0.001)
        return {"radius": max(snapped_radius(math.dist(item.at, to), step), least)}

    return Grip(_towards(item.at, 0, max(item.radius or 0, _LEAST_REACH * pixel)), "size", pull)


def _corner_grips(item: Any, pixel: float) -> Iterator[Grip]:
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
    if isinstance(item, Block) and item.fixed:

        def turn(to: Vector, step: float) -> dict[str, Any]:
            return {"angle": (_bearing(item.at, to, step) + 90) % 360 - 180 or None}

        yield Grip(point(0, item.size[1] / 2 + _ARM * pixel), "turn", turn, point(0, item.size[1] / 2))


def _driving_grips(item: Any, pixel: float) -> Iterator[Grip]:
    """For how it sets off: a velocity, a heading and a route, or a paddle's range."""
    x, y = item.at
    if isinstance(item, Part) and item.movable and any(velocity := vars(item)["velocity"]):

        def throw(to: Vector, step: float) -> dict[str, Any]:
            aimed = (to[0] - x) / _VELOCITY_SECONDS, (to[1] - y) / _VELOCITY_SECONDS
            return {"velocity": snapped_point(aimed, 2 * step)}

        tip = x + velocity[0] * _VELOCITY_SECONDS, y + velocity[1] * _VELOCITY_SECONDS
        if math.dist(tip, (x, y)) > _LEAST_REACH * pixel:
            yield Grip(tip, "point", throw, (x, y))
    if isinstance(item, Car):
        nose = _towards(item.at, item.heading, item.radius + _ARM * pixel)
        yield Grip(nose, "turn", lambda to, step: {"heading": _bearing((x, y), to, step) % 360}, item.at)
        yield from _route_grips(item, pixel)
    if isinstance(item, Paddle) and item.range:
        axis = item.axis == "y"
        for end, other in (item.range, item.range[::-1]):

            def slide(to: Vector, step: float, other: float = other) -> dict[str, Any]:
                return {"range": sorted([other, snapped(to[axis], step)])}

            yield Grip((x, end) if axis else (end, y), "point", slide)


def _route_grips(car: Car, pixel: float) -> Iterator[Grip]:
    def stop(number: int) -> Pull:
        return lambda to, step: {
            "route": [*car.route[:number], snapped_point(to, step), *car.route[number + 1 :]]
        }

    for number, point in enumerate(car.route):
        yield Grip(point, "point", stop(number))
    if len(car.route) < MAX_LIST:
        last, clear = (car.route[-1], 0.0) if car.route else (car.at, car.radius)
        yield Grip(_towards(last, car.heading + 55, clear + _ARM * pixel), "add", stop(len(car.route)), last)


def _area_grips(move: Place) -> Iterator[Grip]:
    for across, up in ((0, 0), (1, 0), (1, 1), (0, 1)):
        x, y = move.area[1 - across][0], move.area[1 - up][1]

        def pull(to: Vector, step: float, x: float = x, y: float = y) -> dict[str, Any]:
            to_x, to_y = snapped_point(to, step)
            return {"area": [(min(x, to_x), min(y, to_y)), (max(x, to_x), max(y, to_y))]}

        yield Grip((move.area[across][0], move.area[up][1]), "size", pull)


def _fan_grips(centre: Vector, span: Vector, reach: float) -> Iterator[Grip]:
    least, most = span

    def first(to: Vector, step: float) -> dict[str, Any]:
        return {"angle": (most - (most - _bearing(centre, to, step)) % 360, most)}

    def last(to: Vector, step: float) -> dict[str, Any]:
        return {"angle": (least, least + (_bearing(centre, to, step) - least) % 360)}

    yield Grip(_towards(centre, least, reach), "turn", first, centre)
    yield Grip(_towards(centre, most, reach), "turn", last, centre)


def _spacing_grip(part: Part, first: Vector) -> Grip:
    """At the far end of a row, or the far corner of a grid."""
    gaps = [count - 1 for count in ((part.repeat,) * 2 if isinstance(part.repeat, int) else part.repeat)]

    def pull(to: Vector, step: float) -> dict[str, Any]:
        spans = zip(first, to, gaps, part.spacing, strict=True)
        return {"spacing": [snapped_radius((end - at) / n, step) if n else old for at, end, n, old in spans]}

    return Grip((first[0] + gaps[0] * part.spacing[0], first[1] + gaps[1] * part.spacing[1]), "point", pull)


def _towards(start: Vector, angle: float, distance: float) -> Vector:
    cos, sin = unit_vector(angle)
    return start[0] + distance * cos, start[1] + distance * sin


def _bearing(start: Vector, end: Vector, step: float) -> float:
    """To 5° while positions snap, and otherwise to 1°."""
    return snapped(math.degrees(math.atan2(end[1] - start[1], end[0] - start[0])), 5 if step > 0.01 else 1)
