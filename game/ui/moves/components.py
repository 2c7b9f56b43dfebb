"""An aim as its speeds across and up, which the player can also set it by."""

import numpy as np

from game.level.geometry.angles import unit_vector
from game.level.model.moves import Dial
from game.ui.gfx.pen import Point

AXES = ("across", "up")
STEP = 0.1  # m/s
_FAVOUR = 9.0  # a miss in the component being set counts this many times one in the other, when squared
_LEAST_CHANGE = 0.005  # m/s: any less would not show


def components_of(angle: float, speed: float) -> Point:
    across, up = unit_vector(angle)
    return speed * across, speed * up


def next_notches(angles: Dial, speeds: Dial, now: Point, wanted: Point, axis: int) -> Point | None:
    """The angle and the speed nearest to the `wanted` components, of those that move one towards its own.

    None if the aim has no more to give that way.
    """
    ways = np.column_stack(unit_vector(angles.notches))[:, None]
    weights = np.where(np.arange(2) == axis, _FAVOUR, 1.0)
    best = (ways * weights * wanted).sum(axis=2) / (ways**2 * weights).sum(axis=2)  # the speed for each angle
    near = np.searchsorted(speeds.notches, best) + np.arange(-2, 2)
    offered = speeds.notches[np.clip(near, 0, len(speeds.notches) - 1)]
    velocities = ways * offered[..., None]
    costs = ((velocities - wanted) ** 2 * weights).sum(axis=2)
    costs[(velocities[..., axis] - now[axis]) * np.sign(wanted[axis] - now[axis]) < _LEAST_CHANGE] = np.inf
    row, column = np.unravel_index(costs.argmin(), costs.shape)
    return (float(angles.notches[row]), float(offered[row, column])) if np.isfinite(costs.min()) else None
