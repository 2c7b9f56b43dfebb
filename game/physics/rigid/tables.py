"""The state that a rigid world has beyond that of a plain one: angles, lasting contacts and joints."""

from enum import IntEnum
from typing import Annotated

from game.jit.records import Rows, record

MOST_HOLDS = 16
ARM_X, ARM_Y, NORMAL_X, NORMAL_Y, FORCE, FRICTION = range(6)  # the columns of a body's `holds`

# One for each body, in the same order.
RIGID_BODY = record(
    turns=bool,
    asleep=bool,
    planned=bool,  # contacts or joints shape its path, so its island must end that path together
    heaped=bool,  # its island was a heap when that path was planned
    cut_short=bool,  # it ends at an event, not with its interval
    angle=float,  # rad, anticlockwise, not wrapped
    spin=float,  # rad/s
    start_angle=float,  # as the step began
    gyration=float,  # m²: its moment of inertia over its mass
    belt=float,  # m/s at which its surface runs clockwise round it
    # The parabola that its angle follows from the body's `path_time`.
    path_angle=float,
    path_spin=float,
    path_spin_rate=float,  # rad/s²
    until=float,  # s since the step began: where its path ends
    next_member=int,  # its island is a ring of rows
    leader=int,  # one of them
    cuts=int,  # how often an event has cut its path short in this step
    quiet_for=float,  # s for which it has hardly moved
    # How it stood and what pulled it when it was last looked at. A change wakes the sleepers.
    seen_x=float,
    seen_y=float,
    seen_settings=float,  # the sum of its angle, size and surface
    seen_mass=float,  # 0 if it was immovable, and -1 if it was absent
    seen_acceleration_x=float,
    seen_acceleration_y=float,
    # The contacts that bear on it: the other body, and where and how hard.
    hold_count=int,
    noticed=bool,  # a rule may care about one of them
    held_by=(int, MOST_HOLDS),
    holds=(float, (MOST_HOLDS, 6)),
)


class JointKind(IntEnum):
    HINGE = 0
    ROD = 1
    ROPE = 2
    SPRING = 3


TABLE, MISSING = -1, -2  # in place of a body's row

JOINT = record(
    body=int,  # as every table of a component has
    kind=int,
    present=bool,  # false once it is cut
    engaged=bool,  # it and both its bodies were present when the solver last looked
    first_entity=int,  # 0 is the table
    second_entity=int,
    first=int,  # their rows
    second=int,
    first_x=float,  # where it is fastened, in that body's frame
    first_y=float,
    second_x=float,
    second_y=float,
    length=float,  # m
    stiffness=float,  # N/m
    damping=float,  # N·s/m
    least=float,  # rad: the limits of the second's angle less the first's
    most=float,
    motor=float,  # rad/s that a motor tries for
    torque=float,  # N·m: the most that it has to do that with
    tags=int,
    part=int,
    seen_settings=float,  # their sum, when it was last looked at
    forces=(float, 5),  # N or N·m, in each of its constraints; the first two are forces
)

RigidBodies = Annotated[Rows, RIGID_BODY, 2]
Joints = Annotated[Rows, JOINT, 2]
