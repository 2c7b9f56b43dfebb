"""Where bodies were between and across frames, in metres. A track bends at the very place of an impact."""

from collections.abc import Sequence
from typing import Any

import numpy as np

from game.components.frame import JOINT_STATE, SHAPE, TICK, Frame
from game.jit.records import Rows
from game.physics.tables import IMPACT
from game.ui.gfx.batch import Array

_FEW_IMPACTS = 8  # in a busier tick nobody sees a corner cut
_FEW_SHAPES = 200  # up to here it is quicker to copy them all than to pick some out of each frame
_GENTLE = 1.0  # m/s: the corner that a slower impact makes is under a centimetre deep
_LEAP = 0.5  # m beyond what its speed explains: the body was put there, as a ball is for a serve


def _regrouped(rows: np.dtype[Any], /, **columns: tuple[str, Any]) -> np.dtype[Any]:
    """Another view of a row type, whose columns each start at a named field and take in its neighbours."""
    assert rows.fields is not None
    offsets = [rows.fields[first][1] for first, _ in columns.values()]
    formats = [kind for _, kind in columns.values()]
    return np.dtype({"names": [*columns], "formats": formats, "offsets": offsets, "itemsize": rows.itemsize})


# With a few bodies, numpy's time goes by the call. A point as one complex number halves the calls.
MOTION = _regrouped(
    SHAPE,
    centre=("x", complex),
    velocity=("velocity_x", complex),
    sizes=("radius", (np.float32, 3)),
    axis=("axis_x", (np.float32, 2)),
    present=("present", bool),
)
_FASTENING = _regrouped(JOINT_STATE, rows=("first", (np.int32, 2)), points=("first_x", (complex, 2)))
_MEETING = _regrouped(
    IMPACT,
    time=("time", float),
    speed=("speed", float),
    rows=("first", (np.int32, 2)),
    centres=("first_centre", (complex, 2)),
)


def centres_between(frames: Sequence[Frame], fraction: float) -> Array:
    """Each shape's centre [n, 2], a fraction of the way from the first of two frames to the second."""
    before, after = frames[0], frames[-1]
    now = after.shapes.view(MOTION)
    if fraction >= 1 or after.tick != before.tick + 1 or len(before.shapes) != len(now):
        return as_pairs(now["centre"].copy())
    then = before.shapes.view(MOTION)
    starts, ends, leapt = then["centre"], now["centre"], _leapt(then, now)
    centres = np.where(leapt, ends, starts + (ends - starts) * fraction)
    if 0 < len(after.impacts) <= _FEW_IMPACTS:
        bends: dict[int, list[tuple[float, complex]]] = {}
        impacts = after.impacts.view(_MEETING)
        for time, _, rows, places in impacts[impacts["speed"] > _GENTLE].tolist():
            for row, place in zip(rows.tolist(), places.tolist(), strict=True):
                if not leapt[row] and after.shapes["mass"][row]:
                    bends.setdefault(row, []).append(((time - before.time) / TICK, place))
        for row, corners in bends.items():
            corners.sort(key=lambda corner: corner[0])
            shares, places = zip((0, starts[row]), *corners, (1, ends[row]), strict=True)
            centres[row] = np.interp(fraction, shares, places)
    return as_pairs(centres)


def axes_between(frames: Sequence[Frame], fraction: float) -> Array:
    """Each shape's axis [n, 2], likewise. It goes by the unwrapped angle, so through any number of turns."""
    before, after = frames[0].shapes, frames[-1].shapes
    axes = after["axis_x"] + 1j * after["axis_y"].astype(float)
    if fraction < 1 and frames[-1].tick == frames[0].tick + 1 and len(before) == len(after):
        to_go = (after["angle"] - before["angle"]) * (before["present"] * (1 - fraction))
        axes *= np.exp(-1j * to_go)
    return as_pairs(axes)


def angle_at(frame: Frame, row: int, time: float) -> float:
    """A shape's angle at a moment of the tick that ends in this frame, if its spin has not changed since."""
    return float(frame.shapes["angle"][row] - frame.shapes["spin"][row] * (frame.time - time))


def tracks_of(frames: Sequence[Frame], rows: Array, until: float = np.inf) -> Array:
    """Points [rows, frames, 2], NaN where a body is absent or leaps. Impacts after `until` are left out.

    The frames are of ticks in a row.
    """
    count = len(frames[-1].shapes)
    first = max((at + 1 for at, frame in enumerate(frames) if len(frame.shapes) != count), default=0)
    frames = frames[first:]
    history = _history_of(frames, rows)
    points = np.empty((len(rows) + 1, len(frames)), complex)  # the last row takes what is not wanted
    points[:-1] = history["centre"]

    if struck := [(step, frame.impacts) for step, frame in enumerate(frames[1:]) if len(frame.impacts)]:
        impacts = _joined([each for _, each in struck], _MEETING)
        steps = np.repeat([step for step, _ in struck], [len(each) for _, each in struck])
        slots = np.full(count, -1)
        slots[rows] = np.arange(len(rows))
        # Each takes the place of the point before it, which lies on the way there.
        wanted = np.where(impacts["time"][:, None] <= until, slots[impacts["rows"]], -1)
        points[wanted, steps[:, None]] = impacts["centres"]

    gaps = ~history["present"]
    gaps[:, :-1] |= _leapt(history[:, :-1], history[:, 1:])
    return as_pairs(np.where(gaps, complex(np.nan, np.nan), points[:-1]))


def fastenings_of(joints: Rows) -> tuple[Array, Array]:
    """For each joint's two ends [n, 2]: the body's row, and the point in its frame as a complex number."""
    ends = joints.view(_FASTENING)
    return ends["rows"], ends["points"]


def speeds_of(shapes: Rows) -> Array:
    speeds: Array = np.abs(shapes.view(MOTION)["velocity"])
    return speeds


def as_pairs(points: Array) -> Array:
    """Complex numbers as [..., 2]."""
    return np.ascontiguousarray(points)[..., None].view(float)


def _history_of(frames: Sequence[Frame], rows: Array) -> Rows:
    """[rows, frames] of `MOTION`."""
    is_small = len(frames[0].shapes) <= _FEW_SHAPES
    shapes = [frame.shapes if is_small else frame.shapes.take(rows) for frame in frames]
    history = _joined(shapes, MOTION).reshape(len(frames), -1)
    return (history.take(rows, axis=1) if is_small else history).T


def _joined(arrays: list[Any], row_type: np.dtype[Any]) -> Rows:
    """Joining bytes is many times faster than concatenating record arrays."""
    return np.frombuffer(b"".join(arrays), row_type)


def _leapt(before: Rows, after: Rows) -> Array:
    speed = np.abs(before["velocity"]) + np.abs(after["velocity"])
    leapt: Array = np.abs(after["centre"] - before["centre"]) > speed * TICK + _LEAP
    return leapt
