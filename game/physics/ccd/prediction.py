"""Foreseeing each body's next impact, and booking it in the queue.

A booking names the partner and how many turns it had made. If it has turned since, the booking is stale, and
the body looks again when its time comes.
"""

from typing import NamedTuple

from game.jit.decorators import helper, inlined
from game.jit.records import Row, Rows
from game.physics.collision.aabb import path_bounds
from game.physics.collision.distance import inradius, is_round
from game.physics.collision.grid import Grid, grow, search
from game.physics.collision.sensors import next_entry
from game.physics.collision.time_of_impact import closing_at, gap_at, time_of_impact
from game.physics.dynamics.integrate import follow_path
from game.physics.event_queue import book, time_booked
from game.physics.solver.constraints import is_dull, is_lively, is_soft
from game.physics.tolerances import DEEP, GRAZE, INSTANT, NEVER, SKIN, SUNK

# The budgets of one step, each with a share for every body. `scene.work` counts in these units:
IMPACT_COST, SWEEP_COST, PAIR_COST, BOX_COST = 256, 2, 8, 1
_WORK, _WORK_A_BODY = 8_000_000, 6_000
_REPEATS, _BODIES_A_REPEAT = 200, 8

UNMEASURED = -1.0


class Context(NamedTuple):
    """All that following the impacts of one copy's step needs."""

    scene: Row
    bodies: Rows
    states: Rows
    queue: Rows
    entries: Rows
    sensors: Rows
    grid: Grid
    copy: int
    dt: float


@helper
def budget_spent(scene: Row, body_count: int) -> float:
    """Past 1, free bodies no longer bounce off each other. Past 2, a body that meets anything stops."""
    return float(scene.work / (_WORK + _WORK_A_BODY * body_count))


@inlined
def adopt_path(context: Context, index: int) -> bool:
    """Carry a changed path through to the body's end state and bounds. Says whether it left its bounds."""
    body = context.bodies[index]
    follow_path(body, context.dt)
    return grow(
        context.grid, context.copy, context.scene.tier_count, index, path_bounds(body, context.dt, 2 * SKIN)
    )


@inlined
def find_neighbours(context: Context, index: int) -> int:
    """Put the bodies whose bounds meet this one's, itself too, in the grid's `found`. Returns how many."""
    grid, scene = context.grid, context.scene
    count, tried = search(grid, context.copy, scene.tier_count, grid.bounds[context.copy, index])
    scene.work += BOX_COST * tried + PAIR_COST * count
    return count


@inlined
def look_ahead(context: Context, index: int, now: float) -> None:
    scene, bodies, states, dt = context.scene, context.bodies, context.states, context.dt
    for other in context.grid.found[: find_neighbours(context, index)]:
        if other != index and not (other < index and states[other].pending):  # that one does it for both
            time = next_impact(scene, bodies, states, index, other, now, dt, UNMEASURED)
            if time < NEVER:
                offer(states, context.queue, index, other, time)


@inlined
def turn(context: Context, pending: Rows, pending_count: int, index: int) -> int:
    """The body has a new path, so whatever was foreseen for it is void."""
    context.states[index].turns += 1
    book(context.queue, index, NEVER)
    adopt_path(context, index)
    return make_pending(context.states, pending, pending_count, index)


@helper
def make_pending(states: Rows, pending: Rows, count: int, index: int) -> int:
    if states[index].pending:
        return count
    states[index].pending, states[index].tied, pending[count] = True, False, index
    return count + 1


@helper
def book_entry(context: Context, index: int) -> None:
    """Book the time at which the body will next enter a sensor."""
    book(context.entries, index, next_entry(context.bodies[index], context.sensors, context.dt)[0])


@helper
def offer(states: Rows, queue: Rows, first: int, second: int, time: float) -> None:
    """Book an impact with each free body of the pair, unless it has an earlier one."""
    for index, other in ((first, second), (second, first)):
        state, booked = states[index], time_booked(queue, index)
        if state.free:
            if time < booked - INSTANT:
                state.tied = False
            elif time <= booked + INSTANT:
                state.tied = True
            if time < booked:
                state.partner, state.partner_turns = other, states[other].turns
                book(queue, index, time)


@helper
def next_impact(
    scene: Row, bodies: Rows, states: Rows, one: int, other: int, now: float, dt: float, measured: float
) -> float:
    """When a pair next needs attention in this step, or NEVER.

    `measured` is the narrow phase's time of impact if both are still on the paths that it saw, or UNMEASURED.
    """
    first, second = bodies[min(one, other)], bodies[max(one, other)]
    if (states[one].appeared or states[other].appeared) and gap_at(first, second, now)[0] < -SUNK:
        return NEVER  # one came to be inside the other, and the next step will part them
    if states[one].free != states[other].free:
        return time_of_impact(first, second, now, dt, GRAZE) if measured == UNMEASURED else measured
    if not states[one].free or is_soft(first, second) or budget_spent(scene, len(bodies)) > 1:
        return NEVER
    stacked = states[one].stacked or states[other].stacked
    seamed = stacked and not (is_round(first) or is_round(second))  # stacked blocks are not quite level
    time = measured
    if seamed or measured == UNMEASURED:
        time = time_of_impact(first, second, now, dt, DEEP if seamed else GRAZE)
    if time == NEVER:
        return NEVER

    # Between free bodies, some contacts are better left to rest in the next step, a little too deep.
    _, x, y, _ = gap_at(first, second, time)
    closing, pressing = closing_at(first, second, time, x, y)
    gentle = closing < (scene.slow if stacked else 2 * pressing * dt)
    if closing * dt <= GRAZE or (gentle and not is_lively(scene, first, second, closing)):
        return NEVER
    if is_repeat(states[one], states[other]):
        shallow = closing * dt < (inradius(first) + inradius(second)) / 4
        dull = is_dull(scene, closing, first.bounce * second.bounce)
        crowded = scene.repeats > _REPEATS + len(bodies) // _BODIES_A_REPEAT
        if shallow and (crowded or (dull and states[one].stacked and states[other].stacked)):
            return NEVER
    return time


@helper
def is_repeat(one: Row, other: Row) -> bool:
    """Whether an impact between two bodies would only pass a dying jolt on through a heap."""
    return bool(
        (one.stacked or one.loss > 0) and (other.stacked or other.loss > 0) and one.free and other.free
    )
