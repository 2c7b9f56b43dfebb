"""Playing many plans of one level at once, for the solver.

The tables of one simulation are copied many times over, and the same systems step all the copies in each
call. So Python's cost is shared among the plans, and the results are the game's own, bit for bit.
"""

from collections.abc import Callable, Iterator

import esper
import numpy as np
from numpy.typing import NDArray

from game.components.frame import TICK, Outcome, Progress
from game.ecs.store import Store, current_store
from game.ecs.system import TableSystem
from game.jit.records import Rows, record
from game.level.model.level import Level
from game.level.plans.dials import row_to_plan
from game.level.plans.legality import overlapping_rows
from game.mechanics.goals.goal import Goal
from game.mechanics.run import Run
from game.physics.workspace import Workspace
from game.simulation import measures
from game.simulation.simulation import Simulation, last_tick

# `progress` runs from 0 to 1 as more of the goals are done, and as bodies come nearer to the rest.
# For a plan that wins, it measures the stars in the same way.
RESULT = record(legal=bool, won=bool, stars=np.int32, ticks=np.int32, reason=np.int32, progress=float)

_BODIES_AT_ONCE, _RIGID_BODIES_AT_ONCE = 2048, 512  # about as many as a processor's own cache holds
_MOST_COPIES = 128


class _Copies(Simulation):
    """A simulation with its tables repeated, unless a system that the level needs can step only the first."""

    def __init__(self, level: Level) -> None:
        super().__init__(level)
        self.count = 1
        with self.world:
            working = [system for system in self._schedule.systems if esper.get_processor(type(system))]
            self._together = all(isinstance(system, TableSystem) for system in working)
            if self._together:
                self.restore(self._untouched)
                store = current_store()
                bodies = store.bodies.shape[1]
                room = _RIGID_BODIES_AT_ONCE if store.rigid else _BODIES_AT_ONCE
                self.count = min(max(room // max(bodies, 1), 1), _MOST_COPIES)
                self._tables = {table: rows for table, rows in store.tables.items() if rows.size}
                store.adopt({table: rows.repeat(self.count, axis=0) for table, rows in store.tables.items()})
                store.work = Workspace(self.count, bodies)

    def play(self, rows: NDArray[np.float64], on_tick: Callable[[], object]) -> Store:
        """Play up to `count` plans to their ends."""
        with self.world:
            for _ in self._ticks_together(rows) if self._together else self._ticks_alone(rows[0]):
                on_tick()
            return current_store()

    def _ticks_alone(self, row: NDArray[np.float64]) -> Iterator[object]:
        self.reset(row_to_plan(self._dials, row))
        return self._ticks_to_the_end()

    def _ticks_together(self, rows: NDArray[np.float64]) -> Iterator[None]:
        store = current_store()
        for table, untouched in self._tables.items():
            _as_bytes(store.tables[table])[: len(rows)] = _as_bytes(untouched)
        self._moves.make(store, rows)
        paused, shown, outcomes = store.scenes["paused"], store.scenes["log_shown"], store[Run]["outcome"]
        paused[len(rows) :] = True
        for _ in range(last_tick(self.level)):
            for _ in self._substeps:
                esper.process(self._dt)
            shown.fill(True)  # as `Render` would
            np.logical_or(paused, outcomes, out=paused)
            if paused.all():
                return
            yield


class Batch:
    """`on_tick` may raise to give up a run, which in a jammed level can take many seconds."""

    def __init__(self, level: Level, on_tick: Callable[[], object] = lambda: None) -> None:
        self._copies, self._on_tick = _Copies(level), on_tick

    def __enter__(self) -> "Batch":
        return self

    def __exit__(self, kind: object, error: object, traceback: object) -> None:
        self.close()

    def close(self) -> None:
        self._copies.close()

    @property
    def at_once(self) -> int:
        """How many plans are stepped together. Fewer than this cost nearly as much."""
        return self._copies.count

    def run(self, rows: NDArray[np.float64]) -> Rows:
        """A `RESULT` for each row of dial values. A plan that places a part with no room is not played."""
        return self._run(rows, None)

    def run_hashed(self, rows: NDArray[np.float64]) -> tuple[Rows, list[str]]:
        """Also the hash of each run's last state."""
        hashes = [""] * len(rows)
        return self._run(rows, hashes), hashes

    def _run(self, rows: NDArray[np.float64], hashes: list[str] | None) -> Rows:
        results = np.zeros(len(rows), RESULT)
        results["legal"] = ~overlapping_rows(self._copies.level, rows)
        legal = np.flatnonzero(results["legal"])
        for start in range(0, len(legal), self.at_once):
            chosen = legal[start : start + self.at_once]
            store = self._copies.play(rows[chosen], self._on_tick)
            results[chosen] = _results(store, len(chosen))
            if hashes is not None:
                for copy, row in enumerate(chosen):
                    hashes[row] = measures.state_hash(store, copy)
        return results


def _as_bytes(table: Rows) -> NDArray[np.uint8]:
    """numpy copies records a field at a time, but bytes all at once."""
    return table.reshape(len(table), table.size // len(table)).view(np.uint8)


def _results(store: Store, count: int) -> Rows:
    scenes, runs, goals = store.scenes[:count], store[Run][:count], store[Goal][:count]
    results = np.zeros(count, RESULT)
    results["legal"], results["won"] = True, runs["outcome"] == Outcome.WON
    results["stars"], results["reason"] = runs["stars"], runs["reason"]
    results["ticks"] = np.round(scenes["time"] / TICK)
    results["progress"] = np.where(results["won"], progress_of(goals, stars=True), progress_of(goals))
    return results


def progress_of(goals: Rows, *, stars: bool = False) -> NDArray[np.float64]:
    """For each copy in a table of `Goal`s: towards its goals, or towards its `stars`."""
    if not goals.size:
        return np.zeros(len(goals))
    if not (goals := goals[:, goals["star"][0] == stars]).size:
        return np.ones(len(goals))
    nearness = 0.9 / (1 + np.sqrt(goals["nearest"]))
    shares = np.minimum((goals["done"] + nearness) / goals["needed"], 0.99)
    return np.asarray(np.where(goals["progress"] == Progress.MET, 1.0, shares).mean(axis=1))
