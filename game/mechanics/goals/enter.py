"""A body's centre must cross into a zone."""

from game.jit.decorators import helper
from game.jit.records import Row
from game.mechanics.arrivals import entry
from game.mechanics.goals.step import Objective, Step


@helper
def time_done(step: Step, goal: Row, index: int, since: float) -> tuple[float, float]:
    return entry(step.scene, step.bodies[index], index, step.zones, goal.target, step.impacts)


OBJECTIVE = Objective("enter", time_done)
