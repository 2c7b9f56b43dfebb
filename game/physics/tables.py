"""The state of a world: its bodies, its contacts and the one row that describes the whole scene."""

from typing import Annotated

import numpy as np

from game.jit.records import Rows, record
from game.physics.records import UNLISTED
from game.physics.tolerances import NEVER

# A level's names take the low 60 bits of `tags`. These have a meaning of their own.
HAZARD = 1 << 60
PADDLE = POCKET = 1 << 61  # the one for a body, the other for a zone
ANYTHING = 1 << 62

BODY = record(
    x=float,  # m, of its centre
    y=float,
    velocity_x=float,  # m/s
    velocity_y=float,
    acceleration_x=float,  # m/s², from everything but contact
    acceleration_y=float,
    mass=float,  # kg; 0 is immovable
    present=bool,  # on the table
    waiting=bool,  # held where it is until `release_time`
    solid=bool,  # it has a shape
    removed=bool,  # in the tray or lost, so no switch can bring it back
    lost=bool,  # broken or swallowed
    breakable=bool,
    # The parabola that it follows from `path_time`, in s since the step began, to the end of the step.
    path_x=float,
    path_y=float,
    path_velocity_x=float,
    path_velocity_y=float,
    path_acceleration_x=float,
    path_acceleration_y=float,
    path_time=float,
    # Its shape: a box, turned so that its width lies along the unit `axis`, and grown by `radius`.
    radius=float,
    half_width=float,
    half_height=float,
    axis_x=float,
    axis_y=float,
    start_x=float,  # where the step began
    start_y=float,
    touched=int,  # the tags of all that it touched in this step
    bump_priority=int,  # the highest priority among them, or -1
    thrust_x=float,  # m/s² that it gives itself
    thrust_y=float,
    pull_mass=float,  # kg with which it attracts, if it is immovable
    bounce=float,
    part=int,
    impacts=int,
    hits_left=int,
    strength=float,  # m/s: slower impacts do not count towards breaking it
    friction=float,
    stiffness=float,  # N/m; 0 is rigid
    tags=int,  # a bit for each name that it answers to
    priority=int,
    bump_x=float,  # the unit normal towards the contact with `bump_priority`
    bump_y=float,
    pull_x=float,  # the part of its acceleration that attraction gives
    pull_y=float,
    release_time=float,  # s since the run began, as are the next times
    shoved_at=float,  # when a driven body last hit it
    impacts_when_shoved=int,
    stalled_until=float,  # a driven body stands still until then
    still_for=float,  # s
    deeds=(int, 2),  # a bit for each goal that it has done
)
BLANK_BODY = {
    "present": True,
    "axis_x": 1.0,
    "bounce": 1.0,
    "part": UNLISTED,
    "bump_priority": -1,
    "shoved_at": -NEVER,
}

# A pair of bodies that may meet in this step. `first` is free to move; if both are, it is the lower row.
CONTACT = record(
    first=int,
    second=int,
    gap=float,  # m when the step began; negative is overlap
    normal_x=float,  # unit, from the first to the second
    normal_y=float,
    feature=int,  # which parts of the two shapes are nearest: see `gaps`
    time=float,  # of their impact, in s since the step began, if nothing else deflects them
)

# A resting contact of the last step. Its impulses are the first guess for this one.
HOLD = record(first=int, second=int, anchored=bool, impulse=float, grip=float)

SCENE = record(
    paused=bool,  # kernels skip this copy
    pointing=bool,  # the player's pointer has been seen
    unpaired=bool,  # this step has too many pairs to list
    strained=bool,  # this step has run out of work budget
    gravity_x=float,  # m/s²
    gravity_y=float,
    attraction=float,  # G
    drag=float,  # m/s²
    time=float,  # s since the run began
    step_began=float,
    contact_count=int,
    tier_count=int,  # of the grid; 0 if the scene is too simple to need one
    hold_count=int,
    logged=int,  # impacts in the log, which is emptied every tick
    logged_before_step=int,
    impact_count=int,
    strained_steps=int,
    work=int,  # spent in this step, in the units of `foresight`
    repeats=int,  # impacts in this step that only passed a jolt on through a heap
    slow=float,  # m/s: in this step, no contact that closes faster can be a resting one
    width=float,  # of the table
    height=float,
    time_limit=float,
    parts_placed=int,
    outcome=int,
    reason=int,
    culprit=int,
    stars=int,
    pointer_x=float,
    pointer_y=float,
    left_score=int,
    right_score=int,
)
BLANK_SCENE = {
    "culprit": -1,
    "time_limit": NEVER,
    "width": NEVER,
    "height": NEVER,
}

Indices = Annotated[Rows, np.dtype(np.int64), 1]
Scenes = Annotated[Rows, SCENE, 1]
Bodies = Annotated[Rows, BODY, 2]
Contacts = Annotated[Rows, CONTACT, 2]
Holds = Annotated[Rows, HOLD, 2]
