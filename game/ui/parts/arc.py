"""Arcs."""

import math
from collections.abc import Iterator
from typing import Any

from game.editor.creating import snapped_radius
from game.editor.grips import Grip, point_grip, range_grips, towards
from game.level.model.parts import Arc, Vector
from game.ui.gfx.canvas import Canvas
from game.ui.scene.views import KindView, view_for
from game.ui.theme import Colour
from game.ui.tool import Tool


def _glyph(canvas: Canvas, x: float, y: float, colour: Colour) -> None:
    canvas.arc(x, y + 4, 10, 170, 200, colour, 2.6)
    canvas.disc(x, y + 4, 1.5, colour)


@view_for(Arc)
class ArcView(KindView):
    tools = (
        Tool(
            "arc",
            "C",
            "A thin fixed piece of a circle",
            _glyph,
            ("Click the table to put one down, or drag out from its centre. Then drag its ends.",),
            usual={"radius": 1.5, "angle": (180, 360)},
        ),
    )

    def grips(self, arc: Arc, at: Vector, pixel: float) -> Iterator[Grip]:
        def resize(to: Vector, step: float) -> dict[str, Any]:
            return {"radius": snapped_radius(math.dist(arc.at, to), step) or step}

        middle = towards(arc.at, sum(arc.angle) / 2, arc.radius)
        yield point_grip(arc.at, "at")
        yield Grip(middle, "size", resize, arc.at)
        yield from range_grips(arc.at, arc.radius, arc.angle, "angle")
