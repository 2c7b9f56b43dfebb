"""The state of a world: its bodies, its contacts and the one row that describes the whole scene."""

from typing import Annotated

import numpy as np

from game.jit.records import Rows, record
from game.physics.tolerances import NEVER

UNLISTED = -1  # the `part` of an entity that the level file did not make
ANYTHING = 1 << 62  # a tag that every body answers to

BODY = record(
    x=float,  # m, of its centre
    y=float,
    velocity_x=float,  # m/s
    velocity_y=float,
    acceleration_x=float,  # m/s², from every force but contact and drag
    acceleration_y=float,
    mass=float,  # kg; 0 is immovable
    present=bool,  # on the table
    waiting=bool,  # held where it is, as if it had no mass
    solid=bool,  # it has a shape
    reports_touches=bool,  # all that it touches goes in the list of touches
    watched=bool,  # the same, and an impact on it interrupts the step
    stiffness=float,  # N/m; 0 is rigid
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
    swing=float,  # m that turning along its path may add to its bounds
    start_x=float,  # where the step began
    start_y=float,
    steady_x=float,  # the part of its acceleration that the closing kick need not ask for again
    steady_y=float,
    extra_drag=float,  # m/s² in this step, beyond the table's
    touched=int,  # the tags of all that it touched in this step
    entered=int,  # the tags of the sensors that it entered in this step
    just_entered=int,  # the same, since the step was last interrupted
    gone_at=float,  # s since the run began, if it left the table in the course of this step
    tags=int,  # a bit for each group that it is in
    part=int,  # a number that is the game's to choose, and is passed on in frames
    impacts=int,
    pull_mass=float,  # kg with which it attracts, if it is immovable
    bounce=float,
    friction=float,
    kick=float,  # m/s that it adds to a rebound, if it is immovable
    pull_x=float,  # the part of its acceleration that attraction gives
    pull_y=float,
    opening_x=float,  # its acceleration as the step began, kept while the forces are asked again
    opening_y=float,
    at_middle=bool,  # of its move, for the forces to be asked there
    end_x=float,  # its true position and velocity meanwhile
    end_y=float,
    end_velocity_x=float,
    end_velocity_y=float,
    shoved_at=float,  # s since the run began, when a driven body last hit it
    impacts_when_shoved=int,
    blocked_at=float,  # when it was last stopped, as a driven body, from crushing another
)
BLANK_BODY = {
    "present": True,
    "axis_x": 1.0,
    "bounce": 1.0,
    "part": UNLISTED,
    "gone_at": NEVER,
    "shoved_at": -NEVER,
    "blocked_at": -NEVER,
}

# A pair of bodies that may meet in this step. `first` is free to move; if both are, it is the lower row.
CONTACT = record(
    first=int,
    second=int,
    gap=float,  # m when the step began; negative is overlap
    normal_x=float,  # unit, from the first to the second
    normal_y=float,
    feature=int,  # which parts of the two shapes are nearest: see `collision.distance`
    time=float,  # of their impact, in s since the step began, if nothing else deflects them
    spring=float,  # N with which soft bodies resist sinking further into each other
    force_x=float,  # N that they do put on the second, through the step
    force_y=float,
)

# A resting contact of the last step. Its impulses are the first guess for this one.
CACHED_IMPULSE = record(first=int, second=int, anchored=bool, soft=bool, impulse=float, tangent=float)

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
    spins=(np.float32, (2, 2)),  # rad/s of the first and the second, before and after, if they turn
    twin=bool,  # for the first body, this is one impact with an earlier one: it met a seam
)

# Two bodies that touched, in an impact or at rest.
TOUCHING = record(
    first=np.int32,
    second=np.int32,
    normal_x=float,  # unit, from the first to the second
    normal_y=float,
    speed=float,  # m/s at which they closed, or 0 if it was no impact
    twin=bool,  # as in IMPACT
    lasting=bool,  # they lean on each other through the step
)

# What interrupts a step: a centre that enters a circle or a rectangle, or an impact on a body with a tag.
SENSOR = record(
    body=int,  # as every table of a component has
    x=float,
    y=float,
    radius=float,
    half_width=float,
    half_height=float,
    watches=int,
    tags=int,  # of the area; 0 if there is none
)

SCENE = record(
    paused=bool,  # kernels skip this copy
    unpaired=bool,  # this step has too many pairs to list
    strained=bool,  # this step has run out of work budget
    resolved=bool,  # something meets in this step, so bodies may hold what they touched
    interrupted=bool,  # resolving has stopped at `now`, for the rules to act
    alerted=bool,  # it will, once this instant is over
    rearranged=bool,  # bodies have come or gone in the course of this step
    any_soft=bool,
    varying=bool,  # some force varies with place
    balancing=bool,  # the closing kick pays what is `owed`
    local_drag=bool,  # some body has extra drag in this step
    log_shown=bool,  # a frame has taken the log, so the next step may empty it
    gravity_x=float,  # m/s²
    gravity_y=float,
    attraction=float,  # G
    drag=float,  # m/s²
    time=float,  # s since the run began
    step_began=float,
    now=float,  # s since the step began: where it is interrupted, or bodies are released
    alarm=float,  # s since the run began: when the rules next want it interrupted
    watched_tags=int,  # a body with one of these is `watched`
    potential=float,  # J, of all attraction
    owed=float,  # J: the work of the varying forces, less what the bodies have been given
    spring_excess=float,  # J that soft bodies have been given and their springs have not lost
    contact_count=int,
    tier_count=int,  # of the grid; 0 if the scene is too simple to need one
    cached_count=int,
    touch_count=int,
    logged=int,  # impacts in the log
    logged_before_step=int,
    impact_count=int,
    strained_steps=int,
    work=int,  # spent in this step, in the units of `ccd.prediction`
    repeats=int,  # impacts in this step that only passed a jolt on through a heap
    slow=float,  # m/s: in this step, no contact that closes faster can be a resting one
)
BLANK_SCENE = {"alarm": NEVER}

Indices = Annotated[Rows, np.dtype(np.int64), 1]
Scenes = Annotated[Rows, SCENE, 1]
Bodies = Annotated[Rows, BODY, 2]
Contacts = Annotated[Rows, CONTACT, 2]
Impacts = Annotated[Rows, IMPACT, 2]
Sensors = Annotated[Rows, SENSOR, 2]
Touches = Annotated[Rows, TOUCHING, 2]
CachedImpulses = Annotated[Rows, CACHED_IMPULSE, 2]
