"""A body's centre must stay in a zone for so long, unbroken. Zones of one name that touch count as one."""

from collections.abc import Iterator
from typing import Annotated

from game.ecs.component import Column, Component
from game.ecs.lookup import row_of
from game.ecs.table import Scope
from game.jit.decorators import helper
from game.jit.records import Row, Rows
from game.level.model import goals, parts
from game.level.model.layout import answers_to
from game.level.model.registry import TABLES
from game.mechanics.arrivals import centre_at, involves
from game.mechanics.goals.step import Objective, Step
from game.mechanics.registry import Spawning, spawns
from game.mechanics.zone import is_inside
from game.physics.collision.sensors import span_inside
from game.physics.tolerances import CLOCK_SLACK, NEVER

_MOST_GOALS = sum(TABLES[name].most or 0 for name in ("goal", "star"))
_SEAM = 1e-6  # of a move: rounding may leave this much between two zones that touch


class Stay(Component, scope=Scope.OWNING_BODIES):
    """For each goal, when the body came into its zone, in s since the run began; NEVER while it is out."""

    since = Column(float, NEVER, shape=(_MOST_GOALS,))


Stays = Annotated[Rows, Stay.table.row_type, 2]


@spawns(parts.Part)
def spawn_stay(part: parts.Part, spawning: Spawning) -> Iterator[object]:
    level = spawning.level
    names = (goal.body for goal in (*level.goals, *level.stars) if isinstance(goal.objective, goals.Stay))
    if part.travels and any(not name or answers_to(part, name) for name in names):
        yield Stay(since=[NEVER] * _MOST_GOALS)


@helper
def time_done(step: Step, goal: Row, index: int, since: float) -> tuple[float, float]:
    """It follows the body from impact to impact, as `arrivals.entry` does."""
    body, row = step.bodies[index], row_of(step.stays, index)
    if row < 0 or body.waiting or not (body.present or body.gone_at < NEVER):
        if row >= 0:
            step.stays[row].since[goal.number] = NEVER
        return NEVER, 0.0
    entered, done = step.stays[row].since[goal.number], NEVER
    start = body.start_x, body.start_y, step.scene.step_began
    for impact in step.impacts[: len(step.impacts) * (body.touched != 0)]:
        if involves(impact, index):
            x, y = centre_at(impact, index)
            corner = x, y, impact.time
            entered, due = _follow(step.zones, goal, start, corner, entered, since)
            start, done = corner, min(done, due)
    end = body.x, body.y, min(step.scene.time, body.gone_at)
    entered, due = _follow(step.zones, goal, start, end, entered, since)
    step.stays[row].since[goal.number] = entered
    if body.present and entered < NEVER and due == NEVER:
        goal.under_way = True
        goal.share = max(goal.share, (end[2] - max(entered, since)) / goal.seconds)
    return min(done, due), goal.least_speed


@helper
def _follow(
    zones: Rows,
    goal: Row,
    start: tuple[float, float, float],
    end: tuple[float, float, float],
    entered: float,
    since: float,
) -> tuple[float, float]:
    """Along a straight move between two `(x, y, time)`. Gives the new `entered`, and when the stay was up."""
    (x, y, began), done, share = start, NEVER, 0.0
    across, up, lasts = end[0] - x, end[1] - y, end[2] - began
    entered = min(entered, began) if is_inside(zones, goal.target, x, y) else NEVER
    while True:
        leaves, next_entry = share, NEVER
        for zone in zones:
            if zone.tags & goal.target:
                first, last = span_inside(zone, x, y, across, up)
                if first <= share + _SEAM and entered < NEVER:
                    leaves = max(leaves, last)
                elif share < last and first <= last:
                    next_entry = min(next_entry, max(first, share))
        due = max(max(entered, since) + goal.seconds, began)
        if due <= began + min(leaves, 1.0) * lasts + CLOCK_SLACK:
            done = min(done, due)
        if share < leaves < 1:  # another zone may take over there
            share = leaves
        elif leaves < 1 and next_entry < 1:
            share, entered = next_entry, began + next_entry * lasts
        else:
            return min(entered, end[2]) if is_inside(zones, goal.target, end[0], end[1]) else NEVER, done


OBJECTIVE = Objective("stay", time_done, gradual=True)
