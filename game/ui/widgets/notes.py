"""Text that floats over a screen and takes no input: tooltips and toasts."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from arcade import LBWH, XYWH, Rect

from game.ui.gfx.canvas import Canvas
from game.ui.theme import HEIGHT, WIDTH, Colour, Size, ease_out
from game.ui.widgets.base import draw_panel

_SCREEN = LBWH(0, 0, WIDTH, HEIGHT)
_EDGE = 8
_CARET = 8
_PADDING = 14
_CLOSE = 0.85  # of the usual distance between lines
_MOST_TOASTS = 3
_FADE = 0.25  # s


def balanced(canvas: Canvas, text: str, widest: float, size: float, *, display: bool = False) -> float:
    """A width to wrap at that needs no more lines than `widest`, and leaves no word alone on the last."""
    lines = len(canvas.wrap(text, widest, size, display=display))
    widths = (widest * share for share in ((0.6, 0.7, 0.8, 0.9) if lines > 1 else ()))
    return next(
        (width for width in widths if len(canvas.wrap(text, width, size, display=display)) == lines), widest
    )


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


def draw_tooltip(
    canvas: Canvas,
    text: str,
    about: Rect,
    edge: Colour | None = None,
    *,
    below: bool = False,
    within: Rect = _SCREEN,
) -> None:
    """It points at a rectangle: from above or `below`, or from the other side if there is no room."""
    if text:
        details = text, about, edge, below, within
        canvas.replay(details, lambda: _paint_tooltip(canvas, *details))


def draw_callout(canvas: Canvas, text: str, rect: Rect, widest: float, about: Rect, edge: Colour) -> None:
    """A note with a caret towards what it is about, and a line on from there if that is some way off."""
    draw_note(canvas, text, rect, widest, edge)
    right = (about.left >= rect.right) - (about.right <= rect.left)
    up = (about.bottom >= rect.top) - (about.top <= rect.bottom)
    if up:
        x, y, right = min(max(about.x, rect.left + 18), rect.right - 18), rect.y + up * rect.height / 2, 0
    else:
        x, y = rect.x + right * rect.width / 2, min(max(about.y, rect.bottom + 16), rect.top - 16)
    tip = x + right * _CARET, y + up * _CARET
    canvas.wedge((x, y), tip, edge, 2 * _CARET)
    end = min(max(tip[0], about.left), about.right), min(max(tip[1], about.bottom), about.top)
    if math.dist(tip, end) > _CARET:
        canvas.line(tip, end, edge, 1.5, dash=3)


def _tooltip_size(canvas: Canvas, text: str) -> tuple[float, float, float]:
    """The width that its text wraps at, and its own width and height."""
    widest = balanced(canvas, text, 340 * canvas.look.text_scale, Size.SMALL)
    return widest, *note_size(canvas, text, widest)


def _paint_tooltip(
    canvas: Canvas, text: str, about: Rect, edge: Colour | None, below: bool, within: Rect
) -> None:
    widest, width, height = _tooltip_size(canvas, text)
    left = min(max(about.x - width / 2, within.left + _EDGE), within.right - _EDGE - width)
    room = _CARET + _EDGE + height
    below = about.bottom - room > within.bottom if below else about.top + room > within.top
    tip, way = (min(about.bottom, HEIGHT) - 2, -1) if below else (about.top + 2, 1)
    base = tip + way * _CARET
    draw_note(canvas, text, LBWH(left, base - height * below, width, height), widest, edge)
    x = min(max(about.x, left + 18), left + width - 18)
    canvas.wedge((x, base), (x, tip), edge or canvas.palette.border, 2 * _CARET)


def lines_in(canvas: Canvas, berth: Rect) -> int:
    """How many lines of small text a strip holds, closely set."""
    return max(int((berth.height - 4) / (_CLOSE * canvas.line_height(Size.SMALL))), 1)


def draw_lines(
    canvas: Canvas, lines: Sequence[str], left: float, berth: Rect, size: float = Size.SMALL
) -> None:
    step = min(canvas.line_height(size), (berth.height - 4) / max(len(lines), 1))
    for number, line in enumerate(lines):
        canvas.text(line, left, berth.y + ((len(lines) - 1) / 2 - number) * step, size=size)


def draw_in_berth(canvas: Canvas, text: str, berth: Rect, edge: Colour | None = None) -> None:
    draw_panel(canvas, berth, edge=edge)
    width, most = berth.width - 2 * _PADDING, lines_in(canvas, berth)
    size = next((each for each in (Size.SMALL, 13) if len(canvas.wrap(text, width, each)) <= most), 11.5)
    draw_lines(canvas, canvas.wrap(text, width, size, max_lines=most), berth.left + _PADDING, berth, size)


@dataclass
class _Toast:
    text: str
    bad: bool
    life: float  # s
    age: float = 0.0


class Toasts:
    """Short messages that stay long enough to be read, across changes of screen."""

    def __init__(self) -> None:
        self._toasts: list[_Toast] = []
        self.berth: Rect | None = None  # if a screen gives one, they show there one at a time, newest first

    @property
    def texts(self) -> list[str]:
        return [toast.text for toast in self._toasts]

    def show(self, text: str, *, bad: bool = False) -> None:
        others = [toast for toast in self._toasts if toast.text != text]
        self._toasts = [*others, _Toast(text, bad, 1.8 + len(text) / 18)][-_MOST_TOASTS:]

    def dismiss(self) -> None:
        """All but the warnings."""
        self._toasts = [toast for toast in self._toasts if toast.bad]

    def update(self, seconds: float) -> None:
        for toast in self._toasts[-1:] if self.berth else self._toasts:
            toast.age += seconds
        self._toasts = [toast for toast in self._toasts if toast.age < toast.life]

    def draw(self, canvas: Canvas) -> None:
        if self.berth and self._toasts:
            toast = self._toasts[-1]
            draw_in_berth(canvas, toast.text, self.berth, canvas.palette.bad if toast.bad else None)
            return
        top, widest = HEIGHT - 96.0, 720
        for toast in self._toasts:
            width, height = note_size(canvas, toast.text, widest)
            with canvas.fade(ease_out(min(toast.age, toast.life - toast.age) / _FADE)):
                rect = XYWH(WIDTH / 2, top - height / 2, width, height)
                draw_note(canvas, toast.text, rect, widest, canvas.palette.bad if toast.bad else None)
            top -= height + _EDGE
