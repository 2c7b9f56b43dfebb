"""A body in a gap of its own width between two fixed things.

Between two corners, the body's room narrows to nothing and opens again. Their normals make a wedge that
would stop it, and each bounce would lead to another. So once little room is left, the two are taken for the
parallel walls that they are at the narrowest, and the body is set on the straight line that clears both.
"""

import math

from game.jit.decorators import helper
from game.jit.records import Row, Rows
from game.physics.collision.distance import CORNER, FACE, TIPS, inradius, is_round
from game.physics.dynamics.integrate import is_free
from game.physics.tolerances import GRAZE, NEAR

_NEARLY = 0.98  # the cosine between the normals of a fit, and the way across it


@helper
def little_room(body: Row) -> float:
    """In m."""
    return min(0.004 * inradius(body), 1e-3) + GRAZE


@helper
def find_fit(bodies: Rows, pairs: Rows) -> tuple[float, float, float]:
    """Among one body's contacts or constraints: the unit vector across a fit, or zero if there is none, and
    how far along that the body must move to be on the clear line."""
    room, among_discs = little_room(bodies[pairs[0].first]), True
    for pair in pairs:
        among_discs &= pair.gap >= room or is_round(bodies[pair.second])
    for number in range(len(pairs)):
        one = pairs[number]
        if one.gap < room and _is_wall(bodies, one):
            for other in pairs[number + 1 :]:
                opposed = one.normal_x * other.normal_x + one.normal_y * other.normal_y < -_NEARLY
                if opposed and one.gap + other.gap < room and _is_wall(bodies, other):
                    bends = _bend(bodies, one), _bend(bodies, other)
                    x, y, shift = _fit_between(one, other, bends[0], bends[1], among_discs)
                    if x or y:
                        return x, y, shift
    return 0.0, 0.0, 0.0


@helper
def straighten(pair: Row, x: float, y: float) -> bool:
    """If the pair is a side of the fit with this way across, give it that normal. Says whether it is."""
    cosine = pair.normal_x * x + pair.normal_y * y
    if abs(cosine) < (_NEARLY if pair.feature == CORNER else 1 - 1e-12):
        return False
    pair.normal_x, pair.normal_y, pair.feature = (x, y, FACE) if cosine > 0 else (-x, -y, FACE)
    return True


@helper
def is_aligned(body: Row, x: float, y: float) -> bool:
    """Whether it moves so nearly along the fit with this way across that meeting a side is no impact."""
    speed_x, speed_y = body.path_velocity_x, body.path_velocity_y
    return bool(abs(speed_x * x + speed_y * y) < 1e-3 * abs(speed_y * x - speed_x * y))


@helper
def straighten_fits(bodies: Rows, contacts: Rows) -> None:
    """For all of a step's contacts, before any are found to rest."""
    start = walls = 0
    for place in range(len(contacts)):
        contact = contacts[place]
        walls += contact.gap < 1e-3 + GRAZE and not is_free(bodies[contact.second])
        if place + 1 == len(contacts) or contacts[place + 1].first != contact.first:
            if walls > 1:
                x, y, _ = find_fit(bodies, contacts[start : place + 1])
                for each in contacts[start : place + 1]:
                    if _is_wall(bodies, each):
                        straighten(each, x, y)
            start, walls = place + 1, 0


@helper
def _is_wall(bodies: Rows, pair: Row) -> bool:
    other = bodies[pair.second]
    return bool(
        pair.feature != TIPS and not (is_free(other) or other.path_velocity_x or other.path_velocity_y)
    )


@helper
def _bend(bodies: Rows, pair: Row) -> float:
    """The radius on which the body's centre goes round a corner; 0 for a flat side."""
    return float(bodies[pair.first].radius + bodies[pair.second].radius) if pair.feature == CORNER else 0.0


@helper
def _fit_between(
    one: Row, other: Row, bend: float, other_bend: float, may_slant: bool
) -> tuple[float, float, float]:
    reach, other_reach = one.gap + bend, other.gap + other_bend  # to the centres of the bends
    x, y = (-other.normal_x, -other.normal_y) if bend else (one.normal_x, one.normal_y)
    if bend and other_bend:
        x = one.normal_x * reach - other.normal_x * other_reach
        y = one.normal_y * reach - other.normal_y * other_reach
        length = math.sqrt(x * x + y * y)
        x, y = x / length, y / length
    elif not (bend or other_bend) and abs(x * other.normal_y - y * other.normal_x) > 1e-9:
        return 0.0, 0.0, 0.0  # a true wedge
    ahead = reach * (one.normal_x * x + one.normal_y * y) - bend
    behind = -other_reach * (other.normal_x * x + other.normal_y * y) - other_bend
    if not -0.5 * GRAZE <= ahead + behind <= NEAR:
        return 0.0, 0.0, 0.0
    shift, along = min(ahead, 0.0) - min(behind, 0.0), reach * (one.normal_y * x - one.normal_x * y)
    if not (may_slant and bend and other_bend and along):
        return x, y, shift
    # A line that slants by a hair only grazes two discs. Keeping to it, the body does not come out so dead
    # straight that it could balance for ever on whatever is in line with the gap.
    most = math.sqrt(0.25 * GRAZE / max(bend, other_bend))
    slant = min(max(shift / along, -most), most)
    length = math.sqrt(1 + slant * slant)
    return (x + slant * y) / length, (y - slant * x) / length, shift - slant * along
