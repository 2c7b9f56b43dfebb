"""Which bodies are at rest, which have left for good, and so whether anything can still change."""

from game.jit.decorators import helper
from game.jit.records import Row
from game.mechanics.goals.step import Step
from game.mechanics.run import Fate
from game.physics.dynamics.integrate import is_free
from game.physics.tolerances import NEVER

REST_SPEED = 0.02  # m/s
REST_TIME = 0.25  # s below that speed, so that the top of a bounce is not rest
_QUIET_TIME = 0.5  # s for which all must rest before the run ends
_NO_FORCE = 1e-3  # m/s²
_LEAST_SLIDE = 1e-5  # m/s²
_SLIDE_TIME = 0.1  # s of steady change that tell a slide from the trembling of a heap
_OFF_TABLE = 1.0  # m


@helper
def is_gone(step: Step, index: int) -> bool:
    """Whether it has broken, been swallowed, or left the table with no force to bring it back."""
    body, run = step.bodies[index], step.run
    if step.fates[index].fate >= Fate.BROKEN:
        return True
    if (0 <= body.x <= run.width and 0 <= body.y <= run.height) or not is_free(body):
        return False
    margin = _OFF_TABLE + body.radius + body.half_width + body.half_height
    pull_x, pull_y = body.acceleration_x, body.acceleration_y
    if step.scene.attraction:  # it always pulls back, however feebly, so distance decides instead
        margin += max(run.width, run.height)
        pull_x, pull_y = pull_x - body.pull_x, pull_y - body.pull_y
    return _escapes(body.x, body.velocity_x, pull_x, run.width, margin) or _escapes(
        body.y, body.velocity_y, pull_y, run.height, margin
    )


@helper
def _escapes(place: float, speed: float, pull: float, side: float, margin: float) -> bool:
    return (place < -margin and speed <= 0 and pull <= 0) or (
        place > side + margin and speed >= 0 and pull >= 0
    )


@helper
def watch_for_rest(step: Step) -> bool:
    """Update each body's `still_for`. Says whether nothing can change any more."""
    scene, run = step.scene, step.run
    quiet, dt = scene.alarm == NEVER, scene.time - scene.step_began
    for index in range(len(step.bodies)):
        body, standing = step.bodies[index], step.standings[index]
        if not body.present or (body.mass == 0 and not body.velocity_x and not body.velocity_y):
            standing.still_for = _QUIET_TIME * body.present
            continue
        if run.disturbed:  # what rested on a gate has not begun to fall yet
            standing.still_for = min(standing.still_for, REST_TIME)
        still = not _is_sliding(body, standing, dt) and _is_still(body)
        standing.still_for = standing.still_for + dt if still else 0.0
        if quiet and standing.still_for < _QUIET_TIME and not is_gone(step, index):
            quiet = False
    run.disturbed = False
    return bool(quiet)


@helper
def _is_sliding(body: Row, standing: Row, dt: float) -> bool:
    """Whether a force that nothing balances keeps changing its velocity, however slow that is as yet."""
    x, y = body.velocity_x - standing.velocity_x, body.velocity_y - standing.velocity_y
    change, wobble = abs(x) + abs(y), abs(x - standing.change_x) + abs(y - standing.change_y)
    forced = min(change / dt, abs(body.path_acceleration_x) + abs(body.path_acceleration_y)) > _LEAST_SLIDE
    standing.sliding_for = standing.sliding_for + dt if forced and wobble < 0.2 * change else 0.0
    standing.velocity_x, standing.velocity_y = body.velocity_x, body.velocity_y
    standing.change_x, standing.change_y = x, y
    gaining = x * body.velocity_x + y * body.velocity_y > 0
    return bool(standing.sliding_for >= _SLIDE_TIME and (gaining or standing.still_for + dt >= REST_TIME))


@helper
def _is_still(body: Row) -> bool:
    slow = body.velocity_x * body.velocity_x + body.velocity_y * body.velocity_y < REST_SPEED * REST_SPEED
    held = body.touched != 0 or abs(body.path_acceleration_x) + abs(body.path_acceleration_y) < _NO_FORCE
    return bool(slow and held and not body.waiting)
