"""A level's first frame, made without a simulation: thumbnails and the editor need no compiled kernels."""

import functools
import math
from dataclasses import replace

import numpy as np

from game.components import Arc, JointKind
from game.components.frame import GOAL_STATE, JOINT_STATE, SHAPE, Frame
from game.geometry.figures import Figure
from game.geometry.polygons import crossing, is_flat, sides
from game.jit.records import Rows
from game.level.geometry.shapes import shapes_of
from game.level.model.joints import Hinge, Joint, Link
from game.level.model.layout import answers_to, lay_out
from game.level.model.level import Level, Plan
from game.level.model.parts import Body, Part
from game.level.plans.assembly import assemble
from game.level.plans.dials import dials_of, effects_of, plan_to_row
from game.physics.rigid.shapes import Pieces
from game.physics.rigid.tables import TABLE
from game.physics.tables import IMPACT


def still_frame(level: Level, plan: Plan | None = None) -> Frame:
    """The parts as they stand before a run. It has no rows for walls: they are painted from the level."""
    level = level if plan is None else assemble(level, plan)
    return make_moves(level, parts := lay_out(level), frame_of(level, parts), plan or {})


def make_moves(level: Level, parts: tuple[Part, ...], frame: Frame, plan: Plan) -> Frame:
    frame = replace(frame, shapes=frame.shapes.copy())
    for move, effects in effects_of(level, plan_to_row(dials_of(level), plan)[None]):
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
    shapes["belt"] = [part.belt for part in parts]
    outlines = {
        index: _pieces_of(figure, part.is_passable)
        for index, part in enumerate(parts)
        if (figure := part.figure)
    }
    if bodies := {index: part for index, part in enumerate(parts) if isinstance(part, Body)}:
        rows = list(bodies)
        shapes["mass"][rows] = [body.mass or not body.fixed for body in bodies.values()]
        shapes["velocity_x"][rows], shapes["velocity_y"][rows] = zip(
            *(body.velocity for body in bodies.values()), strict=True
        )
    for index, body in bodies.items():
        if body.turns:
            shapes["turns"][index], shapes["spin"][index] = True, math.radians(body.spin)
            shapes["angle"][index] = math.radians(getattr(body, "angle", 0))
    goals = np.zeros(len(level.goals) + len(level.stars), GOAL_STATE)
    joints = _joints_of(level, parts, shapes)
    return Frame(0, shapes, np.zeros(0, IMPACT), goals, joints=joints, outlines=outlines)


@functools.lru_cache(maxsize=1024)
def _pieces_of(figure: Figure, one_way: bool) -> Pieces:
    """The editor also shows what cannot be played: an outline with no proper inside is only a line."""
    if figure.corners and (is_flat(figure.corners) or crossing(figure.corners)):
        return Pieces((), tuple(sides(figure.corners)), (), one_way=False)
    segments = tuple(figure.segments) if figure.corners or figure.track else (((0, 0), (0, 0)),)
    return Pieces(figure.convex, segments, tuple(Arc(*arc) for arc in figure.arcs), one_way)


def _joints_of(level: Level, parts: tuple[Part, ...], shapes: Rows) -> Rows:
    """One that names no single part is not present."""
    joints = level.of(Joint)
    states = np.zeros(len(joints), JOINT_STATE)
    rows = {part.id: row for row, part in enumerate(parts)} if joints else {}
    held = {name: parts[row] for name, row in rows.items() if name}
    for number, (joint, state) in enumerate(zip(joints, states, strict=True)):
        near, far = joint.ends(held)
        state["kind"], state["part"] = JointKind[type(joint).__name__.upper()], number
        state["present"], turn = joint.body in held and (not joint.other or joint.other in held), 0.0
        for end, name, at, sign in (("second", joint.body, near, 1), ("first", joint.other, far, -1)):
            state[end], point = rows[name] if name in held else TABLE, complex(*at)
            if name in held:
                shape = shapes[rows[name]]
                point = (point - complex(shape["x"], shape["y"])) / complex(shape["axis_x"], shape["axis_y"])
                state["present"] &= shape["present"]
                turn += sign * shape["angle"]
            state[f"{end}_x"], state[f"{end}_y"] = point.real, point.imag
        if isinstance(joint, Link):
            state["length"] = joint.span(held) if joint.length is None else joint.length
        elif isinstance(joint, Hinge):
            state["least"], state["most"] = turn + np.radians(joint.limits or (-np.inf, np.inf))
            state["motor"] = math.radians(joint.motor)
    return states
