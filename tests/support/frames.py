"""Frames made by hand, for testing what is drawn and heard without a simulation."""

from dataclasses import replace

import numpy as np

from game.components.frame import TICK
from game.physics.tables import IMPACT


def coasting(first, ticks):
    """The frame, and so many after it in which every body keeps its velocity."""
    frames = [first]
    for step in range(1, ticks + 1):
        shapes = first.shapes.copy()
        shapes["x"] += shapes["velocity_x"] * step * TICK
        shapes["y"] += shapes["velocity_y"] * step * TICK
        impacts = np.zeros(0, IMPACT)
        frames.append(
            replace(first, tick=first.tick + step, shapes=shapes, impacts=impacts, goals=first.goals.copy())
        )
    return frames


def impacts(count=1, **fields):
    """Alike impacts of row 0 on row 1, along +x unless the fields say otherwise."""
    rows = np.zeros(count, IMPACT)
    for name, value in ({"second": 1, "normal_x": 1, "speed": 5, "impulse": 5} | fields).items():
        rows[name] = value
    return rows
