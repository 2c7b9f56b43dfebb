"""The two plaques over the cards of the level select."""

from arcade import LBWH

from game.ui.gfx.canvas import Canvas
from game.ui.page import HEADING_Y
from game.ui.theme import Colour, Size
from game.ui.widgets.base import draw_panel

_HEIGHT, _PADDING, _COUNT_WIDTH = 68, 22, 180
_BOTTOM = HEADING_Y - _HEIGHT / 2


def draw_heading(canvas: Canvas, title: str, words: str, accent: Colour, left: float, room: float) -> None:
    """The title and the words beside it share `room`. The words may take two lines, and up to half of it."""
    wanted = canvas.measure(words, Size.SMALL) + _PADDING + 2
    width = min(canvas.measure(title, Size.TITLE, bold=True, display=True) + wanted, room)
    draw_panel(canvas, LBWH(left, _BOTTOM, width + 2 * _PADDING, _HEIGHT), floating=True)
    x, widest = left + _PADDING, max(room / 2, room - wanted)
    taken = canvas.text(title, x, HEADING_Y, accent, Size.TITLE, bold=True, display=True, width=widest)
    x, width = x + taken + _PADDING, width - taken - _PADDING
    lines = len(canvas.wrap(words, width, Size.SMALL, max_lines=2))
    top = HEADING_Y + lines * canvas.line_height(Size.SMALL) / 2
    canvas.paragraph(words, x, top, width, canvas.palette.muted, Size.SMALL, max_lines=2)


def draw_star_count(canvas: Canvas, earned: int, on_offer: int, note: str, right: float) -> None:
    plaque = LBWH(right - _COUNT_WIDTH, _BOTTOM, _COUNT_WIDTH, _HEIGHT)
    draw_panel(canvas, plaque, floating=True)
    x = plaque.left + 52
    canvas.star(x - 24, HEADING_Y, 15, canvas.palette.star)
    canvas.text(f"{earned} of {on_offer}", x, HEADING_Y + 12, bold=True, display=True)
    canvas.text(note, x, HEADING_Y - 14, canvas.palette.muted, Size.SMALL)
