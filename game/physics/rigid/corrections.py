"""Mending what an island should not be in: overlaps, stretched joints, and the jaws of a driven body."""

import math

from game.jit.decorators import helper
from game.jit.records import Row, Rows
from game.physics.dynamics.integrate import stop_path
from game.physics.rigid.constraints import aim, opening_of, restart
from game.physics.rigid.joint_solver import factorise
from game.physics.rigid.rotation import axis_at
from game.physics.rigid.scratch import CONTACT, STOP, TWO_WAY, Scratch
from game.physics.rigid.solver import keep_velocities, solve, take_back_velocities
from game.physics.rigid.tolerances import OVERLAP
from game.physics.tolerances import DEEP, NEAR, SLOP

_MOST_SHIFT = 0.2  # of a body's core, in one step
_SWEEPS = 6  # in a heap
_JAMMED = 0.01  # the share of a driven body's speed that nothing can make room for
_WEDGED = 8.0  # times that speed, at which it would squeeze a body out


@helper
def _binds(row: Row) -> bool:
    return bool(row.role == TWO_WAY or (not row.dormant and (row.role == CONTACT or row.role == STOP)))


@helper
def part_overlaps(figures: Rows, scratch: Scratch) -> None:
    """By moving the members, never by speeding them up. A heap is left a little overlap, to give it peace."""
    island, motions, needed = scratch.islands[0], scratch.motions, False
    rows, members = scratch.constraints[island.begin : island.end], scratch.members[: island.member_count]
    for row in rows:
        depth = abs(row.gap) if row.role == TWO_WAY else -row.gap
        needed |= _binds(row) and depth > (DEEP if island.heap and row.role == CONTACT else OVERLAP)
    if not needed:
        return
    keep_velocities(scratch)
    for row in rows:
        for motion in (motions[row.first], motions[row.second]):
            motion.x = motion.y = motion.spin = 0.0
    for index in members:
        motions[index].x = motions[index].y = motions[index].spin = 0.0
    for row in rows:
        restart(row, motions, _binds(row), 0.0)
        slop = SLOP if island.heap and row.role == CONTACT and not row.anchored else 0.0
        row.target, row.kept_impulse, row.friction = -row.gap - slop, row.friction, 0.0
    solve(scratch, 1e-2 * OVERLAP if island.heap else 1e-10, _SWEEPS)

    share = 1.0
    for index in members:
        motion, figure = motions[index], figures[index]
        shift = math.sqrt(motion.x * motion.x + motion.y * motion.y) + abs(motion.spin) * figure.arm
        share = min(share, (_MOST_SHIFT * figure.core + 2 * NEAR) / shift) if shift else share
    for index in members:
        motion = motions[index]
        motion.centre_x += share * motion.x
        motion.centre_y += share * motion.y
        if motion.spin:
            motion.angle += share * motion.spin
            motion.cos, motion.sin = axis_at(motion.angle)
    for row in rows:
        row.friction = row.kept_impulse
        aim(row, motions)
        for motion in (motions[row.first], motions[row.second]):
            motion.x, motion.y = motion.velocity_x, motion.velocity_y
    take_back_velocities(scratch)
    factorise(scratch.constraints[island.begin : island.middle], motions, scratch.band)


@helper
def block_crushers(scene: Row, bodies: Rows, scratch: Scratch, now: float, dt: float) -> None:
    """Stop each driven body that pushes on the island, if the island cannot get out of its way."""
    island, motions = scratch.islands[0], scratch.motions
    rows = scratch.constraints[island.begin : island.end]
    keep_velocities(scratch)
    for row in rows:
        restart(row, motions, _binds(row), 0.0)
        row.target = 0.0 if row.role == TWO_WAY else -max(row.gap, 0.0) / dt
    solve(scratch, 1e-9, 8 * _SWEEPS)
    unmet = gained = 0.0
    for row in rows:
        if row.on:
            unmet = max(unmet, row.target - opening_of(row, motions[row.first], motions[row.second]))
    for index in scratch.members[: island.member_count]:
        motion = motions[index]
        gained = max(gained, abs(motion.x) + abs(motion.y) - abs(motion.kept_x) - abs(motion.kept_y))
    take_back_velocities(scratch)
    for row in rows:
        for index, way in ((row.first, 1.0), (row.second, -1.0)):
            driven = motions[index]
            speed = way * (driven.x * row.normal_x + driven.y * row.normal_y)
            if row.impulse > 0 and speed > 0 and not driven.inverse_mass:
                whole = abs(driven.x) + abs(driven.y)
                if unmet > _JAMMED * speed or gained > _WEDGED * whole:
                    bodies[index].blocked_at = scene.step_began + now
                    stop_path(bodies[index], now)
