"""What must stay in sight in this frame, and where there is room for a note that would hide none of it."""

from collections.abc import Callable, Iterable
from functools import lru_cache
from typing import NamedTuple

import numpy as np
from arcade import XYWH, Rect

from game.ui.gfx.batch import Array
from game.ui.gfx.pen import Point
from game.ui.theme import HEIGHT, WIDTH

_CELL = 4  # canvas units
_CELLS = np.array([WIDTH, WIDTH, HEIGHT, HEIGHT]) // _CELL
_CLEARANCE = 2.0
_PITCH = 8  # between the places that are tried
_BATCH = 128
_DETOUR = 140.0  # how much further off a note will go, to spare all that is better not covered


def boxes_of(rects: Iterable[Rect]) -> Array:
    """A row of left, right, bottom and top for each."""
    return np.array([rect.lrbt for rect in rects], float).reshape(-1, 4)


class Cover:
    """Any number of boxes as a summed-area table, so that a crowd costs a query no more than one ball."""

    def __init__(self, boxes: Array) -> None:
        left, right, bottom, top = _cells(boxes[np.isfinite(boxes).all(axis=1)])
        corners = np.zeros((_CELLS[0] + 1, _CELLS[2] + 1), np.int32)
        for xs, ys, sign in ((left, bottom, 1), (right, bottom, -1), (left, top, -1), (right, top, 1)):
            np.add.at(corners, (xs, ys), sign)
        taken = corners.cumsum(axis=0).cumsum(axis=1) > 0
        self._sums = np.zeros_like(corners)
        self._sums[1:, 1:] = taken[:-1, :-1].cumsum(axis=0).cumsum(axis=1)

    def shares(self, boxes: Array) -> Array:
        """How much of each of these is taken, from 0 to 1."""
        (left, right, bottom, top), sums = _cells(boxes), self._sums
        taken = sums[right, top] - sums[left, top] - sums[right, bottom] + sums[left, bottom]
        shares: Array = taken / np.maximum((right - left) * (top - bottom), 1)
        return shares


class Sights(NamedTuple):
    vital: Cover  # never covered
    lesser: Cover  # spared if there is room nearby


class Room:
    """Made afresh for each frame. Whatever is drawn first has the first choice."""

    def __init__(self) -> None:
        self.sights: Callable[[], Sights] | None = None  # of the table; asked only if a note needs a place
        self.notes: list[Rect] = []  # placed so far
        self.reserve: Rect | None = None  # off the table, for advice that finds no room on it
        self.is_busy = False  # the player is reading or measuring, and is not to be prompted
        self._kept: list[Rect] = []

    def keep_clear(self, *rects: Rect) -> None:
        self._kept += rects

    def keep_line_clear(self, start: Point, end: Point, width: float) -> None:
        steps = min(int(np.hypot(*np.subtract(end, start)) / width), 40) + 2
        self._kept += [XYWH(x, y, width, width) for x, y in np.linspace(start, end, steps).tolist()]

    def take(self, rect: Rect) -> Rect:
        self.notes.append(rect)
        return rect

    def place(
        self, size: Point, about: Rect, area: Rect, reach: float, *, wanted: Point | None = None
    ) -> Rect | None:
        """Take a clear box of this size inside `area`, with a gap of at most `reach` from `about`.

        It is as near as can be to `wanted`, or else to the middle of one of the sides of `about`.
        """
        taken = boxes_of([*self._kept, *self.notes]).tobytes()
        rect = _search(size, about, area, reach, wanted, self.sights() if self.sights else None, taken)
        return self.take(rect) if rect else None


@lru_cache(maxsize=64)
def _search(
    size: Point,
    about: Rect,
    area: Rect,
    reach: float,
    wanted: Point | None,
    sights: Sights | None,
    taken: bytes,
) -> Rect | None:
    """Kept, because a still table asks the same in every frame."""
    x, y = wanted or (about.x, about.y)
    across, up = (about.width + size[0]) / 2, (about.height + size[1]) / 2
    xs = _tried(x, about.x, across + reach, area.left + size[0] / 2, area.right - size[0] / 2)
    ys = _tried(y, about.y, up + reach, area.bottom + size[1] / 2, area.top - size[1] / 2)
    xs, ys = np.repeat(xs, len(ys)), np.tile(ys, len(xs))
    if wanted:
        costs = np.hypot(xs - x, ys - y)
    else:
        right, above = np.abs(xs - x), np.abs(ys - y)
        gaps = np.hypot(np.maximum(right - across, 0), np.maximum(above - up, 0))
        costs = gaps + 0.2 * np.minimum(right, above + 20) + (ys > y)
        costs[(right < across) & (above < up)] = np.inf
    half_width, half_height = size[0] / 2 + _CLEARANCE, size[1] / 2 + _CLEARANCE
    boxes = np.column_stack([xs - half_width, xs + half_width, ys - half_height, ys + half_height])
    if sights:
        vital, lesser = sights
        costs[vital.shares(boxes) > 0] = np.inf
        costs += _DETOUR * np.sqrt(lesser.shares(boxes))
    order = np.argsort(costs, kind="stable")[: np.isfinite(costs).sum()]
    others = np.frombuffer(taken).reshape(-1, 4).T
    for start in range(0, len(order), _BATCH):  # the best are seldom all taken
        batch = order[start : start + _BATCH]
        left, right, bottom, top = boxes[batch].T[..., None]
        meets = (left < others[1]) & (right > others[0]) & (bottom < others[3]) & (top > others[2])
        for best in batch[~meets.any(axis=1)][:1]:
            return XYWH(float(xs[best]), float(ys[best]), *size)
    return None


def _tried(first: float, middle: float, span: float, least: float, most: float) -> Array:
    """Evenly spaced values that include `first`, within `span` of `middle` and between the limits."""
    least, most = max(least, middle - span), min(most, middle + span)
    if not least <= most:
        return np.zeros(0)
    steps = np.arange(np.floor((least - first) / _PITCH), np.ceil((most - first) / _PITCH) + 1)
    values: Array = np.clip(first + _PITCH * steps, least, most)
    return values


def _cells(boxes: Array) -> Array:
    edges = np.floor(boxes / _CELL) + np.array([0, 1, 0, 1])
    cells: Array = np.clip(edges, 0, _CELLS).astype(int).T
    return cells
