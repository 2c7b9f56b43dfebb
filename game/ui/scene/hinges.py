"""What a hinge shows besides its pin: the fan of its range, and the arrows of its motor."""

import cmath
import math

import numpy as np

from game.components import JointKind
from game.editor.grips import towards
from game.ui.gfx.canvas import Canvas
from game.ui.gfx.pen import Point
from game.ui.scene.scene import PIN_RADIUS, Scene
from game.ui.scene.spin import paint_turning_arrow
from game.ui.theme import NAMED_COLOURS, WHITE, alpha, legible

FAN_RADIUS = 34.0  # canvas units
_MOST_MARKED = 24


def paint_drives(scene: Scene) -> None:
    joints = scene.frame.joints
    is_limited = joints["most"] - joints["least"] < math.tau
    marked = scene.joined & (joints["kind"] == JointKind.HINGE) & (is_limited | (joints["motor"] != 0))
    for row in np.flatnonzero(marked)[:_MOST_MARKED].tolist():
        joint, pin = joints[row], complex(scene.anchors[row, 0])
        if is_limited[row]:
            base, body = int(joint["first"]), scene.shapes[joint["second"]]
            turn = scene.angle_of(int(joint["second"])) - (scene.angle_of(base) if base >= 0 else 0)
            arm = arm_of(
                complex(joint["second_x"], joint["second_y"]), body["half_width"], body["half_height"]
            )
            now = cmath.phase(arm * complex(*scene.spots[joint["second"], 5:]))
            angles = now, now + joint["least"] - turn, now + joint["most"] - turn
            _paint_range(scene.canvas, (pin.real, pin.imag), *map(math.degrees, angles))
        if joint["motor"]:
            _paint_motor(scene.canvas, (pin.real, pin.imag), float(joint["motor"]))


def arm_of(pin: complex, half_width: float, half_height: float) -> complex:
    """The way that a body points, in its own frame: from its pin to its centre, or along itself."""
    if abs(pin) > min(half_width, half_height) + 1e-3:
        return -pin
    return 1j if half_height > half_width else 1


def _paint_range(canvas: Canvas, pin: Point, now: float, least: float, most: float) -> None:
    """A fan between two stops, and a needle that turns with the body. In degrees."""
    colour, shade = legible(NAMED_COLOURS["orange"], canvas.palette.lamp, 3), alpha(canvas.palette.room, 0.5)
    canvas.arc(*pin, FAN_RADIUS, least, most - least, shade, FAN_RADIUS - PIN_RADIUS)
    canvas.arc(*pin, FAN_RADIUS, least, most - least, colour, 1.8)
    for stop in (least, most):
        canvas.line(towards(pin, stop, FAN_RADIUS - 7), towards(pin, stop, FAN_RADIUS + 3), colour, 2.6)
    canvas.line(pin, towards(pin, now, FAN_RADIUS - 4), canvas.palette.text, 1.6)


def _paint_motor(canvas: Canvas, pin: Point, speed: float) -> None:
    colour = WHITE if canvas.look.high_contrast else NAMED_COLOURS["yellow"]
    canvas.disc(*pin, PIN_RADIUS + 9, alpha(canvas.palette.ink, 0.85))
    for middle in (90, 270):
        paint_turning_arrow(canvas, pin, PIN_RADIUS + 4, middle, math.copysign(150, speed), colour, 1.8)
