"""Time: choose when a body is let go. Its pin on the timeline belongs to the scrubber."""

from collections.abc import Iterator

from arcade import Rect

from game.level.moves import Time
from game.player.planner import Values
from game.ui.paint.canvas import Canvas
from game.ui.paint.handles import paint_halo
from game.ui.play.handles.base import Handle, number
from game.ui.theme import Colour


class TimeHandle(Handle[Time]):
    verb = "time"

    def distance(self, x: float, y: float, selected: bool) -> float:
        return self.distance_to_parts(x, y) + 5  # another move of the same part comes first

    def arrow(self, right: int, up: int) -> None:
        self.nudge("time", right + up)

    def draw(self, canvas: Canvas, selected: bool, hovered: bool) -> None:
        active = hovered or selected
        for index in self.on_table:
            paint_halo(
                canvas,
                self.centre(index),
                self.radius(index),
                self.accent,
                self.board.app.time,
                active=active,
            )
        self._label(canvas, self.value("time"), 0, None if active else canvas.palette.muted)

    def draw_ghost(self, canvas: Canvas, solution: Values) -> None:
        self._label(canvas, solution["time"], 1, canvas.palette.star)

    def lessons(self, chip: Rect) -> Iterator[tuple[str, Rect]]:
        return iter(())

    def _label(self, canvas: Canvas, time: float, row: int, colour: Colour | None) -> None:
        if self.on_table:
            (x, y), reach = self.centre(self.on_table[0]), self.radius(self.on_table[0]) + 26 + 28 * row
            above = y + self.radius(self.on_table[0]) + 70 < self.viewport.rect.top
            self.tag(
                canvas,
                f"at {number(self.dials['time'], time)}",
                (x, y + reach if above else y - reach),
                colour,
            )
