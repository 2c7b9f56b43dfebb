"""The things that stand on the table. Parts are laid out in this order, which decides a run's bits."""

# isort: skip_file
from game.level.geometry.transforms import Vector
from game.level.model.parts.base import Part, Thing
from game.level.model.parts.body import Body
from game.level.model.parts.ball import Ball
from game.level.model.parts.block import Block
from game.level.model.parts.line import Line
from game.level.model.parts.paddle import Paddle
from game.level.model.parts.car import Car
from game.level.model.parts.bumper import Bumper
from game.level.model.parts.polygon import Polygon
from game.level.model.parts.arc import Arc
from game.level.model.parts.zone import Zone

__all__ = [
    "Arc",
    "Ball",
    "Block",
    "Body",
    "Bumper",
    "Car",
    "Line",
    "Paddle",
    "Part",
    "Polygon",
    "Thing",
    "Vector",
    "Zone",
]
