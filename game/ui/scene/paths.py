"""Where the bodies went in a run: the ghost of the last attempt, and the paths in a picture of a solution."""

from collections.abc import Iterable

import numpy as np

from game.components.frame import Frame
from game.jit.records import Row
from game.ui.gfx.batch import Array
from game.ui.scene.scene import Scene
from game.ui.scene.tracks import angle_at, tracks_of
from game.ui.theme import alpha

_MOST_BODIES = 64
_MOST_POINTS = 4096  # for each body; beyond this every second one is dropped
MOST_IMPACTS = 300
_GENTLE = 0.05  # m/s: a slower impact is a body settling
_PENDING_FRAMES = 30
_ARROW_PITCH = 130  # canvas units between the heads that show the way


class Paths:
    """Give it a run's frames in order, from tick 0. Its memory is bounded; ticks it has seen are ignored."""

    def __init__(self, frames: Iterable[Frame] = (), *, bold: bool = False) -> None:
        self.bold = bold  # painted as the subject of a picture, not as a ghost
        self.tick = -1  # the last one added
        self.rows: Array = np.zeros(0, int)  # of the bodies that it follows
        self.impacts: list[Row] = []  # if it is bold, and until they are too many
        self.impact_angles: list[list[float]] = []  # rad, of the two bodies in each
        self.angles: Array = np.zeros(0)  # of each shape, in the last frame
        self._points: Array = np.zeros((0, 0, 2))
        self._pending: list[Frame] = []
        self._stride = 1
        for frame in frames:
            self.add(frame)

    def add(self, frame: Frame) -> None:
        if frame.tick <= self.tick:
            return
        if self.tick < 0:
            bodies = np.flatnonzero(frame.shapes["mass"] > 0)
            self.rows = bodies[:: len(bodies) // _MOST_BODIES + 1]
            self._points = np.zeros((len(self.rows), 0, 2))
        self.tick, self.angles = frame.tick, frame.shapes["angle"]
        if self.bold and len(self.impacts) < MOST_IMPACTS:
            marked = (frame.impacts["speed"] > _GENTLE) & ~frame.impacts["twin"]
            self.impacts += (hits := list(frame.impacts[marked][:MOST_IMPACTS].copy()))
            self.impact_angles += [
                [angle_at(frame, hit[side], hit["time"]) for side in ("first", "second")] for hit in hits
            ]
        if len(self.rows) and self.rows[-1] < len(frame.shapes):
            self._pending.append(frame)
        if len(self._pending) > _PENDING_FRAMES:
            settled = tracks_of(self._pending, self.rows)[:, : -1 : self._stride]
            self._points, self._pending = np.hstack([self._points, settled]), self._pending[-1:]
            if self._points.shape[1] > _MOST_POINTS:
                self._points, self._stride = self._points[:, ::2], self._stride * 2

    def points(self) -> Array:
        """In metres, [rows, n, 2], with NaN for a gap."""
        return (
            np.hstack([self._points, tracks_of(self._pending, self.rows)]) if self._pending else self._points
        )


def paint_paths(scene: Scene, paths: Paths) -> None:
    """A line for each body that moved, and its outline where it ended."""
    canvas = scene.canvas
    strength = 0.85 if paths.bold else 0.6 if canvas.look.high_contrast else 0.3
    tracks = scene.viewport.points(paths.points())
    few = len(tracks) <= 12
    for row, track in zip(paths.rows.tolist(), tracks, strict=True):
        along = np.nan_to_num(np.hypot(*np.diff(track, axis=0).T)).cumsum()
        if row >= min(len(scene.indices), len(paths.angles)) or not len(along):
            continue
        turn = float(paths.angles[row] - scene.angle_of(row))
        if along[-1] + abs(turn) * scene.spots[row, 2:4].max() < 3:
            continue
        colour = alpha(scene.roles.colour_of(scene.indices[row]), strength * (1 if few else 0.55))
        # Points that add under a unit of length are left out: a body may lie still for most of a run.
        kept = np.append(True, (np.diff(np.floor(along), prepend=0) > 0) | np.isnan(track[1:, 0]))
        canvas.ribbons(track[None, kept], colour, 2 if paths.bold and few else 1.5)
        if paths.bold and few:
            for step in np.searchsorted(along, np.arange(60, min(along[-1], 2e4), _ARROW_PITCH)).tolist():
                start, way = track[step], track[step + 1] - track[step]
                canvas.wedge(tuple(start), tuple(start + way / np.hypot(*way) * 10), colour, 9)
        if not np.isnan(track[-1, 0]):
            end = scene.spot(row).moved_to(track[-1, 0], track[-1, 1], turn)
            end.draw(canvas, alpha(colour, 0.16))
            end.draw(canvas, colour, stroke=1.5)
