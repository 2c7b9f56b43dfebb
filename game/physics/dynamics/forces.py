"""The field's forces, and the ways in which others are added to them.

A path takes the acceleration at the start of its step. For a force that varies along it, that alone would
make orbits spiral and springs wind up. So each step ends with a kick of half the change: velocity Verlet.
Drag likewise acts half at the start of a step and half at its end.
"""

import math

from game.jit.decorators import helper, kernel
from game.jit.records import Row, Rows
from game.physics.dynamics.attraction import Attractors, find_pulls
from game.physics.dynamics.integrate import is_free
from game.physics.dynamics.work_balance import balance_work, work_of_change, work_of_pulls
from game.physics.tables import Bodies, Impacts, Scenes


@kernel
def apply_field(scenes: Scenes, bodies: Bodies, attractors: Attractors, dt: float) -> None:
    """Set every body's acceleration afresh, and take the first half of the step's drag from its velocity."""
    for copy in range(len(scenes)):
        scene = scenes[copy]
        if scene.paused:
            continue
        if scene.attraction:
            find_pulls(scene, bodies[copy], attractors[copy])
        for body in bodies[copy]:
            x = y = 0.0
            if is_free(body):
                x, y = scene.gravity_x, scene.gravity_y
                if scene.attraction:
                    x, y = x + body.pull_x, y + body.pull_y
                if scene.drag:
                    _slow(body, 0.5 * scene.drag * dt)
            body.acceleration_x = body.steady_x = x
            body.acceleration_y = body.steady_y = y
            if scene.local_drag:
                body.extra_drag = 0.0
        scene.local_drag = False


@helper
def add_steady_acceleration(body: Row, x: float, y: float) -> None:
    """Add one, in m/s², that holds for the whole step. The closing kick does not ask for it again."""
    body.acceleration_x += x
    body.acceleration_y += y
    body.steady_x += x
    body.steady_y += y


@helper
def add_drag(scene: Row, body: Row, drag: float, dt: float) -> None:
    """Add to the table's drag, in m/s², for one body and one step."""
    body.extra_drag += drag
    scene.local_drag = True
    _slow(body, 0.5 * drag * dt)


@kernel
def go_to_middles(scenes: Scenes, bodies: Bodies, dt: float) -> None:
    """Put each body half way along its move, and leave only the steady part of its acceleration."""
    for copy in range(len(scenes)):
        if not scenes[copy].paused:
            for body in bodies[copy]:
                body.opening_x, body.opening_y = body.acceleration_x, body.acceleration_y
                body.acceleration_x, body.acceleration_y = body.steady_x, body.steady_y
                body.end_x, body.end_y = body.x, body.y
                body.end_velocity_x, body.end_velocity_y = body.velocity_x, body.velocity_y
                body.at_middle = True
                body.velocity_x, body.velocity_y = (body.x - body.start_x) / dt, (body.y - body.start_y) / dt
                body.x, body.y = 0.5 * (body.x + body.start_x), 0.5 * (body.y + body.start_y)


@kernel
def return_to_ends(scenes: Scenes, bodies: Bodies) -> None:
    """Count the work of the forces that were added at the middles, and withdraw them again."""
    for copy in range(len(scenes)):
        if not scenes[copy].paused:
            for body in bodies[copy]:
                if body.at_middle:  # not so one that was made there
                    body.x, body.y, body.at_middle = body.end_x, body.end_y, False
                    body.velocity_x, body.velocity_y = body.end_velocity_x, body.end_velocity_y
            scenes[copy].owed += 2 / 3 * work_of_change(bodies[copy])
            for body in bodies[copy]:
                body.acceleration_x, body.acceleration_y = body.steady_x, body.steady_y


@kernel
def close_step(
    scenes: Scenes, bodies: Bodies, attractors: Attractors, log: Impacts, asked_again: int, dt: float
) -> None:
    """Trade half of each force as the step began for half of it now, and take the rest of the drag.

    `asked_again` says whether other forces were added again, at the middles and then at the ends.
    """
    for copy in range(len(scenes)):
        scene = scenes[copy]
        if scene.paused:
            continue
        scene.varying = asked_again > 0 or scene.attraction != 0
        if asked_again:
            scene.owed -= work_of_change(bodies[copy]) / 3  # Simpson's rule, less the trapezoid rule
            for body in bodies[copy]:
                if body.present and not body.waiting:
                    body.velocity_x += 0.5 * dt * (body.acceleration_x - body.opening_x)
                    body.velocity_y += 0.5 * dt * (body.acceleration_y - body.opening_y)
        elif scene.attraction:
            for body in bodies[copy]:
                body.opening_x, body.opening_y = body.acceleration_x, body.acceleration_y
        if scene.attraction:
            _trade_pulls(scene, bodies[copy], attractors[copy], dt)
        if scene.varying:
            balance_work(scene, bodies[copy], log[copy, scene.logged_before_step : scene.logged], dt)
        if scene.drag or scene.local_drag:
            for body in bodies[copy]:
                if is_free(body):
                    _slow(body, 0.5 * (scene.drag + body.extra_drag) * dt)


@helper
def slowed(x: float, y: float, loss: float) -> tuple[float, float]:
    """A velocity less `loss` m/s, or stopped."""
    speed = math.sqrt(x * x + y * y)
    kept = 1 - loss / speed if speed > loss else 0.0
    return x * kept, y * kept


@helper
def _slow(body: Row, loss: float) -> None:
    body.velocity_x, body.velocity_y = slowed(body.velocity_x, body.velocity_y, loss)


@helper
def _trade_pulls(scene: Row, bodies: Rows, attractors: Rows, dt: float) -> None:
    before = scene.potential - 0.5 * work_of_pulls(bodies)
    _add_pulls(bodies, -1.0, dt)
    find_pulls(scene, bodies, attractors)
    _add_pulls(bodies, 1.0, dt)
    if not scene.rearranged:  # the fall in the potential, less the trapezoid rule
        scene.owed += before - scene.potential - 0.5 * work_of_pulls(bodies)


@helper
def _add_pulls(bodies: Rows, sign: float, dt: float) -> None:
    """To the accelerations, and half a step of them to the velocities."""
    for body in bodies:
        if is_free(body):
            body.acceleration_x += sign * body.pull_x
            body.acceleration_y += sign * body.pull_y
            body.velocity_x += body.pull_x * (sign * 0.5 * dt)
            body.velocity_y += body.pull_y * (sign * 0.5 * dt)
