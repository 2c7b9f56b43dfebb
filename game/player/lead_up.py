"""The run up to a timed move. It is the same whenever the move is made, so a whole drag needs only one."""

import math
from collections.abc import Iterator

import numpy as np

from game.components.frame import TICK, Frame
from game.ecs.store import current_store
from game.ecs.table import BODIES
from game.level.model.layout import answers_to
from game.level.model.level import Plan
from game.level.model.moves import Cut, Time
from game.mechanics.cut import set_cut_time
from game.mechanics.timer import set_release_time
from game.simulation import Simulation, Snapshot

_SPACING = 12  # ticks between keyframes
_BUDGET = 24_000_000  # bytes; beyond it, a run goes on from the last keyframe


def tick_of(time: float) -> int:
    """The last tick that ends by then."""
    return math.floor(time / TICK + 1e-6)


class LeadUp:
    """A run of a plan in which one move is put off until after its range."""

    def __init__(self, simulation: Simulation, move: Time | Cut, plan: Plan) -> None:
        self.move, self._simulation = move, simulation
        (dial,) = move.dials()
        self._key, self._put_off = dial.key, move.range[1] + 1
        self._plan = {**plan, self._key: self._put_off}
        simulation.reset(self._plan)
        self.frames = [simulation.frame]  # by tick
        self._keyframes = [simulation.snapshot()]
        stretch = self._keyframes[0].nbytes + _SPACING * simulation.frame.shapes.nbytes
        self._most_keyframes = 1 + _BUDGET // stretch

    def serves(self, move: Time | Cut | None, plan: Plan) -> bool:
        return move is self.move and {**plan, self._key: self._put_off} == self._plan

    def lacks(self, time: float) -> bool:
        return len(self.frames) <= tick_of(time) and len(self._keyframes) < self._most_keyframes

    def extend(self) -> Iterator[None]:
        """Go on to the next keyframe, yielding at each tick. Till then the simulation is in use."""
        self._simulation.restore(self._keyframes[-1])
        frames = []
        for _ in range(_SPACING):
            frames.append(self._simulation.tick())
            yield
        self.frames += frames
        self._keyframes.append(self._simulation.snapshot())

    def branch(self, plan: Plan, time: float) -> list[Frame]:
        """Set the simulation shortly before that time in a run of this plan, and give the frames so far."""
        simulation, number = self._simulation, min((tick_of(time) - 1) // _SPACING, len(self._keyframes) - 1)
        if number <= 0 or self._key not in plan:
            simulation.reset(plan)
            return [simulation.frame]
        self._retime(self._keyframes[number], time)
        return self.frames[: number * _SPACING + 1]

    def _retime(self, keyframe: Snapshot, time: float) -> None:
        simulation, times = self._simulation, np.array([time])
        simulation.restore(keyframe)
        with simulation.world:
            store = current_store()
            if isinstance(self.move, Cut):
                set_cut_time(store, simulation.level.of(Cut).index(self.move), times)
                return
            held = (
                simulation.entity(part.id) for part in simulation.parts if answers_to(part, self.move.body)
            )
            for entity in held:
                if entity in store.rows[BODIES]:  # a user's system may have deleted it
                    set_release_time(store, store.rows[BODIES][entity], times)
