"""Keys on show: a card that lists them, and a badge on each button that has one."""

import re
from collections.abc import Iterable, Sequence

from arcade import XYWH

from game.ui.gfx.canvas import Canvas
from game.ui.keys import KeyPress
from game.ui.theme import ACCENT, WIDTH, Colour, Size
from game.ui.widgets.base import Widget, now
from game.ui.widgets.buttons import Button
from game.ui.widgets.dialog import PADDING, Dialog
from game.ui.widgets.values import Stepper

Row = tuple[str, str]  # keys, and what they do; with no keys it is a heading

_TALLEST_LIST = 480
_COLUMN = 560
_BADGE = 10.5  # the size of its letters, which have no room to grow with the player's setting
_SHORT = {"Escape": "Esc", "Backspace": "Bksp"}
_KEYS_IN_A_TIP = re.compile(r"  \((.+?)(?:, or .*)?\)")  # as in "Undo  (Z)"


def asks_for_keys(key: KeyPress) -> bool:
    """F1 or a question mark, unless the player has bound it to something else."""
    return key.action is None and key.name in ("F1", "QUESTION")


class KeyList(Dialog):
    def __init__(self, canvas: Canvas, title: str, *columns: Sequence[Row], accent: Colour = ACCENT) -> None:
        self.columns, rows = columns, max(map(len, columns))
        self._pitch = min(max(25, canvas.line_height(Size.SMALL)), _TALLEST_LIST / rows)
        super().__init__(canvas, title, "", [("Close", None)], accent=accent, foot=rows * self._pitch + 12)
        self.rect = self.rect.resize(width=min(_COLUMN * len(columns) + 2 * PADDING, WIDTH - 20))

    def key(self, key: KeyPress) -> None:
        if asks_for_keys(key):
            self.answer()
        else:
            super().key(key)

    def draw_foot(self, canvas: Canvas) -> None:
        width = (self.rect.width - 2 * PADDING) / len(self.columns)
        for number, rows in enumerate(self.columns):
            keys_width = max(canvas.measure(keys, Size.SMALL, bold=True) for keys, _ in rows)
            whole = min(keys_width + 16 + max(canvas.measure(does, Size.SMALL) for _, does in rows), width)
            x = self.rect.left + PADDING + (number + 0.5) * width - whole / 2 + keys_width
            for row, (keys, does) in enumerate(rows):
                y = self.foot.top - (row + 0.5) * self._pitch
                canvas.text(keys, x, y, size=Size.SMALL, align="right", bold=True)
                ink = canvas.palette.muted if keys else self.accent
                canvas.text(does, x + 16, y, ink, Size.SMALL, bold=not keys, width=whole - keys_width - 14)


def key_badges(widgets: Iterable[Widget]) -> list[tuple[str, float, float]]:
    """The keys that the buttons' tips name, each with the point on its button's foot where it goes."""
    badges = []
    for widget in widgets:
        if not (isinstance(widget, Button | Stepper) and now(widget.visible)):
            continue
        if not (named := _KEYS_IN_A_TIP.search(now(widget.tip))):
            continue
        caps = [_SHORT.get(cap, cap) for cap in named[1].split(" and ")]
        if isinstance(widget, Button):
            badges.append((caps[0], widget.rect.x, widget.rect.bottom + 2))
        elif len(caps) == 2 and "+" not in caps[0]:  # a longer one would cover the value
            ends = zip(caps, (widget.end(-1), widget.end(1)), strict=True)
            badges += [(cap, end.x, end.bottom + 2) for cap, end in ends]
    return badges


def draw_key_badges(canvas: Canvas, widgets: Iterable[Widget]) -> None:
    palette, size, badges = canvas.palette, _BADGE / canvas.look.text_scale, key_badges(widgets)

    def paint() -> None:
        for cap, x, y in badges:
            rect = XYWH(x, max(y, 7), max(canvas.measure(cap, size, bold=True) + 5, 13), 13)
            canvas.box(rect, palette.text, 3)
            canvas.text(cap, x, rect.y, palette.ink, size, align="centre", bold=True)

    canvas.replay(("key badges", *badges), paint)
