"""Lines: straight, of many points, or solid from one side only."""

from collections.abc import Iterator, Mapping
from functools import partial
from itertools import pairwise, product
from typing import Any

from game.editor.grips import Grip, Pull, point_grip, vertex_grips
from game.editor.transforms import snapped, snapped_point
from game.level.limits import MAX_LINE_POINTS
from game.level.model.parts import Line, Vector
from game.ui.gfx.canvas import Canvas
from game.ui.scene.views import KindView, view_for
from game.ui.theme import Colour
from game.ui.tool import PointsTool, Tool


def _glyph(canvas: Canvas, x: float, y: float, colour: Colour) -> None:
    canvas.line((x - 7, y - 6), (x + 7, y + 6), colour, 2.6)


def _track_glyph(canvas: Canvas, x: float, y: float, colour: Colour) -> None:
    points = [(x + right, y + up) for right, up in ((-8, 6), (-3, -6), (3, 1), (8, -4))]
    for start, end in pairwise(points):
        canvas.line(start, end, colour, 1.8)
    for point in points:
        canvas.disc(*point, 2.1, colour)


def _one_way_glyph(canvas: Canvas, x: float, y: float, colour: Colour) -> None:
    canvas.line((x - 8, y + 4), (x + 8, y + 4), colour, 2.6)
    for middle, wing in product((x - 4.5, x + 4.5), (-3, 3)):
        canvas.line((middle + wing, y - 6), (middle, y - 2), colour, 1.7)


def _drawn(usual: Mapping[str, Any], start: Vector, end: Vector, step: float) -> dict[str, Any]:
    (x, y), end = snapped_point(start, step), snapped_point(end, step)
    if (x, y) == end:
        return {"from": (snapped(x - 1, 1e-4), y), "to": (snapped(x + 1, 1e-4), y), **usual}
    return {"from": (x, y), "to": end, **usual}


@view_for(Line)
class LineView(KindView):
    _prompts = ("Drag from one end of the line to the other.",)
    tools = (
        Tool("line", "_3", "A thin fixed wall at any angle", _glyph, _prompts, usual={}, drawn=_drawn),
        PointsTool(
            "track",
            "K",
            'A line of many points. Turn on "smooth" to round its corners',
            _track_glyph,
            (
                "Click the first point of the track.",
                "Click each next point, and the last again to finish. Backspace takes one back.",
            ),
            least=2,
            most=MAX_LINE_POINTS,
            sample=((-2, 1), (-1, -1), (1, -1), (2, 1)),
        ),
        Tool(
            "one-way",
            "O",
            "A line that lets bodies through from one side",
            _one_way_glyph,
            ("Drag from one end to the other. Bodies pass through the way that the arrows point.",),
            usual={"one_way": True},
            drawn=_drawn,
        ),
    )

    def grips(self, line: Line, at: Vector, pixel: float) -> Iterator[Grip]:
        grips = vertex_grips(line.path, pixel, closed=False, most=MAX_LINE_POINTS)
        if line.points:
            yield from grips
            return
        yield from (point_grip(at, key) for at, key in ((line.start, "from"), (line.end, "to")) if at)
        for split in (grip for grip in grips if grip.kind == "split"):
            yield split._replace(pull=partial(_without_ends, split.pull))


def _without_ends(pull: Pull, to: Vector, step: float) -> dict[str, Any]:
    return pull(to, step) | {"from": None, "to": None}
