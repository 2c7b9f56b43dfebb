"""The game's rules. Each mechanic is one module that owns its component, table, system and spawning.

Importing one registers it, so a new one needs only its name here.
"""

from game.mechanics import (
    breakable,
    bumper,
    car,
    cloth,
    cut,
    force_zone,
    goals,
    joints,
    match,
    paddle,
    pocket,
    pointer,
    shapes,
    switch,
    timer,
    tray,
)

__all__ = [
    "breakable",
    "bumper",
    "car",
    "cloth",
    "cut",
    "force_zone",
    "goals",
    "joints",
    "match",
    "paddle",
    "pocket",
    "pointer",
    "shapes",
    "switch",
    "timer",
    "tray",
]
