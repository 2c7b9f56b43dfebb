"""Logging a round of impacts: one for each pair of bodies, however many points they meet at."""

from game.jit.decorators import helper
from game.jit.records import Row, Rows
from game.physics.ccd.crushing import block_crusher
from game.physics.dynamics.integrate import cut_path
from game.physics.events import log_impact, log_touch
from game.physics.rigid.scratch import CONTACT, World

_LEAST_ARRIVAL = 0.1  # m/s


@helper
def report_impacts(world: World, now: float, cornered: bool) -> None:
    """The members' paths must begin now. Their `velocity` is that before the round."""
    scene, bodies, events, scratch = world.context.scene, world.context.bodies, world.events, world.scratch
    island, motions, spare = scratch.islands[0], scratch.motions, scratch.constraints[-1]
    rows = scratch.constraints[island.middle : island.end]
    for number in range(len(rows)):
        row = rows[number]
        if not (row.struck and row.role == CONTACT):
            continue
        x, y = _merge_points(spare, rows[number:], motions)
        spare.twin = False
        for earlier in rows[motions[spare.first].contacts_begin - island.middle : number * spare.anchored]:
            spare.twin |= earlier.struck and earlier.anchored and _is_parallel(earlier, spare)
        for index in (spare.first, spare.second):
            if motions[index].inverse_mass:
                bodies[index].path_velocity_x = motions[index].velocity_x
                bodies[index].path_velocity_y = motions[index].velocity_y
            else:
                cut_path(bodies[index], now)
        block_crusher(scene, bodies, spare, now, cornered)
        logged = scene.logged
        log_touch(events, bodies, spare, False, spare.closing)
        log_impact(events, bodies, spare, motions)
        if scene.logged > logged:
            entry = events.impacts[logged]
            entry.x, entry.y = x, y
            for side in range(2):
                motion = motions[spare.second if side else spare.first]
                entry.spins[side, 0] = motion.velocity_spin if motion.inverse_inertia else 0.0
                entry.spins[side, 1] = motion.spin if motion.inverse_inertia else 0.0


@helper
def report_arrivals(world: World, now: float) -> None:
    """In a heap, the plan stops fast contacts, not a round of impacts. They count all the same."""
    island, least, any_struck = world.scratch.islands[0], 3 * world.context.scene.slow, False
    for row in world.scratch.constraints[island.middle : island.end]:
        row.struck = row.loaded and row.closing > max(least, _LEAST_ARRIVAL)
        row.impulse = row.closing * row.mass if row.struck else 0.0
        any_struck |= row.struck
    if any_struck:
        report_impacts(world, now, False)


@helper
def _merge_points(merged: Row, rows: Rows, motions: Rows) -> tuple[float, float]:
    """Those of the first row's two bodies, with a free one first. Returns their middle."""
    row = rows[0]
    way = 1.0 if motions[row.first].inverse_mass else -1.0
    merged.first, merged.second = (row.first, row.second) if way > 0 else (row.second, row.first)
    merged.normal_x, merged.normal_y, merged.anchored = way * row.normal_x, way * row.normal_y, row.anchored
    merged.impulse = merged.closing = x = y = 0.0
    count = 0
    for point in rows:
        if min(point.first, point.second) != min(row.first, row.second) or (
            point.first + point.second != row.first + row.second
        ):
            break
        if point.struck and point.role == CONTACT and (not count or _is_parallel(point, merged)):
            along, across, second = point.second_tangent_arm, point.second_arm, motions[point.second]
            x += second.centre_x + along * point.normal_x + across * point.normal_y
            y += second.centre_y + along * point.normal_y - across * point.normal_x
            merged.impulse += point.impulse
            merged.closing = max(merged.closing, point.closing)
            point.struck, count = not count, count + 1
    return x / count, y / count


@helper
def _is_parallel(row: Row, merged: Row) -> bool:
    cosine = row.normal_x * merged.normal_x + row.normal_y * merged.normal_y
    return bool((cosine if row.first == merged.first else -cosine) > 1 - 1e-9)
