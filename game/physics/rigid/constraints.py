"""One constraint between two bodies: its gap, its lever arms, and what an impulse along it does."""

import math
from typing import NamedTuple

from game.jit.decorators import helper, inlined
from game.jit.records import Row, Rows
from game.physics.rigid.rotation import Pose, turned
from game.physics.rigid.scratch import ANGLE, FACE, PIN, TWO_WAY, WITHIN, pose_of
from game.physics.tolerances import NEVER


class Measure(NamedTuple):
    """These are columns of `CONSTRAINT`."""

    gap: float
    normal_x: float
    normal_y: float
    first_arm: float
    second_arm: float
    first_tangent_arm: float
    second_tangent_arm: float


@helper
def new_constraint(island: Row, constraints: Rows, role: int, geometry: int, first: int, second: int) -> Row:
    """A blank one. Where there is no room it is the spare, which is never solved."""
    if role == TWO_WAY:
        island.begin -= 1  # the last one found goes first, which keeps the direct solver's matrix narrow
        row = constraints[island.begin]
    else:
        row = constraints[island.end]
        island.overflowed |= island.end == len(constraints) - 1
        island.end += not island.overflowed
    row.first, row.second, row.role, row.geometry = first, second, role, geometry
    row.first_x = row.first_y = row.second_x = row.second_y = row.axis_x = row.axis_y = 0.0
    row.first_radius = row.second_radius = row.friction = row.bounce = row.kick = row.drive = 0.0
    row.force = row.tangent_force = row.least = 0.0
    row.most, row.feature = NEVER, 0
    row.loaded = row.held = row.dormant = row.twin = False
    return row


@inlined
def measure(row: Row, first: Pose, second: Pose, angle: float) -> Measure:
    """With the bodies in these poses. `angle` is the second's less the first's."""
    if row.geometry == ANGLE:
        return Measure(row.axis_x * angle - row.first_radius, 0.0, 0.0, row.axis_x, row.axis_x, 0.0, 0.0)
    first_x, first_y = turned(first, row.first_x, row.first_y)
    second_x, second_y = turned(second, row.second_x, row.second_y)
    right, up = second.x - first.x + second_x - first_x, second.y - first.y + second_y - first_y
    x, y = row.axis_x, row.axis_y
    if row.geometry == PIN:
        return Measure(
            right * x + up * y, x, y, first_x * y - first_y * x, second_x * y - second_y * x, 0.0, 0.0
        )
    if row.geometry == FACE:
        x, y = turned(first, x, y)
        gap = right * x + up * y - row.first_radius
    else:
        distance = math.sqrt(right * right + up * up)
        x, y = (right / distance, up / distance) if distance else (1.0, 0.0)
        gap = distance - row.first_radius
        if row.geometry == WITHIN:
            gap, x, y = -gap, -x, -y
    # Both are pushed at one place, on the second's surface, so angular momentum is kept.
    second_x, second_y = second_x - x * row.second_radius, second_y - y * row.second_radius
    first_x, first_y = second.x - first.x + second_x, second.y - first.y + second_y
    arms = first_x * y - first_y * x, second_x * y - second_y * x
    return Measure(
        gap - row.second_radius,
        x,
        y,
        arms[0],
        arms[1],
        first_x * x + first_y * y,
        second_x * x + second_y * y,
    )


@helper
def aim(row: Row, motions: Rows) -> None:
    """Measure it where the bodies are now."""
    first, second = motions[row.first], motions[row.second]
    now = measure(row, pose_of(first), pose_of(second), second.angle - first.angle)
    row.gap, row.normal_x, row.normal_y, row.first_arm, row.second_arm = now[:5]
    row.first_tangent_arm, row.second_tangent_arm = now[5:]
    row.anchored = not (first.inverse_mass and second.inverse_mass)
    linear = 0.0 if row.geometry == ANGLE else first.inverse_mass + second.inverse_mass
    one, other = first.inverse_inertia, second.inverse_inertia
    row.give = linear + one * now.first_arm * now.first_arm + other * now.second_arm * now.second_arm
    row.mass = 1 / row.give if row.give else 0.0
    if row.friction:
        one, other = one * now.first_tangent_arm, other * now.second_tangent_arm
        row.tangent_give = linear + one * now.first_tangent_arm + other * now.second_tangent_arm
        row.coupling = one * now.first_arm + other * now.second_arm
        row.tangent_mass = 1 / row.tangent_give
        row.stick_mass = 1 / (row.tangent_give - row.coupling * row.coupling * row.mass)


@inlined
def opening_of(row: Row, first: Row, second: Row) -> float:
    along = (second.x - first.x) * row.normal_x + (second.y - first.y) * row.normal_y
    return float(along + second.spin * row.second_arm - first.spin * row.first_arm)


@inlined
def sliding_of(row: Row | Measure, first: Row, second: Row) -> float:
    """Of the second over the first, anticlockwise round that."""
    across = (second.y - first.y) * row.normal_x - (second.x - first.x) * row.normal_y
    return float(across + second.spin * row.second_tangent_arm - first.spin * row.first_tangent_arm)


@inlined
def push(row: Row, first: Row, second: Row, impulse: float, tangent: float) -> None:
    """Add to its impulses, and give that to the bodies."""
    row.impulse += impulse
    row.tangent += tangent
    x, y = impulse * row.normal_x - tangent * row.normal_y, impulse * row.normal_y + tangent * row.normal_x
    first.x -= x * first.inverse_mass
    first.y -= y * first.inverse_mass
    first.spin -= (impulse * row.first_arm + tangent * row.first_tangent_arm) * first.inverse_inertia
    second.x += x * second.inverse_mass
    second.y += y * second.inverse_mass
    second.spin += (impulse * row.second_arm + tangent * row.second_tangent_arm) * second.inverse_inertia


@helper
def restart(row: Row, motions: Rows, on: bool, seconds: float) -> None:
    """Make it ready for a new solve."""
    row.on, row.impulse, row.tangent, row.target, row.tangent_target = on, 0.0, 0.0, 0.0, -row.drive
    warm_start(row, motions, seconds)


@helper
def warm_start(row: Row, motions: Rows, seconds: float) -> None:
    """Take what its last forces would give in so long as the first guess."""
    if row.on and seconds and (row.force or row.tangent_force):
        push(row, motions[row.first], motions[row.second], seconds * row.force, seconds * row.tangent_force)
