"""What the stages of resolving a step share: scratch tables, and the rules for a pair's materials."""

from typing import Annotated, NamedTuple

import numpy as np

from game.jit.decorators import helper
from game.jit.records import Row, Rows, record
from game.physics.collision.distance import FACE, TIPS, Gap, half_extent, is_round
from game.physics.dynamics.integrate import is_free
from game.physics.event_queue import ENTRY, make_queue
from game.physics.solver.impulses import DROPPED, ENGAGED, LINK, MOVER
from game.physics.tables import ANYTHING, Indices
from game.physics.tolerances import SKIN

HEAP_SPEEDS = 20  # times `scene.slow`: how fast a contact inside a heap may close, and still be a resting one
LINKS_A_BODY, SPARE_LINKS = 4, 64  # the room for the links of one impact

# What is noted about one body during a step.
NOTE = record(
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
    props=int,  # times that it has been propped up since its last impact
)


class Scratch(NamedTuple):
    notes: Annotated[Rows, NOTE, 1]
    movers: Annotated[Rows, MOVER, 1]
    links: Annotated[Rows, LINK, 1]
    queue: Annotated[Rows, ENTRY, 1]
    pending: Indices  # rows of the bodies whose notes say so
    gathered: Indices


def make_scratch(bodies: int, contacts: int) -> Scratch:
    return Scratch(
        np.zeros(bodies, NOTE),
        np.zeros(bodies, MOVER),
        np.zeros(max(contacts, LINKS_A_BODY * bodies + SPARE_LINKS), LINK),
        make_queue(bodies),
        np.zeros(bodies, np.int64),
        np.zeros(bodies, np.int64),
    )


@helper
def is_soft(first: Row, second: Row) -> bool:
    """Only two free bodies can sink into each other, so that nothing is ever pushed through fixed parts."""
    return bool((first.stiffness > 0 or second.stiffness > 0) and is_free(first) and is_free(second))


@helper
def is_dull(scene: Row, closing: float, bounce: float) -> bool:
    """Whether two bodies inside a heap would part too slowly for their impact to be worth following."""
    return bool(closing * max(bounce, 1 / HEAP_SPEEDS) < scene.slow)


@helper
def note_touch(first: Row, second: Row, x: float, y: float) -> None:
    """Let the rules know. The normal points from the first to the second."""
    _note_one_side(first, second, x, y)
    _note_one_side(second, first, -x, -y)


@helper
def _note_one_side(body: Row, other: Row, x: float, y: float) -> None:
    body.touched |= other.tags | ANYTHING
    priority = other.priority if is_free(other) else 1 << 30
    if priority > body.bump_priority:
        body.bump_priority, body.bump_x, body.bump_y = priority, x, y


@helper
def join(link: Row, bodies: Rows, first: int, second: int, gap: Gap) -> None:
    """Make the link an engaged one between two bodies, of which the first is free."""
    link.first, link.second, link.anchored = first, second, not is_free(bodies[second])
    link.gap, link.normal_x, link.normal_y, link.feature = gap
    link.friction = max(bodies[first].friction, bodies[second].friction)
    link.bounce = bodies[first].bounce * bodies[second].bounce
    link.trigger = ENGAGED
    link.allowance = link.impulse = link.grip = 0.0


@helper
def set_mover(mover: Row, body: Row, x: float, y: float) -> None:
    mover.x, mover.y = x, y
    mover.inverse_mass = 1 / body.mass if is_free(body) else 0.0


@helper
def drop_seams(bodies: Rows, links: Rows) -> None:
    """Drop each link to a fixed corner that lies in a face which the same body is linked to.

    Such a corner is only a seam in one surface. A body's anchored links must be next to each other.
    """
    for number in range(len(links)):
        corner = links[number]
        if not corner.anchored or corner.feature == FACE:
            continue
        for way in (-1, 1):
            place = number + way
            while 0 <= place < len(links) and links[place].first == corner.first:
                face = links[place]
                if face.anchored and face.feature == FACE and _hides(bodies[corner.first], face, corner):
                    corner.trigger = DROPPED
                place += way


@helper
def _hides(body: Row, face: Row, corner: Row) -> bool:
    if not is_round(body):
        return bool(corner.feature == TIPS)
    radius = max(half_extent(body, face.normal_x, face.normal_y), SKIN)
    cosine = face.normal_x * corner.normal_x + face.normal_y * corner.normal_y
    return bool(radius + face.gap - (radius + corner.gap) * cosine < 0.1 * SKIN)
