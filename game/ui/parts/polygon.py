"""Polygons."""

from collections.abc import Iterator
from itertools import pairwise

from game.editor.grips import Grip, vertex_grips
from game.level.limits import MAX_CORNERS
from game.level.model.parts import Polygon, Vector
from game.ui.gfx.canvas import Canvas
from game.ui.scene.views import KindView, view_for
from game.ui.theme import Colour
from game.ui.tool import PointsTool


def _glyph(canvas: Canvas, x: float, y: float, colour: Colour) -> None:
    corners = [(x + right, y + up) for right, up in ((-7, -7), (8, -5), (2, 0), (6, 7), (-6, 5), (-7, -7))]
    for start, end in pairwise(corners):
        canvas.line(start, end, colour, 2)


@view_for(Polygon)
class PolygonView(KindView):
    tools = (
        PointsTool(
            "polygon",
            "N",
            'A body of any outline. Turn on "turns" and it tumbles',
            _glyph,
            (
                "Click the first corner of the polygon.",
                "Click each next corner, and the first again to finish. Backspace takes one back.",
            ),
            least=3,
            most=MAX_CORNERS,
            closed=True,
            extra={"fixed": True},
            sample=((-1, -0.5), (1, -0.5), (0, 1)),
        ),
    )

    def grips(self, polygon: Polygon, at: Vector, pixel: float) -> Iterator[Grip]:
        yield from super().grips(polygon, at, pixel)
        yield from vertex_grips(polygon.points, pixel, closed=True, most=MAX_CORNERS)
