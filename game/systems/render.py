"""The world as a picture can show it."""

import numpy as np

from game.components.frame import TICK, Frame
from game.ecs.store import current_store
from game.ecs.system import TableSystem
from game.physics.describing import describe
from game.physics.records import GOAL_STATE, IMPACT, SHAPE

_NO_IMPACTS, _NO_GOALS = np.empty(0, IMPACT), np.empty(0, GOAL_STATE)


class Render(TableSystem):
    """Turns the world into `frame`, with the impacts since the last one. It draws nothing."""

    frame: Frame

    def process(self, dt: float = TICK) -> None:
        store = current_store()
        shapes = np.empty(store.bodies.size, SHAPE)
        goals = np.empty(store.goals.size, GOAL_STATE) if store.goals.size else _NO_GOALS
        tick, logged, outcome, reason, culprit, stars, score, impact_count, strained_steps = describe.run(
            store.scenes, store.bodies, store.cars, store.goals, shapes, goals, TICK
        )
        impacts = _NO_IMPACTS
        if logged:  # copied as bytes, because numpy copies records a field at a time
            impacts = np.ndarray(logged, IMPACT, store.work.log_bytes[: logged * IMPACT.itemsize].copy())
        self.frame = Frame(
            tick, shapes, impacts, goals, outcome, reason, culprit, stars, score, impact_count, strained_steps
        )
