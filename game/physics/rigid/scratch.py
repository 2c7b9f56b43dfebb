"""The tables in which one island is solved. All islands of all copies of a world take turns with them."""

from typing import Annotated, NamedTuple

import numpy as np

from game.jit.decorators import helper
from game.jit.records import Row, Rows, record
from game.physics.ccd.prediction import Context
from game.physics.events import Events
from game.physics.rigid.rotation import Pose
from game.physics.rigid.shapes import Shapes
from game.physics.tables import Indices

_CONTACTS_A_BODY, _SPARE_CONTACTS = 16, 1024

# A body at the island's instant. There is one for each row of bodies, and one more for the table.
MOTION = record(
    x=float,  # what is being solved for: a velocity, or a shift
    y=float,
    spin=float,
    inverse_mass=float,
    inverse_inertia=float,
    centre_x=float,
    centre_y=float,
    cos=float,
    sin=float,
    angle=float,
    velocity_x=float,  # what it really has
    velocity_y=float,
    velocity_spin=float,
    free_x=float,  # m/s², with no contact or joint but springs
    free_y=float,
    free_spin=float,
    end_cos=float,  # how the spin being solved for would leave it
    end_sin=float,
    end_angle=float,
    kept_x=float,  # from an earlier solve
    kept_y=float,
    kept_spin=float,
    elapsed=float,  # s since its path was planned
    stiffness=float,  # 1/s²: the square of the fastest frequency at which its joints could shake it
    stamp=int,  # the island's, once it is loaded
    place=int,  # among the members, or -1
    first_joint=int,  # the first two-way constraint that moves it
    contacts_begin=int,  # the constraints that it has with immovable bodies and later members
    contacts_end=int,
    tied=bool,  # by a joint, or a contact that is held
)

# How a constraint's gap is measured, from its two points.
FACE = 0  # along the `axis`, which turns with the first body
APART = 1  # their distance, less both radii
WITHIN = 2  # the first radius, less their distance and the second
PIN = 3  # along the `axis`, which is fixed
ANGLE = 4  # `axis_x` times the second's angle less the first's, less the first radius

# What it stands for.
CONTACT, TWO_WAY, STOP, MOTOR, SPRING = range(5)  # a stop is a rope, or a hinge's limit

CONSTRAINT = record(
    first=int,
    second=int,
    normal_x=float,  # unit, from the first to the second
    normal_y=float,
    first_arm=float,  # m: the torque of a unit push along the normal
    second_arm=float,
    first_tangent_arm=float,  # the same, across it
    second_tangent_arm=float,
    give=float,  # the opening that a unit impulse adds
    mass=float,  # 1 over that
    tangent_give=float,  # the same, for sliding
    tangent_mass=float,
    coupling=float,  # the sliding that a unit impulse along the normal adds
    stick_mass=float,  # the impulse that adds 1 to the sliding, while the opening is held
    target=float,  # the opening to reach
    tangent_target=float,  # the sliding to reach
    impulse=float,
    tangent=float,
    least=float,  # the bounds of `impulse`
    most=float,
    friction=float,
    change=float,  # in the last sweep
    tangent_change=float,
    trend=float,  # the conjugate direction
    tangent_trend=float,
    on=bool,  # it takes part in the next solve
    anchored=bool,  # one of the bodies is immovable
    loaded=bool,  # it bore on the paths that have just ended
    held=bool,  # it shapes the next paths
    dormant=bool,  # it is only a seam, and does nothing
    struck=bool,  # in this round of impacts
    twin=bool,  # as in IMPACT
    role=int,
    geometry=int,
    gap=float,
    first_x=float,  # its points, in the bodies' frames
    first_y=float,
    second_x=float,
    second_y=float,
    axis_x=float,
    axis_y=float,
    first_radius=float,
    second_radius=float,
    first_piece=int,  # for a joint, its row
    second_piece=int,
    feature=int,  # of the pieces; for a joint, which of its constraints this is
    bounce=float,
    kick=float,  # m/s
    drive=float,  # m/s, of a belt
    slow=float,  # m/s: if it closes no faster, it rests
    closing=float,  # m/s, before a round of impacts
    force=float,  # N on the last paths: the first guess for the next
    tangent_force=float,
    kept_impulse=float,
    band_start=int,  # for the direct solver: the first column of its row, and where that is stored
    band_offset=int,
    pivot=float,
    inverse_pivot=float,
    unknown=float,
)

ISLAND = record(
    stamp=int,
    member_count=int,
    # Two-way constraints are `begin` to `middle`, and all others `middle` to `end`.
    begin=int,
    middle=int,
    end=int,
    cuts=int,  # the most that a member has had in this step
    sweeps=int,  # times constraints, since it was gathered
    fastest=float,  # m/s, near enough, of its fastest member
    stacked=int,  # loaded contacts between its members
    heap=bool,  # it is too large to be solved exactly
    spent=bool,  # it may be cut no more in this step
    driven=bool,  # it touches something immovable that moves
    jointed=bool,
    overflowed=bool,
)


class Scratch(NamedTuple):
    islands: Annotated[Rows, ISLAND, 1]  # just one
    motions: Annotated[Rows, MOTION, 1]
    constraints: Annotated[Rows, CONSTRAINT, 1]  # the last is a spare
    members: Indices  # rows of bodies
    active: Indices  # rows of the constraints that are on, anchored ones last
    band: Annotated[Rows, np.dtype(float), 1]  # the direct solver's matrix


class World(NamedTuple):
    """One copy of a rigid world, and all that resolving its step needs."""

    context: Context
    events: Events
    rigids: Rows
    joints: Rows
    shapes: Shapes
    scratch: Scratch


def make_scratch(bodies: int, joints: int) -> Scratch:
    islands, room = np.zeros(1, ISLAND), 5 * joints + _CONTACTS_A_BODY * bodies + _SPARE_CONTACTS
    islands["middle"] = 2 * joints
    motions = np.zeros(bodies + 1, MOTION)
    motions["cos"] = motions["end_cos"] = 1
    tables = motions, np.zeros(room, CONSTRAINT)
    return Scratch(
        islands, *tables, np.zeros(bodies, np.int64), np.zeros(room, np.int64), np.zeros(2 * joints**2)
    )


@helper
def pose_of(motion: Row) -> Pose:
    return Pose(motion.centre_x, motion.centre_y, motion.cos, motion.sin)
