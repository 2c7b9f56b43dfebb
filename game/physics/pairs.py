"""The broad phase: every pair of bodies that could meet during the step."""

from game.physics.compiling import helper, kernel
from game.physics.grid import NOWHERE, UNFILED, Grid, file_bodies, search
from game.physics.motion import is_free, position_at, velocity_at
from game.physics.records import Row, Rows
from game.physics.tables import Bodies, Contacts, Scenes
from game.physics.tolerances import NEVER, NEAR

_FEW_MOVERS = 24  # so few can look at every body in less time than a grid takes to build
_MOST_PAIRS, _MORE_PAIRS_A_BODY = 16_384, 32


@kernel
def find_pairs(scenes: Scenes, bodies: Bodies, contacts: Contacts, grid: Grid, dt: float) -> int:
    """List the pairs in `contacts`, in rising order. Returns the room that takes, which may be too much."""
    most = 0
    for copy in range(len(scenes)):
        scene = scenes[copy]
        if not scene.paused:
            movers = _bound_paths(bodies[copy], grid.bounds[copy], dt)
            scene.tier_count = file_bodies(grid, copy) if movers > _FEW_MOVERS else 0
            _list_pairs(scene, bodies[copy], contacts[copy], grid, copy)
            most = max(most, scene.contact_count)
    return most


@helper
def elbow_room(body: Row) -> float:
    """How far a body may be moved out of an overlap in one step, in m. Its bounds allow for that."""
    return float(min(0.05 * (body.radius + min(body.half_width, body.half_height)), 0.02) + 2 * NEAR)


@helper
def path_bounds(body: Row, dt: float, margin: float) -> tuple[float, float, float, float]:
    """Left, bottom, right and top of all that the body covers in the rest of the step."""
    end_x, end_y = position_at(body, dt)
    speed_x, speed_y = velocity_at(body, dt)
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
def _bound_paths(bodies: Rows, bounds: Rows, dt: float) -> int:
    """Returns the number of free bodies."""
    movers = 0
    for index in range(len(bodies)):
        body, box = bodies[index], bounds[index]
        box.growth = 0.0
        if body.solid and body.present:
            box.tier, box.free = UNFILED, is_free(body)
            margin = 0.0
            if box.free:  # far enough to find what it is about to rest on
                pull = abs(body.path_acceleration_x) + abs(body.path_acceleration_y)
                margin = elbow_room(body) + 2 * pull * dt * dt
                movers += 1
            box.left, box.bottom, box.right, box.top = path_bounds(body, dt, margin)
        else:
            box.tier, box.free = NOWHERE, False
            box.left, box.bottom, box.right, box.top = NEVER, NEVER, -NEVER, -NEVER
    return movers


@helper
def _list_pairs(scene: Row, bodies: Rows, contacts: Rows, grid: Grid, copy: int) -> None:
    bounds, found = grid.bounds[copy], grid.found
    total, most = 0, _MOST_PAIRS + _MORE_PAIRS_A_BODY * len(bodies)
    scene.first_unpaired = len(bodies)
    for first in range(len(bodies)):
        box = bounds[first]
        if not box.free:
            continue
        if total > most:
            scene.first_unpaired = first
            break
        begin = total
        for second in found[: search(grid, copy, scene.tier_count, box)[0]]:
            if second > first if bounds[second].free else _near_slab(bodies[second], box):
                if total < len(contacts):
                    place = total
                    while place > begin and contacts[place - 1].second > second:
                        contacts[place].second = contacts[place - 1].second
                        place -= 1
                    contacts[place].second = second
                    contacts[total].first = first
                total += 1
    scene.contact_count = total


@helper
def _near_slab(fixed: Row, box: Row) -> bool:
    """A long slanted line has large bounds, but few of the boxes in them are near the line itself."""
    if not fixed.axis_y or fixed.path_velocity_x or fixed.path_velocity_y:
        return True
    right, up = 0.5 * (box.left + box.right) - fixed.path_x, 0.5 * (box.bottom + box.top) - fixed.path_y
    reach = 0.5 * ((box.right - box.left) * abs(fixed.axis_y) + (box.top - box.bottom) * abs(fixed.axis_x))
    return bool(abs(up * fixed.axis_x - right * fixed.axis_y) <= reach + fixed.half_height + fixed.radius)
