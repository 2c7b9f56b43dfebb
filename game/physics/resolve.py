"""Resolving a step: first what lasts (springs, overlaps, resting), then the impacts in time order."""

from game.jit.decorators import helper, inlined, kernel
from game.jit.records import Row, Rows
from game.physics.ccd.crushing import block_crusher, block_slow_crushers
from game.physics.ccd.prediction import (
    IMPACT_COST,
    UNMEASURED,
    Context,
    adopt_path,
    budget_spent,
    look_ahead,
    next_impact,
    offer,
)
from game.physics.ccd.restitution import bounce, gather
from game.physics.ccd.static_contacts import is_gentle, support
from game.physics.collision.distance import Gap
from game.physics.collision.grid import Grid
from game.physics.collision.time_of_impact import closing_at, gap_at
from game.physics.dynamics.integrate import is_free, stop_path
from game.physics.event_queue import book
from game.physics.events import Events, begin_events
from game.physics.solver.constraints import MOST_TURNS, constrain, has_collapsed
from game.physics.solver.depenetration import part_overlaps
from game.physics.solver.resting_contacts import hold_resting_bodies
from game.physics.solver.scratch import Scratch
from game.physics.solver.soft_contacts import press_soft_bodies
from game.physics.tables import Bodies, CachedImpulses, Contacts, Impacts, Scenes, Touches
from game.physics.tolerances import INSTANT, NEVER


@kernel
def begin_resolving(scenes: Scenes, bodies: Bodies, contacts: Contacts) -> int:
    """Mark the copies in which anything meets, and count them. Most steps of a small level need no more."""
    count = 0
    for copy in range(len(scenes)):
        scene = scenes[copy]
        if not scene.paused:
            begin_events(scene, bodies[copy])
            scene.resolved = _anything_to_do(scene, bodies[copy], contacts[copy, : scene.contact_count])
            count += scene.resolved
    return count


@kernel
def resolve(
    scenes: Scenes,
    bodies: Bodies,
    contacts: Contacts,
    cache: CachedImpulses,
    log: Impacts,
    touches: Touches,
    grid: Grid,
    scratch: Scratch,
    dt: float,
) -> None:
    """Change the paths and end states of the bodies that meet, and log their impacts."""
    for copy in range(len(scenes)):
        scene = scenes[copy]
        if scene.paused or not scene.resolved:
            continue
        met = contacts[copy, : scene.contact_count]
        _begin(scene, bodies[copy], scratch.states)
        events = Events(scene, log[copy], touches[copy])
        press_soft_bodies(events, bodies[copy], met, scratch, dt)
        if part_overlaps(bodies[copy], met, scratch):
            block_slow_crushers(scene, bodies[copy], met, scratch.states)
        hold_resting_bodies(events, bodies[copy], met, cache[copy], scratch, dt)
        context = Context(scene, bodies[copy], scratch.states, scratch.queue, grid, copy, dt)
        _follow_impacts(context, scratch, events, _book_first_impacts(context, met, scratch.pending))
        scene.strained_steps += scene.strained or budget_spent(scene, len(scratch.states)) > 1


@helper
def _anything_to_do(scene: Row, bodies: Rows, contacts: Rows) -> bool:
    for contact in contacts:
        body = bodies[contact.first]
        if contact.time < NEVER or contact.gap <= 0 or body.path_acceleration_x or body.path_acceleration_y:
            return True
    return bool(scene.cached_count or scene.unpaired)


@helper
def _begin(scene: Row, bodies: Rows, states: Rows) -> None:
    scene.work = scene.repeats = 0
    scene.strained = False
    for index in range(len(bodies)):
        body, state = bodies[index], states[index]
        state.free = is_free(body)
        state.rerouted = state.stacked = state.crushed = state.deflected = state.tied = False
        state.acceleration_x, state.acceleration_y = body.path_acceleration_x, body.path_acceleration_y
        state.turns = state.supports = 0
        state.loss = 0.0


@helper
def _book_first_impacts(context: Context, contacts: Rows, pending: Rows) -> int:
    """Book what the narrow phase found. Returns how many bodies are pending, having outrun their contacts."""
    scene, bodies, states = context.scene, context.bodies, context.states
    count = 0
    for index in range(len(bodies)):
        outran = states[index].rerouted and adopt_path(context, index)
        if outran or (scene.unpaired and states[index].free and bodies[index].solid):
            count = _make_pending(states, pending, count, index)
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
    return bool(closing + max(pressing, 0.0) * dt < scene.slow)


@helper
def _follow_impacts(context: Context, scratch: Scratch, events: Events, pending_count: int) -> None:
    """Take the impacts an instant at a time.

    Only when all of one instant's are done do their bodies look ahead. So a jolt spreads through a rack of
    touching balls evenly on all sides, whatever the order of their rows.
    """
    states, next_up = context.states, context.queue[1]
    now = 0.0
    while True:
        for index in scratch.pending[:pending_count]:
            if budget_spent(context.scene, len(states)) <= 2:
                look_ahead(context, index, now)
            elif states[index].free:
                _halt(context, index, now)
        for index in scratch.pending[:pending_count]:
            states[index].pending = False
        pending_count = 0
        if next_up.time == NEVER:
            return
        now = next_up.time
        while next_up.time <= now + INSTANT:
            pending_count = _take_impact(context, scratch, events, next_up.body, now, pending_count)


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
        return _make_pending(states, scratch.pending, pending_count, index)

    gap = gap_at(bodies[index], bodies[partner], now)
    if states[partner].free or not is_gentle(
        bodies[index], states[index], bodies[partner], now, gap[1], gap[2], context.dt
    ):
        pairs = scratch.pairs[: _constrain_impact(context, scratch, index, now, gap)]
        bounces = True
    else:
        pairs = scratch.pairs[: support(context, events, index, partner, now, scratch.motions, scratch.pairs)]
        bounces = False
    for pair in pairs:
        if block_crusher(scene, bodies, pair, now, len(pairs) > 1 or states[index].supports > 2):
            pending_count = _turn(context, scratch.pending, pending_count, pair.second)
    if bounces:
        bounce(events, bodies, states, scratch.motions, pairs, now)
        for pair in pairs:
            if not pair.anchored:
                pending_count = _turn(context, scratch.pending, pending_count, pair.second)
    return _turn(context, scratch.pending, pending_count, index)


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


@inlined
def _turn(context: Context, pending: Rows, pending_count: int, index: int) -> int:
    """The body has a new path, so whatever was foreseen for it is void."""
    context.states[index].turns += 1
    book(context.queue, index, NEVER)
    adopt_path(context, index)
    return _make_pending(context.states, pending, pending_count, index)


@helper
def _make_pending(states: Rows, pending: Rows, count: int, index: int) -> int:
    if states[index].pending:
        return count
    states[index].pending, states[index].tied, pending[count] = True, False, index
    return count + 1


@helper
def _halt(context: Context, index: int, now: float) -> None:
    """With no budget left even to look ahead, the one safe place for a body is where it is."""
    stop_path(context.bodies[index], now)
    context.states[index].turns += 1
    book(context.queue, index, NEVER)
    adopt_path(context, index)
