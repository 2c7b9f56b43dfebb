"""Impulses that bring an island's constraints to their targets.

It is the plain solver's method (`solver/impulses.py`) with lever arms, and with the two-way joints solved
directly in the middle of each sweep.
"""

import math

from game.jit.decorators import helper, inlined
from game.jit.records import Row, Rows
from game.physics.rigid.constraints import opening_of, push, sliding_of
from game.physics.rigid.joint_solver import meet_joints
from game.physics.rigid.scratch import Scratch

_LEAST_SWEEPS, _MOST_SWEEPS = 12, 400
_SWEEP_BUDGET = 2400  # constraints times sweeps, beyond the least
_EXACT, _TOLERANCE, _LOOSEST = 1e-11, 2e-7, 5e-5
_COLLAPSING = 0.5  # m/s: a stack that moves this fast gets a quarter of that
_LAST_SWEEPS = 8  # with friction left as it is, where that would not settle
_STRIDE = 5  # a heap's constraints are taken out of order, since the processor overlaps unrelated ones


@helper
def tolerance_for(island: Row) -> float:
    """In m/s. Bodies that lean on each other converge slowly, which matters less while they move."""
    loosest = _LOOSEST * min(island.fastest + 1e-4, 1.0)
    return float(min(_EXACT + _TOLERANCE * island.stacked * island.stacked, loosest))


@helper
def solve(scratch: Scratch, tolerance: float, sweeps_in_a_heap: int) -> bool:
    """Go on from the impulses so far, until a sweep changes less than the tolerance. Says whether one did."""
    island, rows, motions = scratch.islands[0], scratch.constraints, scratch.motions
    joints = rows[island.begin : island.middle]
    meet_joints(joints, motions, scratch.band)
    active = scratch.active[: _list_active(island, rows, scratch.active)]
    if not len(active):
        return True
    for row in joints:
        row.trend = row.tangent_change = row.tangent_trend = 0.0
    hurry = 4 if island.stacked > 2 and island.fastest > _COLLAPSING else 1
    before, most = 0.0, min(_LEAST_SWEEPS + _SWEEP_BUDGET // (len(active) * hurry), _MOST_SWEEPS)
    rubbing_until = most = sweeps_in_a_heap if island.heap else most
    most += _LAST_SWEEPS * (not island.heap)
    for sweeps in range(2, most + 2, 2):
        island.sweeps += 2 * (len(active) + len(joints))
        rubs = sweeps <= rubbing_until
        for place in range(len(active) - 1, -1, -1):
            row = rows[active[place]]
            row.change = row.tangent_change = 0.0
            _meet(row, motions, rubs)
        energy = largest = 0.0
        if len(joints):
            meet_joints(joints, motions, scratch.band)
            for row in joints:
                energy += row.change * row.change * row.give
                largest = max(largest, abs(row.change) * row.give)
        for number in active:
            row = rows[number]
            largest = max(largest, _meet(row, motions, rubs))
            energy += (row.change * row.change + row.tangent_change * row.tangent_change) * row.give
        if largest <= tolerance or sweeps >= most:
            if island.heap and largest > tolerance:
                _meet_anchored(rows, active, motions, tolerance)
            return largest <= tolerance and rubs
        share, before = energy / before if energy < before and sweeps < rubbing_until else 0.0, energy
        for row in joints:
            _follow_trend(row, motions, share)
        for number in active:
            _follow_trend(rows[number], motions, share)
    return False


@helper
def _meet_anchored(rows: Rows, active: Rows, motions: Rows, tolerance: float) -> None:
    """What a heap leaves unmet goes between its members, so that it presses none of them through a wall."""
    first = len(active)
    while first and rows[active[first - 1]].anchored:
        first -= 1
    for _ in range(_LAST_SWEEPS):
        largest = 0.0
        for number in active[first:]:
            largest = max(largest, _meet(rows[number], motions, False))
        if largest <= tolerance:
            return


@helper
def _list_active(island: Row, rows: Rows, active: Rows) -> int:
    """The last ones are met exactly, so those with something immovable go last."""
    count, last, stride = 0, len(active), _STRIDE if island.heap else 1
    for offset in range(stride):
        for number in range(island.middle + offset, island.end, stride):
            row = rows[number]
            if row.on and row.mass:
                row.trend = row.tangent_trend = 0.0
                last -= row.anchored
                active[last if row.anchored else count] = number
                count += not row.anchored
    for place in range(last, len(active)):
        active[count] = active[place]
        count += 1
    return count


@inlined
def _meet(row: Row, motions: Rows, rubs: bool) -> float:
    """Returns the speed by which that changed it."""
    first, second = motions[row.first], motions[row.second]
    short = row.target - opening_of(row, first, second)
    if not (short > 0 or row.impulse or row.tangent or row.least):
        return 0.0
    impulse, tangent = min(max(row.impulse + short * row.mass, row.least), row.most), row.tangent
    if row.friction and rubs:
        slip = row.tangent_target - sliding_of(row, first, second)
        impulse, tangent = _with_friction(row, short, slip)
    impulse, tangent = impulse - row.impulse, tangent - row.tangent
    row.change += impulse
    row.tangent_change += tangent
    push(row, first, second, impulse, tangent)
    return float((abs(impulse) + abs(tangent)) * row.give)


@inlined
def _with_friction(row: Row, short: float, slip: float) -> tuple[float, float]:
    """Both impulses at once, by Coulomb's law. One after the other, a high friction can swing for ever."""
    short += row.give * row.impulse + row.coupling * row.tangent  # as they would be with no impulse
    slip += row.coupling * row.impulse + row.tangent_give * row.tangent
    most = row.friction * row.least
    tangent = min(max((slip - row.coupling * row.least) * row.tangent_mass, -most), most)
    if row.give * row.least + row.coupling * tangent >= short:
        return row.least, tangent
    tangent = (slip - row.coupling * short * row.mass) * row.stick_mass
    impulse = (short - row.coupling * tangent) * row.mass
    if abs(tangent) > row.friction * impulse:
        friction = math.copysign(row.friction, tangent)
        give = row.give + friction * row.coupling
        impulse = short / give if give > 0 else row.least
        tangent = friction * impulse
    return max(impulse, row.least), tangent


@inlined
def _follow_trend(row: Row, motions: Rows, share: float) -> None:
    impulse, tangent = share * row.trend, share * row.tangent_trend
    row.trend, row.tangent_trend = impulse + row.change, tangent + row.tangent_change
    if impulse or tangent:
        push(row, motions[row.first], motions[row.second], impulse, tangent)


@helper
def keep_velocities(scratch: Scratch) -> None:
    for index in scratch.members[: scratch.islands[0].member_count]:
        motion = scratch.motions[index]
        motion.kept_x, motion.kept_y, motion.kept_spin = motion.x, motion.y, motion.spin


@helper
def take_back_velocities(scratch: Scratch) -> None:
    for index in scratch.members[: scratch.islands[0].member_count]:
        motion = scratch.motions[index]
        motion.x, motion.y, motion.spin = motion.kept_x, motion.kept_y, motion.kept_spin
