"""A level's first frame, made without a simulation: thumbnails and the editor need no compiled kernels."""

import numpy as np

from game.components.frame import GOAL_STATE, SHAPE, Frame
from game.level.geometry.angles import unit_vector
from game.level.geometry.shapes import shapes_of
from game.level.model.layout import is_movable
from game.level.model.level import Level, Plan
from game.level.model.parts import Body, Car, Part
from game.level.plans.legality import planned_parts
from game.physics.records import IMPACT


def still_frame(level: Level, plan: Plan | None = None) -> Frame:
    """The parts as they stand before a run. It has no rows for walls: they are painted from the level."""
    return frame_of(level, planned_parts(level, plan or {}))


def frame_of(level: Level, parts: tuple[Part, ...]) -> Frame:
    shapes = np.zeros(len(parts), SHAPE)
    for name, column in shapes_of(parts)._asdict().items():
        shapes[name] = column
    shapes["part"] = np.arange(len(parts))
    shapes["bounce"] = [part.bounce for part in parts]
    shapes["hits_left"] = [part.breaks for part in parts]
    shapes["present"] = [not part.open for part in parts]
    for index, part in enumerate(parts):
        if isinstance(part, Body):
            shapes["mass"][index] = part.mass or is_movable(part)
            shapes["velocity_x"][index], shapes["velocity_y"][index] = part.velocity
        if isinstance(part, Car):
            shapes["axis_x"][index], shapes["axis_y"][index] = unit_vector(part.heading)
    return Frame(0, shapes, np.zeros(0, IMPACT), np.zeros(len(level.goals) + len(level.stars), GOAL_STATE))
