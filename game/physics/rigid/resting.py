"""Which constraints are followed exactly to an impact, and which are held through the next interval."""

from game.jit.decorators import helper
from game.jit.records import Row, Rows
from game.physics.rigid.advancement import CIRCLE
from game.physics.rigid.constraints import opening_of
from game.physics.rigid.scratch import ANGLE, CONTACT, SPRING, STOP, WITHIN, Scratch
from game.physics.rigid.tolerances import ARC_DEPTH, CREEP, TOUCHING
from game.physics.solver.constraints import HEAP_SPEEDS
from game.physics.tolerances import NEAR

_SIDEWAYS = 1 / 16  # of the resting speed, for a contact that the forces do not press together
_LIVELY = 1 / 64  # the same, for an elastic one of a tumbling body, or under a force that varies
_GLANCING = 3e-5  # of their speed past each other
_LOADED = 1e-3  # m/s: a contact that bears a load may be left this unsettled
_PATIENCE, _MOST_CUTS = 32, 80  # cuts in a step: after the first number, ever faster contacts rest
_EXACT_LANDINGS = 3  # cuts in a step, up to which even a slow contact is followed until it touches
_HEAP_WORK = 600  # a heap's constraints times its cuts, in a step


@helper
def find_resting_speeds(scene: Row, scratch: Scratch, out_of_budget: bool, dt: float) -> None:
    """A bounce that would last less than four steps is not followed."""
    island, motions = scratch.islands[0], scratch.motions
    crowded = island.heap and island.cuts * (island.end - island.middle) > _HEAP_WORK
    island.spent = out_of_budget or crowded or island.cuts > _MOST_CUTS
    floor = 2 * CREEP
    for _ in range(_PATIENCE, min(island.cuts, _MOST_CUTS)):
        floor *= 1.5
    for row in scratch.constraints[island.middle : island.end]:
        first, second = motions[row.first], motions[row.second]
        pull = max(abs(first.free_x) + abs(first.free_y), abs(second.free_x) + abs(second.free_y))
        across = abs((second.y - first.y) * row.normal_x - (second.x - first.x) * row.normal_y)
        slow = 2 * dt * (pull + scene.drag) + _LOADED
        if not (row.loaded or island.heap or row.geometry == ANGLE):
            pressing = max(_pull_along(first, row), _pull_along(second, row), _SIDEWAYS * pull)
            if row.geometry == WITHIN and row.first_radius > row.second_radius:
                pressing += min(across * across / (row.first_radius - row.second_radius), 0.05 * across / dt)
            slow = 2 * dt * pressing
            tumbling = abs(first.spin * row.first_arm) + abs(second.spin * row.second_arm) > slow
            slow *= _LIVELY if row.bounce == 1 and (scene.varying or tumbling) else 1.0
        elif island.heap and row.role == CONTACT:
            slow /= max(row.bounce, 1 / HEAP_SPEEDS)
        row.slow = max(slow, floor, _GLANCING * across)
        if row.kick > row.slow and island.cuts < _PATIENCE:
            row.slow = 2 * CREEP
        else:
            row.kick = 0.0  # a jammed body gets none


@helper
def _pull_along(motion: Row, row: Row) -> float:
    return float(abs(motion.free_x * row.normal_x + motion.free_y * row.normal_y))


@helper
def choose_held(figures: Rows, scratch: Scratch, slow: float, dt: float) -> bool:
    """After the impacts. Marks the members that are `tied`, and says whether any is."""
    island, motions, any_tied = scratch.islands[0], scratch.motions, False
    for index in scratch.members[: island.member_count]:
        motions[index].tied = False
    for row in scratch.constraints[island.begin : island.end]:
        first, second = motions[row.first], motions[row.second]
        if row.role != CONTACT and row.role != STOP:
            row.held = row.role != SPRING
        elif not row.dormant:
            closing = row.closing = -opening_of(row, first, second)
            row.held = abs(closing) < row.slow and row.gap < 2 * row.slow * dt + NEAR
            if not (row.loaded or island.stacked or island.cuts > _EXACT_LANDINGS):
                row.held &= row.gap < TOUCHING or closing < _SIDEWAYS * row.slow
            if island.heap or island.spent:  # one that is held from afar stops just as it arrives
                row.held = (row.held or island.spent) and row.gap < (max(closing, 0.0) + slow) * dt + NEAR
                if row.anchored and row.role == CONTACT:  # but on the way it overshoots
                    core = figures[row.first if first.inverse_mass else row.second].core
                    core = min(core, ARC_DEPTH) if row.first_radius or row.feature == CIRCLE else core
                    row.held &= min(closing * dt, 4 * row.gap) < 2 * core or closing < 0
        if row.held or row.role != CONTACT:
            first.tied = second.tied = any_tied = True
    return any_tied
