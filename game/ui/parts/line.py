"""Lines: straight, of many points, or solid from one side only."""

import math
from collections.abc import Iterator, Mapping, Sequence
from functools import partial
from itertools import pairwise, product
from typing import Any

from game.editor.chart import Chart
from game.editor.grips import Grip, Pull, point_grip, vertex_grips
from game.editor.joining import Fastening
from game.editor.things import Edit, Ref
from game.editor.transforms import snapped, snapped_point
from game.level.limits import MAX_LINE_POINTS
from game.level.model.parts import Line, Vector
from game.level.source import Source
from game.ui.gfx.canvas import Canvas
from game.ui.scene.views import KindView, view_for
from game.ui.theme import Colour
from game.ui.tool import PointsTool, Tool

_NEXT_POINT = "Click each next point, and the last again to finish. Backspace takes one back."
_MAGNET = 9  # pixels from the end of a line within which another starts there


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
        half = 4 * step if step > 0.01 else 1
        return {"from": (snapped(x - half, 1e-4), y), "to": (snapped(x + half, 1e-4), y), **usual}
    return {"from": (x, y), "to": end, **usual}


class _LinesTool(PointsTool):
    """A straight line from each point to the next."""

    def aim(self, chart: Chart, point: Vector, step: float, pixel: float) -> Fastening:
        ends = (end for line in chart.level.lines for end in (line.path[0], line.path[-1]))
        end = min(ends, key=partial(math.dist, point), default=None)
        is_near = end and math.dist(point, end) <= _MAGNET * pixel
        return Fastening(end, []) if end and is_near else super().aim(chart, point, step, pixel)

    def make(self, source: Source, clicks: Sequence[Fastening]) -> Edit:
        count, lines = (
            source.count("line"),
            [{"from": one.at, "to": other.at} for one, other in pairwise(clicks)],
        )
        return Edit(
            source.add_tables("line", lines), tuple(Ref("line", count + at) for at in range(len(lines)))
        )


@view_for(Line)
class LineView(KindView):
    tools = (
        _LinesTool(
            "line",
            "_3",
            "A thin fixed wall at any angle, or several from end to end",
            _glyph,
            ("Drag from one end to the other, or click point by point.", _NEXT_POINT),
            least=2,
            most=MAX_LINE_POINTS,
            drags=True,
            sample=((-1, 0), (1, 0)),
        ),
        PointsTool(
            "track",
            "K",
            'A line of many points. Turn on "smooth" to round its corners',
            _track_glyph,
            ("Click the first point of the track.", _NEXT_POINT),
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
