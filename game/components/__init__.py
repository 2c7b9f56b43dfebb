"""The esper components. Those exported here are public; the ones in `rules` are the game's own."""

from game.components.bodies import (
    Acceleration,
    Bounce,
    Collider,
    Field,
    Friction,
    Mass,
    Position,
    Pull,
    Soft,
    Velocity,
)
from game.components.frame import Frame, Outcome

__all__ = [
    "Acceleration",
    "Bounce",
    "Collider",
    "Field",
    "Frame",
    "Friction",
    "Mass",
    "Outcome",
    "Position",
    "Pull",
    "Soft",
    "Velocity",
]
