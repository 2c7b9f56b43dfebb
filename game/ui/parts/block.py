"""Blocks."""

from collections.abc import Iterator, Mapping
from typing import Any

from arcade import XYWH

from game.editor.creating import drawn_to_size
from game.editor.grips import ARM, Grip, bearing, towards
from game.editor.transforms import snapped
from game.level.model.parts import Block, Vector
from game.ui.gfx.canvas import Canvas
from game.ui.scene.views import KindView, view_for
from game.ui.theme import Colour
from game.ui.tool import Tool


def _glyph(canvas: Canvas, x: float, y: float, colour: Colour) -> None:
    canvas.box(XYWH(x, y, 14, 14), colour, 2.5)


def _belt_glyph(canvas: Canvas, x: float, y: float, colour: Colour) -> None:
    canvas.box(XYWH(x, y - 3, 20, 9), colour, 4.5, stroke=1.6)
    for side in (-5.5, 5.5):
        canvas.disc(x + side, y - 3, 1.5, colour)
    canvas.line((x - 6, y + 6), (x + 2, y + 6), colour, 1.6)
    canvas.wedge((x + 1, y + 6), (x + 7, y + 6), colour, 6)


def _drawn_belt(usual: Mapping[str, Any], start: Vector, end: Vector, step: float) -> dict[str, Any]:
    is_leftwards = snapped(end[0], step) < snapped(start[0], step)
    return drawn_to_size(usual, start, end, step) | {"belt": usual["belt"] * (-1 if is_leftwards else 1)}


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
        Tool(
            "belt",
            "B",
            "A fixed block whose surface runs round it",
            _belt_glyph,
            ("Click the table to put one down, or drag the way that its top should run.",),
            usual={"size": (4, 0.5), "fixed": True, "belt": 2},
            drawn=_drawn_belt,
        ),
    )

    def grips(self, block: Block, at: Vector, pixel: float) -> Iterator[Grip]:
        def turn(to: Vector, step: float) -> dict[str, Any]:
            return {"angle": (bearing(at, to, step) + 90) % 360 - 180 or None}

        yield from super().grips(block, at, pixel)
        if block.turnable:
            edge = towards(at, block.angle + 90, block.size[1] / 2)
            yield Grip(towards(edge, block.angle + 90, ARM * pixel), "turn", turn, edge)
