"""Gathering an island: all the free bodies that touch or are jointed to one at an instant, and how."""

from game.jit.decorators import helper
from game.jit.records import Row, Rows
from game.physics.ccd.prediction import find_neighbours
from game.physics.rigid.constraints import aim, opening_of
from game.physics.rigid.distance import comes_first, is_ball, may_reach
from game.physics.rigid.joint_solver import factorise
from game.physics.rigid.joints import add_joint
from game.physics.rigid.manifolds import Pair, add_manifold, reverse
from game.physics.rigid.motion import Moment, angle_at, moment_at, relative_to
from game.physics.rigid.narrowphase import are_hinged, resting_reach
from game.physics.rigid.rotation import placed
from game.physics.rigid.scratch import APART, FACE, Scratch, World, pose_of
from game.physics.rigid.shapes import Shapes
from game.physics.rigid.tolerances import SEAM
from game.physics.tolerances import NEAR


@helper
def gather(world: World, seed: int, partner: int, now: float) -> None:
    """From a free body, and the body that it has met, if that is another."""
    context, _, rigids, joints, shapes, scratch = world
    bodies, states, motions, rows = context.bodies, context.states, scratch.motions, scratch.constraints
    island = scratch.islands[0]
    island.stamp += 1
    island.member_count = island.cuts = island.sweeps = 0
    island.fastest = 0.0
    island.begin = island.end = island.middle
    island.driven = island.jointed = island.overflowed = False
    _enlist(bodies, states, rigids, scratch, seed, now)
    _enlist(bodies, states, rigids, scratch, partner, now)
    place = 0
    while place < island.member_count:
        index = scratch.members[place]
        motion, figure = motions[index], shapes.figures[index]
        for link in shapes.links[figure.first_link : figure.first_link + figure.link_count]:
            joint = joints[link]
            other = joint.first + joint.second - index
            if joint.engaged:
                if other >= 0:
                    _enlist(bodies, states, rigids, scratch, other, now)
                if other < 0 or not 0 <= motions[other].place < place:
                    island.jointed = True
                    add_joint(island, rows, motions, joint, link)

        motion.contacts_begin = island.end
        for other in context.grid.found[: find_neighbours(context, index) if bodies[index].solid else 0]:
            _load(bodies[other], rigids[other], states[other].free, motions[other], island.stamp, now)
            if 0 <= motions[other].place <= place or are_hinged(figure, shapes.links, joints, other):
                continue
            before, margin = island.end, resting_reach(bodies[index], bodies[other], context.dt)
            if rigids[index].heaped or rigids[other].heaped:
                margin += context.dt * speed_between(motion, figure, motions[other], shapes.figures[other])
            _add_contacts(island, rows, motions, shapes, index, other, margin, context.dt)
            if island.end > before:
                _give_materials(island, rows[before : island.end], bodies, rigids, motions)
                _enlist(bodies, states, rigids, scratch, other, now)
        motion.contacts_end = island.end
        _find_seams(rows[motion.contacts_begin : island.end], motions, shapes.pieces, context.scene.slow)
        place += 1
    factorise(rows[island.begin : island.middle], motions, scratch.band)


@helper
def _load(body: Row, rigid: Row, free: bool, motion: Row, stamp: int, now: float) -> None:
    if motion.stamp == stamp:
        return
    pose, motion.x, motion.y, motion.spin = moment_at(body, rigid, now)
    motion.centre_x, motion.centre_y, motion.cos, motion.sin = pose
    motion.end_cos, motion.end_sin = pose.cos, pose.sin
    motion.velocity_x, motion.velocity_y, motion.velocity_spin = motion.x, motion.y, motion.spin
    motion.angle = motion.end_angle = angle_at(body, rigid, now)[0]
    motion.inverse_mass = 1 / body.mass if free else 0.0
    motion.inverse_inertia = motion.inverse_mass / rigid.gyration if rigid.turns and rigid.gyration else 0.0
    motion.free_x = motion.free_y = motion.free_spin = 0.0
    motion.elapsed = now - body.path_time if rigid.planned and free else 0.0
    motion.stamp, motion.place = stamp, -1


@helper
def _enlist(bodies: Rows, states: Rows, rigids: Rows, scratch: Scratch, index: int, now: float) -> None:
    """If it is free, make it a member, with all whose paths were planned together with its own."""
    island = scratch.islands[0]
    while True:
        rigid, motion = rigids[index], scratch.motions[index]
        _load(bodies[index], rigid, states[index].free, motion, island.stamp, now)
        if motion.place >= 0 or not motion.inverse_mass:
            return
        motion.place, scratch.members[island.member_count] = island.member_count, index
        island.member_count += 1
        island.fastest = max(island.fastest, abs(motion.x) + abs(motion.y))
        island.cuts, index = max(island.cuts, rigid.cuts), rigid.next_member


@helper
def speed_between(one: Row, figure: Row, other: Row, other_figure: Row) -> float:
    turning = abs(one.spin) * figure.arm + abs(other.spin) * other_figure.arm
    return float(abs(one.x - other.x) + abs(one.y - other.y) + turning)


@helper
def _add_contacts(
    island: Row, rows: Rows, motions: Rows, shapes: Shapes, one: int, other: int, margin: float, dt: float
) -> None:
    # In the order of the rows, so that the same pair gives the same points whichever finds the other.
    first, second, pieces = min(one, other), max(one, other), shapes.pieces
    moments = _moment_of(motions[first]), _moment_of(motions[second])
    there, back = relative_to(moments[0], moments[1]), relative_to(moments[1], moments[0])
    outer, inner = shapes.figures[second], shapes.figures[first]
    for second_piece in range(outer.first_piece, outer.first_piece + outer.piece_count):
        x, y = placed(there.pose, pieces[second_piece].x, pieces[second_piece].y)
        for first_piece in range(inner.first_piece, inner.first_piece + inner.piece_count):
            if may_reach(pieces[first_piece], x, y, pieces[second_piece].bound + margin):
                pair = Pair(first, second, first_piece, second_piece, there, back)
                pair = pair if comes_first(pieces[first_piece], pieces[second_piece]) else reverse(pair)
                add_manifold(island, rows, pieces, shapes.vertices, pair, margin, dt)


@helper
def _moment_of(motion: Row) -> Moment:
    return Moment(pose_of(motion), motion.x, motion.y, motion.spin)


@helper
def _give_materials(island: Row, rows: Rows, bodies: Rows, rigids: Rows, motions: Rows) -> None:
    for row in rows:
        first, second = bodies[row.first], bodies[row.second]
        row.friction, row.bounce = max(first.friction, second.friction), first.bounce * second.bounce
        aim(row, motions)
        for index in (row.first, row.second):
            if not motions[index].inverse_mass:
                row.kick, row.drive = bodies[index].kick, rigids[index].belt
                island.driven |= motions[index].x != 0 or motions[index].y != 0


@helper
def _find_seams(rows: Rows, motions: Rows, pieces: Rows, slow: float) -> None:
    """A corner that lies in the surface on which a ball runs is only a seam in it."""
    for corner in rows:
        if corner.geometry != APART or corner.first_radius or not is_ball(pieces[corner.second_piece]):
            continue
        x, y = placed(pose_of(motions[corner.first]), corner.first_x, corner.first_y)
        for surface in rows:
            first, ball = motions[surface.first], motions[surface.second]
            one_thing = surface.first == corner.first or not (
                first.inverse_mass or motions[corner.first].inverse_mass
            )
            is_surface = surface.geometry == FACE or pieces[surface.first_piece].is_arc
            if surface.second != corner.second or not (one_thing and is_surface and surface.gap < 2 * NEAR):
                continue
            if abs(opening_of(surface, first, ball)) < slow + 1e-3 * (1 + abs(ball.x) + abs(ball.y)):
                right, up = placed(pose_of(first), surface.first_x, surface.first_y)
                right, up, radius = x - right, y - up, surface.first_radius
                height = right * surface.normal_x + up * surface.normal_y
                if radius:  # near enough its distance from the arc
                    height = (right * right + up * up - radius * radius) / (2 * radius)
                    height = height if surface.geometry == APART else -height
                if height < SEAM:
                    corner.dormant = corner.held = True
