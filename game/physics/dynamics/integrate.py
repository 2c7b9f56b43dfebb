"""A body's path through a step: an exact parabola, which contacts may cut and start again."""

from game.jit.decorators import helper, inlined, kernel
from game.jit.records import Row
from game.physics.tables import Bodies, Scenes

_STANDSTILL = 1e-12  # m/s: no more than the solver's rounding


@helper
def is_free(body: Row) -> bool:
    """Whether forces and impacts can move it."""
    return bool((body.mass > 0) & body.present & (not body.waiting))


@helper
def position_at(body: Row, time: float) -> tuple[float, float]:
    elapsed = time - body.path_time
    return (
        body.path_x + (body.path_velocity_x + 0.5 * body.path_acceleration_x * elapsed) * elapsed,
        body.path_y + (body.path_velocity_y + 0.5 * body.path_acceleration_y * elapsed) * elapsed,
    )


@helper
def velocity_at(body: Row, time: float) -> tuple[float, float]:
    elapsed = time - body.path_time
    return (
        body.path_velocity_x + body.path_acceleration_x * elapsed,
        body.path_velocity_y + body.path_acceleration_y * elapsed,
    )


@inlined
def cut_path(body: Row, time: float) -> None:
    """Make the same path begin at a later time, so that it can be changed from there on."""
    body.path_x, body.path_y = position_at(body, time)
    body.path_velocity_x, body.path_velocity_y = velocity_at(body, time)
    body.path_time = time


@helper
def stop_path(body: Row, time: float) -> None:
    cut_path(body, time)
    body.path_velocity_x = body.path_velocity_y = 0.0
    body.path_acceleration_x = body.path_acceleration_y = 0.0


@helper
def follow_path(body: Row, dt: float) -> None:
    """Set the position and velocity to those at the end of the step."""
    body.x, body.y = position_at(body, dt)
    body.velocity_x, body.velocity_y = velocity_at(body, dt)


@kernel
def integrate(scenes: Scenes, bodies: Bodies, dt: float) -> None:
    """Lay every body's path under the sum of its forces, and move it as if it met nothing."""
    for copy in range(len(scenes)):
        scene = scenes[copy]
        if scene.paused:
            continue
        for body in bodies[copy]:
            lay_path(scene, body, True, dt)


@inlined
def lay_path(scene: Row, body: Row, awake: bool, dt: float) -> None:
    body.start_x = body.path_x = body.x
    body.start_y = body.path_y = body.y
    body.path_time = 0.0
    if awake and body.present and not body.waiting:
        body.path_velocity_x, body.path_velocity_y = body.velocity_x, body.velocity_y
        body.path_acceleration_x, body.path_acceleration_y = body.acceleration_x, body.acceleration_y
        if scene.drag > 0 or scene.local_drag:
            hold_by_drag(scene, body)
        follow_path(body, dt)
    else:
        body.path_velocity_x = body.path_velocity_y = 0.0
        body.path_acceleration_x = body.path_acceleration_y = 0.0


@helper
def hold_by_drag(scene: Row, body: Row) -> None:
    """Like dry friction, drag keeps a body that stands still from yielding to any smaller force."""
    drag, x, y = scene.drag + body.extra_drag, body.path_acceleration_x, body.path_acceleration_y
    still = abs(body.path_velocity_x) + abs(body.path_velocity_y) < _STANDSTILL
    if body.mass > 0 and still and x * x + y * y <= drag * drag:
        body.path_acceleration_x = body.path_acceleration_y = 0.0
