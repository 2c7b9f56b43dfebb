"""Playing one machine for the solver: to its end, with no frames but the last, noting where the bodies go.

Each machine makes a world of its own, so machines cannot be stepped together as a `Batch`'s plans are.
"""

import math
from collections.abc import Callable
from contextlib import closing
from typing import NamedTuple

import esper
import numpy as np

from game.components.frame import Outcome
from game.ecs.store import Store, current_store
from game.jit.records import Rows, record
from game.level.model.layout import answers_to
from game.level.model.level import Level, Plan
from game.level.plans.legality import plan_problems
from game.mechanics.goals.goal import Goal
from game.mechanics.run import Run
from game.simulation.batch import progress_of
from game.simulation.scores import Scores, scores_of
from game.simulation.simulation import Simulation, last_tick

_MOTION = ("x", "y", "velocity_x", "velocity_y", "radius")
# One body at one moment. `wanted` marks a body that a goal names.
SIGHTING = record(**dict.fromkeys(_MOTION, np.float32), tick=np.int32, part=np.int32, wanted=bool)

_STRIDE = 3  # ticks between sightings
_MOST_SIGHTINGS = 600
_MOST_STRAINED = 3  # steps that run out of work budget
_CREEP = 0.05  # m/s: a slower body is sighted only at the start

# What an attempt costs, in seconds of one core. These are fitted, not measured as it runs, so that a budget
# buys the same attempts on every machine.
_TO_JUDGE, _TO_SPAWN, _TO_SPAWN_EACH = 1.8e-3, 2.0e-3, 2.5e-4
_STEP, _STEP_EACH, _RIGID_STEP_EACH = 1.2e-5, 1.0e-6, 2.0e-6
_EFFORT = 2.2e-9  # for each unit of `scene.work`, which is what a jam costs


class Attempt(NamedTuple):
    legal: bool = False
    stars: int = 0  # 0 unless it won
    progress: float = 0.0  # from 0 to 1, as a `Batch` gives it
    scores: Scores | None = None  # if it won
    track: Rows = np.zeros(0, SIGHTING)
    work: float = _TO_JUDGE  # s


def attempt(
    level: Level, plan: Plan, on_tick: Callable[[], object] = lambda: None, *, hasty: bool = False
) -> Attempt:
    """An illegal plan is not played. `on_tick` may raise to give the run up.

    With `hasty`, a machine that jams counts as not legal, since playing it out can take a minute.
    """
    if plan_problems(level, plan):
        return Attempt()
    with closing(_Blind(level, plan)) as simulation:
        store, track = simulation.play(on_tick, _MOST_STRAINED if hasty else math.inf)
        frame, progress = simulation.frame, float(progress_of(store[Goal])[0])
        won = frame.outcome == Outcome.WON
        moving = int(np.count_nonzero(store.bodies["mass"]))
        step = _STEP + moving * (_RIGID_STEP_EACH if store.rigid else _STEP_EACH)
        work = _TO_JUDGE + _TO_SPAWN + _TO_SPAWN_EACH * len(simulation.parts)
        work += step * frame.tick * level.world.substeps + _EFFORT * simulation.effort
        if frame.outcome == Outcome.OPEN and frame.tick < last_tick(level):
            return Attempt(work=work)
        scores = scores_of(level, plan, frame) if won else None
        return Attempt(True, int(frame.stars) * won, 1.0 if won else progress, scores, track, work)


class _Blind(Simulation):
    effort = 0  # about the sum of each step's `scene.work`

    def play(self, on_tick: Callable[[], object], most_strained: float) -> tuple[Store, Rows]:
        with self.world:
            store = current_store()
            seen = [store.bodies.tobytes()]
            shown, outcome = store.scenes["log_shown"], store[Run]["outcome"]
            effort, strained = store.scenes["work"], store.scenes["strained_steps"]
            for tick in range(1, last_tick(self.level) + 1):
                for _ in self._substeps:
                    esper.process(self._dt)
                if outcome.item() != Outcome.OPEN:
                    break
                shown.fill(True)  # as `Render` would
                if tick % _STRIDE == 0:
                    on_tick()
                    self.effort += effort.item() * _STRIDE * len(self._substeps)
                    if strained.item() > most_strained:
                        break
                    seen.append(store.bodies.tobytes())
            self._render.process()
            bodies = np.frombuffer(b"".join(seen), store.bodies.dtype).reshape(len(seen), -1)
            return store, self._track(bodies)

    def _track(self, bodies: Rows) -> Rows:
        """From the table of bodies at each sighting."""
        moving = np.hypot(bodies["velocity_x"], bodies["velocity_y"]) > _CREEP
        moving[0] = True
        times, rows = np.nonzero(moving & bodies["present"] & (bodies["mass"] > 0) & (bodies["part"] >= 0))
        if len(times) > _MOST_SIGHTINGS:
            kept = np.linspace(0, len(times) - 1, _MOST_SIGHTINGS).astype(int)
            times, rows = times[kept], rows[kept]
        track = np.zeros(len(times), SIGHTING)
        for name in (*_MOTION, "part"):
            track[name] = bodies[name][times, rows]
        track["tick"] = times * _STRIDE
        names = {goal.body for goal in self.level.goals if goal.body}
        wanted = np.array([any(answers_to(part, name) for name in names) for part in self.parts], bool)
        track["wanted"] = wanted[track["part"]]
        return track
