"""A run that can be scrubbed both ways, in bounded memory.

The physics is deterministic, so a frame that was dropped is made again from the keyframe before it.
"""

import bisect
import math
from collections.abc import Callable

import numpy as np

from game.components.frame import TICK, Frame, Outcome
from game.level.model.level import Level, Plan
from game.player.playback import FRAME_BUDGET, Playback
from game.simulation import Simulation, Snapshot

KEYFRAME_BUDGET = 48_000_000  # bytes
AFTERMATH = 150  # ticks that a won run plays on for; a lost one goes on to its time limit, if that is later
_LULL = 45  # ticks in which nothing moves, after which a lost run has no more to show
_AT_REST = 0.01  # m/s and rad/s
_FIRST_SPACING = 30  # ticks between keyframes; it doubles whenever they outgrow their budget
_BODY_TICKS_A_SEEK = 20_000  # how far one seek may go into the part of the run not yet simulated


class Timeline(Playback):
    """`witness` is given each new frame after tick 0 once, in order, until the run is decided."""

    def __init__(
        self,
        simulation: Simulation,
        witness: Callable[[Frame], None] = lambda frame: None,
        frame_budget: int = FRAME_BUDGET,
        keyframe_budget: int = KEYFRAME_BUDGET,
    ) -> None:
        self._witness = witness
        self._keyframe_budget = keyframe_budget
        super().__init__(simulation, frame_budget)

    def _start(self) -> None:
        self._retouch: Callable[[Frame], Frame] = lambda frame: frame
        super()._start()
        self.first = self.simulation.frame
        self.furthest = self.first  # the frame at `reach`, as it was simulated
        self._stirred = 0  # the last tick since the loss in which anything moved
        self._stride = 1 + _BODY_TICKS_A_SEEK // (1 + len(self.first.shapes))
        self.reach = 0  # the furthest tick simulated
        self.verdict: Frame | None = None  # the frame that decided the run, once reached
        self.impact_ticks: list[int] = []
        self._spacing = _FIRST_SPACING
        self._keyframes: dict[int, tuple[Snapshot, Frame]] = {0: (self.simulation.snapshot(), self.first)}
        self._simulated = 0  # the tick that the simulation stands at

    def replan(self, plan: Plan) -> None:
        self.simulation.reset(plan)
        self._start()

    def retouch(self, change: Callable[[Frame], Frame]) -> None:
        """Show every frame of this run changed so. The simulation and the verdict stay as they are."""
        self._retouch, self._latest_impact = change, None
        frames = list(self._frames.values())
        self._frames.clear()
        self._frame_bytes = 0
        for frame in frames:
            self._keep(frame)
        kept = self._frames
        self.impact_ticks = [
            tick for tick in self.impact_ticks if tick not in kept or len(kept[tick].impacts)
        ]

    def restart(self) -> None:
        self.seek(0)

    @property
    def end(self) -> float:
        limit = math.ceil(self.simulation.level.world.time_limit / TICK)
        if self.verdict is None:
            return limit + 1
        if self.verdict.outcome == Outcome.WON:
            return self.verdict.tick + AFTERMATH
        return min(max(limit, self.verdict.tick + AFTERMATH), self._stirred + _LULL)

    @property
    def nbytes(self) -> int:
        return self._frame_bytes + self._keyframe_bytes()

    def seek(self, tick: int) -> None:
        """Pause at a tick, or as near to it as the run goes."""
        tick = max(0, min(tick, self.reach + self._stride))
        while self.reach < min(tick, self.end):
            self.frame_at(self.reach + 1)
        self._position = min(tick, self.end)
        self.pause()

    def seek_impact(self, direction: int) -> bool:
        """Go to the next impact (1) or the previous one (-1). With none left, go that way to the end."""
        if direction < 0:
            before = bisect.bisect_left(self.impact_ticks, self.tick)
            self.seek(self.impact_ticks[before - 1] if before else 0)
            return bool(before)
        start = self.tick
        after = bisect.bisect_right(self.impact_ticks, start)
        furthest = self.reach + self._stride
        while after == len(self.impact_ticks) and self.reach < min(self.end, furthest):
            self.frame_at(self.reach + 1)
        found = after < len(self.impact_ticks)
        self.seek(self.impact_ticks[after] if found else self.reach)
        return found

    def latest_impact_frame(self) -> Frame | None:
        before = bisect.bisect_right(self.impact_ticks, self.tick)
        if not before:
            return None
        if self._latest_impact is None or self._latest_impact.tick != self.impact_ticks[before - 1]:
            self._latest_impact = self.frame_at(self.impact_ticks[before - 1])
        return self._latest_impact

    def frame_at(self, tick: int) -> Frame:
        if tick not in self._frames:
            keyframe = min(tick, self.reach) // self._spacing * self._spacing
            if not keyframe <= self._simulated < tick:
                snapshot, frame = self._keyframes[keyframe]
                self.simulation.restore(snapshot)
                self._simulated = keyframe
                self._keep(frame)
            while self._simulated < tick:
                self._simulate_one()
        self._frames.move_to_end(tick)
        return self._frames[tick]

    def _keep(self, frame: Frame) -> None:
        super()._keep(self._retouch(frame))

    def _simulate_one(self) -> None:
        frame = self.simulation.tick()
        self._simulated += 1
        self._keep(frame)
        if self._simulated <= self.reach:
            return
        self.reach, self.furthest = self._simulated, frame
        if len(frame.impacts):
            self.impact_ticks.append(frame.tick)
        if self.verdict is None:
            self._witness(frame)
            if frame.outcome != Outcome.OPEN:
                self.verdict, self._stirred = frame, frame.tick
        elif frame.outcome == Outcome.LOST and _stirs(frame, self.simulation.level):
            self._stirred = frame.tick
        if frame.tick % self._spacing == 0:
            self._keyframes[frame.tick] = self.simulation.snapshot(), frame
            while self._keyframe_bytes() > self._keyframe_budget and len(self._keyframes) > 2:
                self._spacing *= 2
                self._keyframes = {t: kept for t, kept in self._keyframes.items() if t % self._spacing == 0}

    def _keyframe_bytes(self) -> int:
        snapshot, frame = self._keyframes[0]
        return len(self._keyframes) * (snapshot.nbytes + frame.shapes.nbytes)


def _stirs(frame: Frame, level: Level) -> bool:
    """Whether anything moves or is yet to be released, within half a table of the table."""
    shapes, (width, height) = frame.shapes, level.world.size
    near = (np.abs(shapes["x"] - width / 2) < width) & (np.abs(shapes["y"] - height / 2) < height)
    pace = np.hypot(shapes["velocity_x"], shapes["velocity_y"]) + np.abs(shapes["spin"])
    return bool((shapes["present"] & near & (shapes["waiting"] | (pace > _AT_REST))).any())
