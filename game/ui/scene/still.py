"""A level's first frame, made without a simulation: thumbnails and the editor need no compiled kernels."""

import numpy as np

from game.components.frame import GOAL_STATE, SHAPE, Frame
from game.level.geometry.shapes import shapes_of
from game.level.model.layout import answers_to, lay_out
from game.level.model.level import Level, Plan
from game.level.model.parts import Body, Part
from game.level.plans.dials import dials_of, effects_of, plan_to_row
from game.physics.tables import IMPACT


def still_frame(level: Level, plan: Plan | None = None) -> Frame:
    """The parts as they stand before a run. It has no rows for walls: they are painted from the level."""
    frame = frame_of(level, parts := lay_out(level))
    for move, effects in effects_of(level, plan_to_row(dials_of(level), plan or {})[None]):
        rows = [row for row, part in enumerate(parts) if answers_to(part, move.body)]
        frame.shapes["present"][rows] &= bool(effects.get("placed", 1))
        for name, (value,) in effects.items():
            if name in (SHAPE.names or ()) and not np.isnan(value):
                frame.shapes[name][rows] = value
    return frame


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
            shapes["mass"][index] = part.mass or part.movable
            shapes["velocity_x"][index], shapes["velocity_y"][index] = part.velocity
    return Frame(0, shapes, np.zeros(0, IMPACT), np.zeros(len(level.goals) + len(level.stars), GOAL_STATE))
