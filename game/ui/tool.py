"""A tool for working on the table. Each kind of table brings its own."""

import contextlib
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from game.editor.chart import Chart
from game.editor.creating import add_table, drawn_to_size
from game.editor.joining import Fastening, add_hinge, add_link, fastening_at
from game.editor.presets import scaled
from game.editor.things import Edit, Ref, level_of
from game.editor.transforms import changed, snapped_point
from game.level.model.parts import Vector
from game.level.model.registry import TABLES
from game.level.schema.values import BadValue, read_value
from game.level.source import Source
from game.ui.gfx.canvas import Canvas
from game.ui.gfx.icons import Icon
from game.ui.theme import Colour

_SIZES = "radius", "size"

Glyph = Icon | Callable[[Canvas, float, float, Colour], object]  # drawn 18 across, round x and y


@dataclass(eq=False)
class Tool:
    name: str
    key: str  # on the keyboard; "" for none
    purpose: str
    glyph: Glyph
    prompts: tuple[str, ...] = (
        "Click the table to put one down, or drag to draw it to size.",
    )  # one a click
    usual: Mapping[str, Any] | None = None  # only for a tool that draws: the keys that a click gives
    # The keys of what a drag draws, from `usual`, the drag's ends in metres and the snapping step.
    drawn: Callable[[Mapping[str, Any], Vector, Vector, float], dict[str, Any]] = drawn_to_size

    def __post_init__(self) -> None:
        self.table = self.name  # that it adds; `view_for` gives a view's tools the table of its kind

    def usual_in(self, source: Source) -> dict[str, Any]:
        """`usual` for the size of a level's table, or as its file's defaults have it."""
        usual, fields = scaled(level_of(source), self.table, self.usual or {}), TABLES[self.table].fields
        for key, value in source.defaults(self.table).items():
            with contextlib.suppress(BadValue):
                usual |= {key: read_value(fields[key].key, value)} if key in usual and key in _SIZES else {}
        return usual

    def draw(self, source: Source, start: Vector, end: Vector, step: float) -> Edit:
        return add_table(source, self.table, self.drawn(self.usual_in(source), start, end, step))

    def redraw(
        self,
        source: Any,
        drawn: Sequence[Ref],
        usual: Mapping[str, Any],
        start: Vector,
        end: Vector,
        step: float,
    ) -> Edit:
        """As a drag goes on, given what `draw` selected."""
        return Edit(changed(source, {drawn[0]: self.drawn(usual, start, end, step)}))

    def draw_glyph(self, canvas: Canvas, x: float, y: float, colour: Colour) -> None:
        if isinstance(self.glyph, Icon):
            canvas.icon(self.glyph, x, y, colour, 19)
        else:
            self.glyph(canvas, x, y, colour)


@dataclass(eq=False, kw_only=True)
class PointsTool(Tool):
    """It draws point by point. Its last prompt serves for all the later points."""

    least: int
    most: int
    closed: bool = False  # its last point joins its first
    drags: bool = False  # a drag from its first point finishes it
    extra: Mapping[str, Any] = field(default_factory=dict)  # keys beside the points
    sample: tuple[Vector, ...] = ()  # what Enter draws, about a point

    def aim(self, chart: Chart, point: Vector, step: float, pixel: float) -> Fastening:
        """Where a click at a point lands."""
        return Fastening(snapped_point(point, step), [])

    def make(self, source: Source, clicks: Sequence[Fastening]) -> Edit:
        return add_table(source, self.table, {"points": [click.at for click in clicks], **self.extra})


@dataclass(eq=False, kw_only=True)
class JointTool(PointsTool):
    """Its points are fastened to what lies there. It is done as soon as it has the `least` of them."""

    least: int = 2
    most: int = 2
    sample: tuple[Vector, ...] = ((0, 0), (0, 2))

    def aim(self, chart: Chart, point: Vector, step: float, pixel: float) -> Fastening:
        return fastening_at(chart, point, step, pixel)

    def make(self, source: Source, clicks: Sequence[Fastening]) -> Edit:
        return add_hinge(source, clicks) if self.table == "hinge" else add_link(source, self.table, clicks)


def _select_glyph(canvas: Canvas, x: float, y: float, colour: Colour) -> None:
    canvas.wedge((x + 1, y - 1), (x - 6, y + 8), colour, 11)
    canvas.line((x, y), (x + 5, y - 7), colour, 2.6)


SELECT = Tool("select", "V", "Select, move and resize", _select_glyph, ())
