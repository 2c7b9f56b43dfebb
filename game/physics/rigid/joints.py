"""What each kind of joint asks of the solver.

A hinge is two pins, with a stop for each limit and one constraint for its motor. A rod and a rope keep their
points within a distance, the rod from both sides. A spring only adds a force.
"""

import math

from game.jit.decorators import helper
from game.jit.records import Row, Rows
from game.physics.rigid.constraints import aim, new_constraint, opening_of
from game.physics.rigid.scratch import ANGLE, CONTACT, MOTOR, PIN, SPRING, STOP, TWO_WAY, WITHIN, Scratch
from game.physics.rigid.tables import JointKind
from game.physics.tolerances import NEVER

MOST_SHAKE = 0.25  # rad: of the fastest vibration, in one interval
MOST_SPLITS = 64  # intervals in a step


@helper
def add_joint(island: Row, rows: Rows, motions: Rows, joint: Row, number: int) -> None:
    if joint.kind == JointKind.HINGE:
        _add(island, rows, motions, joint, number, TWO_WAY, PIN, 0, 1.0, 0.0)
        _add(island, rows, motions, joint, number, TWO_WAY, PIN, 1, 0.0, 0.0)
        if joint.least > -NEVER:
            _add(island, rows, motions, joint, number, STOP, ANGLE, 2, 1.0, joint.least)
        if joint.most < NEVER:
            _add(island, rows, motions, joint, number, STOP, ANGLE, 3, -1.0, -joint.most)
        if joint.torque:
            _add(island, rows, motions, joint, number, MOTOR, ANGLE, 4, 1.0, 0.0)
    else:
        role = TWO_WAY if joint.kind == JointKind.ROD else STOP if joint.kind == JointKind.ROPE else SPRING
        _add(island, rows, motions, joint, number, role, WITHIN, 0, 0.0, joint.length)


@helper
def _add(
    island: Row,
    rows: Rows,
    motions: Rows,
    joint: Row,
    number: int,
    role: int,
    geometry: int,
    slot: int,
    axis: float,
    reach: float,
) -> None:
    row = new_constraint(
        island, rows, role, geometry, joint.first if joint.first >= 0 else len(motions) - 1, joint.second
    )
    row.first_x, row.first_y = joint.first_x, joint.first_y
    row.second_x, row.second_y = joint.second_x, joint.second_y
    row.axis_x, row.axis_y, row.first_radius = axis, 1 - axis, reach
    row.first_piece, row.second_piece, row.feature, row.force = number, -1, slot, joint.forces[slot]
    row.loaded = role == STOP and row.force > 0
    aim(row, motions)


@helper
def limit_motor(row: Row, joints: Rows, seconds: float) -> None:
    """To what it can give in so long."""
    joint = joints[row.first_piece]
    row.target, row.least, row.most = joint.motor, -joint.torque * seconds, joint.torque * seconds


@helper
def find_free_accelerations(bodies: Rows, joints: Rows, scratch: Scratch, dt: float) -> None:
    """Of the members: from the forces of the step, and from springs at the velocities being solved for."""
    island, motions = scratch.islands[0], scratch.motions
    for index in scratch.members[: island.member_count]:
        motion = motions[index]
        motion.free_x, motion.free_y = bodies[index].acceleration_x, bodies[index].acceleration_y
        motion.free_spin = 0.0
    for row in scratch.constraints[island.middle : island.end if island.jointed else 0]:
        if row.role == SPRING:
            first, second, joint = motions[row.first], motions[row.second], joints[row.first_piece]
            stiffness, damping = _spring_of(row, joint, dt)
            force = joint.forces[0] = -stiffness * row.gap - damping * opening_of(row, first, second)
            for motion, arm, share in ((first, row.first_arm, -force), (second, row.second_arm, force)):
                motion.free_x += share * row.normal_x * motion.inverse_mass
                motion.free_y += share * row.normal_y * motion.inverse_mass
                motion.free_spin += share * arm * motion.inverse_inertia


@helper
def _spring_of(row: Row, joint: Row, dt: float) -> tuple[float, float]:
    """Its stiffness and damping: no more than the shortest interval can follow."""
    rate = MOST_SHAKE * MOST_SPLITS / dt
    return min(joint.stiffness, row.mass * rate * rate), min(joint.damping, row.mass * rate)


@helper
def longest_steady_interval(joints: Rows, scratch: Scratch, dt: float) -> float:
    """In s. Springs shake a body, and so does tension, which acts on it as a sideways spring."""
    island, motions, stiffest = scratch.islands[0], scratch.motions, 0.0
    for index in scratch.members[: island.member_count]:
        motions[index].stiffness = 0.0
    for row in scratch.constraints[island.begin : island.end]:
        if row.role == CONTACT or row.geometry == ANGLE:
            continue
        joint = joints[row.first_piece]
        force, own = abs(joint.forces[row.feature]), 0.0
        span = row.first_radius - row.gap if row.geometry == WITHIN else 0.0
        sideways = 2 * force / span if span > 0 else 0.0
        if row.role == SPRING:
            stiffness, damping = _spring_of(row, joint, dt)
            own = (stiffness + damping * damping / row.mass) / row.mass
        for motion, x, y in (
            (motions[row.first], row.first_x, row.first_y),
            (motions[row.second], row.second_x, row.second_y),
        ):
            if motion.inverse_mass:
                turning = force * math.sqrt(x * x + y * y) * motion.inverse_inertia
                motion.stiffness += own + turning + sideways * motion.inverse_mass
                stiffest = max(stiffest, motion.stiffness)
    return MOST_SHAKE / math.sqrt(stiffest) if stiffest else NEVER
