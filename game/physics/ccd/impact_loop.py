"""Taking the impacts of a step in time order."""

from game.jit.decorators import helper, inlined
from game.jit.records import Row, Rows
from game.physics.ccd.crushing import block_crusher
from game.physics.ccd.interruptions import alarm_time, interrupt, loosen_clumps, raise_alerts
from game.physics.ccd.prediction import (
    IMPACT_COST,
    UNMEASURED,
    Context,
    adopt_path,
    book_entry,
    budget_spent,
    look_ahead,
    make_pending,
    next_impact,
    offer,
    turn,
)
from game.physics.ccd.restitution import bounce, gather
from game.physics.ccd.static_contacts import enter_fit, is_gentle, restore_speed, support
from game.physics.collision.distance import Gap
from game.physics.collision.time_of_impact import closing_at, gap_at
from game.physics.dynamics.integrate import stop_path, velocity_at
from game.physics.event_queue import book
from game.physics.events import Events
from game.physics.solver.constraints import MOST_TURNS, constrain, has_collapsed, is_lively
from game.physics.solver.exact_fit import is_aligned, straighten
from game.physics.solver.scratch import Scratch
from game.physics.tolerances import INSTANT, NEVER


@helper
def book_first_impacts(context: Context, contacts: Rows, pending: Rows) -> int:
    """Book what the narrow phase found. Returns how many bodies are pending, having outrun their contacts."""
    scene, bodies, states = context.scene, context.bodies, context.states
    count = 0
    for index in range(len(bodies)):
        outran = states[index].rerouted and adopt_path(context, index)
        if outran or (scene.unpaired and states[index].free and bodies[index].solid):
            count = make_pending(states, pending, count, index)
        if len(context.sensors):
            book_entry(context, index)
    for contact in contacts:
        first, second = states[contact.first], states[contact.second]
        rerouted = first.rerouted or second.rerouted
        if (rerouted or contact.time <= context.dt) and not (first.pending or second.pending):
            if first.stacked and second.stacked and _stays_slow(scene, bodies, contact, context.dt):
                continue
            measured = UNMEASURED if rerouted else contact.time
            time = next_impact(
                scene, bodies, states, contact.first, contact.second, 0.0, context.dt, measured
            )
            if time < NEVER:
                offer(states, context.queue, contact.first, contact.second, time)
    return count


@helper
def _stays_slow(scene: Row, bodies: Rows, contact: Row, dt: float) -> bool:
    """A quick way past most of the contacts in a heap."""
    first, second = bodies[contact.first], bodies[contact.second]
    closing, pressing = closing_at(first, second, 0.0, contact.normal_x, contact.normal_y)
    fastest = closing + max(pressing, 0.0) * dt
    return bool(fastest < scene.slow and not is_lively(scene, first, second, fastest))


@helper
def follow_impacts(context: Context, scratch: Scratch, events: Events, pending_count: int) -> None:
    """Take the impacts an instant at a time, until the step ends or is interrupted.

    Only when all of one instant's are done do their bodies look ahead. So a jolt spreads through a rack of
    touching balls evenly on all sides, whatever the order of their rows.
    """
    scene, states, next_up = context.scene, context.states, context.queue[1]
    now = scene.now
    while True:
        for index in scratch.pending[:pending_count]:
            if budget_spent(scene, len(states)) <= 2:
                look_ahead(context, index, now)
            elif states[index].free:
                _halt(context, index, now)
        for index in scratch.pending[:pending_count]:
            states[index].pending = False
            if len(context.sensors):
                book_entry(context, index)
        pending_count = 0
        if scene.alerted and next_up.time > now + INSTANT and interrupt(context, now):
            return
        alert = min(context.entries[1].time, alarm_time(scene, context.dt))
        if min(alert, next_up.time) == NEVER:
            return
        now = max(now, min(alert, next_up.time))
        if alert <= now + INSTANT:  # the rules come before an impact of the same instant
            raise_alerts(context, now)
            if interrupt(context, now):
                return
        while next_up.time <= now + INSTANT:
            pending_count = _take_impact(context, scratch, events, next_up.body, now, pending_count)
        if scene.attraction:
            scene.now = now
            pending_count = loosen_clumps(context, scratch.pending, pending_count)


@inlined
def _take_impact(
    context: Context, scratch: Scratch, events: Events, index: int, now: float, pending_count: int
) -> int:
    """Deal with the body's booking, and make pending all whose paths that changes. Returns their number."""
    scene, bodies, states = context.scene, context.bodies, context.states
    partner = states[index].partner
    scene.work += IMPACT_COST
    if states[partner].turns != states[index].partner_turns or (
        states[partner].pending and states[partner].free
    ):
        book(context.queue, index, NEVER)
        return make_pending(states, scratch.pending, pending_count, index)

    body, state, first = bodies[index], states[index], scratch.pairs[0]
    state.fit_x, state.fit_y, state.fit_elastic = 0.0, 0.0, False
    if not states[partner].free:
        enter_fit(context, index, now, scratch.pairs)
    gap = gap_at(body, bodies[partner], now)
    constrain(first, bodies, index, partner, gap)
    brushes = straighten(first, state.fit_x, state.fit_y) and is_aligned(body, state.fit_x, state.fit_y)
    bounces = states[partner].free or not (
        brushes or is_gentle(context, index, partner, now, first.normal_x, first.normal_y)
    )
    if bounces:
        pairs = scratch.pairs[: _constrain_impact(context, scratch, index, now, gap)]
        for pair in pairs:
            if pair.anchored and pair.first == index and straighten(pair, state.fit_x, state.fit_y):
                pair.bounce = 0.0  # there is no room to
    else:
        pairs = scratch.pairs[: support(context, events, index, partner, now, scratch.motions, scratch.pairs)]
    for pair in pairs:
        if block_crusher(scene, bodies, pair, now, len(pairs) > 1 or states[index].supports > 2):
            pending_count = turn(context, scratch.pending, pending_count, pair.second)
    if bounces:
        x, y = velocity_at(body, now)
        bounce(events, bodies, states, scratch.motions, pairs, now)
        for pair in pairs:
            if not pair.anchored:
                state.fit_elastic = False  # another body has taken some of the speed
                pending_count = turn(context, scratch.pending, pending_count, pair.second)
        if state.fit_elastic:
            restore_speed(body, x * x + y * y)
    return turn(context, scratch.pending, pending_count, index)


@inlined
def _constrain_impact(context: Context, scratch: Scratch, index: int, now: float, gap: Gap) -> int:
    state = context.states[index]
    partner = context.states[state.partner]
    collapsed = has_collapsed(state) or has_collapsed(partner)
    context.scene.strained |= state.turns > MOST_TURNS
    count = 0
    if collapsed or state.tied or partner.tied:
        count = gather(context, index, now, collapsed, scratch.gathered, scratch.pairs)
    if not count:
        constrain(scratch.pairs[0], context.bodies, index, state.partner, gap)
    return max(count, 1)


@helper
def _halt(context: Context, index: int, now: float) -> None:
    """With no budget left even to look ahead, the one safe place for a body is where it is."""
    stop_path(context.bodies[index], now)
    context.states[index].turns += 1
    book(context.queue, index, NEVER)
    adopt_path(context, index)
