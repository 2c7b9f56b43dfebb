"""The tables that resolving a step works in. All copies of a world take turns with one set."""

from typing import Annotated, NamedTuple

import numpy as np

from game.jit.records import Rows, record
from game.physics.event_queue import ENTRY, make_queue
from game.physics.solver.impulses import CONSTRAINT, SOLVER_BODY
from game.physics.tables import Indices

PAIRS_A_BODY, SPARE_PAIRS = 4, 64  # the room for the pairs of one impact

# What the solver knows about one body during a step.
BODY_STATE = record(
    free=bool,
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
    partner=int,  # in its next impact
    partner_turns=int,  # how many turns the partner had made when that was foreseen
    turns=int,  # changes of path
    loss=float,  # the sum of 1 - bounce over its impacts
    supports=int,  # times that it has been supported since its last impact
)


class Scratch(NamedTuple):
    states: Annotated[Rows, BODY_STATE, 1]
    motions: Annotated[Rows, SOLVER_BODY, 1]
    pairs: Annotated[Rows, CONSTRAINT, 1]
    queue: Annotated[Rows, ENTRY, 1]
    pending: Indices  # rows of the bodies whose states say so
    gathered: Indices


def make_scratch(bodies: int, contacts: int) -> Scratch:
    return Scratch(
        np.zeros(bodies, BODY_STATE),
        np.zeros(bodies, SOLVER_BODY),
        np.zeros(max(contacts, PAIRS_A_BODY * bodies + SPARE_PAIRS), CONSTRAINT),
        make_queue(bodies),
        np.zeros(bodies, np.int64),
        np.zeros(bodies, np.int64),
    )
