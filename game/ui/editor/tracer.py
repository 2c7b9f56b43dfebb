"""Runs plans in the game's own physics, a slice in each frame, for their paths and their outcomes."""

import time
from collections.abc import Hashable
from typing import NamedTuple

from game.components.frame import Outcome
from game.level import Level
from game.level.model.level import Plan
from game.level.plans.legality import plan_problems
from game.simulation import Simulation
from game.ui.scene.paths import Paths

_SLICE = 0.002  # s of a frame
_KEPT = 32  # traces


class Trace(NamedTuple):
    plan: Plan
    paths: Paths | None  # None for a plan that is not legal
    stars: int  # 0 for a loss


class Tracer:
    """For one level, which must have goals and no problems."""

    def __init__(self, level: Level) -> None:
        self._level = level
        self._simulation: Simulation | None = None
        self._finished: dict[Hashable, Trace] = {}
        self._running: tuple[Hashable, Paths] | None = None

    def trace(self, plan: Plan) -> Trace | None:
        """Does a slice of the work. None until it is finished; asking for another plan drops this one."""
        key = frozenset(plan.items())
        if key in self._finished:
            return self._finished[key]
        if self._running is None or self._running[0] != key:
            if plan_problems(self._level, plan):
                return self._keep(key, Trace(plan, None, 0))
            self._simulation = self._simulation or Simulation(self._level)
            self._simulation.reset(plan)
            self._running = key, Paths([self._simulation.frame])
        assert self._simulation is not None
        paths, end = self._running[1], time.perf_counter() + _SLICE
        while True:
            paths.add(frame := self._simulation.tick())
            if frame.outcome != Outcome.OPEN or frame.time > self._level.world.time_limit:
                self._running = None
                return self._keep(key, Trace(plan, paths, int(frame.stars)))
            if time.perf_counter() > end:
                return None

    def close(self) -> None:
        if self._simulation:
            self._simulation.close()
        self._simulation = self._running = None

    def _keep(self, key: Hashable, trace: Trace) -> Trace:
        if len(self._finished) >= _KEPT:  # the first is usually the stored solution, which is always wanted
            del self._finished[list(self._finished)[1]]
        self._finished[key] = trace
        return trace
