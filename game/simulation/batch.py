"""Playing many plans of one level at once, for the solver.

The tables of one simulation are copied many times over, and the same systems step all the copies in each
call. So Python's cost is shared among the plans, and the results are the game's own, bit for bit.
"""

import esper
import numpy as np
from numpy.typing import NDArray

from game.components.frame import TICK, Outcome, Progress
from game.components.store import Store, current_store
from game.level.dials import dials_of, row_to_plan
from game.level.legality import overlapping_rows
from game.level.model import Level
from game.physics.records import Rows, record
from game.physics.workspace import Workspace
from game.simulation import measures, schedule
from game.simulation.planning import Moves
from game.simulation.simulation import Simulation, last_tick
from game.systems.base import TableSystem

# `progress` runs from 0 to 1 as more of the goals are done, and as bodies come nearer to the rest.
RESULT = record(legal=bool, won=bool, stars=np.int32, ticks=np.int32, reason=np.int32, progress=float)

_BODIES_AT_ONCE = 2048  # about as many as a processor's own cache holds
_MOST_COPIES = 128


class Batch:
    def __init__(self, level: Level) -> None:
        self._level, self._dials = level, dials_of(level)
        self._simulation = Simulation(level)
        self._moves = Moves(level, self._simulation.parts)
        self._copies = 0  # none if a system that this level needs cannot step them
        with self._simulation.world:
            working = [system for system in schedule.STEP if esper.get_processor(system)]
        if all(issubclass(system, TableSystem) for system in working):
            self._multiply()

    def __enter__(self) -> "Batch":
        return self

    def __exit__(self, kind: object, error: object, traceback: object) -> None:
        self.close()

    def close(self) -> None:
        self._simulation.close()

    @property
    def at_once(self) -> int:
        """How many plans are stepped together. Fewer than this cost nearly as much."""
        return max(self._copies, 1)

    def run(self, rows: NDArray[np.float64]) -> Rows:
        """A `RESULT` for each row of dial values. A plan that places a part with no room is not played."""
        return self._run(rows, None)

    def run_hashed(self, rows: NDArray[np.float64]) -> tuple[Rows, list[str]]:
        """Also the hash of each run's last state."""
        hashes = [""] * len(rows)
        return self._run(rows, hashes), hashes

    def _multiply(self) -> None:
        with self._simulation.world:
            self._simulation.restore(self._simulation.untouched)
            store = current_store()
            bodies = store.bodies.shape[1]
            self._copies = min(max(_BODIES_AT_ONCE // max(bodies, 1), 1), _MOST_COPIES)
            self._untouched = store.tables()
            for name, table in self._untouched.items():
                setattr(store, name, table.repeat(self._copies, axis=0))
            store.work = Workspace(self._copies, bodies)

    def _run(self, rows: NDArray[np.float64], hashes: list[str] | None) -> Rows:
        results = np.zeros(len(rows), RESULT)
        results["legal"] = ~overlapping_rows(self._level, rows)
        legal, at_once = np.flatnonzero(results["legal"]), self.at_once
        with self._simulation.world:
            for start in range(0, len(legal), at_once):
                chosen = legal[start : start + at_once]
                store = (
                    self._play_together(rows[chosen]) if self._copies else self._play_alone(rows[chosen[0]])
                )
                results[chosen] = _results(store, len(chosen))
                if hashes is not None:
                    for copy, row in enumerate(chosen):
                        hashes[row] = measures.state_hash(store.scenes[copy], store.bodies[copy])
        return results

    def _play_alone(self, row: NDArray[np.float64]) -> Store:
        self._simulation.reset(row_to_plan(self._dials, row))
        self._simulation.run()
        return current_store()

    def _play_together(self, rows: NDArray[np.float64]) -> Store:
        store = current_store()
        for name, table in store.tables().items():
            _as_bytes(table)[: len(rows)] = _as_bytes(self._untouched[name])
        self._moves.make(store, rows)
        paused, outcomes, logged = (store.scenes[column] for column in ("paused", "outcome", "logged"))
        paused[len(rows) :] = True
        substeps = self._level.world.substeps
        for _ in range(last_tick(self._level)):
            for _ in range(substeps):
                esper.process(TICK / substeps)
            logged.fill(0)  # as `Render` would
            np.logical_or(paused, outcomes, out=paused)
            if paused.all():
                break
        return store


def _as_bytes(table: Rows) -> NDArray[np.uint8]:
    """numpy copies records a field at a time, but bytes all at once."""
    return table.reshape(len(table), table.size // len(table)).view(np.uint8)


def _results(store: Store, count: int) -> Rows:
    scenes, goals = store.scenes[:count], store.goals[:count]
    results = np.zeros(count, RESULT)
    results["legal"], results["won"] = True, scenes["outcome"] == Outcome.WON
    results["stars"], results["reason"] = scenes["stars"], scenes["reason"]
    results["ticks"] = np.round(scenes["time"] / TICK)
    if goals.size:
        goals = goals[:, ~goals["star"][0]]
        nearness = 0.9 / (1 + np.sqrt(goals["nearest"]))
        shares = np.minimum((goals["done"] + nearness) / goals["needed"], 0.99)
        results["progress"] = np.where(goals["progress"] == Progress.MET, 1.0, shares).mean(axis=1)
    return results
