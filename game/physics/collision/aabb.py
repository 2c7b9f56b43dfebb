"""The upright box round all that a body covers during a step."""

from game.jit.decorators import helper
from game.jit.records import Row, Rows
from game.physics.collision.distance import inradius
from game.physics.collision.grid import NOWHERE, UNFILED
from game.physics.dynamics.integrate import is_free, position_at, velocity_at
from game.physics.tolerances import NEAR, NEVER


@helper
def shift_limit(body: Row) -> float:
    """How far a body may be moved out of an overlap in one step, in m. Its bounds allow for that."""
    return min(0.05 * inradius(body), 0.02) + 2 * NEAR


@helper
def path_bounds(body: Row, dt: float, margin: float) -> tuple[float, float, float, float]:
    """Left, bottom, right and top of all that the body covers in the rest of the step."""
    end_x, end_y = position_at(body, dt)
    speed_x, speed_y = velocity_at(body, dt)
    margin += body.swing
    half_x = abs(body.axis_x) * body.half_width + abs(body.axis_y) * body.half_height + body.radius + margin
    half_y = abs(body.axis_y) * body.half_width + abs(body.axis_x) * body.half_height + body.radius + margin
    bulge = 0.125 * dt * dt  # a parabola that turns back overshoots its ends by at most this times `a`
    half_x += bulge * abs(body.path_acceleration_x) * (speed_x * body.path_velocity_x < 0)
    half_y += bulge * abs(body.path_acceleration_y) * (speed_y * body.path_velocity_y < 0)
    return (
        min(body.path_x, end_x) - half_x,
        min(body.path_y, end_y) - half_y,
        max(body.path_x, end_x) + half_x,
        max(body.path_y, end_y) + half_y,
    )


@helper
def bound_paths(bodies: Rows, bounds: Rows, dt: float) -> int:
    """Returns the number of free bodies."""
    free_count = 0
    for index in range(len(bodies)):
        body, box = bodies[index], bounds[index]
        box.growth = 0.0
        if body.solid and body.present:
            box.tier, box.free = UNFILED, is_free(body)
            margin = 0.0
            if box.free:  # far enough to find what it is about to rest on
                pull = abs(body.path_acceleration_x) + abs(body.path_acceleration_y)
                margin = shift_limit(body) + 2 * pull * dt * dt
                free_count += 1
            box.left, box.bottom, box.right, box.top = path_bounds(body, dt, margin)
        else:
            box.tier, box.free = NOWHERE, False
            box.left, box.bottom, box.right, box.top = NEVER, NEVER, -NEVER, -NEVER
    return free_count
