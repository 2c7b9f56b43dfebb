"""The side of the win strip: the stars, what is still to win, the readings, and the ways on from it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from arcade import LBWH

from game.ui.gfx.canvas import Canvas
from game.ui.gfx.icons import Icon
from game.ui.play.lines import pitch, write
from game.ui.play.options import Way
from game.ui.play.win_band import STAR, WinBand
from game.ui.theme import Size
from game.ui.widgets import Button, Group, Widget
from game.ui.widgets.base import draw_panel, now

_GAP = 4
_INSET = 10
_BUTTON = 32  # the least height of one
_CREST = 2 * STAR + 20  # the height kept for the stars
_BULLET = 20  # the width of a note's icon
_SIZES = (14.5, 13, 11.5, 10)  # of the notes and the readings, each tried in turn until all fits


class Reading(NamedTuple):
    name: str  # "Cost"
    value: str  # "38"
    note: str = ""  # "par 40"
    good: bool = False  # par is met
    beaten: str = ""  # the player's best until now, if this betters it


@dataclass(eq=False)
class WrappedButton(Button):
    """Its label may take several lines."""

    def lines(self, canvas: Canvas) -> Sequence[str]:
        bold = self.style == "primary"
        return canvas.wrap(
            now(self.label), self.rect.width - _INSET, self.size, bold=bold, display=bold, max_lines=3
        )

    def _paint(self, canvas: Canvas) -> None:
        ink, lines, step = self._draw_face(canvas), self.lines(canvas), pitch(canvas, self.size)
        bold = self.style == "primary"
        for number, line in enumerate(lines):
            y = self._middle + ((len(lines) - 1) / 2 - number) * step
            canvas.text(line, self.rect.x, y, ink, self.size, align="centre", bold=bold, display=bold)


@dataclass(eq=False)
class WinColumn(Widget):
    """`rect` is all the room that it may take. The first of the `ways` is the main one."""

    ways: Sequence[Way]
    readings: Sequence[Reading] = field(default=(), init=False)

    def __post_init__(self) -> None:
        self._room = self._panel = self.rect
        self._win: WinBand | None = None
        self._size = _SIZES[0]
        self.title: Sequence[str] = ()
        self.notes: list[Sequence[str]] = []
        self.buttons = [
            WrappedButton(
                self.rect,
                action,
                label,
                style="plain" if row else "primary",
                size=Size.SMALL if row else 17,
                visible=self.visible,
            )
            for row, (label, action) in enumerate(self.ways)
        ]

    @property
    def children(self) -> Sequence[Widget]:
        return self.buttons

    def lay_out(self, canvas: Canvas, win: WinBand, readings: Sequence[Reading]) -> None:
        self._win, self.readings, room = win, readings, self._room
        heights = [
            max(len(button.lines(canvas)) * pitch(canvas, button.size) + 10, _BUTTON + 10 * (not row))
            for row, button in enumerate(self.buttons)
        ]
        spare, width = room.height - sum(heights) - _GAP * (len(heights) + 1), room.width - 2 * _INSET
        for size, most in (*((size, 40) for size in _SIZES), (_SIZES[-1], 3), (_SIZES[-1], 1)):
            self._size, step = size, pitch(canvas, size)
            self.title = canvas.wrap(win.title, width, 1.45 * size, bold=True, display=True, max_lines=3)
            self.notes = [
                canvas.wrap(words, width - _BULLET + 4, size, max_lines=most) for _, words in win.notes
            ]
            needed = _CREST + len(self.title) * 1.45 * step + _INSET
            needed += sum(len(lines) * step + 2 * _GAP for lines in self.notes)
            needed += sum((1.2 + bool(each.note) + bool(each.beaten)) * step + 2 * _GAP for each in readings)
            if needed <= spare:
                break
        self._panel = LBWH(room.left, room.top - round(needed), room.width, round(needed))
        top = self._panel.bottom - 2 * _GAP
        for button, height in zip(self.buttons, heights, strict=True):
            button.rect = LBWH(room.left, top - height, room.width, height)
            top -= height + _GAP
        self.rect = self._panel | self.buttons[-1].rect

    def move_focus(self, group: Group, step: int) -> None:
        if group.focus in self.buttons:
            group.give_focus(self.buttons[(self.buttons.index(group.focus) + step) % len(self.buttons)])

    def draw(self, canvas: Canvas) -> None:
        if win := self._win:
            key = self._panel, self._size, self.accent, win.title, *win.notes, *self.readings
            canvas.replay(key, lambda: self._paint(canvas, win))
            win.draw_stars(canvas, self._panel.x, self._panel.top - _CREST / 2 - 2)
        for button in self.buttons:
            button.draw(canvas)

    def _paint(self, canvas: Canvas, win: WinBand) -> None:
        palette, panel, size, step = canvas.palette, self._panel, self._size, pitch(canvas, self._size)
        left, right, top = panel.left + _INSET, panel.right - _INSET, panel.top - _CREST
        draw_panel(canvas, panel, edge=palette.star if win.is_grand else None)
        for line in self.title:
            ink = palette.star if win.is_grand else palette.text
            canvas.text(
                line, panel.x, top - 0.7 * step, ink, 1.45 * size, align="centre", bold=True, display=True
            )
            top -= 1.45 * step
        for name, value, note, good, beaten in self.readings:
            canvas.line((left, round(top) - _GAP + 0.5), (right, round(top) - _GAP + 0.5), palette.border, 1)
            y = top - 2 * _GAP - 0.6 * step
            room = right - left - canvas.text(name, left, y, palette.muted, size) - _GAP
            canvas.text(value, right, y, size=1.2 * size, align="right", bold=True, width=room)
            ink = palette.star if good else palette.muted
            canvas.text(note, right, y - 1.05 * step, ink, 0.9 * size, align="right", width=right - left)
            if beaten:
                y -= (1.05 + bool(note)) * step
                words, room = f"New best: was {beaten}", right - left + _GAP
                canvas.text(words, right, y, palette.good, 0.9 * size, align="right", width=room)
            top -= (1.2 + bool(note) + bool(beaten)) * step + 2 * _GAP
        for (icon, _), lines in zip(win.notes, self.notes, strict=True):
            colour, top = palette.star if icon is Icon.STAR_OUTLINE else self.accent, top - 2 * _GAP
            canvas.icon(icon, left + 7, top - step / 2, colour, 16)
            top = write(canvas, lines, left + _BULLET, top, colour, size)
