"""Joints. Each is the component of an entity of its own, made after the bodies that it joins.

Points are on the table, as things stand when the joint is made. `to` is another body, or else the table.
"""

import math
from typing import Any

import esper
import numpy as np

from game.components.bodies import Collider, Position
from game.components.frame import JOINT_STATE, Frame
from game.components.rigid import Outline, Spin
from game.ecs.component import Column, Component
from game.ecs.store import Store
from game.ecs.table import JOINTS
from game.jit.decorators import in_python
from game.physics.rigid.rotation import axis_at
from game.physics.rigid.shapes import Point
from game.physics.rigid.tables import JointKind
from game.physics.tables import UNLISTED

_SLACK = 1e-3  # m by which a length may miss its span, which the first steps then mend


class Joint(Component, table=JOINTS):
    """What all joints have. Set `present` to false to cut one."""

    __slots__ = ()
    makes_rigid = True
    present = Column(bool, True)
    tags = Column(int)
    part = Column(int, UNLISTED)
    _kind = Column(int, name="kind")
    _first_entity = Column(int, name="first_entity")
    _second_entity = Column(int, name="second_entity")
    _first_x = Column(float, name="first_x")
    _first_y = Column(float, name="first_y")
    _second_x = Column(float, name="second_x")
    _second_y = Column(float, name="second_y")

    def __init__(self, kind: JointKind, body: int, at: Point, to: int, to_at: Point, **columns: Any) -> None:
        if body == to:
            raise ValueError(f"a joint needs two different bodies, but both are entity {body}")
        for end, entity, point in (("first", to, to_at), ("second", body, at)):
            columns[f"{end}_x"], columns[f"{end}_y"] = _in_frame_of(entity, point) if entity else point
            columns[f"{end}_entity"] = entity
        super().__init__(kind=kind, **columns)

    @staticmethod
    def add_to_frame(store: Store, frame: Frame) -> None:
        joints = store.tables[JOINTS][0]
        frame.joints = shown = np.empty(len(joints), JOINT_STATE)
        for column in ("kind", "part", "first", "second", "first_x", "first_y", "second_x", "second_y"):
            shown[column] = joints[column]
        for column in ("length", "stiffness", "least", "most", "motor"):
            shown[column] = joints[column]
        shown["force"] = np.hypot(*joints["forces"][:, :2].T)
        stands = np.append(frame.shapes["present"], (False, True))  # the last two are MISSING and TABLE
        shown["present"] = joints["present"] & stands[joints["first"]] & stands[joints["second"]]


class Hinge(Joint, table=JOINTS):
    """Pins two bodies together at a point. They do not collide with each other.

    `limits` are how far `body` may turn against the other, in rad from how they stand now. A motor tries for
    `motor` rad/s with up to `torque` N·m, so a torque alone is a brake.
    """

    __slots__ = ()
    motor = Column(float)
    torque = Column(float)
    _least = Column(float, name="least")
    _most = Column(float, name="most")

    def __init__(
        self,
        body: int,
        at: Point,
        to: int | None = None,
        limits: tuple[float, float] | None = None,
        motor: float = 0.0,
        torque: float = 0.0,
        **listing: int,
    ) -> None:
        least, most = limits or (-math.inf, math.inf)
        if not least <= 0 <= most:
            raise ValueError(f"a hinge's limits must take in 0, where it starts, which {limits} does not")
        if not (math.isfinite(motor) and 0 <= torque < math.inf):
            raise ValueError(
                f"a motor needs a finite speed and a torque of 0 or more, not {motor} and {torque}"
            )
        start = _angle_of(body) - (_angle_of(to) if to else 0.0)
        drive = {"least": start + least, "most": start + most, "motor": motor, "torque": torque}
        super().__init__(JointKind.HINGE, body, at, to or 0, at, **drive, **listing)


class _Link(Joint, table=JOINTS):
    """A joint between two points: `at` on the body and `to_at` on the other, or else their centres."""

    __slots__ = ()
    length = Column(float)  # m; left out, as they stand now

    def __init__(
        self,
        kind: JointKind,
        body: int,
        to: int | Point,
        length: float | None,
        at: Point | None,
        to_at: Point | None,
        **columns: Any,
    ) -> None:
        other, there = (to, to_at or _centre_of(to)) if isinstance(to, int) else (0, to)
        here = at or _centre_of(body)
        right, up = here[0] - there[0], here[1] - there[1]
        span = math.sqrt(right * right + up * up)
        length, name = span if length is None else length, kind.name.lower()
        if not (0 < length < math.inf or (length == 0 and kind is JointKind.SPRING)):
            raise ValueError(f"a {name}'s length must be above 0, not {length}")
        if kind is not JointKind.SPRING and span - length > _SLACK:
            raise ValueError(f"a {name} of {length:g} m cannot span {span:g} m")
        if kind is JointKind.ROD and length - span > _SLACK:
            raise ValueError(f"a rod of {length:g} m does not fit between points {span:g} m apart")
        super().__init__(kind, body, here, other, there, length=length, **columns)


class Rod(_Link, table=JOINTS):
    """Keeps two points at one distance. Nothing collides with it."""

    __slots__ = ()

    def __init__(
        self,
        body: int,
        to: int | Point,
        length: float | None = None,
        at: Point | None = None,
        to_at: Point | None = None,
        **listing: int,
    ) -> None:
        super().__init__(JointKind.ROD, body, to, length, at, to_at, **listing)


class Rope(_Link, table=JOINTS):
    """Keeps two points within a distance. It snaps taut with no bounce."""

    __slots__ = ()

    def __init__(
        self,
        body: int,
        to: int | Point,
        length: float | None = None,
        at: Point | None = None,
        to_at: Point | None = None,
        **listing: int,
    ) -> None:
        super().__init__(JointKind.ROPE, body, to, length, at, to_at, **listing)


class Spring(_Link, table=JOINTS):
    """Pulls or pushes two points towards a distance."""

    __slots__ = ()
    stiffness = Column(float)  # N/m
    damping = Column(float)  # N·s/m

    def __init__(
        self,
        body: int,
        to: int | Point,
        stiffness: float,
        damping: float = 0.0,
        length: float | None = None,
        at: Point | None = None,
        to_at: Point | None = None,
        **listing: int,
    ) -> None:
        if not (0 <= stiffness < math.inf and 0 <= damping < math.inf):
            raise ValueError(
                f"a spring's stiffness and damping must be 0 or more, not {stiffness}, {damping}"
            )
        columns = {"stiffness": stiffness, "damping": damping, **listing}
        super().__init__(JointKind.SPRING, body, to, length, at, to_at, **columns)


def _centre_of(entity: int) -> Point:
    position = esper.try_component(entity, Position) if esper.entity_exists(entity) else None
    if position is None:
        raise ValueError(f"a joint needs entities that have a Position, and entity {entity} has none")
    return position.x, position.y


def _angle_of(entity: int) -> float:
    _centre_of(entity)
    spin = esper.try_component(entity, Spin)
    return spin.angle if spin else 0.0


def _in_frame_of(entity: int, point: Point) -> Point:
    x, y = _centre_of(entity)
    shape = esper.try_component(entity, Collider) or esper.try_component(entity, Outline)
    cos, sin = (shape.axis_x, shape.axis_y) if shape else (1.0, 0.0)
    if esper.has_component(entity, Spin):
        cos, sin = in_python(axis_at)(_angle_of(entity))
    right, up = point[0] - x, point[1] - y
    return cos * right + sin * up, cos * up - sin * right
