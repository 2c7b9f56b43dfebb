"""One event: an island's paths end, its impacts are taken, and new paths are planned."""

from game.jit.decorators import helper
from game.jit.records import Row, Rows
from game.physics.ccd.prediction import IMPACT_COST, budget_spent, find_neighbours
from game.physics.collision.aabb import path_bounds
from game.physics.collision.grid import grow
from game.physics.collision.sensors import next_entry
from game.physics.dynamics.integrate import follow_path
from game.physics.event_queue import book
from game.physics.rigid.corrections import block_crushers, part_overlaps
from game.physics.rigid.holds import recall_holds, store_holds
from game.physics.rigid.impacts import take_impacts
from game.physics.rigid.islands import gather
from game.physics.rigid.joints import find_free_accelerations
from game.physics.rigid.motion import follow
from game.physics.rigid.narrowphase import resting_reach
from game.physics.rigid.paths import end_paths, plan_paths
from game.physics.rigid.prediction import book_now, first_event, look_ahead
from game.physics.rigid.reports import report_arrivals
from game.physics.rigid.resting import choose_held, find_resting_speeds
from game.physics.rigid.scratch import Scratch, World
from game.physics.tolerances import INSTANT, NEVER

_HOPELESS = 160  # cuts in a step, after which an island stops dead
_SWEEP_COST = 12  # of one constraint, in the units of `scene.work`
_STANDSTILL = 1e-9  # m/s


@helper
def stop_island(world: World, index: int, partner: int, now: float) -> None:
    """Gather it, and give each member its true state now, as the start of a free path."""
    context, rigids, scratch = world.context, world.rigids, world.scratch
    bodies, island = context.bodies, scratch.islands[0]
    gather(world, index, partner, now)
    recall_holds(context.states, rigids, scratch)
    find_free_accelerations(bodies, world.joints, scratch, context.dt)
    end_paths(bodies, rigids, world.joints, scratch)
    for member in scratch.members[: island.member_count]:
        body, rigid = bodies[member], rigids[member]
        _start_path(body, rigid, scratch.motions[member], now)
        follow(body, rigid, world.shapes.figures[member], now)
        rigid.asleep, rigid.planned, rigid.next_member, rigid.until = False, False, member, context.dt
        context.states[member].turns += 1
        book(context.queue, member, NEVER)
    context.scene.work += IMPACT_COST + _SWEEP_COST * island.sweeps
    context.scene.strained |= island.overflowed


@helper
def restart_island(world: World, now: float) -> None:
    """After `stop_island`."""
    context, rigids, joints, scratch = world.context, world.rigids, world.joints, world.scratch
    dt = context.dt
    scene, bodies, figures, island = context.scene, context.bodies, world.shapes.figures, scratch.islands[0]
    members, spent = scratch.members[: island.member_count], budget_spent(scene, len(bodies))
    island.sweeps = 0
    if spent > 2 or island.cuts > _HOPELESS:
        _halt(world, now)
        return
    if now == 0:
        part_overlaps(figures, scratch)
    find_resting_speeds(scene, scratch, spent > 1, dt)
    if island.driven:
        block_crushers(scene, bodies, scratch, now, dt)
        _notice_blocked(world, now)
    take_impacts(world, now)
    if island.driven:
        _notice_blocked(world, now)
    for index in members:
        _start_path(bodies[index], rigids[index], scratch.motions[index], now)
    if island.jointed:
        find_free_accelerations(bodies, joints, scratch, dt)

    interval = 0.0
    if choose_held(figures, scratch, scene.slow, dt):
        interval = plan_paths(joints, scratch, dt - now, dt)
        if island.heap or island.spent:
            report_arrivals(world, now)
    else:
        for row in scratch.constraints[island.middle : island.end]:
            row.loaded = False
    store_holds(world.events, bodies, rigids, joints, scratch)
    scene.work += _SWEEP_COST * island.sweeps
    until = dt if now + interval > dt - INSTANT else now + interval
    _lay_paths(world, interval, until)
    soonest = now + INSTANT * (1 + island.cuts)  # so that time always moves on
    _book_events(
        world, now, until, min(max(first_event(world, now, until), soonest), until) if interval else dt
    )


@helper
def _book_events(world: World, now: float, until: float, end: float) -> None:
    """For the members. The planned ones' interval lasts `until`, but their paths only to `end`."""
    context, rigids, island = world.context, world.rigids, world.scratch.islands[0]
    members, dt = world.scratch.members[: island.member_count], context.dt
    for index in members:
        rigid = rigids[index]
        rigid.until, rigid.heaped = end if rigid.planned else dt, island.heap and rigid.planned
        rigid.cut_short = not rigid.planned or end < until
        context.states[index].pending = True
    for index in members:
        look_ahead(world, index, now)
    for index in members:
        context.states[index].pending = False
        book_entry(world, index)


@helper
def book_entry(world: World, index: int) -> None:
    """Book the time at which the body will next enter a sensor."""
    context = world.context
    if len(context.sensors):
        time, _ = next_entry(context.bodies[index], context.sensors, world.rigids[index].until)
        book(context.entries, index, time)


@helper
def _start_path(body: Row, rigid: Row, motion: Row, now: float) -> None:
    """Take what has been solved for as its true velocity."""
    motion.velocity_x, motion.velocity_y, motion.velocity_spin = motion.x, motion.y, motion.spin
    body.path_x, body.path_y, body.path_time = motion.centre_x, motion.centre_y, now
    body.path_velocity_x, body.path_velocity_y = motion.x, motion.y
    rigid.path_angle, rigid.path_spin = motion.angle, motion.spin


@helper
def _lay_paths(world: World, interval: float, until: float) -> None:
    """The tied members take the parabolas with the mean velocities just solved, and the others fly free."""
    context, rigids, scratch = world.context, world.rigids, world.scratch
    members, leader = scratch.members[: scratch.islands[0].member_count], -1
    for index in members:
        body, rigid, motion = context.bodies[index], rigids[index], scratch.motions[index]
        body.path_acceleration_x, body.path_acceleration_y = body.acceleration_x, body.acceleration_y
        rigid.path_spin_rate, rigid.planned = 0.0, motion.tied
        if motion.tied:
            body.path_acceleration_x = 2 * (motion.x - motion.velocity_x) / interval
            body.path_acceleration_y = 2 * (motion.y - motion.velocity_y) / interval
            rigid.path_spin_rate = 2 * (motion.spin - motion.velocity_spin) / interval
            leader = index if leader < 0 else leader
            rigid.leader, rigid.next_member = leader, rigids[leader].next_member
            rigids[leader].next_member = index
    if context.scene.drag or context.scene.local_drag:
        _hold_by_drag(context.scene, context.bodies, rigids, scratch)
    for index in members:
        adopt_path(world, index, until if rigids[index].planned else context.dt)


@helper
def _hold_by_drag(scene: Row, bodies: Rows, rigids: Rows, scratch: Scratch) -> None:
    """Drag keeps an island that stands still from yielding, if it is enough for every member."""
    members, holds = scratch.members[: scratch.islands[0].member_count], True
    for index in members:
        body, rigid = bodies[index], rigids[index]
        x, y, rate = body.path_acceleration_x, body.path_acceleration_y, rigid.path_spin_rate
        drag = scene.drag + body.extra_drag
        speed = abs(body.path_velocity_x) + abs(body.path_velocity_y) + abs(rigid.path_spin)
        holds &= speed < _STANDSTILL and max(x * x + y * y, rate * rate * rigid.gyration) <= drag * drag
    for index in members[: len(members) * holds]:
        body, rigid = bodies[index], rigids[index]
        body.path_acceleration_x = body.path_acceleration_y = rigid.path_spin_rate = 0.0


@helper
def adopt_path(world: World, index: int, until: float) -> None:
    """Carry a free body's new path through to its end state and its bounds."""
    context, body = world.context, world.context.bodies[index]
    follow(body, world.rigids[index], world.shapes.figures[index], until)
    sides = path_bounds(body, until, resting_reach(body, body, context.dt))
    grow(context.grid, context.copy, context.scene.tier_count, index, sides)


@helper
def _notice_blocked(world: World, now: float) -> None:
    """A driven body that has just been stopped has a new path, so all that are near it need new ones too."""
    context, scratch = world.context, world.scratch
    island = scratch.islands[0]
    for row in scratch.constraints[island.middle : island.end]:
        for index in (row.first, row.second):
            motion = scratch.motions[index]
            if motion.inverse_mass or not (motion.x or motion.y):
                continue
            body = context.bodies[index]
            if not (body.path_velocity_x or body.path_velocity_y):
                motion.x = motion.y = motion.velocity_x = motion.velocity_y = 0.0
                follow_path(body, context.dt)
                context.states[index].turns += 1
                for other in context.grid.found[: find_neighbours(context, index)]:
                    near = scratch.motions[other]
                    if context.states[other].free and not (near.stamp == island.stamp and near.place >= 0):
                        book_now(context.states, context.queue, other, now)


@helper
def _halt(world: World, now: float) -> None:
    """With no budget left, the one safe place for the members is where they are."""
    world.context.scene.strained = True
    for index in world.scratch.members[: world.scratch.islands[0].member_count]:
        body, rigid = world.context.bodies[index], world.rigids[index]
        body.path_velocity_x = body.path_velocity_y = rigid.path_spin = 0.0
        body.path_acceleration_x = body.path_acceleration_y = rigid.path_spin_rate = 0.0
        rigid.hold_count = 0
        adopt_path(world, index, world.context.dt)
        book(world.context.entries, index, NEVER)
