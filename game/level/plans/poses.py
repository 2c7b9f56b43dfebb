"""A pose: the few numbers that say where a part from the bin stands, and how it is turned and sized.

| Thing | Its pose |
|---|---|
| a straight line, a rod, a rope or a spring | `from_x`, `from_y`, `to_x`, `to_y` |
| any other | `x`, `y`; then whichever it has of `angle`, `sweep`, `radius`, `width` and `height` |

Lengths are in whole millimetres and angles in hundredths of a degree, so that a code holds them exactly.
"""

import math
from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from typing import Any

from game.geometry.vectors import distance
from game.level.geometry.angles import unit_vector
from game.level.geometry.transforms import Vector, rotated, tidy
from game.level.model.joints import Link
from game.level.model.joints.base import Parts
from game.level.model.parts import Arc, Block, Body, Car, Line, Thing, Zone

Pose = Mapping[str, float]

ENDS = ("from_x", "from_y", "to_x", "to_y")
SIZES = ("radius", "width", "height")
ANGLES = ("angle", "sweep")
# The keys of a file that hold two numbers of a pose.
PAIRS = {"at": ("x", "y"), "from": ENDS[:2], "to": ENDS[2:], "size": SIZES[1:]}


def steps_per_unit(name: str) -> int:
    return 100 if name in ANGLES else 1000


def rounded(pose: Pose) -> dict[str, float]:
    """Angles wrap into [0, 360)."""
    whole = {name: round(value * 1000) / 1000 for name, value in pose.items()}
    if "sweep" in pose:
        whole["sweep"] = round(pose["sweep"] * 100) / 100
    if "angle" in pose:
        whole["angle"] = round(pose["angle"] * 100) % 36000 / 100
    return whole


def pose_of(thing: Thing, pattern: Thing | None = None, parts: Parts | None = None) -> dict[str, float]:
    """An outline's angle is measured from its `pattern`. A link finds its ends among `parts`."""
    if isinstance(thing, Link) or (isinstance(thing, Line) and len(thing.path) == 2):
        start, end = thing.ends(parts or {}) if isinstance(thing, Link) else thing.path
        return rounded(dict(zip(ENDS, (*start, *end), strict=True)))
    x, y = _anchor(thing)
    pose = {"x": x, "y": y}
    if (bearing := _bearing(thing)) is not None:
        # Rounded points tell an outline's angle only to about a tenth of a degree.
        pose["angle"] = round(bearing - (_bearing(pattern or thing) or 0), 1) if _points(thing) else bearing
    if isinstance(thing, Arc):
        pose["sweep"] = thing.sweep
    if radius := getattr(thing, "radius", None):
        pose["radius"] = radius
    if size := getattr(thing, "size", None):
        pose["width"], pose["height"] = size
    return rounded(pose)


def posed(pattern: Thing, pose: Pose) -> Thing:
    """A copy of a pattern. A link's ends are both left as points of the table."""
    if ENDS[0] in pose:
        start, end = ends_of(pose)
        if isinstance(pattern, Link):
            return replace(pattern, body="", at=start, to=end, to_at=None)
        assert isinstance(pattern, Line)
        return replace(pattern, start=start, end=end, points=())
    (x, y), own = _anchor(pattern), pose_of(pattern)
    values: dict[str, Any] = pattern.moved((pose["x"] - x, pose["y"] - y))
    if "at" in values:
        values["at"] = pose["x"], pose["y"]
    if "angle" in pose:
        values |= _turned(pattern, pose, values)
    if "radius" in pose:
        values["radius"] = pose["radius"]
    if "width" in pose:
        values["size"] = pose["width"], pose["height"]
    if isinstance(pattern, Body) and (pattern.movable or pattern.mass):
        shares = [pose[name] / own[name] for name in SIZES if name in pose]
        area = math.prod(shares * 2 if "radius" in pose else shares)
        values["mass"] = pattern.mass if area == 1 else (pattern.mass or 1.0) * area
    values |= {name: tuple(value) for name, value in values.items() if isinstance(value, list)}
    return replace(pattern, **values)


def ends_of(pose: Pose) -> tuple[Vector, Vector]:
    return (pose["from_x"], pose["from_y"]), (pose["to_x"], pose["to_y"])


def sizes_of(pose: Pose) -> dict[str, float]:
    """In metres: its length, its radius, or its width and height."""
    if ENDS[0] in pose:
        return {"length": distance(*ends_of(pose))}
    return {name: pose[name] for name in SIZES if name in pose}


def shifted(pose: Pose, right: float, up: float) -> dict[str, float]:
    by = {"x": right, "y": up}
    return rounded({name: value + by.get(name.split("_")[-1], 0.0) for name, value in pose.items()})


def _points(thing: Thing) -> tuple[Vector, ...]:
    return getattr(thing, "points", ())


def _anchor(thing: Thing) -> Vector:
    """A point that turns with it, which the middle of a track's box does not."""
    if isinstance(thing, Line):
        x, y = (sum(column) / len(thing.path) for column in zip(*thing.path, strict=True))
        return x, y
    return thing.centre


def _bearing(thing: Thing) -> float | None:
    """The way that it faces, in degrees; None if turning it would change nothing."""
    if isinstance(thing, Arc):
        return thing.angle[0]
    if isinstance(thing, Block) and thing.turnable:
        return thing.angle
    if isinstance(thing, Car):
        return thing.heading
    if points := _points(thing):
        far = next((point for point in points if point != points[0]), points[0])
        right, up = far[0] - points[0][0], far[1] - points[0][1]
    else:
        right, up = thing.push if isinstance(thing, Zone) else getattr(thing, "velocity", (0, 0))
    return math.degrees(math.atan2(up, right)) if right or up else None


def _turned(pattern: Thing, pose: Pose, moved: Mapping[str, Any]) -> dict[str, Any]:
    angle = pose["angle"]
    if isinstance(pattern, Arc):
        return {"angle": (angle, tidy(angle + pose["sweep"]))}
    if isinstance(pattern, Block) and pattern.turnable:
        return {"angle": angle, "velocity": rotated(pattern.velocity, angle - pattern.angle)}
    if isinstance(pattern, Car):
        return {"heading": angle}
    if _points(pattern):
        turn = partial(rotated, degrees=angle, about=(pose["x"], pose["y"]))
        return {"points": tuple(map(turn, moved["points"]))} | pattern.turned(angle)
    name = "push" if isinstance(pattern, Zone) else "velocity"
    size = distance((0, 0), getattr(pattern, name))
    return {name: tuple(tidy(size * share) for share in unit_vector(angle))}
