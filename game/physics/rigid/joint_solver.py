"""Solving an island's two-way constraints exactly, by a skyline LDLᵀ factorisation.

Sweeps would need thousands of rounds for a light chain with a heavy end. A constraint that only repeats
others, as a third parallel rod does, has no pivot and is given no impulse.
"""

from game.jit.decorators import helper
from game.jit.records import Row, Rows
from game.physics.rigid.constraints import opening_of, push

_NO_PIVOT = 1e-11  # as a share of what it would be alone


@helper
def factorise(rows: Rows, motions: Rows, band: Rows) -> None:
    """Row `i` of L is kept from its `band_start` up to `i`, at its `band_offset` plus the column."""
    for row in rows:
        motions[row.first].first_joint = motions[row.second].first_joint = len(rows)
    used = 0
    for number in range(len(rows)):
        row = rows[number]
        row.band_start = number
        for motion in (motions[row.first], motions[row.second]):
            if motion.inverse_mass:
                motion.first_joint = min(motion.first_joint, number)
                row.band_start = min(row.band_start, motion.first_joint)
        row.band_offset, used = used - row.band_start, used + number - row.band_start
        for column in range(row.band_start, number + 1):
            other = rows[column]
            value = _coupling(row, other, motions)
            for inner in range(max(row.band_start, other.band_start), column):
                value -= band[row.band_offset + inner] * band[other.band_offset + inner] * rows[inner].pivot
            if column < number:
                band[row.band_offset + column] = value * other.inverse_pivot
            else:
                row.pivot, row.inverse_pivot = value, 1 / value if value > _NO_PIVOT * row.give else 0.0


@helper
def _coupling(row: Row, other: Row, motions: Rows) -> float:
    """The opening that a unit impulse along one gives the other."""
    cosine, total = row.normal_x * other.normal_x + row.normal_y * other.normal_y, 0.0
    for body, arm, sign in ((row.first, row.first_arm, -1.0), (row.second, row.second_arm, 1.0)):
        motion = motions[body]
        if body == other.first:
            total -= sign * (motion.inverse_mass * cosine + motion.inverse_inertia * arm * other.first_arm)
        if body == other.second:
            total += sign * (motion.inverse_mass * cosine + motion.inverse_inertia * arm * other.second_arm)
    return total


@helper
def meet_joints(rows: Rows, motions: Rows, band: Rows) -> None:
    """Bring all of them to their targets at once."""
    for number in range(len(rows)):
        row = rows[number]
        value = row.target - opening_of(row, motions[row.first], motions[row.second])
        for column in range(row.band_start, number):
            value -= band[row.band_offset + column] * rows[column].unknown
        row.unknown = value
    for row in rows:
        row.unknown *= row.inverse_pivot
    for number in range(len(rows) - 1, -1, -1):
        row = rows[number]
        for column in range(row.band_start, number):
            rows[column].unknown -= band[row.band_offset + column] * row.unknown
        row.change = row.unknown
        push(row, motions[row.first], motions[row.second], row.unknown, 0.0)
