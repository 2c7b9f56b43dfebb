"""What one tick looks like: plain arrays and events, with nothing of OpenGL in them."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from enum import IntEnum

import numpy as np

from game.components.evidence import ATTEMPT, INCIDENT
from game.jit.records import Rows, record
from game.physics.rigid.shapes import Pieces

TICK = 1 / 60  # s

# Every shape is a box with rounded corners: a ball has no half sizes, a line no half height. For one of
# the frame's `outlines`, the box only bounds it.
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
    turns=bool,
    angle=float,  # rad, anticlockwise and not wrapped, if it turns
    spin=float,  # rad/s
    roll_x=np.float32,  # m/s at which its spin alone would roll a ball over the cloth
    roll_y=np.float32,
    gyration=np.float32,  # m²: its moment of inertia over its mass, if it turns
    belt=np.float32,  # m/s, clockwise
)
WALL = -2  # a thick block just outside the table

JOINT_STATE = record(
    kind=np.int32,  # a JointKind
    part=np.int32,  # its index among the level's joints, or else UNLISTED
    first=np.int32,  # an index in `shapes`, or -1 for the table
    second=np.int32,
    first_x=float,  # where it is fastened, in that body's own frame
    first_y=float,
    second_x=float,
    second_y=float,
    length=float,
    stiffness=float,  # N/m, of a spring
    least=float,  # rad: a hinge's limits on the second's angle less the first's
    most=float,
    motor=float,  # rad/s
    force=float,  # N
    present=bool,  # false once it is cut, or while one of its bodies is absent
)
_NO_JOINTS = np.empty(0, JOINT_STATE)

GOAL_STATE = record(
    progress=np.int32,  # a Progress
    reason=np.int32,  # a Reason, once failed
    done=np.int32,  # how many bodies have done it
    needed=np.int32,
    impacts=np.int32,  # the count that its impact limit looks at
    share=np.float32,  # from 0 to 1: how far a goal that takes time has got
)
_NO_ATTEMPTS, _NO_INCIDENTS = np.empty(0, ATTEMPT), np.empty(0, INCIDENT)


class Outcome(IntEnum):
    OPEN = 0
    WON = 1
    LOST = 2


class Reason(IntEnum):
    """Why a run was lost, or a goal failed."""

    NONE = 0
    HAZARD = 1
    TOUCHED_AVOIDED = 2
    TOO_MANY_IMPACTS = 3
    TOO_FEW_IMPACTS = 4
    TOO_LATE = 5
    NOT_TOGETHER = 6
    TOO_MANY_PARTS = 7
    BODY_GONE = 8  # it left the table for good, or broke
    ALL_STILL = 9
    OUT_OF_TIME = 10
    OUTSCORED = 11
    TARGET_GONE = 12  # what had to be touched has gone for good
    BLOCKED = 13  # the star that it comes after has failed


class Progress(IntEnum):
    """Where a goal or a star stands."""

    PENDING = 0
    MET = 1  # also a limit that holds so far
    FAILED = 2


@dataclass(slots=True)
class Frame:
    """The world after a tick. Its arrays are its own, so it can be kept. Read a column as `shapes["x"]`."""

    tick: int
    shapes: Rows  # of SHAPE, in entity order: the level's parts, then its walls, then any others
    impacts: Rows  # of `game.physics.tables.IMPACT`, during this tick; `first` and `second` index `shapes`
    goals: Rows  # of GOAL_STATE: the level's goals, then its stars
    outcome: int = Outcome.OPEN  # once decided it stays, though the bodies move on
    reason: int = Reason.NONE
    culprit: int = -1  # the index in `shapes` of the body that lost the run, if one did
    stars: int = 0  # 1 to 3 once won
    score: tuple[int, int] = (0, 0)  # left and right, in a match
    impact_count: int = 0  # since the start; `impacts` leaves some out in a very busy tick
    strained_steps: int = 0  # steps so far that ran out of work budget
    joints: Rows = field(default_factory=lambda: _NO_JOINTS)  # of JOINT_STATE
    outlines: Mapping[int, Pieces] = field(default_factory=dict)  # by index in `shapes`; frames share it
    attempts: Rows = field(default_factory=lambda: _NO_ATTEMPTS)  # of ATTEMPT, once the run is decided
    incidents: Rows = field(default_factory=lambda: _NO_INCIDENTS)  # of INCIDENT, likewise

    @property
    def time(self) -> float:
        return self.tick * TICK
