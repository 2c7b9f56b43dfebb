"""A line of text that can be typed in."""

import re
from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass, field

from arcade import LBWH, LRBT

from game.editor.things import EditError
from game.level.limits import MAX_TEXT
from game.level.strings import plain
from game.ui.app import App
from game.ui.gfx.canvas import Canvas
from game.ui.keys import KeyPress
from game.ui.theme import Size, alpha, mix
from game.ui.widgets import Widget
from game.ui.widgets.base import Live, grown, now

PADDING = 8
_CORNER = 6
_MOST_SHOWN = 140  # characters: more than can fit


@dataclass(eq=False)
class TextField(Widget):
    """`submit` is given the text on Enter, or when the focus leaves, and may raise `EditError`.

    `finish` is called after Enter or Escape. `step` is given 1 for Up and -1 for Down.
    """

    app: App
    value: Live[str]
    submit: Callable[[str], object]
    finish: Callable[[], object]
    _: KW_ONLY
    placeholder: Live[str] = ""
    unit: str = ""
    faulty: Live[bool] = False
    size: float = Size.SMALL
    step: Callable[[int], object] | None = None
    draft: str = field(default="", init=False)
    error: str = field(default="", init=False)  # why the draft was refused
    _edited: bool = field(default=False, init=False)
    _caret: int = field(default=0, init=False)
    _anchor: int = field(default=0, init=False)  # the other end of the selected stretch
    _first: int = field(default=0, init=False)  # the first character in sight, or the first row
    _just_focused: bool = field(default=False, init=False)

    @property
    def takes_text(self) -> bool:
        return True

    @property
    def overflow(self) -> str:
        """All of its text, if that is too long to be seen at once."""
        text = self.draft if self.focused else now(self.value)
        return text if self.app.canvas.measure(text, self.size) > self.rect.width - 2 * PADDING else ""

    def focus_changed(self) -> None:
        if self.focused:
            self._just_focused = self.held
            self._reload()
        elif not self.enter():
            self.app.warn(self.error)
            self._reload()

    def enter(self) -> bool:
        """Submit what was typed, if anything, and say whether it was taken."""
        edited, self._edited = self._edited, False
        try:
            if edited:
                self.submit(self.draft)
        except EditError as error:
            self.error, self._edited = str(error), True
        return not self._edited

    def update(self, seconds: float) -> None:
        super().update(seconds)
        if self.focused and not self._edited and self.draft != now(self.value):
            self._reload()

    def press(self, x: float, y: float) -> None:
        """The first click selects it all, so that typing replaces it."""
        if not self._just_focused:
            self._caret = self._anchor = self._index_at(x, y)

    def drag(self, x: float, y: float) -> None:
        if not self._just_focused:
            self._caret = self._index_at(x, y)

    def release(self, x: float, y: float) -> None:
        self._just_focused = False

    def text(self, typed: str) -> None:
        start, end = sorted((self._caret, self._anchor))
        typed = typed[: max(MAX_TEXT - len(self.draft) + end - start, 0)]
        self.draft, self._edited, self.error = self.draft[:start] + typed + self.draft[end:], True, ""
        self._caret = self._anchor = start + len(typed)

    def key(self, key: KeyPress) -> bool:
        start, end = sorted((self._caret, self._anchor))
        if key.name in ("LEFT", "RIGHT", "HOME", "END"):
            collapsing = start != end and not key.shift and key.name in ("LEFT", "RIGHT")
            self._caret = (start if key.name == "LEFT" else end) if collapsing else self._reach(key)
            self._anchor = self._anchor if key.shift else self._caret
        elif key.name in ("BACKSPACE", "DELETE"):
            self._anchor = self._anchor if start != end else self._reach(key)
            self.text("")
        elif key.name in ("UP", "DOWN") and self.step:
            if self.enter():
                self.step(1 if key.name == "UP" else -1)
        elif key.name == "ESCAPE" or (key.name == "ENTER" and self.enter()):
            self._reload()
            self.finish()
        elif key.ctrl:
            self._command(key.name, start, end)
        return key.name != "TAB" or not self.enter()

    def draw(self, canvas: Canvas) -> None:
        text, bad = self.draft if self.focused else now(self.value), bool(self.error or now(self.faulty))
        face = text, "" if text else now(self.placeholder), bad
        if self.focused:
            self._paint(canvas, *face)
        else:
            canvas.replay((*self.state, self.unit, self.size, *face), lambda: self._paint(canvas, *face))

    def _paint(self, canvas: Canvas, text: str, placeholder: str, bad: bool) -> None:
        palette, rect = canvas.palette, self.rect
        edge = self.accent if self.focused else mix(palette.border, self.accent, 0.6 * self.glow)
        canvas.box(rect, palette.room, _CORNER)
        canvas.box(rect, palette.bad if bad else edge, _CORNER, stroke=1.5 if self.focused or bad else 1)
        right = rect.right - PADDING
        if self.unit:
            right -= canvas.text(self.unit, right, rect.y, palette.faint, self.size, align="right") + 4
        self._draw_text(canvas, text, placeholder, right)

    def _draw_text(self, canvas: Canvas, text: str, placeholder: str, right: float) -> None:
        palette, rect, left = canvas.palette, self.rect, self.rect.left + PADDING
        if self.focused:
            with canvas.clip(LRBT(left - 2, max(left, right + 2), rect.bottom, rect.top)):
                self._draw_draft(canvas, left, right - left)
        if not (text and self.focused):
            colour = palette.text if text else palette.faint
            canvas.text(text or placeholder, left, rect.y, colour, self.size, width=right - left)

    def draw_focus(self, canvas: Canvas) -> None:
        """Its edge shows it already."""

    def _draw_draft(self, canvas: Canvas, left: float, room: float) -> None:
        self._first = min(max(self._first, self._caret - _MOST_SHOWN), self._caret)
        while self._first < self._caret and self._offset(self._caret) > room:
            self._first += 1
        start, end = (left + self._offset(index) for index in sorted((self._caret, self._anchor)))
        line = grown(self.rect, -5)
        canvas.box(LBWH(start, line.bottom, end - start, line.height), alpha(self.accent, 0.35), 2)
        canvas.text(self.draft[self._first :][:_MOST_SHOWN], left, line.y, size=self.size)
        self._draw_caret(canvas, left + self._offset(self._caret), line.y)

    def _draw_caret(self, canvas: Canvas, x: float, y: float) -> None:
        if canvas.look.reduced_motion or self.app.time % 1 < 0.65:
            half = 0.36 * canvas.line_height(self.size)
            canvas.line((x, y - half), (x, y + half), canvas.palette.text, 1.2)

    def _pasted(self, text: str) -> str:
        return plain(text.strip("\r\n").replace("\r\n", " "))

    def _reload(self) -> None:
        self.draft, self._edited, self.error = now(self.value), False, ""
        self._first, self._anchor, self._caret = 0, 0, len(self.draft)

    def _command(self, name: str, start: int, end: int) -> None:
        window = self.app.window
        if name == "A":
            self._anchor, self._caret = 0, len(self.draft)
        elif name == "Z":
            self._reload()
        elif name == "V":
            self.text(self._pasted(window.get_clipboard_text()))
        elif name in ("C", "X") and start != end:
            window.set_clipboard_text(self.draft[start:end])
            if name == "X":
                self.text("")

    def _reach(self, key: KeyPress) -> int:
        """Where a key takes the caret: by a character, or with Ctrl by a word."""
        if key.name in ("HOME", "END"):
            return 0 if key.name == "HOME" else len(self.draft)
        backwards = key.name in ("LEFT", "BACKSPACE")
        ahead = self.draft[: self._caret][::-1] if backwards else self.draft[self._caret :]
        stretch = re.match(r"\W*\w*" if key.ctrl else "(?s).?", ahead)
        return self._caret + len(stretch[0] if stretch else "") * (-1 if backwards else 1)

    def _offset(self, index: int) -> float:
        return self.app.canvas.measure(self.draft[self._first : index][:_MOST_SHOWN], self.size)

    def _index_at(self, x: float, y: float) -> int:
        indexes = range(self._first, min(len(self.draft), self._first + _MOST_SHOWN) + 1)
        nearest = min(
            indexes, key=lambda index: abs(self.rect.left + PADDING + self._offset(index) - x), default=0
        )
        return max(nearest - (x < self.rect.left), 0)
