"""Stopping a driven body, one with a velocity and no mass, before it crushes another.

It has to happen between two impacts: against a wall, a squeezed ball would gain speed without end within the
step. The stop lasts until the step ends. What the driver does about its `blocked_at` is its own affair.
"""

from game.jit.decorators import helper, inlined
from game.jit.records import Row, Rows
from game.physics.dynamics.integrate import stop_path
from game.physics.tolerances import GRAZE, NEAR

_SQUEEZE = 0.1  # s: two shoves this close together are a squeeze


@helper
def block_slow_crushers(scene: Row, bodies: Rows, contacts: Rows, states: Rows) -> None:
    """A slow driven body makes no impacts. It stops when what it leans on is sinking into something else."""
    for contact in contacts:
        driven = bodies[contact.second]
        if states[contact.second].free or not (states[contact.first].crushed and contact.gap < NEAR):
            continue
        if driven.path_velocity_x * contact.normal_x + driven.path_velocity_y * contact.normal_y < -GRAZE:
            driven.blocked_at = scene.step_began
            stop_path(driven, 0.0)
            states[contact.second].rerouted = True


@inlined
def block_crusher(scene: Row, bodies: Rows, pair: Row, now: float, cornered: bool) -> bool:
    """Stop the second body of the pair if it is driven, and is squeezing the first. Says whether it did.

    A body is squeezed if it is `cornered` now, or has met something else since it was shoved a moment ago.
    """
    body, driven, time = bodies[pair.first], bodies[pair.second], scene.step_began + now
    advancing = driven.path_velocity_x * pair.normal_x + driven.path_velocity_y * pair.normal_y < -GRAZE
    if not pair.anchored or not (advancing or driven.blocked_at + _SQUEEZE > time):
        return False
    again = time - body.shoved_at < _SQUEEZE and (cornered or body.impacts > body.impacts_when_shoved)
    body.shoved_at, body.impacts_when_shoved = time, body.impacts + 1  # this one is about to be counted
    if again:
        driven.blocked_at = time
        stop_path(driven, now)
    return bool(again and advancing)
