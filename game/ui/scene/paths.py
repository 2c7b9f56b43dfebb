"""Where the bodies went in a run: the ghost of an attempt, the ink of an ending, and a picture's paths."""

import copy
from collections.abc import Collection, Iterable

import numpy as np

from game.components.frame import Frame, Outcome
from game.jit.records import Row
from game.level.model.parts import Part
from game.ui.gfx.batch import Array
from game.ui.scene.exposure import Subject, paint_exposure
from game.ui.scene.scene import Scene, spot_of
from game.ui.scene.tracks import angle_at, tracks_of
from game.ui.theme import Colour, alpha

_MOST_BODIES = 64
_FEW = 12  # bodies, whose paths can be told apart
_MOST_FIXTURES = 200
_MOST_POINTS = 4096  # for each body; beyond this every second one is dropped
MOST_IMPACTS = 300
_GENTLE = 0.05  # m/s: a slower impact is a body settling
_PENDING_FRAMES = 30
_BEND = 0.06  # rad
_JITTER = 1.5  # canvas units in two steps: less is a body shifting in a heap
_MOST_INKED = 300  # points of one path
_ARROW_PITCH = 130  # canvas units between the heads that show the way


class Paths:
    """Give it a run's frames in order, from tick 0. Its memory is bounded; ticks it has seen are ignored.

    With the run's `parts`, it can be painted on a table whose parts have since changed. It follows the
    `notable` ones among them even in a crowd.
    """

    def __init__(
        self,
        frames: Iterable[Frame] = (),
        *,
        bold: bool = False,
        parts: tuple[Part, ...] = (),
        notable: Collection[int] = (),
    ) -> None:
        self.parts, self.notable = parts, notable
        self.inked = False  # painted at full strength, with the way that each body went
        self.first: Frame | None = None
        self.last: Frame | None = None
        self.stops: dict[int, int] = {}  # the tick at which a row's path ends early
        self.bold = bold  # painted as the subject of a picture, not as a ghost
        self.tick = -1  # the last one added
        self.rows: Array = np.zeros(0, int)  # of the bodies that it follows
        self.impacts: list[Row] = []  # if it is bold, and until they are too many
        self.impact_angles: list[list[float]] = []  # rad, of the two bodies in each
        self._points: Array = np.zeros((0, 0, 2))
        self._pending: list[Frame] = []
        self._stride = 1
        for frame in frames:
            self.add(frame)

    def add(self, frame: Frame) -> None:
        if frame.tick <= self.tick:
            return
        if self.tick < 0:
            self.first, self.rows = frame, _rows_to_follow(frame, self.notable)
            self._points = np.zeros((len(self.rows), 0, 2))
        self.tick, self.last = frame.tick, frame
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
        recent = [tracks_of(self._pending, self.rows)] if self._pending else []
        points = np.hstack([self._points, *recent])
        for row, tick in self.stops.items():
            points[self.rows == row, self.count_until(tick) :] = np.nan
        return points

    def count_until(self, tick: int) -> int:
        """How many of the points are of that tick or earlier."""
        pending = tick - self._pending[0].tick if self._pending else -1
        return 1 + (self._points.shape[1] + pending if pending >= 0 else tick // self._stride)

    def in_ink(self) -> "Paths":
        """A copy to keep, which is painted at full strength. Add nothing to it."""
        ink = copy.copy(self)
        ink.inked, ink._points, ink._pending, ink.stops = True, self.points().astype(np.float32), [], {}
        return ink

    def faint(self) -> "Paths":
        ghost = copy.copy(self)
        ghost.inked = False
        return ghost


def _rows_to_follow(frame: Frame, notable: Collection[int]) -> Array:
    """The notable bodies, then as many others as there is room for. A crowd yet to appear is left out."""
    bodies, present = frame.shapes["mass"] > 0, frame.shapes["present"]
    chosen = np.flatnonzero(bodies & np.isin(frame.shapes["part"], list(notable)))
    chosen = chosen[:: len(chosen) // _MOST_BODIES + 1]
    others = np.setdiff1d(np.flatnonzero(bodies & (present | ((bodies & ~present).sum() <= _FEW))), chosen)
    room = _MOST_BODIES - len(chosen)
    return np.union1d(chosen, others[:: len(others) // room + 1]) if room else chosen


def paint_paths(scene: Scene, paths: Paths) -> None:
    """A line for each body that moved, and its outline where it ended. A crowd is faint."""
    canvas, first, last = scene.canvas, paths.first, paths.last
    if first is None or last is None:
        return
    strong = paths.bold or paths.inked
    is_wanted = canvas.look.high_contrast or scene.roles.level.job  # a machine is built along its last paths
    strength = 0.85 if strong else 0.6 if is_wanted or scene.roles.theme.is_day else 0.36
    tracks = scene.viewport.points(paths.points())
    is_picture = paths.inked and scene.roles.theme.name and last.outcome == Outcome.WON
    subjects = []
    if paths.inked:
        _paint_former_fixtures(scene, first)
    for row, track in zip(paths.rows.tolist(), tracks, strict=True):
        along = np.nan_to_num(np.hypot(*np.diff(track, axis=0).T)).cumsum()
        if row >= min(len(first.shapes), len(last.shapes)) or not len(along):
            continue
        end = spot_of(last, row, scene.viewport)
        turn = float(last.shapes["angle"][row] - first.shapes["angle"][row])
        if along[-1] + abs(turn) * max(end.half_width, end.half_height) < 3:
            continue
        index = int(last.shapes["part"][row])
        few = len(tracks) <= _FEW or (index in paths.notable and len(paths.notable) <= _FEW)
        colour = alpha(_colour_of(scene, paths, index), strength * (1 if few else 0.55))
        # Points that add under a unit of length are left out: a body may lie still for most of a run.
        kept = np.append(True, (np.diff(np.floor(along), prepend=0) > 0) | np.isnan(track[1:, 0]))
        canvas.ribbons(track[None, kept], colour, 2 if strong and few else 1.5)
        if is_picture and few:
            subjects.append(Subject(track, end, colour, _index_now(scene, paths, index)))
        elif strong and few:
            for step in np.searchsorted(along, np.arange(60, min(along[-1], 2e4), _ARROW_PITCH)).tolist():
                start, way = track[step], track[step + 1] - track[step]
                canvas.wedge(tuple(start), tuple(start + way / np.hypot(*way) * 10), colour, 9)
        if not np.isnan(track[-1, 0]) and (few or not is_picture):
            end.draw(canvas, alpha(colour, 0.16))
            end.draw(canvas, colour, stroke=1.5)
    paint_exposure(scene, subjects)


def paint_ink(scene: Scene, paths: Paths) -> None:
    """The run so far, up to the moment that is shown."""
    if paths.last is None:
        return
    remain = paths.rows < len(paths.last.shapes)  # a system may have deleted entities
    tracks = scene.viewport.points(paths.points()[remain, : paths.count_until(scene.frame.tick)])
    if tracks.shape[1] < 3 or not len(tracks):
        return
    steps = np.diff(tracks.view(complex)[..., 0])
    turns = np.nan_to_num(np.abs(np.angle(steps[:, 1:] * steps[:, :-1].conj())), nan=np.pi)
    if not (few := len(tracks) <= _FEW):
        turns[np.abs(steps[:, 1:]) + np.abs(steps[:, :-1]) < _JITTER] = 0
    # A point is needed only where the path has bent enough since the last: most of a run is straight.
    needed = np.diff(np.floor(turns.cumsum(axis=1) / (_BEND if few else 3 * _BEND)), prepend=0) > 0
    stops = (steps[:, 1:] == 0) != (steps[:, :-1] == 0)
    kept = np.pad(needed | stops, ((0, 0), (1, 1)), constant_values=True)
    kept &= kept[:, ::-1].cumsum(axis=1)[:, ::-1] <= _MOST_INKED
    # They are drawn as one curve, with a gap after each.
    points = np.concatenate([tracks, np.full((len(tracks), 1, 2), np.nan)], axis=1)
    kept = np.column_stack([kept, np.ones(len(kept), bool)])
    indices = paths.last.shapes["part"][paths.rows[remain]].tolist()
    inks = {index: alpha(_colour_of(scene, paths, index), 0.7 if few else 0.4) for index in set(indices)}
    colours = np.repeat([inks[index] for index in indices], kept.sum(axis=1), axis=0)
    scene.canvas.ribbons(points[None, kept], colours[None, :-1], 1.8)


def _paint_former_fixtures(scene: Scene, first: Frame) -> None:
    """What stood still in that run and stands there no longer, such as a ramp that has been moved."""
    pose = ["x", "y", "radius", "half_width", "half_height", "axis_x", "axis_y"]
    rows = np.flatnonzero(first.shapes["present"] & (first.shapes["mass"] == 0))
    if scene.frame.tick or len(rows) > _MOST_FIXTURES:  # in a run, gates and paddles move by themselves
        return
    standing = set(scene.shapes[pose][scene.shapes["present"]].tolist())
    for row, former in zip(rows.tolist(), first.shapes[pose][rows].tolist(), strict=True):
        if former not in standing:
            spot_of(first, row, scene.viewport).draw(scene.canvas, alpha(scene.palette.text, 0.7), stroke=1.5)


def _index_now(scene: Scene, paths: Paths, index: int) -> int | None:
    """That of the part on the table which has the same id, if the parts have changed."""
    roles = scene.roles
    if not 0 <= index < len(paths.parts):
        return index if index < len(roles.parts) else -1
    part = paths.parts[index]
    same = (who for who in roles.named(part.id) if isinstance(who, int))
    return next((who for who in same if type(roles.parts[who]) is type(part)), None)


def _colour_of(scene: Scene, paths: Paths, index: int) -> Colour:
    if (now := _index_now(scene, paths, index)) is not None:
        return scene.roles.ink_of(now)
    return scene.roles.theme.colour(paths.parts[index].colour) or scene.palette.text
