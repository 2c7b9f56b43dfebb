"""A body must touch a part or a wall."""

from game.jit.decorators import helper
from game.jit.records import Row
from game.mechanics.arrivals import touch
from game.mechanics.goals.step import Objective, Step


@helper
def time_done(step: Step, goal: Row, index: int, since: float) -> tuple[float, float]:
    return touch(step.scene, step.bodies, index, goal.target, step.impacts, since)


OBJECTIVE = Objective("touch", time_done, seeks_bodies=True)
