"""The esper components. Those exported here are public, as are the means to declare more."""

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
from game.ecs.component import Column, Component

__all__ = [
    "Acceleration",
    "Bounce",
    "Collider",
    "Column",
    "Component",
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
