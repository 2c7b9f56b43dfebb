"""What makes a world rigid: bodies that turn, shapes with more than four corners, and moving surfaces."""

import math
from collections.abc import Iterable, Sequence

import numpy as np

from game.components.frame import Frame
from game.ecs.component import Column, Component
from game.ecs.store import Store
from game.ecs.table import BODIES, RIGID_BODIES
from game.physics.rigid.shapes import Arc, Pieces, Point


class Spin(Component, table=RIGID_BODIES):
    """Lets a body with a `Mass` turn, with the inertia of a uniform flat shape. It sets the shape's axis."""

    __slots__ = ()
    makes_rigid = True
    rate = Column(float, name="spin")  # rad/s, anticlockwise
    angle = Column(float)  # rad, not wrapped
    _turns = Column(bool, True, name="turns")

    def __init__(self, rate: float = 0.0, angle: float = 0.0) -> None:
        if not (math.isfinite(rate) and math.isfinite(angle)):
            raise ValueError(f"a spin and its angle must be finite, not {rate} and {angle}")
        super().__init__(spin=rate, angle=angle)

    @staticmethod
    def add_to_frame(store: Store, frame: Frame) -> None:
        rigids, shapes = store[Spin][0], frame.shapes
        shapes["turns"], shapes["angle"], shapes["spin"] = rigids["turns"], rigids["angle"], rigids["spin"]
        shapes["gyration"] = rigids["gyration"]
        np.copyto(shapes["axis_x"], np.cos(rigids["angle"]), where=rigids["turns"])
        np.copyto(shapes["axis_y"], np.sin(rigids["angle"]), where=rigids["turns"])


class Outline(Component, table=BODIES):
    """Any shape, in place of a `Collider`. A loose body's `Position` must be its centre of mass.

    Its pieces are in the body's own frame: `convex` polygons wound anticlockwise, and for an immovable body
    also `segments` and `arcs`. If `one_way`, those two are solid only from the left of the way they run.
    """

    __slots__ = ("pieces",)
    makes_rigid = True
    half_width = Column(float)  # of a box round the `Position` that holds it all
    half_height = Column(float)
    axis_x = Column(float, 1)
    axis_y = Column(float)
    _solid = Column(bool, True, name="solid")

    def __init__(
        self,
        convex: Iterable[Sequence[Point]] = (),
        segments: Iterable[tuple[Point, Point]] = (),
        arcs: Iterable[Arc] = (),
        one_way: bool = False,
    ) -> None:
        self.pieces = Pieces(tuple(map(tuple, convex)), tuple(segments), tuple(arcs), one_way)
        _check(self.pieces)
        half_width, half_height = np.abs(self.pieces.points).max(axis=0)
        super().__init__(half_width=half_width, half_height=half_height)

    @staticmethod
    def add_to_frame(store: Store, frame: Frame) -> None:
        frame.outlines = store.rigid.outlines if store.rigid else {}


class Belt(Component, table=RIGID_BODIES):
    """An immovable body's surface runs clockwise round it at this many m/s, and drags by `Friction`."""

    __slots__ = ()
    makes_rigid = True
    speed = Column(float, name="belt")

    def __init__(self, speed: float) -> None:
        if not math.isfinite(speed):
            raise ValueError(f"a belt's speed must be finite, not {speed}")
        super().__init__(belt=speed)

    @staticmethod
    def add_to_frame(store: Store, frame: Frame) -> None:
        frame.shapes["belt"] = store[Belt][0]["belt"]


def _check(pieces: Pieces) -> None:
    if not (pieces.points and np.isfinite(pieces.points).all()):
        raise ValueError("an outline needs at least one piece, and finite points")
    for corners in pieces.convex:
        sides = np.roll(corners, -1, axis=0) - corners
        after, lengths = np.roll(sides, -1, axis=0), np.hypot(*sides.T)
        turns = sides[:, 0] * after[:, 1] - sides[:, 1] * after[:, 0]
        if not (lengths.all() and turns.max() > 0 and turns.min() >= -1e-9 * lengths.max() ** 2):
            raise ValueError(f"a piece must be convex and wound anticlockwise, which {corners} is not")
    if any(tuple(start) == tuple(end) for start, end in pieces.segments):
        raise ValueError("a segment needs a length")
    for arc in pieces.arcs:
        if not (arc.radius > 0 and all(abs(math.hypot(*way) - 1) < 1e-9 for way in arc.ends)):
            raise ValueError(f"an arc needs a radius and unit vectors to its ends, unlike {arc}")
