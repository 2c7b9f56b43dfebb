"""Stopping a step for the game's rules, and taking it up again.

A step stops when a body enters a sensor, when a watched body is struck, or at the scene's alarm. The rules
may then change which bodies are `present`. Every path that this leaves alone goes on just as it would have.
"""

from game.jit.decorators import helper
from game.jit.records import Row, Rows
from game.physics.ccd.prediction import IMPACT_COST, Context, budget_spent, find_neighbours, turn
from game.physics.collision.grid import UNFILED
from game.physics.collision.sensors import next_entry
from game.physics.collision.time_of_impact import gap_at
from game.physics.dynamics.integrate import cut_path, follow_path, is_free
from game.physics.event_queue import book
from game.physics.solver.constraints import HEAP_SPEEDS
from game.physics.solver.soft_contacts import add_soft_force
from game.physics.tolerances import CLOCK_SLACK, DEEP, INSTANT, NEVER


@helper
def alarm_time(scene: Row, dt: float) -> float:
    """In s since the step began, or NEVER if it is not within the step."""
    time = scene.alarm - scene.step_began
    return float(min(max(time, 0.0), dt)) if time <= dt + CLOCK_SLACK else NEVER


@helper
def raise_alerts(context: Context, now: float) -> None:
    """For the entries of this instant, and for the alarm."""
    take_alarm(context.scene, now, context.dt)
    while context.entries[1].time <= now + INSTANT:
        take_entry(context, context.entries[1].body, context.dt)


@helper
def take_alarm(scene: Row, now: float, dt: float) -> None:
    """Mark the scene as alerted, and clear its alarm if that is due."""
    scene.alerted = True
    if alarm_time(scene, dt) <= now + INSTANT:
        scene.alarm = NEVER


@helper
def take_entry(context: Context, index: int, until: float) -> None:
    """Note the sensors that the body enters now, and book its next entry on a path that lasts `until`."""
    body = context.bodies[index]
    tags = next_entry(body, context.sensors, until)[1]
    body.entered |= tags
    body.just_entered |= tags
    book(context.entries, index, next_entry(body, context.sensors, until)[0] if tags else NEVER)


@helper
def interrupt(context: Context, now: float) -> bool:
    """Stop for the rules, unless the step's budget is spent: then they act at its end. Says which."""
    scene = context.scene
    scene.work += IMPACT_COST + len(context.bodies)
    scene.alerted, scene.interrupted, scene.now = False, budget_spent(scene, len(context.bodies)) <= 1, now
    return bool(scene.interrupted)


@helper
def resume(context: Context, contacts: Rows, pending: Rows) -> int:
    """Take in what the rules have changed. Returns how many bodies that makes pending."""
    scene, bodies, states = context.scene, context.bodies, context.states
    scene.interrupted, scene.touch_count, count = False, 0, 0
    for index in range(len(bodies)):
        bodies[index].just_entered = 0
        if states[index].present and not bodies[index].present:
            states[index].free = False
    for index in range(len(bodies)):
        if states[index].present and not bodies[index].present:
            count = _remove(context, contacts, pending, count, index)

    place = 0
    while place < count:  # whatever rested on a body that has begun to fall falls with it
        if states[pending[place]].stacked:
            count = _let_fall(context, pending, count, pending[place])
        place += 1
    for index in range(len(bodies)):
        if bodies[index].present and not states[index].present:
            count = _insert(context, pending, count, index)
    return count


@helper
def _remove(context: Context, contacts: Rows, pending: Rows, count: int, index: int) -> int:
    """The body stays where it is now."""
    scene, body = context.scene, context.bodies[index]
    count = _let_fall(context, pending, count, index)
    for contact in contacts[: len(contacts) * scene.any_soft]:
        if contact.spring and (contact.first == index or contact.second == index):
            add_soft_force(context.bodies, context.states, contact, -contact.force_x, -contact.force_y)
            contact.spring, other = 0.0, contact.first + contact.second - index
            count = _release(context, pending, count, other) if context.states[other].free else count
    if not body.waiting:
        follow_path(body, scene.now)
    take_out(context, index)
    return count


@helper
def take_out(context: Context, index: int) -> None:
    """Of the queues and the grid."""
    scene, body, state = context.scene, context.bodies[index], context.states[index]
    body.gone_at, scene.rearranged, state.present = scene.step_began + scene.now, True, False
    state.turns += 1
    book(context.queue, index, NEVER)
    book(context.entries, index, NEVER)
    box = context.grid.bounds[context.copy, index]
    box.left, box.bottom, box.right, box.top = NEVER, NEVER, -NEVER, -NEVER


@helper
def _let_fall(context: Context, pending: Rows, count: int, index: int) -> int:
    """Release the bodies that lean on this one."""
    bodies, states = context.bodies, context.states
    for other in context.grid.found[: find_neighbours(context, index)]:
        body, state = bodies[other], states[other]
        held = (
            body.path_acceleration_x != state.acceleration_x
            or body.path_acceleration_y != state.acceleration_y
        )
        if state.free and held and not state.pending:
            gap, x, y, _ = gap_at(body, bodies[index], context.scene.now)
            if gap < DEEP and (
                not bodies[index].present or state.acceleration_x * x + state.acceleration_y * y > 0
            ):
                count = _release(context, pending, count, other)
    return count


@helper
def loosen_clumps(context: Context, pending: Rows, count: int) -> int:
    """Release all that were pressed against a body with a new path, and those against them, and so on.

    Else a contact's force would go on acting on one side alone, and would drive a clump that floats free.
    """
    scene, bodies, states = context.scene, context.bodies, context.states
    place, reach = 0, DEEP + HEAP_SPEEDS * scene.slow * context.dt
    while place < count:
        index = pending[place]
        place += 1
        if states[index].rerouted and states[index].free and states[index].turns:
            for other in context.grid.found[: find_neighbours(context, index)]:
                held = states[other].free and states[other].rerouted and not states[other].turns
                if held and gap_at(bodies[index], bodies[other], scene.now)[0] < reach:
                    place = 0 if states[other].pending else place  # it may have been passed over
                    count = _release(context, pending, count, other)
    return count


@helper
def _release(context: Context, pending: Rows, count: int, index: int) -> int:
    """If something else holds it up, it is supported again at once."""
    body, state = context.bodies[index], context.states[index]
    cut_path(body, context.scene.now)
    body.path_acceleration_x, body.path_acceleration_y = state.acceleration_x, state.acceleration_y
    state.supports = 0
    return turn(context, pending, count, index)


@helper
def _insert(context: Context, pending: Rows, count: int, index: int) -> int:
    body = context.bodies[index]
    velocity = body.velocity_x, body.velocity_y
    bring_in(context, index)
    count = turn(context, pending, count, index) if body.solid else count
    if body.waiting:
        body.velocity_x, body.velocity_y = velocity
    return count


@helper
def bring_in(context: Context, index: int) -> None:
    """The forces were not asked about it, so until the step ends it feels only the uniform field."""
    scene, body, state = context.scene, context.bodies[index], context.states[index]
    state.present = state.appeared = scene.rearranged = True
    state.free, body.gone_at = is_free(body), NEVER
    velocity = body.velocity_x, body.velocity_y
    body.path_x, body.path_y, body.path_time = body.x, body.y, scene.now
    body.path_velocity_x, body.path_velocity_y = (0.0, 0.0) if body.waiting else velocity
    x, y = (scene.gravity_x, scene.gravity_y) if state.free else (0.0, 0.0)
    body.path_acceleration_x = body.acceleration_x = body.steady_x = state.acceleration_x = x
    body.path_acceleration_y = body.acceleration_y = body.steady_y = state.acceleration_y = y
    body.pull_x = body.pull_y = 0.0
    # It is in none of the grid's cells, so the rest of the step looks at every body.
    scene.tier_count, context.grid.bounds[context.copy, index].tier = 0, UNFILED
