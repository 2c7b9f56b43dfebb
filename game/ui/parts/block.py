"""Blocks."""

from collections.abc import Iterator
from typing import Any

from arcade import XYWH

from game.editor.grips import ARM, Grip, bearing, towards
from game.level.model.parts import Block, Vector
from game.ui.gfx.canvas import Canvas
from game.ui.scene.views import KindView, view_for
from game.ui.theme import Colour
from game.ui.tool import Tool


def _glyph(canvas: Canvas, x: float, y: float, colour: Colour) -> None:
    canvas.box(XYWH(x, y, 14, 14), colour, 2.5)


@view_for(Block)
class BlockView(KindView):
    tools = (
        Tool(
            "block",
            "_2",
            'A rectangular body. Turn off "fixed" and it slides',
            _glyph,
            usual={"size": (1, 1), "fixed": True},
        ),
    )

    def grips(self, block: Block, at: Vector, pixel: float) -> Iterator[Grip]:
        def turn(to: Vector, step: float) -> dict[str, Any]:
            return {"angle": (bearing(at, to, step) + 90) % 360 - 180 or None}

        yield from super().grips(block, at, pixel)
        if block.fixed:
            edge = towards(at, block.angle + 90, block.size[1] / 2)
            yield Grip(towards(edge, block.angle + 90, ARM * pixel), "turn", turn, edge)
