"""The impacts of one instant, passed through an island's joints.

Each round takes the contacts that close now. It finds the impulses that just stop them, with friction, and
then gives back `bounce` times as much, with friction again. What follows from that waits for the next round,
so a jolt runs down a row of balls one by one. Joints, taut ropes and dull contacts yield in no round.
"""

from game.jit.decorators import helper
from game.jit.records import Row, Rows
from game.physics.ccd.restitution import FASTEST_KICK
from game.physics.rigid.constraints import opening_of, push, restart
from game.physics.rigid.reports import report_impacts
from game.physics.rigid.scratch import CONTACT, STOP, TWO_WAY, Scratch, World
from game.physics.rigid.solver import keep_velocities, solve, take_back_velocities, tolerance_for
from game.physics.rigid.tolerances import TOUCHING

_MOST_ROUNDS, _MOST_ROUNDS_IN_A_HEAP = 128, 2
_SWEEPS = 8  # in a heap
_ATTEMPTS = 12  # at a rebound that gains no energy
_EXACT = 1e-14  # of the closing speed
_UNSETTLED = 1e-6  # m/s


@helper
def touches(row: Row) -> bool:
    one_way = row.role == CONTACT or row.role == STOP
    return bool(
        one_way and not row.dormant and (row.gap < TOUCHING or (row.loaded and row.gap < 1e3 * TOUCHING))
    )


@helper
def take_impacts(world: World, now: float) -> None:
    scratch = world.scratch
    island, motions = scratch.islands[0], scratch.motions
    rows = scratch.constraints[island.begin : island.end]
    for rounds in range(1 if island.spent else _MOST_ROUNDS_IN_A_HEAP if island.heap else _MOST_ROUNDS):
        fastest, bouncy, powered = 0.0, False, island.driven
        for row in rows:
            row.closing = -opening_of(row, motions[row.first], motions[row.second])
            row.struck = touches(row) and row.closing > row.slow
            dull = touches(row) and not (row.bounce or row.kick)
            restart(row, motions, row.struck or dull or row.role == TWO_WAY, 0.0)
            powered |= row.on and (row.kick != 0 or row.drive != 0)
            if row.struck:
                fastest, bouncy = max(fastest, row.closing), bouncy or not dull
        if not fastest:
            break
        for index in scratch.members[: island.member_count]:
            motions[index].velocity_x, motions[index].velocity_y = motions[index].x, motions[index].y
        before = kinetic_energy(scratch)
        share = _EXACT if bouncy and not island.stacked else tolerance_for(island)
        tolerance = fastest * share
        solve(scratch, tolerance, _SWEEPS)
        for row in rows:
            row.kept_impulse = row.impulse
        if bouncy:
            _rebound(scratch, rows, -1.0 if powered else before * (1 + 100 * share), tolerance)
        report_impacts(world, now, rounds > 2)

    unsettled, slack = False, _UNSETTLED + 10 * tolerance_for(island)
    for row in rows:
        opening = opening_of(row, motions[row.first], motions[row.second])
        restart(row, motions, touches(row) or row.role == TWO_WAY, 0.0)
        if row.role == TWO_WAY:
            unsettled |= abs(opening) > slack
        else:
            unsettled |= row.on and opening < (-row.slow if island.heap else -slack)
    if unsettled:
        solve(scratch, tolerance_for(island), _SWEEPS)


@helper
def _rebound(scratch: Scratch, rows: Rows, most_energy: float, tolerance: float) -> None:
    """Mixed bounces, or friction, could add energy. Then all take the least bounce, and less until none does.

    `most_energy` is negative if something may add it.
    """
    motions, least, scale = scratch.motions, 1.0, 1.0
    for row in rows:
        least = min(least, row.bounce) if row.struck else least
    keep_velocities(scratch)
    for attempt in range(_ATTEMPTS):
        for row in rows:
            row.impulse = row.tangent = 0.0
            if row.struck:
                kick = max(min(row.kick, FASTEST_KICK - row.bounce * row.closing), 0.0)
                row.least = scale * (least if attempt else row.bounce) * row.kept_impulse + kick * row.mass
                push(row, motions[row.first], motions[row.second], row.least, 0.0)
        solve(scratch, tolerance, _SWEEPS)
        if most_energy < 0 or attempt == _ATTEMPTS - 1 or kinetic_energy(scratch) <= most_energy:
            break
        scale *= 0.0 if attempt == _ATTEMPTS - 2 else 0.9 if attempt else 1.0
        take_back_velocities(scratch)
    for row in rows:
        row.impulse += row.kept_impulse
        row.least = 0.0


@helper
def kinetic_energy(scratch: Scratch) -> float:
    total = 0.0
    for index in scratch.members[: scratch.islands[0].member_count]:
        motion = scratch.motions[index]
        total += (motion.x * motion.x + motion.y * motion.y) / motion.inverse_mass
        if motion.inverse_inertia:
            total += motion.spin * motion.spin / motion.inverse_inertia
    return 0.5 * total
