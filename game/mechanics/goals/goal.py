"""A goal or a star, as a component."""

import math
from collections.abc import Iterator
from typing import Annotated, Any

import numpy as np

from game.components.frame import GOAL_STATE, Frame
from game.ecs.component import Column, Component
from game.ecs.store import Store
from game.jit.records import Rows
from game.level.model import goals
from game.level.model.layout import bodies_needed
from game.mechanics.goals.objectives import LIMIT, OBJECTIVES
from game.mechanics.registry import Spawning, spawns
from game.physics.tolerances import NEVER

UNLIMITED = 1 << 62


class Goal(Component, body_columns=("culprit",)):
    """A term that is left out sets no limit. Each column of names is a mask."""

    number = Column(int)  # its row
    progress = Column(int)
    reason = Column(int)
    done = Column(int)  # by so many bodies
    needed = Column(int, 1)
    impacts = Column(int)  # the count that its limit looks at
    share = Column(float)  # from 0 to 1: how far the foremost body that has yet to do it has got
    under_way = Column(bool)  # time alone will meet it, so the run must go on though all is still
    objective = Column(int, LIMIT)
    lapses = Column(bool)  # as its `Objective` says
    seeks_bodies = Column(bool)
    gradual = Column(bool)
    star = Column(bool)
    too_early = Column(bool)  # a body has done it with too few impacts
    actors = Column(int)  # 0 is any body that can move
    target = Column(int)
    seconds = Column(float)  # of a stay
    angle = Column(float)  # rad, to turn to
    either_way = Column(bool)
    avoid = Column(int)
    after = Column(int, -1)  # the row of another goal
    together = Column(int, -1)
    tolerance = Column(float)  # s
    least_impacts = Column(int)
    most_impacts = Column(int, UNLIMITED)
    counting = Column(int)  # whose impacts; 0 is each actor's own, or with no actors the whole table's
    least_speed = Column(float)
    most_speed = Column(float, NEVER)
    within = Column(float, NEVER)  # s
    hold = Column(float)  # s
    most_parts = Column(int, UNLIMITED)
    culprit = Column(int, -1)
    shared_impacts = Column(int)  # between two of the bodies counted, which would otherwise count twice
    met_at = Column(float)
    nearest = Column(float, NEVER)  # m²: to guide the solver, the least distance since a body last did it

    def __init__(self, key: str = "", **terms: Any) -> None:
        """`key` is its objective's."""
        if key:
            number = [objective.key for objective in OBJECTIVES].index(key)
            kind = OBJECTIVES[number]
            terms |= {name: getattr(kind, name) for name in ("lapses", "seeks_bodies", "gradual")}
            terms["objective"] = number
        super().__init__(**terms)

    @staticmethod
    def add_to_frame(store: Store, frame: Frame) -> None:
        rows = store[Goal]
        frame.goals = np.empty(rows.size, GOAL_STATE)
        for column in GOAL_STATE.names or ():
            frame.goals[column] = rows[column]


Goals = Annotated[Rows, Goal.table.row_type, 2]


@spawns(goals.Goal)
def spawn_goal(goal: goals.Goal, spawning: Spawning) -> Iterator[object]:
    level, bit = spawning.level, spawning.names.bit
    if not level.goals:  # a star alone has no win to go with
        return
    rows = {other.id: row for row, other in enumerate((*level.goals, *level.stars)) if other.id}
    least_speed, most_speed = goal.speed or (0.0, NEVER)
    yield Goal(
        goal.objective.key if goal.objective else "",
        number=spawning.number,
        target=bit(goal.target),
        seconds=goal.seconds,
        angle=math.radians(goal.turn or 0.0),
        either_way=goal.either_way,
        actors=bit(goal.body),
        needed=bodies_needed(goal, spawning.parts),
        avoid=bit(goal.avoid),
        after=rows.get(goal.after, -1),
        together=rows.get(goal.together, -1),
        tolerance=goal.tolerance,
        least_impacts=goal.impacts or 0,
        most_impacts=min(limit for limit in (goal.impacts, goal.max_impacts, UNLIMITED) if limit is not None),
        counting=bit(goal.counting),
        least_speed=least_speed,
        most_speed=most_speed,
        within=NEVER if goal.within is None else goal.within,
        hold=goal.hold,
        most_parts=UNLIMITED if goal.max_parts is None else goal.max_parts,
        star=isinstance(goal, goals.Star),
    )
