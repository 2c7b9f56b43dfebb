"""Keeps the bodies that arrived in their targets, in the replay of a win.

Only the frames that are shown change. A body slows to a stop along its own true path, and one that still had
something to do after it left its target is left alone.
"""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from game.components.frame import TICK, Frame
from game.jit.records import Rows
from game.level.model.goals import Goal
from game.level.model.layout import answers_to
from game.level.model.level import Level
from game.level.model.parts import Part, Zone

_MOST_SHAPES = 600  # with more, looking ahead to the end of the run would be felt as a stall
_BLENDED = ("x", "y", "angle")
_RATES = ("velocity_x", "velocity_y", "spin", "roll_x", "roll_y")
_BRIEF = 12  # ticks for which another body may be seen to brush through a nested one
_GENTLE = 0.05  # m/s: a slower impact is a body settling


@dataclass
class _Visit:
    """A body's stay in a target, from the tick in which that counted."""

    zone: Zone
    start: int  # a tick
    shapes: list[Rows] = field(default_factory=list)  # its one row in each tick from then on
    left: bool = False

    def slowed(self, place: int, last: int) -> Rows:
        """Its row in each tick up to `last`: at first at its true speed, then ever slower towards a place."""
        true, ticks = np.concatenate(self.shapes[: place + 1]), np.arange(last - self.start + 1)
        pace = np.exp(-ticks / place) if place else np.zeros(len(ticks))
        along = place * (1 - pace)
        shapes: Rows = true[along.astype(int)]
        for name in _BLENDED:
            shapes[name] = np.interp(along, np.arange(place + 1), true[name])
        for name in _RATES:
            shapes[name] *= pace
        return shapes


@dataclass(frozen=True)
class _Nest:
    start: int  # the tick from which the body slows
    stop: int  # the tick of its true path at which it rests
    shapes: Rows  # as it is shown, in each tick from `start`


class Nests:
    """`watch` a run's frames in order until it is won, `settle` with those that follow, and `retouch` any."""

    def __init__(self, level: Level, parts: tuple[Part, ...], first: Frame) -> None:
        self._level, self._parts, self._before = level, parts, first
        self._goals = (*level.goals, *level.stars) if len(first.shapes) <= _MOST_SHAPES else ()
        self._counted: set[tuple[int, int]] = set()  # a goal's number, and the row of a body that has done it
        self._visits: dict[int, _Visit] = {}  # by row
        self._nests: dict[int, _Nest] = {}  # by row, once settled
        self._centres: list[Rows] = []  # of every shape, complex, in each tick since the first arrival
        self._held: Frame | None = None  # from this frame on, all stands still

    @property
    def wanted(self) -> bool:
        return bool(self._visits)

    @property
    def stops(self) -> dict[int, int]:
        """Once settled: for each nested body's row, the tick of its true path at which it comes to rest."""
        return {row: nest.stop for row, nest in self._nests.items()}

    def watch(self, frame: Frame) -> None:
        before, self._before = self._before, frame
        if len(frame.shapes) != len(before.shapes):  # a system of the author's has changed what rows mean
            self._goals, self._visits = (), {}
        for number, goal in enumerate(self._goals):
            if (fresh := int(frame.goals["done"][number] - before.goals["done"][number])) > 0:
                self._note_goal_met(number, goal, frame, fresh)
        if self._visits or self._centres:
            self._centres.append(_centres_of(frame.shapes))
            for row in self._meetings(frame):
                self._note_busy(row, frame)
            self._follow(frame)

    def settle(self, aftermath: Sequence[Frame]) -> None:
        """Choose where each body rests. `aftermath` is every frame after the winning one."""
        win = self._before
        if not self._visits or any(len(frame.shapes) != len(win.shapes) for frame in aftermath):
            return
        for frame in aftermath:
            self._follow(frame)
        # Where each shape is seen, by tick counted back from the end. Of the aftermath, only nests count.
        seen = np.vstack([*self._centres, np.full((len(aftermath), len(win.shapes)), np.nan, np.complex64)])
        last = win.tick + len(aftermath)
        joined = {*win.joints["first"].tolist(), *win.joints["second"].tolist()}
        # The latest first, so that in a queue the earlier ones go further in to make room.
        for row, visit in sorted(self._visits.items(), key=lambda each: -each[1].start):
            since = seen[visit.start - last - 1 :]
            if visit.left and visit.shapes and row not in joined:
                place = _best_place(visit, since, _girths(win.shapes), row)
                if place is not None:
                    self._nests[row] = nest = _Nest(
                        visit.start, visit.start + place, visit.slowed(place, last)
                    )
                    since[:, row] = _centres_of(nest.shapes)
        pairs = zip([win, *aftermath], aftermath if self._nests else (), strict=False)
        self._held = next((before for before, frame in pairs if self._betrays(frame)), None)
        self._centres = []

    def retouch(self, frame: Frame) -> Frame:
        if self._held and frame.tick > self._held.tick:
            shapes, impacts, joints = self._held.shapes.copy(), frame.impacts[:0], self._held.joints
            for name in _RATES:
                shapes[name] = 0
        elif any(frame.tick >= nest.start for nest in self._nests.values()):
            shapes, impacts, joints = frame.shapes.copy(), frame.impacts, frame.joints
        else:
            return frame
        for row, nest in self._nests.items():
            if frame.tick >= nest.start:
                shapes[row] = nest.shapes[min(frame.tick - nest.start, len(nest.shapes) - 1)]
                if len(impacts):
                    impacts = impacts[(impacts["first"] != row) & (impacts["second"] != row)]
        return replace(frame, shapes=shapes, impacts=impacts, joints=joints)

    def _note_goal_met(self, number: int, goal: Goal, frame: Frame, fresh: int) -> None:
        """A frame says how many bodies have met a goal, but not which: those nearest to its zone."""
        actors = [row for row in self._rows_named(goal.body, frame) if (number, row) not in self._counted]
        zones = [zone for zone in self._level.single_zones if goal.target and answers_to(zone, goal.target)]
        if not zones:
            for row in actors + (self._rows_named(goal.target, frame) if goal.target else []):
                if frame.shapes["impacts"][row] and row in {
                    *frame.impacts["first"],
                    *frame.impacts["second"],
                }:
                    self._note_busy(row, frame)
            return
        gaps = {(row, zone): _gap(zone, frame.shapes[row : row + 1]) for row in actors for zone in zones}
        # Of those inside, the latest to come in is the least deep.
        for row, zone in sorted(gaps, key=lambda pair: (max(gaps[pair], 0), -gaps[pair]))[:fresh]:
            self._counted.add((number, row))
            if number < len(self._level.goals):
                self._visits[row] = _Visit(zone, frame.tick)
            else:
                self._note_busy(row, frame)

    def _note_busy(self, row: int, frame: Frame) -> None:
        """It has just done something that must be seen."""
        if (visit := self._visits.pop(row, None)) and not visit.left:
            self._visits[row] = _Visit(visit.zone, frame.tick)

    def _follow(self, frame: Frame) -> None:
        for row, visit in self._visits.items():
            shape = frame.shapes[row : row + 1].copy()
            # A fast body may cross the edge of its target between two frames.
            slack = 0 if visit.shapes else math.hypot(shape["velocity_x"][0], shape["velocity_y"][0]) * TICK
            visit.left |= _gap(visit.zone, shape) > slack + 1e-4 and bool(shape["present"][0])
            if not visit.left and shape["present"][0]:
                visit.shapes.append(shape)

    def _meetings(self, frame: Frame) -> list[int]:
        """The rows of the bodies that struck something which moves, breaks or works a switch."""
        shapes, struck = frame.shapes, frame.impacts[frame.impacts["speed"] > _GENTLE]
        pairs = list(zip(struck["first"].tolist(), struck["second"].tolist(), strict=True))
        return [
            row
            for row, other in (*pairs, *(pair[::-1] for pair in pairs))
            if row in self._visits and self._responds(int(shapes["part"][other]))
        ]

    def _responds(self, index: int) -> bool:
        if not 0 <= index < len(self._parts):
            return False
        part = self._parts[index]
        switches = (answers_to(part, switch.touch) for switch in self._level.switches if switch.touch)
        return bool(part.movable or part.breaks or any(switches))

    def _betrays(self, frame: Frame) -> bool:
        """Whether another body would be seen to bounce off nothing, or to pass through a nested one."""
        rows, girths = list(self._nests), _girths(frame.shapes)
        free = frame.shapes["present"] & (frame.shapes["mass"] > 0)
        nested = np.zeros_like(free)
        free[rows], nested[rows] = False, True
        impacts = frame.impacts[frame.impacts["speed"] > _GENTLE]
        first, second = impacts["first"], impacts["second"]
        if ((nested[first] & free[second]) | (free[first] & nested[second])).any():
            return True
        centres = _centres_of(self.retouch(frame).shapes)
        return bool((np.abs(centres[free, None] - centres[rows]) < girths[free, None] + girths[rows]).any())

    def _rows_named(self, name: str, frame: Frame) -> list[int]:
        """With no name, every body that can move."""
        return [
            row
            for row, index in enumerate(frame.shapes["part"].tolist())
            if 0 <= index < len(self._parts)
            and (answers_to(self._parts[index], name) if name else self._parts[index].movable)
        ]


def _gap(zone: Zone, shape: Rows) -> float:
    """From the zone's edge to the centre of the one shape, in metres; negative inside."""
    across, up = abs(float(shape["x"][0]) - zone.at[0]), abs(float(shape["y"][0]) - zone.at[1])
    if zone.size is None:
        return math.hypot(across, up) - (zone.radius or 0)
    return max(across - zone.size[0] / 2, up - zone.size[1] / 2)


def _best_place(visit: _Visit, seen: Rows, girths: Rows, row: int) -> int | None:
    """Of its `shapes`, the nearest to the target's middle that is out of the others' way; None if none is.

    `seen` has the centre of every shape in each tick from the visit's start.
    """
    places, middle = _centres_of(np.concatenate(visit.shapes)), complex(*visit.zone.at)
    away = np.abs(places - middle)
    near = np.abs(seen - middle) < away.max() + girths + girths[row]
    near[:, row] = False
    ticks, rows = near.nonzero()
    others, reach = seen[ticks, rows], girths[rows] + girths[row]
    brushes = np.array(
        [((np.abs(others - place) < reach) & (ticks >= number)).sum() for number, place in enumerate(places)]
    )
    best = int(np.lexsort((away, brushes))[0])
    return best if brushes[best] <= _BRIEF else None


def _centres_of(shapes: Rows) -> Rows:
    """As complex numbers; NaN for what is absent or cannot move."""
    moves = shapes["present"] & (shapes["mass"] > 0)
    centres: Rows = np.where(moves, shapes["x"] + 1j * shapes["y"], np.nan).astype(np.complex64)
    return centres


def _girths(shapes: Rows) -> Rows:
    """The radius of the largest disc in each, less a little so that touching is not overlapping."""
    girths: Rows = 0.95 * (shapes["radius"] + np.minimum(shapes["half_width"], shapes["half_height"]))
    return girths
