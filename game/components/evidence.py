"""What a decided run leaves to explain it: how near each body came, and what broke each limit.

Things are named by their `part`, which stays the same whatever becomes of the rows of a frame's `shapes`.
"""

from enum import IntEnum

from game.jit.records import record
from game.physics.tolerances import NEVER

NO_PART = -3  # in place of a `part`: it was a zone, or nothing
NO_GOAL = -1  # an attempt on a breakable part: `speed` is the hardest blow, and `impacts` its hits left


class Approach(IntEnum):
    """What an attempt's closest approach was."""

    NONE = 0  # it never came any nearer
    PASSED = 1
    RESTED = 2  # where it last stopped, for a goal that asks it to
    AWAITED = 3  # it never moved, and this is the nearest that another body came to it


# One body's try at one goal. The closest approach stands still once the run is decided.
ATTEMPT = record(
    body=int,  # as every table of a component has
    goal=int,  # its row in a frame's `goals`
    part=int,
    wanted=int,  # the one zone of its own colour among the goal's, or -1
    done=bool,
    moved=bool,
    last_gap=float,  # m from its target, as the run was decided
    least_gap=float,  # the least of those so far, since it moved
    approach=int,  # an Approach
    counted=bool,  # it has had enough impacts, and its goal is open
    gap=float,  # m from its centre to a zone's edge, or between two surfaces
    near_at=float,  # s
    mover=int,  # the faster of the two
    mover_pose=(float, 4),  # its centre and its axis
    other=int,
    other_pose=(float, 4),
    zone=int,  # its index in the level's zones, if `other` is NO_PART
    span=(float, 4),  # the gap's two ends: on the mover, then on the other
    slowest=float,  # m/s, while it was in the zone
    # Of its arrivals, the one that came nearest to the goal's terms. They are noted after the end too.
    arrived_at=float,  # s
    speed=float,  # m/s
    impacts=int,  # the count that the goal's limit looks at
    in_order=bool,  # the goal that it comes after had been met
    error=float,  # 0 if it kept every term
)
BLANK_ATTEMPT = {
    **dict.fromkeys(("last_gap", "least_gap", "gap", "slowest", "arrived_at", "error"), NEVER),
    **dict.fromkeys(("mover", "other"), NO_PART),
    **dict.fromkeys(("zone", "wanted"), -1),
}

# How a goal failed. After those of the goals and the stars comes one for the run, with its hazard.
INCIDENT = record(
    body=int,
    time=float,  # s; NEVER if it has not failed. For the run, when it was won or lost.
    part=int,  # who did it
    other=int,  # what that hit
    x=float,  # where they touched, or else where its centre was
    y=float,
    speed=float,  # m/s at which they closed
    fate=int,  # a `game.mechanics.run.Fate`
    count=int,  # of impacts until the run was decided; for the run, of parts placed
    share=float,  # the furthest that a goal which takes time has got, from 0 to 1
    met_at=float,  # s, if enough bodies did it
)
BLANK_INCIDENT = {"time": NEVER, "met_at": NEVER, "part": NO_PART, "other": NO_PART}
