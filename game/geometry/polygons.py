"""Outlines: their corners, area and centre, and whether they cross themselves. Either winding will do."""

from collections.abc import Iterator, Sequence

from game.geometry.vectors import NEGLIGIBLE, Points, Vector, distance, dot, minus, turn, without_repeats

Side = tuple[Vector, Vector]


def sides(points: Sequence[Vector]) -> Iterator[Side]:
    return zip(points, (*points[1:], *points[:1]), strict=True)


def corners_of(points: Sequence[Vector]) -> Points:
    """Without repeated points, a closing point, or points part of the way along a straight side."""
    kept = list(without_repeats(points))
    while len(kept) > 1 and distance(kept[0], kept[-1]) <= NEGLIGIBLE:
        kept.pop()
    at = 0
    while at < len(kept) > 2:
        if _is_between(kept[at - 1], kept[at], kept[(at + 1) % len(kept)]):
            del kept[at]
        else:
            at += 1
    return tuple(kept)


def signed_area(points: Sequence[Vector]) -> float:
    """Positive if they run anticlockwise."""
    total = 0.0  # not `sum`, whose rounding differs between versions of Python
    for start, end in sides(points):
        total += turn(points[0], start, end)
    return total / 2


def centroid(points: Sequence[Vector]) -> Vector:
    """The centre of mass of a uniform plate; for an outline with no area, its first point."""
    origin, total, x, y = points[0], 0.0, 0.0, 0.0
    for start, end in sides(points):
        weight = turn(origin, start, end)
        total += weight
        x += weight * ((start[0] - origin[0]) + (end[0] - origin[0]))
        y += weight * ((start[1] - origin[1]) + (end[1] - origin[1]))
    if abs(total) <= NEGLIGIBLE * NEGLIGIBLE:
        return origin
    return origin[0] + x / (3 * total), origin[1] + y / (3 * total)


def is_flat(points: Sequence[Vector]) -> bool:
    """Whether they all lie on one straight line."""
    if len(points) < 3:
        return True
    far = max(points, key=lambda point: distance(points[0], point))
    return all(abs(turn(points[0], far, point)) <= NEGLIGIBLE * distance(points[0], far) for point in points)


def crossing(corners: Points) -> tuple[Side, Side] | None:
    """Two sides that cross or touch, other than at a corner of both; None if the outline is simple."""
    edges, count = list(sides(corners)), len(corners)
    for first, second in zip(edges, (*edges[1:], edges[0]), strict=True):
        if _is_on(second[1], first) or _is_on(first[0], second):  # it doubles back
            return first, second
    # Swept from left to right, so that each side meets only those beside it.
    spans = sorted((min(a[0], b[0]), max(a[0], b[0]), at) for at, (a, b) in enumerate(edges))
    for place, (_, right, one) in enumerate(spans):
        for left, _, other in spans[place + 1 :]:
            if left > right + NEGLIGIBLE:
                break
            if 1 < abs(one - other) < count - 1 and _meet(edges[one], edges[other]):
                return edges[min(one, other)], edges[max(one, other)]
    return None


def _meet(first: Side, second: Side) -> bool:
    (a, b), (c, d) = first, second
    if min(a[1], b[1]) > max(c[1], d[1]) + NEGLIGIBLE or min(c[1], d[1]) > max(a[1], b[1]) + NEGLIGIBLE:
        return False
    if _straddles(first, second) and _straddles(second, first):
        return True
    return _is_on(a, second) or _is_on(b, second) or _is_on(c, first) or _is_on(d, first)


def _straddles(side: Side, line: Side) -> bool:
    """Whether its ends lie clearly on opposite sides of a line."""
    first, second, margin = turn(*line, side[0]), turn(*line, side[1]), NEGLIGIBLE * distance(*line)
    return min(first, second) < -margin and max(first, second) > margin


def _is_on(point: Vector, side: Side) -> bool:
    at_an_end = distance(point, side[0]) <= NEGLIGIBLE or distance(point, side[1]) <= NEGLIGIBLE
    return at_an_end or _is_between(side[0], point, side[1])


def _is_between(start: Vector, point: Vector, end: Vector) -> bool:
    is_in_line = abs(turn(start, point, end)) <= NEGLIGIBLE * distance(start, end)
    return is_in_line and dot(minus(point, start), minus(end, point)) > 0
