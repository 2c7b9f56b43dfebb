"""Poses from gestures, always within what the bin offers. Lengths are in metres and angles in degrees."""

import cmath
import math

from game.editor.transforms import snapped
from game.level.geometry.transforms import Vector
from game.level.model.parts import Arc, Block
from game.level.plans.machines import Stock
from game.level.plans.poses import ENDS, Pose, ends_of, rounded, shifted

_LONG = 3  # times its height: such a block is drawn from end to end, as a line is
_WIDEST_CHORDED = 270  # degrees: the ends of a longer arc are too near each other to hold it by


def has_ends(stock: Stock) -> bool:
    pattern = stock.pattern
    if isinstance(pattern, Block):
        return pattern.turnable and pattern.size[0] >= _LONG * pattern.size[1]
    return ENDS[0] in stock.pose or (isinstance(pattern, Arc) and pattern.sweep <= _WIDEST_CHORDED)


def tips(pose: Pose) -> tuple[Vector, Vector]:
    """The two ends of a part that `has_ends`. An arc goes anticlockwise from the first."""
    if ENDS[0] in pose:
        return ends_of(pose)
    centre, angle = complex(pose["x"], pose["y"]), pose["angle"]
    if "sweep" in pose:
        first, last = (centre + _polar(pose["radius"], angle + more) for more in (0, pose["sweep"]))
    else:
        first, last = (centre + _polar(side * pose["width"] / 2, angle) for side in (-1, 1))
    return _pair(first), _pair(last)


def middle(pose: Pose) -> Vector:
    """Where it would be picked up: for an arc, on the arc."""
    if ENDS[0] in pose:
        return (pose["from_x"] + pose["to_x"]) / 2, (pose["from_y"] + pose["to_y"]) / 2
    out = _polar(pose["radius"], pose["angle"] + pose["sweep"] / 2) if "sweep" in pose else 0j
    return pose["x"] + out.real, pose["y"] + out.imag


def set_down(stock: Stock, at: Vector) -> Pose:
    """As the bin has it, with its middle at a point."""
    pose = fitted(stock, stock.pose)
    x, y = (pose["x"], pose["y"]) if "sweep" in pose and not has_ends(stock) else middle(pose)
    return shifted(pose, at[0] - x, at[1] - y)


def drawn(stock: Stock, start: Vector, end: Vector) -> Pose:
    """From end to end. An arc sags and a block lies the right way up, whichever way it is drawn."""
    is_reversed = ENDS[0] not in stock.pose and end[0] < start[0]
    return between(stock, stock.pose, *((end, start) if is_reversed else (start, end)), moved=not is_reversed)


def between(stock: Stock, pose: Pose, first: Vector, last: Vector, *, moved: int) -> Pose:
    """With its ends at two points, or with the `moved` one (0 or 1) as near to its point as it can be."""
    start, end = complex(*first), complex(*last)
    half_sweep = math.radians(pose.get("sweep", 0)) / 2
    name = "length" if ENDS[0] in pose else "radius" if half_sweep else "width"
    per_size = 2 * math.sin(half_sweep) if half_sweep else 1.0  # of the chord
    size = _within(abs(end - start) / per_size, stock.limits[name])
    chord = size * per_size * ((end - start) / abs(end - start) if end != start else 1)
    start, end = (start, start + chord) if moved else (end - chord, end)
    if ENDS[0] in pose:
        return rounded(dict(zip(ENDS, (*_pair(start), *_pair(end)), strict=True)))
    centre, angle = (start + end) / 2, _degrees(chord)
    if half_sweep:
        centre += 1j * chord / 2 / math.tan(half_sweep)
        angle = _degrees(start - centre)
    return rounded({**pose, "x": centre.real, "y": centre.imag, "angle": angle, name: size})


def bent(stock: Stock, pose: Pose, through: Vector, step: float) -> Pose:
    """An arc with the same ends, bulging towards a point on either side. Its sweep goes in `step`s."""
    first, last = tips(pose)
    chord = complex(*last) - complex(*first)
    bulge = -((complex(*through) - complex(*first)) / chord).imag  # in chords, to the right
    sweep = snapped(math.degrees(4 * math.atan(2 * abs(bulge))), step)
    least, most = stock.limits["sweep"]
    flattest, tightest = (
        2 * math.degrees(math.asin(min(abs(chord) / 2 / radius, 1)))
        for radius in stock.limits["radius"][::-1]
    )
    sweep = _within(sweep, (max(least, flattest), min(most, tightest if tightest < 180 else 360 - flattest)))
    return between(
        stock, {**pose, "sweep": sweep}, *((first, last) if bulge >= 0 else (last, first)), moved=1
    )


def resized(stock: Stock, pose: Pose, notches: int) -> Pose:
    """About its middle. A long part changes only its length."""
    if ENDS[0] in pose:
        start, end = (complex(*tip) for tip in tips(pose))
        length = _stepped(abs(end - start), notches, stock.limits["length"])
        grown = (end - start) * (length / (abs(end - start) or 1) - 1) / 2
        return rounded(dict(zip(ENDS, (*_pair(start - grown), *_pair(end + grown)), strict=True)))
    names = [name for name in stock.limits if name != "sweep"][: 1 if has_ends(stock) else 2]
    sized = {**pose, **{name: _stepped(pose[name], notches, stock.limits[name]) for name in names}}
    (x, y), (new_x, new_y) = middle(pose), middle(sized)
    return shifted(sized, x - new_x, y - new_y)


def fitted(stock: Stock, pose: Pose, before: Pose | None = None) -> Pose:
    """The nearest that the bin offers. An end that is where it was `before` stays there."""
    if ENDS[0] in pose:
        first, last = tips(pose)
        least, most = stock.limits["length"]
        if least - 0.001 <= math.dist(first, last) <= most + 0.001:
            return pose
        return between(stock, pose, first, last, moved=before is None or last != tips(before)[1])
    sized = {**pose, **{name: _within(pose[name], limits) for name, limits in stock.limits.items()}}
    if before and "width" in pose and (pose["x"], pose["y"]) != (before["x"], before["y"]):
        # A corner was pulled, so the centre has gone half as far as each side has grown.
        axis = _polar(1, pose["angle"]) if isinstance(stock.pattern, Block) and "angle" in pose else 1 + 0j
        shift = complex(pose["x"] - before["x"], pose["y"] - before["y"]) / axis
        kept = [
            (sized[name] - before[name]) / (pose[name] - before[name]) if pose[name] != before[name] else 1
            for name in ("width", "height")
        ]
        centre = (
            complex(before["x"], before["y"]) + complex(shift.real * kept[0], shift.imag * kept[1]) * axis
        )
        sized |= {"x": centre.real, "y": centre.imag}
    return rounded(sized)


def _stepped(size: float, notches: int, limits: Vector) -> float:
    step = 0.25 if limits[1] > 1 else 0.05
    return _within(snapped(size + notches * step, step), limits)


def _within(value: float, limits: Vector) -> float:
    return min(max(value, limits[0]), limits[1])


def _polar(length: float, degrees: float) -> complex:
    return cmath.rect(length, math.radians(degrees))


def _degrees(way: complex) -> float:
    return math.degrees(cmath.phase(way))


def _pair(point: complex) -> Vector:
    return point.real, point.imag
