"""Lines."""

from collections.abc import Iterator, Mapping
from typing import Any

from game.editor.grips import Grip, point_grip
from game.editor.transforms import snapped, snapped_point
from game.level.model.parts import Line, Vector
from game.ui.gfx.canvas import Canvas
from game.ui.scene.views import KindView, view_for
from game.ui.theme import Colour
from game.ui.tool import Tool


def _glyph(canvas: Canvas, x: float, y: float, colour: Colour) -> None:
    canvas.line((x - 7, y - 6), (x + 7, y + 6), colour, 2.6)


def _drawn(usual: Mapping[str, Any], start: Vector, end: Vector, step: float) -> dict[str, Any]:
    (x, y), end = snapped_point(start, step), snapped_point(end, step)
    if (x, y) == end:
        return {"from": (snapped(x - 1, 1e-4), y), "to": (snapped(x + 1, 1e-4), y)}
    return {"from": (x, y), "to": end}


@view_for(Line)
class LineView(KindView):
    _prompts = ("Drag from one end of the line to the other.",)
    tools = (Tool("line", "_3", "A thin fixed wall at any angle", _glyph, _prompts, usual={}, drawn=_drawn),)

    def grips(self, line: Line, at: Vector, pixel: float) -> Iterator[Grip]:
        yield from (point_grip(at, key) for at, key in ((line.start, "from"), (line.end, "to")) if at)
