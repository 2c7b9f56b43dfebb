"""The rows that leave the physics in a frame."""

from typing import Annotated

import numpy as np

from game.jit.records import Rows, record

IMPACT = record(
    time=float,  # s since the run began
    first=np.int32,
    second=np.int32,
    x=float,  # where they touch
    y=float,
    normal_x=float,  # unit, from the first to the second
    normal_y=float,
    impulse=float,  # N·s, along the normal
    speed=float,  # m/s at which they closed, along the normal
    first_centre=(float, 2),
    second_centre=(float, 2),
    first_before=(float, 2),  # velocities
    first_after=(float, 2),
    second_before=(float, 2),
    second_after=(float, 2),
)

# Every shape is a box with rounded corners: a ball has no half sizes, a line no half height.
SHAPE = record(
    x=float,
    y=float,
    velocity_x=float,
    velocity_y=float,
    radius=np.float32,
    half_width=np.float32,
    half_height=np.float32,
    axis_x=np.float32,  # the unit vector along its width; for a car, its heading
    axis_y=np.float32,
    mass=np.float32,  # 0 if immovable, unless it attracts or only waits for its release
    bounce=np.float32,
    part=np.int32,  # its index in the level's laid-out parts, or else WALL or UNLISTED
    hits_left=np.int32,  # until it breaks; 0 if unbreakable or broken
    impacts=np.int32,  # so far
    present=bool,  # false for a part in the tray, an open gate or a broken part
    waiting=bool,  # held until its release time
)
WALL = -2  # a thick block just outside the table
UNLISTED = -1  # an entity that the level file did not make

GOAL_STATE = record(
    progress=np.int32,  # a Progress
    reason=np.int32,  # a Reason, once failed
    done=np.int32,  # how many bodies have done it
    needed=np.int32,
    impacts=np.int32,  # the count that its impact limit looks at
)

Impacts = Annotated[Rows, IMPACT, 2]
Shapes = Annotated[Rows, SHAPE, 1]
GoalStates = Annotated[Rows, GOAL_STATE, 1]
