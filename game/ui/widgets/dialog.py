"""A card over a screen that takes all input until it is answered."""

from collections.abc import Callable, Sequence
from functools import partial

from arcade import LBWH, XYWH

from game.ui.gfx.canvas import Canvas
from game.ui.keys import KeyPress
from game.ui.theme import ACCENT, HEIGHT, WIDTH, Colour, Size, alpha, ease_out
from game.ui.widgets.base import draw_panel, grown
from game.ui.widgets.buttons import Button
from game.ui.widgets.group import Group
from game.ui.widgets.notes import balanced

Answer = tuple[str, Callable[[], object] | None]  # a button's label, and what it does besides closing

PADDING = 30
_BUTTON_HEIGHT = 46
_GAP = 12
_MOST_LINES = 10


class Dialog:
    """The first answer is the main one and has the focus. Escape only closes it.

    A subclass can ask for heights above the title (`crown`) and the buttons (`foot`), and draw there.
    """

    def __init__(
        self,
        canvas: Canvas,
        title: str,
        text: str,
        answers: Sequence[Answer],
        *,
        accent: Colour = ACCENT,
        crown: float = 0,
        foot: float = 0,
    ) -> None:
        self.title, self.text, self.accent = title, text, accent
        self.open = True
        self.age = 0.0
        self._crown = crown
        widths = [max(120, canvas.measure(label, bold=True, display=True) + 40) for label, _ in answers]
        row = sum(widths) + _GAP * (len(widths) - 1)
        width = max(560, row + 2 * PADDING)
        self._text_width = balanced(canvas, text, width - 2 * PADDING, Size.BODY)
        lines = len(canvas.wrap(text, self._text_width, max_lines=_MOST_LINES)) if text else 0
        words = canvas.line_height(Size.TITLE) + 8 + lines * canvas.line_height()
        height = 2 * PADDING + crown + words + foot + (14 + _BUTTON_HEIGHT if answers else 0)
        self.rect = XYWH(WIDTH / 2, HEIGHT / 2, width, height)
        self.foot = LBWH(
            self.rect.left + PADDING,
            self.rect.bottom + PADDING + _BUTTON_HEIGHT + 10,
            width - 2 * PADDING,
            foot,
        )
        buttons: list[Button] = []
        left = self.rect.x - row / 2
        for (label, action), button_width in zip(answers, widths, strict=True):
            rect = LBWH(left, self.rect.bottom + PADDING - 4, button_width, _BUTTON_HEIGHT)
            buttons.append(
                Button(rect, partial(self.answer, action), label, style="plain" if buttons else "primary")
            )
            left += button_width + _GAP
        self.group = Group(buttons, accent)
        self.group.give_focus(buttons[0] if buttons else None)

    def answer(self, action: Callable[[], object] | None = None) -> None:
        self.open = False
        if action:
            action()

    def key(self, key: KeyPress) -> None:
        if key.name == "ESCAPE":
            self.answer()
        elif not self.group.offer(key):
            self.group.navigate(key)

    def update(self, seconds: float) -> None:
        self.age += seconds
        self.group.update(seconds)

    def draw(self, canvas: Canvas, show_focus: bool) -> None:
        shown = 1.0 if canvas.look.reduced_motion else ease_out(self.age / 0.22)
        rect, width = self.rect, self.rect.width - 2 * PADDING
        canvas.fill(canvas.whole_window, alpha(canvas.palette.room, 0.6 * shown))
        with canvas.fade(shown, (0, -18 * (1 - shown))):
            draw_panel(canvas, rect, floating=True)
            canvas.box(grown(rect, -10), alpha(canvas.palette.border, 0.5), 3, stroke=1)  # an inlay
            self.draw_crown(canvas)
            top, heading = rect.top - PADDING + 4 - self._crown, canvas.line_height(Size.TITLE)
            canvas.text(
                self.title,
                rect.x,
                top - heading / 2,
                size=Size.TITLE,
                align="centre",
                bold=True,
                display=True,
                width=width,
            )
            colour = canvas.palette.muted
            canvas.paragraph(
                self.text,
                rect.x,
                top - heading - 6,
                self._text_width,
                colour,
                align="centre",
                max_lines=_MOST_LINES,
            )
            self.draw_foot(canvas)
            self.group.draw(canvas, show_focus)

    def draw_crown(self, canvas: Canvas) -> None: ...

    def draw_foot(self, canvas: Canvas) -> None: ...
