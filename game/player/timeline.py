"""A run that can be scrubbed both ways, in bounded memory.

The physics is deterministic, so a frame that was dropped is made again from the keyframe before it.
"""

import bisect
import math
from collections.abc import Callable

from game.components.frame import TICK, Frame, Outcome
from game.level.model.level import Plan
from game.player.playback import FRAME_BUDGET, Playback
from game.simulation import Simulation, Snapshot

KEYFRAME_BUDGET = 48_000_000  # bytes
AFTERMATH = 150  # ticks that a won run plays on for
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
        super()._start()
        self.first = self.simulation.frame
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

    def restart(self) -> None:
        self.seek(0)

    @property
    def end(self) -> float:
        if self.verdict is None:
            return math.ceil(self.simulation.level.world.time_limit / TICK) + 1
        return self.verdict.tick + (AFTERMATH if self.verdict.outcome == Outcome.WON else 0)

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

    def _simulate_one(self) -> None:
        frame = self.simulation.tick()
        self._simulated += 1
        self._keep(frame)
        if self._simulated <= self.reach:
            return
        self.reach = self._simulated
        if len(frame.impacts):
            self.impact_ticks.append(frame.tick)
        if self.verdict is None:
            self._witness(frame)
            if frame.outcome != Outcome.OPEN:
                self.verdict = frame
        if frame.tick % self._spacing == 0:
            self._keyframes[frame.tick] = self.simulation.snapshot(), frame
            while self._keyframe_bytes() > self._keyframe_budget and len(self._keyframes) > 2:
                self._spacing *= 2
                self._keyframes = {t: kept for t, kept in self._keyframes.items() if t % self._spacing == 0}

    def _keyframe_bytes(self) -> int:
        snapshot, frame = self._keyframes[0]
        return len(self._keyframes) * (snapshot.nbytes + frame.shapes.nbytes)
