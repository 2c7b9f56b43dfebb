"""Impulses that bring an island's constraints to their targets.

It is the plain solver's method (`solver/impulses.py`) with lever arms, and with the two-way joints solved
directly in the middle of each sweep.
"""

from game.jit.decorators import helper, inlined
from game.jit.records import Row, Rows
from game.physics.rigid.constraints import opening_of, push, sliding_of
from game.physics.rigid.joint_solver import meet_joints
from game.physics.rigid.scratch import Scratch

_LEAST_SWEEPS, _MOST_SWEEPS = 12, 400
_SWEEP_BUDGET = 2400  # constraints times sweeps, beyond the least


@helper
def solve(scratch: Scratch, tolerance: float) -> bool:
    """Go on from the impulses so far, until a sweep changes less than the tolerance. Says whether one did."""
    island, rows, motions = scratch.islands[0], scratch.constraints, scratch.motions
    joints = rows[island.begin : island.middle]
    meet_joints(joints, motions, scratch.band)
    active = scratch.active[: _list_active(island, rows, scratch.active)]
    if not len(active):
        return True
    for row in joints:
        row.trend = 0.0
    before, most = 0.0, min(_LEAST_SWEEPS + _SWEEP_BUDGET // len(active), _MOST_SWEEPS)
    for sweeps in range(2, most + 2, 2):
        island.sweeps += 2 * (len(active) + len(joints))
        for place in range(len(active) - 1, -1, -1):
            row = rows[active[place]]
            row.change = row.tangent_change = 0.0
            _meet(row, motions)
        energy, largest = 0.0, 0.0
        if len(joints):
            meet_joints(joints, motions, scratch.band)
            for row in joints:
                squared = row.change * row.change / row.mass
                energy, largest = energy + squared, max(largest, squared / row.mass)
        for number in active:
            row = rows[number]
            _meet(row, motions)
            give = 1 / row.mass
            squared = (row.change * row.change + row.tangent_change * row.tangent_change) * give
            energy, largest = energy + squared, max(largest, squared * give)
        if largest <= tolerance * tolerance or sweeps >= most:
            return largest <= tolerance * tolerance
        share, before = energy / before if energy < before else 0.0, energy
        for row in joints:
            row.tangent_change = row.tangent_trend = 0.0
            _follow_trend(row, motions, share)
        for number in active:
            _follow_trend(rows[number], motions, share)
    return False


@helper
def _list_active(island: Row, rows: Rows, active: Rows) -> int:
    """The last ones are met exactly, so those with something immovable go last."""
    count = 0
    for anchored in (False, True):
        for number in range(island.middle, island.end):
            row = rows[number]
            if row.on and row.anchored == anchored and row.mass:
                row.trend = row.tangent_trend = 0.0
                active[count] = number
                count += 1
    return count


@inlined
def _meet(row: Row, motions: Rows) -> None:
    first, second = motions[row.first], motions[row.second]
    wanted = row.impulse + (row.target - opening_of(row, first, second)) * row.mass
    change = min(max(wanted, row.least), row.most) - row.impulse
    if not (change or row.impulse or row.tangent):
        return
    row.change += change
    push(row, first, second, change, 0.0)
    if row.friction:
        most = row.friction * row.impulse
        wanted = row.tangent + (row.tangent_target - sliding_of(row, first, second)) * row.tangent_mass
        change = min(max(wanted, -most), most) - row.tangent
        row.tangent_change += change
        push(row, first, second, 0.0, change)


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
