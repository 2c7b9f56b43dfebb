"""The rows that the rules work on. A set of names is a mask of the bits in a body's `tags`."""

from enum import IntEnum
from typing import Annotated

from game.jit.records import Rows, record
from game.physics.tolerances import NEVER

MAX_ROUTE = 64
UNLIMITED = 1 << 62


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


class Progress(IntEnum):
    """Where a goal or a star stands."""

    PENDING = 0
    MET = 1  # also a limit that holds so far
    FAILED = 2


class Deed(IntEnum):
    """What a goal asks a body to do."""

    NONE = 0  # the goal is only a limit
    ENTER = 1
    REST = 2
    TOUCH = 3


class Control(IntEnum):
    """What moves a paddle."""

    PARKED = 0
    POINTER = 1
    TRACK = 2


PADDLE_ROW = record(body=int, control=int, tracks=int, upright=bool, least=float, most=float, speed=float)

CAR = record(
    body=int,
    heading_x=float,
    heading_y=float,
    speed=float,  # m/s
    power=float,  # m/s²
    turn=float,  # rad/s
    wander=float,  # rad/s
    priority=int,
    seed=int,  # the state of its random numbers
    veer=float,  # rad/s at which it wanders for now
    veer_for=float,  # s
    dodge_x=float,  # the way it is steering to get clear of something
    dodge_y=float,
    dodge_for=float,  # s
    leg=int,  # the point of the route that it is driving to
    route_length=int,
    route=(float, (MAX_ROUTE, 2)),
)

ZONE = record(x=float, y=float, radius=float, half_width=float, half_height=float, tags=int)

SWITCH = record(actors=int, touch=int, enter=int, opens=int, closes=int, seconds=float, springs_back_at=float)
BLANK_SWITCH = {"springs_back_at": NEVER}

GOAL = record(
    actors=int,  # 0 is any body that can move
    needed=int,
    deed=int,
    target=int,
    avoid=int,
    after=int,  # the row of another goal, or -1
    together=int,
    tolerance=float,
    least_impacts=int,
    most_impacts=int,
    counting=int,  # whose impacts; 0 is each actor's own, or with no actors the whole table's
    least_speed=float,
    most_speed=float,
    within=float,
    hold=float,
    most_parts=int,
    star=bool,
    too_early=bool,  # a body has done the deed with too few impacts
    progress=int,
    reason=int,
    culprit=int,
    done=int,
    impacts=int,
    shared_impacts=int,  # between two of the bodies counted, which would otherwise count twice
    met_at=float,
    nearest=float,  # m²: the least squared distance yet between an actor and its target, to guide the solver
)
BLANK_GOAL = {"culprit": -1, "nearest": NEVER}

MATCH = record(
    body=int,
    points=int,
    speed_up=float,
    seed=int,
    serve_x=float,
    serve_y=float,
    serve_speed=float,
)

Paddles = Annotated[Rows, PADDLE_ROW, 2]
Cars = Annotated[Rows, CAR, 2]
Zones = Annotated[Rows, ZONE, 2]
Switches = Annotated[Rows, SWITCH, 2]
Goals = Annotated[Rows, GOAL, 2]
Matches = Annotated[Rows, MATCH, 2]
