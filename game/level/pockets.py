"""Which pocket took a body. A frame says only that the body has gone, and where it was last."""

import numpy as np

from game.level.geometry.shapes import distances, shapes_of
from game.level.model.level import Level
from game.level.model.parts import Zone

_ROUNDING = 1e-4  # m: a body goes at the very edge


def pocket_that_took(level: Level, shape: np.void) -> Zone | None:
    """For one of a frame's shapes. None if it is still there, cannot move, or went outside every pocket."""
    if shape["present"] or not shape["mass"]:
        return None
    pockets = [zone for zone in level.single_zones if zone.pocket]
    gaps = distances(shapes_of(pockets), float(shape["x"]), float(shape["y"]))
    return pockets[int(gaps.argmin())] if pockets and gaps.min() <= _ROUNDING else None
