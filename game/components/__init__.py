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
from game.components.joints import Hinge, Rod, Rope, Spring
from game.components.rigid import Belt, Outline, Spin
from game.ecs.component import Column, Component
from game.physics.rigid.shapes import Arc
from game.physics.rigid.tables import JointKind

__all__ = [
    "Acceleration",
    "Arc",
    "Belt",
    "Bounce",
    "Collider",
    "Column",
    "Component",
    "Field",
    "Frame",
    "Friction",
    "Hinge",
    "JointKind",
    "Mass",
    "Outcome",
    "Outline",
    "Position",
    "Pull",
    "Rod",
    "Rope",
    "Soft",
    "Spin",
    "Spring",
    "Velocity",
]
