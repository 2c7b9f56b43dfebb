"""A banner over the table of a live match."""

from dataclasses import dataclass

from arcade import XYWH, Rect

from game.ui.gfx.canvas import Canvas
from game.ui.theme import Size
from game.ui.widgets.base import draw_panel

_ABOVE_THE_FOOT = 62


@dataclass(frozen=True)
class Banner:
    """A message at the foot of the table that takes no input."""

    text: str
    advice: str

    def draw(self, canvas: Canvas, area: Rect) -> None:
        widest = area.width - 160
        lines = canvas.wrap(self.text, widest, bold=True, max_lines=3)
        words = max(
            [canvas.measure(self.advice, Size.SMALL), *(canvas.measure(line, bold=True) for line in lines)]
        )
        height = len(lines) * canvas.line_height() + canvas.line_height(Size.SMALL) + 22
        rect = XYWH(area.x, area.bottom + _ABOVE_THE_FOOT + height / 2, words + 40, height)
        draw_panel(canvas, rect, floating=True)
        x, top = rect.left + 20, rect.top - 11
        top -= canvas.paragraph(self.text, x, top, widest, bold=True, max_lines=3)
        canvas.paragraph(self.advice, x, top, widest, canvas.palette.muted, Size.SMALL, max_lines=1)
