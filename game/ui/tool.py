"""One of the editor's tools. Each kind of table brings its own."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from game.editor.creating import add_table, drawn_to_size
from game.editor.things import Edit
from game.level.model.parts import Vector
from game.level.source import Source
from game.ui.gfx.canvas import Canvas
from game.ui.gfx.icons import Icon
from game.ui.theme import Colour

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

    def draw(self, source: Source, start: Vector, end: Vector, step: float) -> Edit:
        return add_table(source, self.table, self.drawn(self.usual or {}, start, end, step))

    def draw_glyph(self, canvas: Canvas, x: float, y: float, colour: Colour) -> None:
        if isinstance(self.glyph, Icon):
            canvas.icon(self.glyph, x, y, colour, 19)
        else:
            self.glyph(canvas, x, y, colour)
