"""Stopping a rigid world's step for the game's rules, and taking in what they change."""

from game.jit.decorators import helper
from game.jit.records import Row, Rows
from game.physics.ccd.interruptions import bring_in, take_alarm, take_entry, take_out
from game.physics.ccd.prediction import find_neighbours
from game.physics.dynamics.integrate import follow_path
from game.physics.rigid.prediction import book_now
from game.physics.rigid.replanning import adopt_path, stop_island
from game.physics.rigid.scratch import World
from game.physics.rigid.tables import MISSING, TABLE
from game.physics.tolerances import INSTANT


@helper
def is_whole(joint: Row, bodies: Rows) -> bool:
    """Whether it and both its bodies are present."""
    if joint.first == MISSING or joint.second == MISSING:
        return False
    return bool(
        joint.present
        and bodies[joint.second].present
        and (joint.first == TABLE or bodies[joint.first].present)
    )


@helper
def raise_alerts(world: World, now: float) -> None:
    """For the entries of this instant, and for the alarm."""
    context = world.context
    take_alarm(context.scene, now, context.dt)
    while context.entries[1].time <= now + INSTANT:
        index = context.entries[1].body
        take_entry(context, index, world.rigids[index].until)


@helper
def resume(world: World) -> None:
    """Paths that a change bears on are ended in the world as it was, then planned in the new one."""
    context, rigids = world.context, world.rigids
    scene, bodies, states, now = context.scene, context.bodies, context.states, context.scene.now
    scene.interrupted, scene.touch_count = False, 0
    for joint in world.joints:
        if joint.engaged != is_whole(joint, bodies):
            for end in (joint.first, joint.second):
                if end >= 0:
                    states[end].rerouted = True
    for index in range(len(bodies)):
        bodies[index].just_entered = 0
        if states[index].present and not bodies[index].present:
            states[index].rerouted = True
            _mark_neighbours(world, index)
    _stop_marked(world, now)

    for joint in world.joints:
        joint.engaged = is_whole(joint, bodies)
    for index in range(len(bodies)):
        body, rigid, state = bodies[index], rigids[index], states[index]
        if state.present and not body.present:
            if not (state.free or body.waiting):
                follow_path(body, now)
            state.free, rigid.hold_count = False, 0
            take_out(context, index)
        elif body.present and not state.present:
            velocity = body.velocity_x, body.velocity_y
            bring_in(context, index)
            rigid.path_angle, rigid.path_spin = rigid.angle, rigid.spin * (state.free and rigid.turns)
            adopt_path(world, index, context.dt if not body.waiting else now)
            if body.waiting:
                body.velocity_x, body.velocity_y = velocity
            state.rerouted = True
            _mark_neighbours(world, index)
    for index in range(len(bodies)):
        if states[index].rerouted and states[index].free:
            book_now(states, context.queue, index, now)
        states[index].rerouted = False


@helper
def _mark_neighbours(world: World, index: int) -> None:
    context = world.context
    for other in context.grid.found[: find_neighbours(context, index) if context.bodies[index].solid else 0]:
        context.states[other].rerouted = True


@helper
def _stop_marked(world: World, now: float) -> None:
    """All the members of their islands are marked too."""
    states, scratch = world.context.states, world.scratch
    stamp = scratch.islands[0].stamp
    for index in range(len(states)):
        motion = scratch.motions[index]
        if states[index].rerouted and states[index].free and not (motion.stamp > stamp and motion.place >= 0):
            stop_island(world, index, index, now)
            for member in scratch.members[: scratch.islands[0].member_count]:
                states[member].rerouted = True
