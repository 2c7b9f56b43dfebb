"""A body must come to rest in a zone. If it moves off again, it has to come back."""

from game.jit.decorators import helper
from game.jit.records import Row
from game.mechanics.goals.step import Objective, Step
from game.mechanics.goals.stillness import REST_TIME
from game.mechanics.zone import is_inside
from game.physics.tolerances import NEVER


@helper
def time_done(step: Step, goal: Row, index: int, since: float) -> tuple[float, float]:
    body = step.bodies[index]
    rests = not is_moving(step, index) and is_inside(step.zones, goal.target, body.x, body.y)
    return step.scene.time if rests else NEVER, goal.least_speed


@helper
def is_moving(step: Step, index: int) -> bool:
    return bool(step.standings[index].still_for < REST_TIME)


OBJECTIVE = Objective("rest", time_done, has_lapsed=is_moving)
