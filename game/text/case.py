"""A decided run, as the findings about it need it: the level, its names, and the frame's evidence."""

from dataclasses import dataclass

import numpy as np

from game.components.evidence import NO_PART, Approach
from game.components.frame import Frame, Outcome, Progress, Reason
from game.level.model.goals import Goal
from game.level.model.level import Level
from game.level.model.parts import Part
from game.physics.tolerances import NEVER


@dataclass(frozen=True)
class Case:
    """A `row` is a goal's, in the frame's `goals`."""

    level: Level
    parts: tuple[Part, ...]
    frame: Frame

    @property
    def goals(self) -> tuple[Goal, ...]:
        return (*self.level.goals, *self.level.stars)

    @property
    def ending(self) -> np.void:
        """The run's own incident."""
        incident: np.void = self.frame.incidents[-1]
        return incident

    @property
    def decided_at(self) -> float:
        return float(self.ending["time"]) if len(self.frame.incidents) else self.frame.time

    @property
    def is_out_of_time(self) -> bool:
        return self.frame.reason in (Reason.OUT_OF_TIME, Reason.TOO_LATE)

    def deadline(self, goal: Goal) -> float:
        limits = [each.within for each in self.level.goals if not each.objective]
        return min(each for each in (goal.within, *limits, self.level.world.time_limit) if each is not None)

    def kept_its_terms(self, attempt: np.void) -> bool:
        """Whether it arrived with nothing wrong, unless that it was late."""
        within = self.goals[attempt["goal"]].within
        return bool(attempt["error"] < (2 if within is not None and attempt["arrived_at"] > within else 1))

    def row_named(self, name: str) -> int | None:
        return next((row for row, goal in enumerate(self.goals) if name and goal.id == name), None)

    def is_done(self, row: int) -> bool:
        """Whether enough bodies did it, whatever limit was broken afterwards."""
        return bool(self.frame.goals["done"][row] >= self.frame.goals["needed"][row])

    def failed_row(self) -> int | None:
        """The goal whose failure lost the run."""
        states = self.frame.goals[: len(self.level.goals)]
        rows = np.flatnonzero(
            (states["progress"] == Progress.FAILED) & (states["reason"] == self.frame.reason)
        )
        return int(rows[0]) if len(rows) else None

    def fatal_incident(self) -> np.void | None:
        """The meeting that lost the run, if one did."""
        row = self.failed_row()
        met = self.frame.reason in (Reason.HAZARD, Reason.TOUCHED_AVOIDED, Reason.TOO_MANY_IMPACTS)
        if not (met and len(self.frame.incidents)):
            return None
        incident: np.void = self.ending if row is None else self.frame.incidents[row]
        return None if incident["part"] == NO_PART else incident

    def unmet_row(self) -> int | None:
        """The objective that tells most about a loss: the one that failed, or one that its culprit had."""
        failed = self.failed_row()
        rows = [row for row, goal in enumerate(self.level.goals) if goal.objective and not self.is_done(row)]
        culprit = (self.ending if failed is None else self.frame.incidents[failed])["part"]
        theirs = set(self.frame.attempts["goal"][self.frame.attempts["part"] == culprit].tolist())
        row = min(rows, key=lambda row: (row != failed, row not in theirs), default=None)
        return None if row is None else self.first_unmet_before(row)

    def first_unmet_before(self, row: int) -> int:
        """The goal itself, unless it still waits on another objective."""
        for _ in self.goals:
            earlier = self.row_named(self.goals[row].after)
            if earlier is None or self.is_done(earlier) or not self.goals[earlier].objective:
                break
            row = earlier
        return row

    def attempts_at(self, row: int) -> list[np.void]:
        return list(self.frame.attempts[self.frame.attempts["goal"] == row])

    def telling_attempt(self, row: int) -> np.void | None:
        """Of the bodies that did not do it: the one that lost the run, or else the one that came nearest."""
        failed = self.failed_row()
        culprits = self.frame.incidents["part"][[row, -1 if failed is None else failed]].tolist()
        return min(
            (attempt for attempt in self.attempts_at(row) if not attempt["done"]),
            key=lambda attempt: (
                attempt["part"] not in culprits,
                attempt["error"] if attempt["arrived_at"] <= self.decided_at else NEVER,
                not attempt["counted"],
                attempt["gap"],
            ),
            default=None,
        )

    def time_met(self, row: int) -> float:
        """When enough bodies had done it, even if that was too late to count; else NEVER."""
        if self.is_done(row):
            return float(self.frame.incidents["met_at"][row])
        needed, attempts = int(self.frame.goals["needed"][row]), self.attempts_at(row)
        times = sorted(float(attempt["arrived_at"]) for attempt in attempts if self.kept_its_terms(attempt))
        return times[needed - 1] if len(times) >= needed else NEVER

    def is_measured(self, attempt: np.void) -> bool:
        """Whether it has a true gap. The gap to a polygon or an arc is only that to a box round it."""
        pair = [self.parts[index] for index in (attempt["mover"], attempt["other"]) if index >= 0]
        is_boxed = attempt["zone"] < 0 and any(part.figure for part in pair)
        return bool(attempt["approach"] != Approach.NONE and attempt["gap"] > 0 and not is_boxed)


def closest_approach(level: Level, parts: tuple[Part, ...], frame: Frame) -> np.void | None:
    """The attempt to mark on the table for a lost run."""
    if frame.outcome != Outcome.LOST or not len(frame.incidents):
        return None
    case = Case(level, parts, frame)
    row = case.unmet_row()
    attempt = None if row is None else case.telling_attempt(row)
    return attempt if attempt is not None and case.is_measured(attempt) else None
