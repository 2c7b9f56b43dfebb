"""The parts of the panel under the table that a puzzle's verdict and a commission's share."""

from dataclasses import dataclass

from arcade import LBWH, LRBT, Rect

from game.search.live import Verdict
from game.ui.editor.layout import VERDICT
from game.ui.editor.outlook import Outlook
from game.ui.gfx.canvas import Canvas
from game.ui.theme import ACCENT, Colour, Size, alpha
from game.ui.widgets import Widget
from game.ui.widgets.base import Live, now

LEFT, HEADING_Y = VERDICT.left + 16, VERDICT.top - 23
ROW = 21
MIDDLE = LRBT(VERDICT.left + 222, VERDICT.right - 200, VERDICT.bottom + 8, VERDICT.top - 42)
SIDE = LRBT(MIDDLE.right + 18, VERDICT.right - 14, VERDICT.bottom + 12, VERDICT.top - 12)


def row_rect(number: int, width: float) -> Rect:
    return LBWH(LEFT, VERDICT.top - 42 - (number + 1) * ROW, width, ROW)


def draw_item(canvas: Canvas, rect: Rect, text: str, passed: bool | None, ink: Colour | None = None) -> None:
    """A line with a tick, a cross, or an empty ring."""
    palette, x = canvas.palette, rect.left + 8
    if passed is None:
        canvas.ring(x, rect.y, 7, palette.faint, 1.5)
    else:
        canvas.mark(x, rect.y, 7.5, passed=passed)
    ink = ink or (palette.text if passed is False else palette.muted)
    canvas.text(text, x + 16, rect.y, ink, Size.SMALL, width=rect.width - 24)


@dataclass(eq=False)
class CheckRow(Widget):
    name: str
    faults: Live[list[str] | None]  # None until the check is made

    def draw(self, canvas: Canvas) -> None:
        faults = now(self.faults)
        draw_item(canvas, self.rect, self.name, None if faults is None else not faults)


def draw_heading(canvas: Canvas, outlook: Outlook, clock: float) -> None:
    """The verdict, and a spinner while the solver works."""
    palette, verdict = canvas.palette, outlook.verdict
    colours = {
        Verdict.FAIR: palette.good,
        Verdict.NO_SOLUTION: palette.bad,
        Verdict.SEARCHING: palette.muted,
    }
    words = "Solver stopped" if outlook.fresh and outlook.survey.error else verdict.value.capitalize()
    width = canvas.text(
        words, LEFT, HEADING_Y, colours.get(verdict, palette.star), bold=True, display=True, width=210
    )
    if not (outlook.fresh and outlook.survey.done) and width < 200:
        turn = 0 if canvas.look.reduced_motion else -clock * 360
        canvas.ring(LEFT + width + 16, HEADING_Y, 7, alpha(ACCENT, 0.2), 2)
        canvas.arc(LEFT + width + 16, HEADING_Y, 7, turn, 100, ACCENT, 2)
