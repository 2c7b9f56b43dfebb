"""Which bodies are at rest, which have left for good, and so whether anything can still change."""

from game.jit.decorators import helper
from game.jit.records import Row, Rows
from game.physics.dynamics.integrate import is_free
from game.physics.tolerances import NEVER

REST_SPEED = 0.02  # m/s
REST_TIME = 0.25  # s below that speed, so that the top of a bounce is not rest
_QUIET_TIME = 0.5  # s for which all must rest before the run ends
_NO_FORCE = 1e-3  # m/s²
_OFF_TABLE = 1.0  # m


@helper
def is_gone(scene: Row, body: Row) -> bool:
    """Whether it has broken, been swallowed, or left the table with nothing to bring it back."""
    if body.lost:
        return True
    if 0 <= body.x <= scene.width and 0 <= body.y <= scene.height:
        return False
    margin = _OFF_TABLE + body.radius + body.half_width + body.half_height
    if scene.attraction:
        margin += max(scene.width, scene.height)
    if not is_free(body):
        return False
    pull_x, pull_y = scene.gravity_x + body.thrust_x, scene.gravity_y + body.thrust_y
    return _escapes(body.x, body.velocity_x, pull_x, scene.width, margin) or _escapes(
        body.y, body.velocity_y, pull_y, scene.height, margin
    )


@helper
def _escapes(place: float, speed: float, pull: float, side: float, margin: float) -> bool:
    return (place < -margin and speed <= 0 and pull <= 0) or (
        place > side + margin and speed >= 0 and pull >= 0
    )


@helper
def watch_for_rest(scene: Row, bodies: Rows, switches: Rows) -> bool:
    """Update each body's `still_for`. Says whether nothing can change any more."""
    quiet = True
    for body in bodies:
        if not body.present or (body.mass == 0 and not body.velocity_x and not body.velocity_y):
            body.still_for = _QUIET_TIME * body.present
            continue
        slow = body.velocity_x * body.velocity_x + body.velocity_y * body.velocity_y < REST_SPEED * REST_SPEED
        held = body.touched or abs(body.acceleration_x) + abs(body.acceleration_y) < _NO_FORCE
        body.still_for = body.still_for + (scene.time - scene.step_began) if slow and held else 0.0
        if body.waiting:
            body.still_for = 0.0
        if quiet and body.still_for < _QUIET_TIME and not is_gone(scene, body):
            quiet = False
    for switch in switches:
        quiet &= switch.springs_back_at == NEVER
    return quiet
