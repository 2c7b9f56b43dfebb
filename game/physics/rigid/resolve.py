"""Resolving a rigid world's step: each island's events, in time order."""

from game.jit.decorators import helper, kernel
from game.jit.records import Rows
from game.physics.ccd.interruptions import alarm_time, interrupt
from game.physics.ccd.prediction import Context, budget_spent, offer
from game.physics.collision.grid import Grid
from game.physics.dynamics.integrate import is_free
from game.physics.event_queue import book
from game.physics.events import Events, begin_events
from game.physics.rigid.holds import log_holds
from game.physics.rigid.interruptions import is_whole, raise_alerts, resume
from game.physics.rigid.narrowphase import resting_reach
from game.physics.rigid.prediction import book_now, look_ahead
from game.physics.rigid.replanning import book_entry, restart_island, stop_island
from game.physics.rigid.scratch import Scratch, World
from game.physics.rigid.shapes import Shapes
from game.physics.rigid.sleeping import sleep_if_still
from game.physics.rigid.tables import Joints, RigidBodies
from game.physics.solver.scratch import Agenda
from game.physics.tables import Bodies, Contacts, Impacts, Scenes, Sensors, Touches
from game.physics.tolerances import INSTANT, NEVER


@kernel
def resolve_rigid(
    scenes: Scenes,
    bodies: Bodies,
    rigids: RigidBodies,
    joints: Joints,
    contacts: Contacts,
    sensors: Sensors,
    log: Impacts,
    touches: Touches,
    grid: Grid,
    agenda: Agenda,
    shapes: Shapes,
    scratch: Scratch,
    dt: float,
) -> int:
    """Change the paths and end states of the bodies that meet or are jointed, and log their impacts.

    Returns how many copies are left `interrupted`. Another call takes those up again.
    """
    waiting = 0
    for copy in range(len(scenes)):
        scene = scenes[copy]
        if scene.paused:
            continue
        queues = agenda.impacts[copy], agenda.entries[copy]
        context = Context(scene, bodies[copy], agenda.states[copy], *queues, sensors[copy], grid, copy, dt)
        world = World(
            context, Events(scene, log[copy], touches[copy]), rigids[copy], joints[copy], shapes, scratch
        )
        if scene.interrupted:
            resume(world)
        else:
            _begin(world)
            _book_first_events(world, contacts[copy, : scene.contact_count])
        _follow_events(world)
        waiting += scene.interrupted
        if not scene.interrupted:
            scene.strained_steps += scene.strained or budget_spent(scene, bodies.shape[1]) > 1
    return waiting


@helper
def _begin(world: World) -> None:
    context, spare = world.context, world.scratch.constraints[-1]
    scene, bodies = context.scene, context.bodies
    begin_events(scene, bodies)
    scene.resolved, scene.strained, scene.alerted = True, False, False
    scene.work = scene.watched_tags = 0
    scene.now = scene.slow = 0.0
    for sensor in context.sensors:
        scene.watched_tags |= sensor.watches
    for joint in world.joints:
        joint.engaged = is_whole(joint, bodies)
    for index in range(len(bodies)):
        body, rigid, state = bodies[index], world.rigids[index], context.states[index]
        state.free, state.present, state.rerouted, state.turns = is_free(body), body.present, False, 0
        rigid.planned, rigid.until, rigid.next_member, rigid.cuts = False, context.dt, index, 0
        rigid.cut_short = False
        scene.slow = max(scene.slow, 2 * context.dt * (abs(body.acceleration_x) + abs(body.acceleration_y)))
        if rigid.asleep:
            log_holds(world.events, bodies, rigid, index, spare)


@helper
def _book_first_events(world: World, contacts: Rows) -> None:
    """Whatever is jointed or nearly touches is planned at once. The rest meet when the narrow phase says."""
    context = world.context
    bodies, states, queue = context.bodies, context.states, context.queue
    for contact in contacts:
        if contact.gap < resting_reach(bodies[contact.first], bodies[contact.second], context.dt):
            book_now(states, queue, contact.first, 0.0)
        elif contact.time < NEVER:
            offer(states, queue, contact.first, contact.second, contact.time)
    for index in range(len(bodies)):
        rigid = world.rigids[index]
        tied = rigid.hold_count or world.shapes.figures[index].link_count
        if states[index].free and not rigid.asleep and (tied or context.scene.unpaired):
            book_now(states, queue, index, 0.0)
        elif len(context.sensors) and not rigid.asleep:
            book_entry(world, index)


@helper
def _follow_events(world: World) -> None:
    """An instant at a time, until the step ends or is interrupted."""
    context = world.context
    scene, next_up, now = context.scene, context.queue[1], context.scene.now
    while True:
        if scene.alerted and next_up.time > now + INSTANT and interrupt(context, now):
            return
        alert = min(context.entries[1].time, alarm_time(scene, context.dt))
        if min(alert, next_up.time) == NEVER:
            return
        now = max(now, min(alert, next_up.time))
        if alert <= now + INSTANT:  # the rules come before an impact of the same instant
            raise_alerts(world, now)
            if interrupt(context, now):
                return
        else:
            _take_event(world, next_up.body, now)


@helper
def _take_event(world: World, index: int, now: float) -> None:
    context, scratch = world.context, world.scratch
    partner = context.states[index].partner
    if context.states[partner].turns != context.states[index].partner_turns:
        book(context.queue, index, NEVER)  # the partner has turned since this was foreseen
        look_ahead(world, index, now)
        return
    cut = partner != index or world.rigids[index].cut_short
    stop_island(world, index, partner, now)
    island = scratch.islands[0]
    if now >= context.dt:  # an impact at the very end is the next step's first
        sleep_if_still(context.bodies, world.rigids, world.shapes.figures, scratch, context.dt)
        return
    island.cuts += cut
    for member in scratch.members[: island.member_count]:
        world.rigids[member].cuts = island.cuts
    restart_island(world, now)
