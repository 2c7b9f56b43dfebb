"""The tables that resolving a step works in."""

from typing import Annotated, NamedTuple

import numpy as np

from game.jit.records import Rows, record
from game.physics.event_queue import ENTRY, make_queues
from game.physics.solver.impulses import CONSTRAINT, SOLVER_BODY
from game.physics.tables import Indices

PAIRS_A_BODY, SPARE_PAIRS = 4, 64  # the room for the pairs of one impact

# What the solver knows about one body during a step.
BODY_STATE = record(
    free=bool,
    present=bool,  # as the body was before the rules last acted
    appeared=bool,  # in the course of this step
    rerouted=bool,  # its path is no longer the one that its contacts were measured on
    stacked=bool,  # it rests on or under another free body, or did in the last step
    crushed=bool,  # it began the step deep inside something
    deflected=bool,  # something immovable lies on its path
    tied=bool,  # its next impact is with several bodies at once
    pending=bool,  # its next impact is about to be looked for again
    gathered=bool,  # it belongs to the impact that is being solved
    acceleration_x=float,  # m/s² with nothing holding it up
    acceleration_y=float,
    other_x=float,  # m/s at whichever end of the step is not being solved for
    other_y=float,
    fit_x=float,  # the unit vector across the gap of its own width that it is in, or else zero
    fit_y=float,
    fit_elastic=bool,  # that fit is a throat between corners, and takes no energy
    partner=int,  # in its next impact
    partner_turns=int,  # how many turns the partner had made when that was foreseen
    turns=int,  # changes of path
    loss=float,  # the sum of 1 - bounce over its impacts
    supports=int,  # times that it has been supported since its last impact
)


class Scratch(NamedTuple):
    """All copies of a world take turns with one."""

    motions: Annotated[Rows, SOLVER_BODY, 1]
    pairs: Annotated[Rows, CONSTRAINT, 1]
    pending: Indices  # rows of the bodies whose states say so
    gathered: Indices


class Agenda(NamedTuple):
    """Each copy has rows of its own, which last while its step is interrupted."""

    states: Annotated[Rows, BODY_STATE, 2]
    impacts: Annotated[Rows, ENTRY, 2]  # a queue of each body's next one
    entries: Annotated[Rows, ENTRY, 2]  # the same, into a sensor


def make_scratch(bodies: int, contacts: int) -> Scratch:
    pairs = np.zeros(max(contacts, PAIRS_A_BODY * bodies + SPARE_PAIRS), CONSTRAINT)
    return Scratch(
        np.zeros(bodies, SOLVER_BODY), pairs, np.zeros(bodies, np.int64), np.zeros(bodies, np.int64)
    )


def make_agenda(copies: int, bodies: int) -> Agenda:
    return Agenda(
        np.zeros((copies, bodies), BODY_STATE), make_queues(copies, bodies), make_queues(copies, bodies)
    )
