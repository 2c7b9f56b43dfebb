"""An island that has stopped is put to sleep, and costs next to nothing until something reaches it.

Whatever changes from outside the solver wakes every sleeper: that is rare, and never leaves one in mid-air.
"""

from game.jit.decorators import helper
from game.jit.records import Row, Rows
from game.physics.dynamics.integrate import is_free
from game.physics.rigid.scratch import Scratch

_STOPPED = 1e-9  # m/s, at both ends of a step: it sleeps at once
_QUIET, _QUIETEST_HEAP = 1e-6, 2e-3  # m/s; the first is times the square of the number of members
_QUIET_TIME = 0.25  # s
_SAME_PULL = 1e-9  # m/s²


@helper
def remember(body: Row, rigid: Row) -> None:
    rigid.seen_x, rigid.seen_y, rigid.seen_settings = body.x, body.y, _settings(body, rigid)
    rigid.seen_acceleration_x, rigid.seen_acceleration_y = body.acceleration_x, body.acceleration_y


@helper
def _settings(body: Row, rigid: Row) -> float:
    size = body.radius + body.half_width + body.half_height
    return float(rigid.angle + body.axis_y + size + body.friction + rigid.belt)


@helper
def wake_if_disturbed(bodies: Rows, rigids: Rows, joints: Rows) -> None:
    disturbed = False
    for joint in joints:
        settings = joint.present + joint.length + joint.stiffness + joint.motor + joint.torque
        disturbed |= settings != joint.seen_settings
        joint.seen_settings = settings
        for end in (joint.first, joint.second):
            if end >= 0 and joint.present and not bodies[end].mass:  # a driven body may be pulling on it
                disturbed |= bodies[end].velocity_x != 0 or bodies[end].velocity_y != 0
    for index in range(len(bodies)):
        body, rigid = bodies[index], rigids[index]
        mass = body.mass if is_free(body) else 0.0 if body.present else -1.0
        disturbed |= mass != rigid.seen_mass
        rigid.seen_mass = mass
        if rigid.asleep or mass == 0:
            moved = body.x != rigid.seen_x or body.y != rigid.seen_y
            disturbed |= moved or _settings(body, rigid) != rigid.seen_settings
        if rigid.asleep:
            x = body.acceleration_x - rigid.seen_acceleration_x
            y = body.acceleration_y - rigid.seen_acceleration_y
            disturbed |= abs(x) + abs(y) > _SAME_PULL
            disturbed |= abs(body.velocity_x) + abs(body.velocity_y) + abs(rigid.spin) > 0
    for rigid in rigids[: len(rigids) * disturbed]:
        rigid.asleep, rigid.quiet_for = False, 0.0


@helper
def sleep_if_still(bodies: Rows, rigids: Rows, figures: Rows, scratch: Scratch, dt: float) -> None:
    """For an island at the end of a step. A large one is solved less exactly, so it need not be as still."""
    island = scratch.islands[0]
    members, fastest, quiet_for = scratch.members[: island.member_count], 0.0, _QUIET_TIME
    for index in members:
        body, rigid = bodies[index], rigids[index]
        rim = figures[index].arm + body.radius
        speed = abs(body.velocity_x) + abs(body.velocity_y) + abs(rigid.spin) * rim
        move = (
            abs(body.x - body.start_x)
            + abs(body.y - body.start_y)
            + abs(rigid.angle - rigid.start_angle) * rim
        )
        fastest, quiet_for = max(fastest, speed, move / dt), min(quiet_for, rigid.quiet_for + dt)
    quiet = fastest < min(_QUIET * island.member_count * island.member_count, _QUIETEST_HEAP)
    for index in members:
        body, rigid = bodies[index], rigids[index]
        rigid.quiet_for = quiet_for if quiet else 0.0
        if fastest < _STOPPED or rigid.quiet_for >= _QUIET_TIME:
            rigid.asleep, rigid.spin, body.velocity_x, body.velocity_y = True, 0.0, 0.0, 0.0
            body.path_acceleration_x = body.path_acceleration_y = 0.0
            remember(body, rigid)
