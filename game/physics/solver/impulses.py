"""Impulses that stop linked bodies from closing: the one solver behind resting, overlaps and impacts.

It is symmetric projected Gauss-Seidel with a nonsmooth conjugate gradient step between sweeps, without which
a heavy body on a light one would need thousands of them.
"""

from game.jit.decorators import helper, inlined
from game.jit.records import Row, Rows, record
from game.physics.tolerances import NEVER

# What is solved for, for each body: a velocity, or a shift.
MOVER = record(x=float, y=float, inverse_mass=float)

LINK = record(
    first=int,
    second=int,
    normal_x=float,
    normal_y=float,
    mass=float,  # the impulse that takes 1 from their closing
    allowance=float,  # the closing that is let be
    trigger=float,  # the link does nothing until they first close by this much; then it is ENGAGED
    impulse=float,  # along the normal, never pulling
    change=float,  # in the last sweep
    trend=float,  # the conjugate direction
    friction=float,
    grip=float,  # the impulse across the normal
    grip_change=float,
    grip_trend=float,
    anchored=bool,  # the second body cannot be pushed
    stopped=bool,  # an earlier solve gave it an impulse
    feature=int,
    gap=float,
    closing=float,  # m/s, before solving
    bounce=float,
    kept_impulse=float,  # from an earlier solve of the same links
    kept_grip=float,
)
ENGAGED, DROPPED = -NEVER, NEVER


@helper
def closing_of(movers: Rows, link: Row) -> float:
    first, second = movers[link.first], movers[link.second]
    return float((first.x - second.x) * link.normal_x + (first.y - second.y) * link.normal_y)


@helper
def push(movers: Rows, link: Row, impulse: float, grip: float) -> None:
    """Push the two bodies apart by `impulse`, and against their sliding by `grip`."""
    first, second = movers[link.first], movers[link.second]
    x, y = impulse * link.normal_x - grip * link.normal_y, impulse * link.normal_y + grip * link.normal_x
    first.x -= x * first.inverse_mass
    first.y -= y * first.inverse_mass
    second.x += x * second.inverse_mass
    second.y += y * second.inverse_mass


@helper
def rub(movers: Rows, link: Row) -> float:
    """Coulomb friction: stop the sliding, if the normal impulse can afford it. Returns the change in grip."""
    first, second = movers[link.first], movers[link.second]
    sliding = (first.y - second.y) * link.normal_x - (first.x - second.x) * link.normal_y
    most = link.friction * max(link.impulse, 0.0)
    change = min(max(link.grip + sliding * link.mass, -most), most) - link.grip
    link.grip += change
    push(movers, link, 0.0, change)
    return float(change)


@helper
def solve(movers: Rows, links: Rows, most_sweeps: int, tolerance: float) -> int:
    """Start from the links' impulses, and stop when a sweep changes less than the tolerance.

    The last links are met exactly, so anchored ones go last. Returns the number of sweeps.
    """
    for link in links:
        link.mass = 1 / (movers[link.first].inverse_mass + movers[link.second].inverse_mass)
        link.change = link.trend = link.grip_change = link.grip_trend = 0.0
        if link.impulse:
            push(movers, link, link.impulse, link.grip)
    before = 0.0
    for sweeps in range(2, most_sweeps + 2, 2):
        energy, unsettled = _sweep_back_and_forth(movers, links, tolerance)
        if not unsettled or sweeps >= most_sweeps:
            return sweeps
        _follow_trend(movers, links, energy / before if energy < before else 0.0)
        before = energy
    return 0


@helper
def _sweep_back_and_forth(movers: Rows, links: Rows, tolerance: float) -> tuple[float, bool]:
    """Meet each link in turn. Returns a measure of all the changes, and whether any was large.

    Conjugate gradients need both ways. With one, the errors of many links on one body go round and grow.
    """
    for place in range(len(links) - 1, -1, -1):
        link = links[place]
        link.change = link.grip_change = 0.0
        _meet(movers, link)
    energy, unsettled = 0.0, False
    for link in links:
        _meet(movers, link)
        squared = link.change * link.change + link.grip_change * link.grip_change
        energy += squared / link.mass
        unsettled |= squared > tolerance * tolerance * link.mass * link.mass
    return energy, unsettled


@inlined
def _meet(movers: Rows, link: Row) -> None:
    closing = closing_of(movers, link)
    if closing >= link.trigger:
        link.trigger = ENGAGED
        change = max((closing - link.allowance) * link.mass, -link.impulse)
        link.impulse += change
        link.change += change
        push(movers, link, change, 0.0)
        if link.friction:
            link.grip_change += rub(movers, link)


@helper
def _follow_trend(movers: Rows, links: Rows, share: float) -> None:
    for link in links:
        impulse, grip = share * link.trend, share * link.grip_trend
        link.trend, link.grip_trend = impulse + link.change, grip + link.grip_change
        if impulse or grip:
            link.impulse += impulse
            link.grip += grip
            push(movers, link, impulse, grip)
