"""The energy that a frame shows, in joules."""

from collections.abc import Sequence

import numpy as np

from game.components import JointKind
from game.components.frame import Frame
from game.jit.records import Rows
from game.ui.gfx.batch import Array
from game.ui.scene.tracks import fastenings_of


def kinetic(frame: Frame) -> float:
    """With that of spin."""
    shapes = frame.shapes
    squares = shapes["velocity_x"] ** 2 + shapes["velocity_y"] ** 2 + shapes["gyration"] * shapes["spin"] ** 2
    return float((shapes["mass"] * shapes["present"] * (squares / 2 + of_rolling(shapes))).sum())


def of_rolling(shapes: Rows) -> Array:
    """For each kilogram. On a cloth a ball rolls as a sphere does."""
    energy: Array = (shapes["roll_x"] ** 2 + shapes["roll_y"] ** 2) / 5
    return energy


def in_springs(frame: Frame, holding: Sequence[int] | None = None) -> float:
    """In them all, or in those that hold these rows."""
    joints, shapes = frame.joints, frame.shapes
    springs = joints[joints["present"] & (joints["kind"] == JointKind.SPRING)]
    if not len(springs):
        return 0.0
    bodies, offsets = fastenings_of(springs)
    centres = np.append(shapes["x"] + 1j * shapes["y"], 0)  # the last is the table's
    axes = np.append(shapes["axis_x"] + 1j * shapes["axis_y"], 1)
    stretch = np.abs(np.diff(centres[bodies] + axes[bodies] * offsets)[:, 0]) - springs["length"]
    counted = np.isin(bodies, holding).any(axis=1) if holding is not None else True
    return float((springs["stiffness"] * stretch**2 * counted).sum()) / 2
