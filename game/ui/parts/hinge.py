"""Hinges."""

import cmath
import math
from collections.abc import Iterator, Mapping
from typing import Any

from game.editor.grips import Grip, Pull, bearing, towards
from game.editor.transforms import snapped_point
from game.level.geometry.transforms import tidy
from game.level.model.joints import Hinge
from game.level.model.parts import Part, Vector
from game.ui.gfx.canvas import Canvas
from game.ui.scene.hinges import FAN_RADIUS, arm_of
from game.ui.scene.views import JointView, view_for
from game.ui.theme import Colour
from game.ui.tool import JointTool


def _glyph(canvas: Canvas, x: float, y: float, colour: Colour) -> None:
    canvas.ring(x - 4, y - 4, 5, colour, 1.8)
    canvas.disc(x - 4, y - 4, 1.5, colour)
    canvas.line((x, y), (x + 7, y + 7), colour, 3.2)
    canvas.arc(x - 4, y - 4, 13, -14, 40, colour, 1.4)


def _zero_of(hinge: Hinge, body: Part | None) -> float:
    """The direction, in degrees, from which its range is drawn."""
    x, y, axis_x, axis_y, half_width, half_height, _ = (body or hinge).shape()
    axis = complex(axis_x, axis_y)
    pin = (complex(*hinge.at) - complex(x, y)) / axis
    return math.degrees(cmath.phase(arm_of(pin, half_width, half_height) * axis))


@view_for(Hinge)
class HingeView(JointView):
    tools = (
        JointTool(
            "hinge",
            "H",
            "A pin that a body turns about",
            _glyph,
            ("Click a body where the pin goes, or drag from the body to a pin outside it.",),
            least=1,
            sample=((0, 0),),
        ),
    )

    def facts(self, hinge: Hinge) -> list[str]:
        return [f"motor {abs(hinge.motor):g}°/s"] if hinge.motor else []

    def joint_grips(self, hinge: Hinge, parts: Mapping[str, Part], pixel: float) -> Iterator[Grip]:
        zero = _zero_of(hinge, parts.get(hinge.body))

        def limit(limits: Vector, side: int) -> Pull:
            def pull(to: Vector, step: float) -> dict[str, Any]:
                turn = (bearing(hinge.at, to, step) - round(zero) - limits[side] + 180) % 360 - 180
                angle = tidy(limits[side] + turn)
                return {"range": (limits[0], max(angle, 0)) if side else (min(angle, 0), limits[1])}

            return pull

        yield Grip(hinge.at, "point", lambda to, step: {"at": snapped_point(to, step)})
        for side, angle in enumerate(hinge.limits or ()):
            at = towards(hinge.at, zero + angle, (FAN_RADIUS + 22) * pixel)
            yield Grip(at, "turn", limit(hinge.limits or (0, 0), side), hinge.at)
