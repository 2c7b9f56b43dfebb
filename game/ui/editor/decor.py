"""The tools and the grips of scenery."""

from collections.abc import Iterator

from arcade import XYWH

from game.editor.decor import decor_grips
from game.editor.grips import Grip
from game.level.model.decor import Decor
from game.level.model.parts import Vector
from game.ui.gfx.canvas import Canvas
from game.ui.scene.views import KindView, view_for
from game.ui.theme import Colour, alpha
from game.ui.tool import Tool


def _drawing_glyph(canvas: Canvas, x: float, y: float, colour: Colour) -> None:
    canvas.box(XYWH(x, y, 18, 15), colour, 2, stroke=1.5)
    canvas.wedge((x - 2, y - 6), (x - 2, y + 2), colour, 11)
    canvas.disc(x + 4, y + 2.5, 1.8, colour)


def _shape_glyph(canvas: Canvas, x: float, y: float, colour: Colour) -> None:
    canvas.box(XYWH(x - 2, y - 2, 13, 11), alpha(colour, 0.55), 1)
    canvas.disc(x + 3.5, y + 2.5, 5, colour)


def _text_glyph(canvas: Canvas, x: float, y: float, colour: Colour) -> None:
    canvas.line((x - 6, y + 6), (x + 6, y + 6), colour, 2.2)
    canvas.line((x, y + 6), (x, y - 7), colour, 2.2)


@view_for(Decor)
class DecorView(KindView):
    tools = (
        Tool(
            "drawing",
            "",
            "A picture that nothing touches",
            _drawing_glyph,
            usual={"drawing": "tree", "size": (2, 2)},
        ),
        Tool("shape", "", "A patch of colour that nothing touches", _shape_glyph, usual={"size": (3, 2)}),
        Tool("text", "", "Words on the table", _text_glyph, usual={"text": "Words", "size": (3, 0.75)}),
    )

    def grips(self, decor: Decor, at: Vector, pixel: float) -> Iterator[Grip]:
        return decor_grips(decor, pixel)
