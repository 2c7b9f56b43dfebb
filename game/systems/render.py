"""The world as a picture can show it."""

import numpy as np

from game.components.frame import TICK, Frame
from game.components.store import current_store
from game.physics.describing import describe
from game.physics.records import GOAL_STATE, IMPACT, SHAPE
from game.systems.base import TableSystem

_NO_IMPACTS = np.empty(0, IMPACT)


class Render(TableSystem):
    """Turns the world into `frame`, with the impacts since the last one. It draws nothing."""

    frame: Frame

    def process(self, dt: float = TICK) -> None:
        store = current_store()
        shapes, goals = np.zeros(store.bodies.shape[1], SHAPE), np.empty(store.goals.shape[1], GOAL_STATE)
        time, logged, *state = describe.run(
            store.scenes, store.bodies, store.cars, store.goals, shapes, goals
        )
        impacts = store.work.log[0, :logged].copy() if logged else _NO_IMPACTS
        self.frame = Frame(round(time / TICK), shapes, impacts, goals, *state)  # type: ignore[arg-type]
