"""Which pocket took a body. A frame says only that the body has gone, and where it was last."""

import math

import numpy as np

from game.level.model.level import Level
from game.level.model.parts import Zone

_ROUNDING = 1e-4  # m: a body goes at the very edge


def pocket_that_took(level: Level, shape: np.void) -> Zone | None:
    """For one of a frame's shapes. None if it is still there, cannot move, or went outside every pocket."""
    if shape["present"] or not shape["mass"]:
        return None
    x, y = float(shape["x"]), float(shape["y"])
    pockets = [zone for zone in level.single_zones if zone.pocket and _gap(zone, x, y) <= _ROUNDING]
    return min(pockets, key=lambda zone: _gap(zone, x, y), default=None)


def _gap(zone: Zone, x: float, y: float) -> float:
    width, height = zone.size or (0, 0)
    across, up = max(abs(x - zone.at[0]) - width / 2, 0), max(abs(y - zone.at[1]) - height / 2, 0)
    return math.hypot(across, up) - (zone.radius or 0)
