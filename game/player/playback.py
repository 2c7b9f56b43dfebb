"""A playhead that moves over a simulation's ticks at a chosen speed."""

import math
from collections import OrderedDict
from collections.abc import Callable

from game.components.frame import Frame
from game.level.model.level import Level, Plan
from game.simulation import Simulation

SimulationFactory = Callable[[Level, Plan | None], Simulation]

SPEEDS = (0.25, 0.5, 1.0, 2.0, 4.0)
FRAME_BUDGET = 48_000_000  # bytes of frames kept
_FRAME_OVERHEAD = 600  # bytes of Python objects round a frame's arrays
_FEWEST_FRAMES = 8  # enough to blend within one update at top speed


class Playback:
    """Plays forwards, keeping the latest frames. Speed changes when ticks happen, never what they do."""

    def __init__(self, simulation: Simulation, frame_budget: int = FRAME_BUDGET) -> None:
        self.simulation = simulation
        self.speed = 1.0
        self._frame_budget = frame_budget
        self._frames: OrderedDict[int, Frame] = OrderedDict()
        self._start()

    def _start(self) -> None:
        self.playing = False
        self._position = self._position_before = 0.0  # in ticks, after and before the latest update
        self._frames.clear()
        self._frame_bytes = 0
        self._latest_impact: Frame | None = None
        self._keep(self.simulation.frame)

    def restart(self) -> None:
        self.simulation.reset(None)
        self._start()

    @property
    def tick(self) -> int:
        return math.ceil(self._position)

    @property
    def frame(self) -> Frame:
        return self.frame_at(self.tick)

    @property
    def end(self) -> float:
        """The last tick that can be shown."""
        return math.inf

    def change_speed(self, steps: int) -> None:
        self.speed = SPEEDS[min(len(SPEEDS) - 1, max(0, SPEEDS.index(self.speed) + steps))]

    def update(self, speed: float | None = None) -> list[Frame]:
        """Move on by one fixed update, and return the frames newly reached."""
        self._position_before = self._position
        return self._move_on(speed or self.speed) if self.playing else []

    def step(self) -> list[Frame]:
        """Pause, and move on by exactly one tick."""
        self.pause()
        reached = self._move_on(1)
        self.pause()
        return reached

    def pause(self) -> None:
        self.playing = False
        self._position = self._position_before = float(self.tick)

    def shown(self, fraction: float, count: int) -> tuple[list[Frame], float]:
        """What to paint this far into the next update.

        That is up to `count` frames in a row, and the share of the way from the last but one to the last.
        """
        position = self._position_before + (self._position - self._position_before) * fraction
        last = math.ceil(position)
        frames = [self.frame_at(last)]
        while len(frames) < count and (earlier := self._frames.get(last - len(frames))):
            frames.append(earlier)
        return frames[::-1], 1 - (last - position)

    def latest_impact_frame(self) -> Frame | None:
        """The last frame with an impact, up to the playhead."""
        return self._latest_impact

    def frame_at(self, tick: int) -> Frame:
        while tick > self.simulation.frame.tick:
            frame = self.simulation.tick()
            self._keep(frame)
            if len(frame.impacts):
                self._latest_impact = frame
        return self._frames[tick]

    def _move_on(self, ticks: float) -> list[Frame]:
        wanted = self._position + ticks
        reached = []
        for tick in range(self.tick + 1, math.ceil(wanted) + 1):
            if tick <= self.end:  # which may come nearer with each tick simulated
                reached.append(self.frame_at(tick))
        self._position = min(wanted, self.end)
        if self._position >= self.end:
            self.playing = False
        return reached

    def _keep(self, frame: Frame) -> None:
        if frame.tick in self._frames:
            self._frames.move_to_end(frame.tick)
            return
        self._frames[frame.tick] = frame
        self._frame_bytes += _size_of(frame)
        while self._frame_bytes > self._frame_budget and len(self._frames) > _FEWEST_FRAMES:
            self._frame_bytes -= _size_of(self._frames.popitem(last=False)[1])


def _size_of(frame: Frame) -> int:
    return (
        frame.shapes.nbytes
        + frame.impacts.nbytes
        + frame.goals.nbytes
        + frame.joints.nbytes
        + _FRAME_OVERHEAD
    )
