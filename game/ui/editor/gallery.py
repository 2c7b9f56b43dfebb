"""A dialog for choosing one of many names by its picture."""

import difflib
import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from functools import partial

from arcade import LBWH, LRBT, XYWH, Rect

from game.ui.app import App
from game.ui.gfx.canvas import Canvas
from game.ui.keys import ARROWS, KeyPress
from game.ui.theme import HEIGHT, WIDTH, Size, alpha, mix
from game.ui.widgets import Dialog, Pressable, Widget
from game.ui.widgets.base import draw_panel, grown

Picture = Callable[[Canvas, str, Rect], object]  # draws what a name stands for; "" is none

_CARD = XYWH(WIDTH / 2, HEIGHT / 2, 860, 580)
_SEARCH = LBWH(_CARD.left + 20, _CARD.top - 56, _CARD.width - 40, 36)
_GRID = LRBT(_CARD.left + 16, _CARD.right - 8, _CARD.bottom + 14, _SEARCH.bottom - 10)
_BAR = 16  # the width of the strip that scrolls it
_FEW = 20  # names, which get larger pictures
_MOST_TYPED = 40


@dataclass(eq=False)
class Grid(Widget):
    """It draws only the rows in sight. Typing narrows it, and the arrows move its cursor."""

    app: App
    names: Sequence[str]
    chosen: str
    picture: Picture
    choose: Callable[[str], object]
    typed: str = field(default="", init=False)
    shown: list[str] = field(default_factory=list, init=False)
    cursor: int = field(default=0, init=False)
    _first: int = field(default=0, init=False)  # row
    _pressed: int | None = field(default=None, init=False)
    _scrolling: bool = field(default=False, init=False)

    def __post_init__(self) -> None:
        self._columns, self._rows = (5, 4) if len(self.names) < _FEW else (7, 5)
        self._narrow("")

    @property
    def takes_text(self) -> bool:
        return True

    def cell(self, place: int) -> Rect:
        width, height = (self.rect.width - _BAR) / self._columns, self.rect.height / self._rows
        row, column = divmod(place, self._columns)
        top = self.rect.top - (row - self._first) * height
        return LBWH(self.rect.left + column * width, top - height, width, height)

    def text(self, typed: str) -> None:
        self._narrow((self.typed + typed).lstrip()[:_MOST_TYPED])

    def key(self, key: KeyPress) -> bool:
        page, everything = self._columns * self._rows, len(self.shown)
        jumps = {"PAGEUP": -page, "PAGEDOWN": page, "HOME": -everything, "END": everything}
        jumps |= {name: right - up * self._columns for name, (right, up) in ARROWS.items()}
        jumps["TAB"] = -1 if key.shift else 1
        if key.name in jumps:
            self._go_to(self.cursor + jumps[key.name])
        elif key.name == "BACKSPACE":
            self._narrow("" if key.ctrl else self.typed[:-1])
        elif key.name == "DELETE":
            self.choose("")
        elif key.name == "ENTER" and self.shown:
            self.choose(self.shown[self.cursor])
        return True

    def scroll(self, notches: float) -> bool:
        self._first = max(min(self._first - round(notches), self._all_rows - self._rows), 0)
        return True

    def press(self, x: float, y: float) -> None:
        self._pressed, self._scrolling = self._place_at(x, y), x > self.rect.right - _BAR
        self.drag(x, y)

    def drag(self, x: float, y: float) -> None:
        if self._scrolling:
            self._first = round((self.rect.top - y) / self.rect.height * self._all_rows - self._rows / 2)
            self.scroll(0)

    def release(self, x: float, y: float) -> None:
        if (place := self._place_at(x, y)) is not None and place == self._pressed:
            self.choose(self.shown[place])

    def draw(self, canvas: Canvas) -> None:
        palette, rect = canvas.palette, self.rect
        pointed = self._place_at(*self.app.pointer) if self.hovered else None
        size = min(Size.SMALL, 16 / canvas.look.text_scale)
        for place in self._in_sight():
            name, cell = self.shown[place], grown(self.cell(place), -2)
            if place in (self.cursor, pointed):
                canvas.box(cell, mix(palette.raised, self.accent, 0.2 * (place == self.cursor)), 7)
            if place == self.cursor:
                canvas.box(cell, self.accent, 7, stroke=1.5)
            self.picture(canvas, name, LRBT(cell.left + 6, cell.right - 6, cell.bottom + 26, cell.top - 6))
            ink = self.accent if name == self.chosen else palette.text if name else palette.muted
            canvas.text(
                name or "(none)", cell.x, cell.bottom + 14, ink, size, align="centre", width=cell.width - 4
            )
        if not self.shown:
            canvas.text("No name is like that.", rect.x, rect.y, palette.muted, align="centre")
        if self._all_rows > self._rows:
            row = rect.height / self._all_rows
            bottom = rect.top - (self._first + self._rows) * row
            canvas.box(LBWH(rect.right - 11, bottom, 6, self._rows * row), palette.faint, 3)

    def draw_focus(self, canvas: Canvas) -> None:
        """Its cursor shows it already."""

    @property
    def _all_rows(self) -> int:
        return math.ceil(len(self.shown) / self._columns)

    def _in_sight(self) -> range:
        return range(len(self.shown))[self._first * self._columns :][: self._columns * self._rows]

    def _place_at(self, x: float, y: float) -> int | None:
        return next((place for place in self._in_sight() if self.cell(place).point_in_rect((x, y))), None)

    def _narrow(self, typed: str) -> None:
        """Names that start so come first. If none holds it, the nearest are shown."""
        self.typed, word = typed, "-".join(typed.lower().split())
        holding = [name for name in ("", *self.names) if word in (name or "none")]
        holding.sort(key=lambda name: bool(word) and not name.startswith(word))
        self.shown = holding or difflib.get_close_matches(word, self.names, self._columns)
        self._go_to(self.shown.index(self.chosen) if not word and self.chosen in self.shown else 0)

    def _go_to(self, place: int) -> None:
        self.cursor = max(min(place, len(self.shown) - 1), 0)
        row = self.cursor // self._columns
        self._first = min(max(self._first, row - self._rows + 1), row)
        self.scroll(0)


class Gallery(Dialog):
    """`choose` is given a name, or "" for none. A click outside it closes it."""

    def __init__(
        self,
        app: App,
        noun: str,
        names: Sequence[str],
        chosen: str,
        picture: Picture,
        choose: Callable[[str], object],
    ) -> None:
        super().__init__(app.canvas, noun, "", [])
        self.rect = _CARD
        self.grid = Grid(_GRID, app, names, chosen, picture, lambda name: self.answer(partial(choose, name)))
        elsewhere = Pressable(XYWH(0, 0, 1e6, 1e6), self.answer, focusable=False)
        self.group.set([elsewhere, Pressable(_CARD, lambda: None, focusable=False), self.grid])
        self.group.give_focus(self.grid)

    def update(self, seconds: float) -> None:
        super().update(seconds)
        self.group.give_focus(self.grid)  # a click on the card's margin takes it away

    def draw(self, canvas: Canvas, show_focus: bool) -> None:
        palette, typed, (x, y) = canvas.palette, self.grid.typed, (_SEARCH.left + 12, _SEARCH.y)
        canvas.fill(canvas.whole_window, alpha(palette.room, 0.6))
        draw_panel(canvas, _CARD, floating=True)
        canvas.box(_SEARCH, palette.room, 6)
        canvas.box(_SEARCH, self.accent, 6, stroke=1.5)
        end = x + (canvas.text(typed, x, y) if typed else 0)
        canvas.line((end + 1, y - 10), (end + 1, y + 10), palette.text, 1.2)
        if not typed:
            canvas.text(f"Type to find a {self.title}", x + 6, y, palette.faint)
            keys = "Enter chooses. Delete is none."
            canvas.text(keys, _SEARCH.right - 12, y, palette.faint, Size.SMALL, align="right")
        self.group.draw(canvas, show_focus)
