"""Where bodies were between and across frames, in metres. A track bends at the very place of an impact."""

from collections.abc import Sequence

import numpy as np

from game.components.frame import SHAPE, TICK, Frame
from game.physics.records import IMPACT, Rows
from game.ui.paint.pen import Array

_FEW_IMPACTS = 8  # in a busier tick nobody sees a corner cut
_LEAP = 0.5  # m beyond what its speed explains: the body was put there, as a ball is for a serve


def centres_between(frames: Sequence[Frame], fraction: float) -> Array:
    """Each shape's centre [n, 2], a fraction of the way from the first of two frames to the second."""
    before, after = frames[0], frames[-1]
    ends = _centres(after.shapes)
    if fraction >= 1 or after.tick != before.tick + 1 or len(before.shapes) != len(ends):
        return ends
    starts = _centres(before.shapes)
    centres: Array = starts + (ends - starts) * fraction
    leapt = _leapt(before.shapes, after.shapes, TICK)
    centres[leapt] = ends[leapt]
    if 0 < len(after.impacts) <= _FEW_IMPACTS:
        bends: dict[int, list[tuple[float, float, float]]] = {}
        shares = ((after.impacts["time"] - before.time) / TICK).tolist()
        for side in ("first", "second"):
            rows, places = after.impacts[side].tolist(), after.impacts[f"{side}_centre"].tolist()
            for row, share, (x, y) in zip(rows, shares, places, strict=True):
                if not leapt[row] and after.shapes["mass"][row]:
                    bends.setdefault(row, []).append((share, x, y))
        for row, corners in bends.items():
            times, xs, ys = zip((0, *starts[row]), *sorted(corners), (1, *ends[row]), strict=True)
            centres[row] = np.interp(fraction, times, xs), np.interp(fraction, times, ys)
    return centres


def tracks_of(frames: Sequence[Frame], rows: Array, until: float = np.inf) -> Array:
    """Points [rows, frames, 2], NaN where a body is absent or leaps. Impacts after `until` are left out."""
    count = len(frames[-1].shapes)
    first = max((at + 1 for at, frame in enumerate(frames) if len(frame.shapes) != count), default=0)
    frames = frames[first:]
    # Joining bytes is many times faster than concatenating record arrays.
    joined = b"".join([frame.shapes.take(rows).tobytes() for frame in frames])
    history = np.frombuffer(joined, SHAPE).reshape(len(frames), len(rows))
    points = _centres(history)

    slots = np.full(count, -1)
    slots[rows] = np.arange(len(rows))
    impacts = np.frombuffer(b"".join([frame.impacts.tobytes() for frame in frames[1:]]), IMPACT)
    if len(impacts):  # each takes the place of the point before it, which lies on the way there
        steps = np.repeat(np.arange(len(frames) - 1), [len(frame.impacts) for frame in frames[1:]])
        for side in ("first", "second"):
            slot = slots[impacts[side]]
            ours = (slot >= 0) & (impacts["time"] <= until)
            points[steps[ours], slot[ours]] = impacts[f"{side}_centre"][ours]

    seconds = np.diff([frame.time for frame in frames])[:, None]
    points[:-1][_leapt(history[:-1], history[1:], seconds)] = np.nan
    points[~history["present"]] = np.nan
    return points.swapaxes(0, 1)


def speeds_of(shapes: Rows) -> Array:
    speeds: Array = np.hypot(shapes["velocity_x"], shapes["velocity_y"])
    return speeds


def _centres(shapes: Rows) -> Array:
    centres = np.empty((*shapes.shape, 2))
    centres[..., 0], centres[..., 1] = shapes["x"], shapes["y"]
    return centres


def _leapt(before: Rows, after: Rows, seconds: float | Array) -> Array:
    moved = np.abs(after["x"] - before["x"]) + np.abs(after["y"] - before["y"])
    speed = sum(np.abs(shapes[name]) for shapes in (before, after) for name in ("velocity_x", "velocity_y"))
    leapt: Array = moved > speed * seconds + _LEAP
    return leapt
