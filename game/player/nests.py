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
_GENTLE = 0.05  # m/s: a slower impact is a body settling


@dataclass
class _Visit:
    """A body's stay in a target, from the tick in which that counted."""

    zone: Zone
    start: int  # a tick
    shapes: list[Rows] = field(default_factory=list)  # its one row in each tick from then on
    left: bool = False

    def shape_at(self, tick: int) -> Rows:
        """On its way to the last of `shapes`: at first at its true speed, and then ever slower."""
        span = len(self.shapes) - 1
        pace = math.exp(-(tick - self.start) / span) if span else 0.0
        before, share = divmod(span * (1 - pace), 1)
        shape, after = self.shapes[int(before)].copy(), self.shapes[min(int(before) + 1, span)]
        for name in _BLENDED:
            shape[name] += (after[name] - shape[name]) * share
        for name in _RATES:
            shape[name] *= pace
        return shape


class Nests:
    """`watch` a run's frames in order until it is won, `settle` with those that follow, and `retouch` any."""

    def __init__(self, level: Level, parts: tuple[Part, ...], first: Frame) -> None:
        self._level, self._parts, self._before = level, parts, first
        self._goals = (*level.goals, *level.stars) if len(first.shapes) <= _MOST_SHAPES else ()
        self._counted: set[tuple[int, int]] = set()  # a goal's number, and the row of a body that has done it
        self._visits: dict[int, _Visit] = {}  # by row
        self._held: Frame | None = None  # from this frame on, all stands still

    @property
    def wanted(self) -> bool:
        return bool(self._visits)

    @property
    def stops(self) -> dict[int, int]:
        """Once settled: for each nested body's row, the tick of its true path at which it comes to rest."""
        return {row: visit.start + len(visit.shapes) - 1 for row, visit in self._visits.items()}

    def watch(self, frame: Frame) -> None:
        before, self._before = self._before, frame
        if len(frame.shapes) != len(before.shapes):  # a system of the author's has changed what rows mean
            self._goals, self._visits = (), {}
        for number, goal in enumerate(self._goals):
            if (fresh := int(frame.goals["done"][number] - before.goals["done"][number])) > 0:
                self._note_deeds(number, goal, frame, fresh)
        if self._visits:
            for row in self._meetings(frame):
                self._note_busy(row, frame)
            self._follow(frame)

    def settle(self, aftermath: Sequence[Frame]) -> None:
        """Choose where each body rests. `aftermath` is every frame after the winning one."""
        win = self._before
        if any(len(frame.shapes) != len(win.shapes) for frame in aftermath):
            self._visits = {}
        for frame in aftermath:
            self._follow(frame)
        joined = {*win.joints["first"].tolist(), *win.joints["second"].tolist()}
        visits, self._visits = self._visits, {}
        for row, visit in sorted(visits.items(), key=lambda each: each[1].start):
            if visit.left and visit.shapes and row not in joined:
                del visit.shapes[self._best_place(visit) + 1 :]
                self._visits[row] = visit
        for before, frame in zip([win, *aftermath], aftermath, strict=False):
            if self._betrays(frame):
                self._held = before
                break

    def retouch(self, frame: Frame) -> Frame:
        if self._held and frame.tick > self._held.tick:
            shapes, impacts, joints = self._held.shapes.copy(), frame.impacts[:0], self._held.joints
            for name in _RATES:
                shapes[name] = 0
        elif any(frame.tick >= visit.start for visit in self._visits.values()):
            shapes, impacts, joints = frame.shapes.copy(), frame.impacts, frame.joints
        else:
            return frame
        for row, visit in self._visits.items():
            if frame.tick >= visit.start:
                shapes[row : row + 1] = visit.shape_at(frame.tick)
                impacts = impacts[(impacts["first"] != row) & (impacts["second"] != row)]
        return replace(frame, shapes=shapes, impacts=impacts, joints=joints)

    def _note_deeds(self, number: int, goal: Goal, frame: Frame, fresh: int) -> None:
        """A frame says how many bodies have met a goal, but not which: those nearest to its zone."""
        actors = [row for row in self._rows_named(goal.body, frame) if (number, row) not in self._counted]
        zones = [zone for zone in self._level.zones if goal.target and answers_to(zone, goal.target)]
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

    def _best_place(self, visit: _Visit) -> int:
        """Of its `shapes`, the one nearest to the middle of the target that is clear of earlier arrivals."""
        shapes = np.concatenate(visit.shapes)
        cost = np.hypot(shapes["x"] - visit.zone.at[0], shapes["y"] - visit.zone.at[1])
        for other in self._visits.values():
            cost += 1000 * _overlaps(shapes, other.shapes[-1])
        return int(cost.argmin())

    def _betrays(self, frame: Frame) -> bool:
        """Whether another body would be seen to bounce off nothing, or to pass through a nested one."""
        free = frame.shapes["present"] & (frame.shapes["mass"] > 0)
        free[list(self._visits)] = False
        impacts = frame.impacts[frame.impacts["speed"] > _GENTLE]
        for row, visit in self._visits.items():
            struck = [
                *impacts["second"][impacts["first"] == row],
                *impacts["first"][impacts["second"] == row],
            ]
            if free[struck].any() or _overlaps(frame.shapes[free], visit.shape_at(frame.tick)).any():
                return True
        return False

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


def _overlaps(shapes: Rows, one: Rows) -> Rows:
    """How deep each of the shapes lies in the one, taking each as the largest disc inside it."""

    def girth(each: Rows) -> Rows:
        radius: Rows = each["radius"] + np.minimum(each["half_width"], each["half_height"])
        return radius

    apart = np.hypot(shapes["x"] - one["x"], shapes["y"] - one["y"])
    depth: Rows = np.maximum(0.95 * (girth(shapes) + girth(one)) - apart, 0)
    return depth
