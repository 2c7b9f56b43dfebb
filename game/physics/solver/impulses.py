"""Impulses that stop pairs of bodies from closing: the one solver behind resting, overlaps and impacts.

It is symmetric projected Gauss-Seidel with a nonsmooth conjugate gradient step between sweeps, without which
a heavy body on a light one would need thousands of them.
"""

from game.jit.decorators import helper, inlined
from game.jit.records import Row, Rows, record
from game.physics.tolerances import NEVER

# A body's motion, which is what is solved for: a velocity, or a shift.
SOLVER_BODY = record(x=float, y=float, inverse_mass=float)

# A pair of bodies that may not close.
CONSTRAINT = record(
    first=int,
    second=int,
    normal_x=float,
    normal_y=float,
    mass=float,  # the impulse that takes 1 from their closing
    allowance=float,  # the closing that is let be
    trigger=float,  # the pair does nothing until they first close by this much; then it is ENGAGED
    impulse=float,  # along the normal
    least=float,  # its bounds: 0 and infinity, unless the pair is soft
    most=float,
    preload=float,  # what a soft pair's spring gives besides
    change=float,  # in the last sweep
    trend=float,  # the conjugate direction
    friction=float,
    tangent=float,  # the impulse across the normal
    tangent_change=float,
    tangent_trend=float,
    anchored=bool,  # the second body cannot be pushed
    soft=bool,
    twin=bool,  # it is one surface with an earlier pair
    kicked=bool,  # the second body added to the rebound
    stopped=bool,  # an earlier solve gave it an impulse
    feature=int,
    gap=float,
    closing=float,  # m/s, before solving
    bounce=float,
    kept_impulse=float,  # from an earlier solve of the same pairs
    kept_tangent=float,
)
ENGAGED, DROPPED = -NEVER, NEVER


@helper
def closing_of(motions: Rows, pair: Row) -> float:
    first, second = motions[pair.first], motions[pair.second]
    return float((first.x - second.x) * pair.normal_x + (first.y - second.y) * pair.normal_y)


@helper
def apply_impulse(motions: Rows, pair: Row, impulse: float, tangent: float) -> None:
    """Push the two bodies apart by `impulse`, and against their sliding by `tangent`."""
    first, second = motions[pair.first], motions[pair.second]
    x = impulse * pair.normal_x - tangent * pair.normal_y
    y = impulse * pair.normal_y + tangent * pair.normal_x
    first.x -= x * first.inverse_mass
    first.y -= y * first.inverse_mass
    second.x += x * second.inverse_mass
    second.y += y * second.inverse_mass


@helper
def apply_friction(motions: Rows, pair: Row) -> float:
    """Coulomb friction: stop the sliding, if the normal impulse can afford it. Returns its change."""
    first, second = motions[pair.first], motions[pair.second]
    sliding = (first.y - second.y) * pair.normal_x - (first.x - second.x) * pair.normal_y
    most = pair.friction * max(pair.impulse + pair.preload, 0.0)
    change = min(max(pair.tangent + sliding * pair.mass, -most), most) - pair.tangent
    pair.tangent += change
    apply_impulse(motions, pair, 0.0, change)
    return float(change)


@helper
def solve(motions: Rows, pairs: Rows, most_sweeps: int, tolerance: float) -> int:
    """Start from the pairs' impulses, and stop when a sweep changes less than the tolerance.

    The last pairs are met exactly, so anchored ones go last. Returns the number of sweeps.
    """
    for pair in pairs:
        pair.mass = 1 / (motions[pair.first].inverse_mass + motions[pair.second].inverse_mass)
        pair.change = pair.trend = pair.tangent_change = pair.tangent_trend = 0.0
        if pair.impulse or pair.tangent:
            apply_impulse(motions, pair, pair.impulse, pair.tangent)
    before = 0.0
    for sweeps in range(2, most_sweeps + 2, 2):
        energy, unsettled = _sweep_back_and_forth(motions, pairs, tolerance)
        if not unsettled or sweeps >= most_sweeps:
            return sweeps
        _follow_trend(motions, pairs, energy / before if energy < before else 0.0)
        before = energy
    return 0


@helper
def _sweep_back_and_forth(motions: Rows, pairs: Rows, tolerance: float) -> tuple[float, bool]:
    """Meet each pair in turn. Returns a measure of all the changes, and whether any was large.

    Conjugate gradients need both ways. With one, the errors of many pairs on one body go round and grow.
    """
    for place in range(len(pairs) - 1, -1, -1):
        pair = pairs[place]
        pair.change = pair.tangent_change = 0.0
        _meet(motions, pair)
    energy, unsettled = 0.0, False
    for pair in pairs:
        _meet(motions, pair)
        squared = pair.change * pair.change + pair.tangent_change * pair.tangent_change
        energy += squared / pair.mass
        unsettled |= squared > tolerance * tolerance * pair.mass * pair.mass
    return energy, unsettled


@inlined
def _meet(motions: Rows, pair: Row) -> None:
    closing = closing_of(motions, pair)
    if closing >= pair.trigger:
        pair.trigger = ENGAGED
        change = max((closing - pair.allowance) * pair.mass, pair.least - pair.impulse)
        change = min(change, pair.most - pair.impulse)
        pair.impulse += change
        pair.change += change
        apply_impulse(motions, pair, change, 0.0)
        if pair.friction:
            pair.tangent_change += apply_friction(motions, pair)


@helper
def _follow_trend(motions: Rows, pairs: Rows, share: float) -> None:
    for pair in pairs:
        impulse, tangent = share * pair.trend, share * pair.tangent_trend
        pair.trend, pair.tangent_trend = impulse + pair.change, tangent + pair.tangent_change
        if impulse or tangent:
            pair.impulse += impulse
            pair.tangent += tangent
            apply_impulse(motions, pair, impulse, tangent)
