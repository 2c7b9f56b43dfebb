"""Resolving a step: first what lasts (springs, overlaps, resting), then the impacts in time order."""

from game.jit.decorators import helper, kernel
from game.jit.records import Row, Rows
from game.physics.ccd.crushing import block_slow_crushers
from game.physics.ccd.impact_loop import book_first_impacts, follow_impacts
from game.physics.ccd.interruptions import alarm_time, resume
from game.physics.ccd.prediction import Context, budget_spent
from game.physics.ccd.spring_balance import balance_springs
from game.physics.collision.grid import Grid
from game.physics.collision.sensors import next_entry
from game.physics.dynamics.integrate import hold_by_drag, is_free
from game.physics.events import Events, begin_events
from game.physics.solver.depenetration import part_overlaps
from game.physics.solver.exact_fit import straighten_fits
from game.physics.solver.resting_contacts import hold_resting_bodies
from game.physics.solver.scratch import Agenda, Scratch
from game.physics.solver.soft_contacts import press_soft_bodies
from game.physics.tables import Bodies, CachedImpulses, Contacts, Impacts, Scenes, Sensors, Touches
from game.physics.tolerances import NEVER


@kernel
def begin_resolving(scenes: Scenes, bodies: Bodies, contacts: Contacts, sensors: Sensors, dt: float) -> int:
    """Mark the copies in which anything meets, and count them. Most steps of a small level need no more."""
    count = 0
    for copy in range(len(scenes)):
        scene = scenes[copy]
        if not scene.paused:
            begin_events(scene, bodies[copy])
            met = contacts[copy, : scene.contact_count]
            scene.resolved = _anything_to_do(scene, bodies[copy], met, sensors[copy], dt)
            count += scene.resolved
    return count


@kernel
def resolve(
    scenes: Scenes,
    bodies: Bodies,
    contacts: Contacts,
    sensors: Sensors,
    cache: CachedImpulses,
    log: Impacts,
    touches: Touches,
    grid: Grid,
    agenda: Agenda,
    scratch: Scratch,
    dt: float,
) -> int:
    """Change the paths and end states of the bodies that meet, and log their impacts.

    Returns how many copies are left `interrupted`. Another call takes those up again.
    """
    waiting = 0
    for copy in range(len(scenes)):
        scene = scenes[copy]
        if scene.paused or not scene.resolved:
            continue
        met, events = contacts[copy, : scene.contact_count], Events(scene, log[copy], touches[copy])
        queues = agenda.impacts[copy], agenda.entries[copy]
        context = Context(scene, bodies[copy], agenda.states[copy], *queues, sensors[copy], grid, copy, dt)
        if scene.interrupted:
            pending = resume(context, met, scratch.pending)
        else:
            _begin(scene, context.bodies, context.states, context.sensors)
            _resolve_lasting_contacts(events, context.bodies, context.states, met, cache[copy], scratch, dt)
            pending = book_first_impacts(context, met, scratch.pending)
        follow_impacts(context, scratch, events, pending)
        waiting += scene.interrupted
        if not scene.interrupted:
            scene.strained_steps += scene.strained or budget_spent(scene, bodies.shape[1]) > 1
            if scene.any_soft:
                balance_springs(context, met)
    return waiting


@helper
def _anything_to_do(scene: Row, bodies: Rows, contacts: Rows, sensors: Rows, dt: float) -> bool:
    for contact in contacts:
        body = bodies[contact.first]
        if contact.time < NEVER or contact.gap <= 0 or body.path_acceleration_x or body.path_acceleration_y:
            return True
    for body in bodies[: len(bodies) * (len(sensors) > 0)]:
        if next_entry(body, sensors, dt)[0] < NEVER:
            return True
    return bool(scene.cached_count or scene.unpaired or alarm_time(scene, dt) < NEVER)


@helper
def _begin(scene: Row, bodies: Rows, states: Rows, sensors: Rows) -> None:
    scene.work = scene.repeats = scene.watched_tags = 0
    scene.strained = scene.alerted = scene.any_soft = False
    scene.now = 0.0
    for sensor in sensors:
        scene.watched_tags |= sensor.watches
    for index in range(len(bodies)):
        body, state = bodies[index], states[index]
        state.free, state.present = is_free(body), body.present
        state.rerouted = state.stacked = state.crushed = state.deflected = state.tied = state.appeared = False
        state.acceleration_x, state.acceleration_y = body.path_acceleration_x, body.path_acceleration_y
        state.turns = state.supports = 0
        state.loss = 0.0
        scene.any_soft |= body.stiffness > 0


@helper
def _resolve_lasting_contacts(
    events: Events, bodies: Rows, states: Rows, contacts: Rows, cache: Rows, scratch: Scratch, dt: float
) -> None:
    scene = events.scene
    if scene.any_soft:
        press_soft_bodies(events, bodies, states, contacts, scratch, dt)
    straighten_fits(bodies, contacts)
    if part_overlaps(bodies, states, contacts, scratch):
        block_slow_crushers(scene, bodies, contacts, states)
    hold_resting_bodies(events, bodies, states, contacts, cache, scratch, dt)
    if scene.drag or scene.local_drag:  # it has only to hold against what the contacts have left
        for index in range(len(bodies)):
            if states[index].rerouted:
                hold_by_drag(scene, bodies[index])
