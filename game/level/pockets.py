"""Which pocket took a body. A frame says only that the body has gone, and where it was last."""

import math

import numpy as np

from game.level.model.level import Level
from game.level.model.parts import Zone

_LONGEST_STEP = 1 / 60  # s: by the end of one, a fast body may be out of the far side


def pocket_that_took(level: Level, shape: np.void) -> Zone | None:
    """For one of a frame's shapes. None if it is still there, cannot move, or went far from any pocket."""
    if shape["present"] or not shape["mass"]:
        return None
    x, y = float(shape["x"]), float(shape["y"])
    reach = math.hypot(shape["velocity_x"], shape["velocity_y"]) * _LONGEST_STEP
    pockets = [zone for zone in level.zones if zone.pocket and _gap(zone, x, y) <= reach]
    return min(pockets, key=lambda zone: _gap(zone, x, y), default=None)


def _gap(zone: Zone, x: float, y: float) -> float:
    width, height = zone.size or (0, 0)
    across, up = max(abs(x - zone.at[0]) - width / 2, 0), max(abs(y - zone.at[1]) - height / 2, 0)
    return math.hypot(across, up) - (zone.radius or 0)
