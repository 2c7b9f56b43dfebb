"""Keeping soft bodies from gaining energy.

A spring's force is held through a step, so its work is not quite the energy that the spring lost: least of
all when the contact begins or ends within the step, or an impact bends a path. Afterwards both are known, and
the difference comes off the speed at which the pair close or part.
"""

from game.jit.decorators import helper
from game.jit.records import Row, Rows
from game.physics.ccd.prediction import Context, find_neighbours
from game.physics.collision.distance import measure_gap
from game.physics.dynamics.work_balance import add_energy
from game.physics.solver.constraints import is_elastic, is_soft
from game.physics.solver.soft_contacts import stiffness_between

_MOST_REFUND = 2.0  # times the pair's energy along its normal


@helper
def balance_springs(context: Context, contacts: Rows) -> None:
    scene, bodies, states = context.scene, context.bodies, context.states
    for contact in contacts:
        first, second = bodies[contact.first], bodies[contact.second]
        if is_soft(first, second):
            work = contact.force_x * (second.x - second.start_x - (first.x - first.start_x))
            work += contact.force_y * (second.y - second.start_y - (first.y - first.start_y))
            _balance(scene, first, second, work, context.dt)
    for index in range(len(bodies)):  # a new path may have led into a body that it was not paired with
        if _has_new_path(states[index]) and states[index].free:
            for other in context.grid.found[: find_neighbours(context, index)]:
                once = other > index or (other < index and not _has_new_path(states[other]))
                soft = once and is_soft(bodies[index], bodies[other])
                if soft and not _is_listed(contacts, min(index, other), max(index, other)):
                    _balance(scene, bodies[index], bodies[other], 0.0, context.dt)


@helper
def _has_new_path(state: Row) -> bool:
    return bool(state.turns or state.rerouted)


@helper
def _is_listed(contacts: Rows, first: int, second: int) -> bool:
    """A binary search."""
    low, high = 0, len(contacts)
    while low < high:
        middle = (low + high) // 2
        if (contacts[middle].first, contacts[middle].second) < (first, second):
            low = middle + 1
        else:
            high = middle
    return bool(low < len(contacts) and contacts[low].first == first and contacts[low].second == second)


@helper
def _balance(scene: Row, first: Row, second: Row, work: float, dt: float) -> None:
    """What one pair cannot give or take, as when it is hardly moving, is left to the next."""
    before = min(
        measure_gap(first, second, second.start_x - first.start_x, second.start_y - first.start_y)[0], 0.0
    )
    gap, x, y, _ = measure_gap(first, second, second.x - first.x, second.y - first.y)
    after = min(gap, 0.0)
    if not (before or after or work):
        return
    excess = work + 0.5 * stiffness_between(first, second, dt) * (after * after - before * before)
    elastic = is_elastic(first, second)
    scene.spring_excess += excess if elastic else max(excess, 0.0)  # the others are meant to lose some
    scene.spring_excess += add_energy(first, second, x, y, -scene.spring_excess, 1.0, _MOST_REFUND * elastic)
