"""Text that floats over a screen and takes no input: tooltips and toasts."""

from dataclasses import dataclass

from arcade import LBWH, XYWH, Rect

from game.ui.paint.canvas import Canvas
from game.ui.theme import HEIGHT, WIDTH, Colour, Size, ease_out
from game.ui.widgets.base import draw_panel

_EDGE = 8
_PADDING = 14
_MOST_TOASTS = 3
_FADE = 0.25  # s


def note_size(canvas: Canvas, text: str, widest: float) -> tuple[float, float]:
    lines = canvas.wrap(text, widest, Size.SMALL, max_lines=8)
    width = max((canvas.measure(line, Size.SMALL) for line in lines), default=0)
    return width + 2 * _PADDING, len(lines) * canvas.line_height(Size.SMALL) + _PADDING


def draw_note(canvas: Canvas, text: str, rect: Rect, widest: float, edge: Colour | None = None) -> None:
    """`rect` has the size that `note_size` gives."""
    draw_panel(canvas, rect, floating=True, edge=edge)
    canvas.paragraph(
        text, rect.x, rect.top - _PADDING / 2, widest, size=Size.SMALL, align="centre", max_lines=8
    )


def draw_tooltip(canvas: Canvas, text: str, about: Rect, edge: Colour | None = None) -> None:
    """Above a rectangle if there is room, or else below it."""
    if text:
        widest = 340
        width, height = note_size(canvas, text, widest)
        left = min(max(about.x - width / 2, _EDGE), WIDTH - _EDGE - width)
        above = about.top + _EDGE + height < HEIGHT - _EDGE
        bottom = about.top + _EDGE if above else min(about.bottom, HEIGHT) - _EDGE - height
        draw_note(canvas, text, LBWH(left, bottom, width, height), widest, edge)


@dataclass
class _Toast:
    text: str
    bad: bool
    life: float  # s
    age: float = 0.0


class Toasts:
    """Short messages that stay long enough to be read, across changes of view."""

    def __init__(self) -> None:
        self._toasts: list[_Toast] = []

    @property
    def texts(self) -> list[str]:
        return [toast.text for toast in self._toasts]

    def show(self, text: str, *, bad: bool = False) -> None:
        others = [toast for toast in self._toasts if toast.text != text]
        self._toasts = [*others, _Toast(text, bad, 1.8 + len(text) / 18)][-_MOST_TOASTS:]

    def update(self, seconds: float) -> None:
        for toast in self._toasts:
            toast.age += seconds
        self._toasts = [toast for toast in self._toasts if toast.age < toast.life]

    def draw(self, canvas: Canvas) -> None:
        top, widest = HEIGHT - 96.0, 720
        for toast in self._toasts:
            width, height = note_size(canvas, toast.text, widest)
            with canvas.fade(ease_out(min(toast.age, toast.life - toast.age) / _FADE)):
                rect = XYWH(WIDTH / 2, top - height / 2, width, height)
                draw_note(canvas, toast.text, rect, widest, canvas.palette.bad if toast.bad else None)
            top -= height + _EDGE
