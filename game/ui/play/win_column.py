"""The side of the win strip: the win's readings, and the ways on from it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from arcade import LBWH

from game.ui.gfx.canvas import Canvas
from game.ui.play.band import pitch
from game.ui.play.layout import SMALL_BUTTON
from game.ui.play.options import Way
from game.ui.theme import Size
from game.ui.widgets import Button, Group, Widget
from game.ui.widgets.base import draw_panel, now

_GAP = 6
_INSET = 8
_CAPTION = 13  # the size of a reading's name and note


class Reading(NamedTuple):
    name: str  # "Cost"
    value: str  # "38"
    note: str = ""  # "par 40"
    good: bool = False  # the note is praise, such as "new best"


@dataclass(eq=False)
class WrappedButton(Button):
    """Its label may take several lines."""

    def lines(self, canvas: Canvas) -> Sequence[str]:
        bold = self.style == "primary"
        return canvas.wrap(now(self.label), self.rect.width - _INSET, self.size, bold=bold, max_lines=3)

    def _paint(self, canvas: Canvas) -> None:
        ink, lines, step = self._draw_face(canvas), self.lines(canvas), pitch(canvas, self.size)
        for number, line in enumerate(lines):
            y = self.rect.y - self.held + ((len(lines) - 1) / 2 - number) * step
            canvas.text(line, self.rect.x, y, ink, self.size, align="centre", bold=self.style == "primary")


@dataclass(eq=False)
class WinColumn(Widget):
    """`rect` is all the room that it may take. The first of the `ways` is the main one."""

    ways: Sequence[Way]
    readings: Sequence[Reading] = field(default=(), init=False)

    def __post_init__(self) -> None:
        self._room = self._panel = self.rect
        self._value_size: float = Size.BODY
        self.buttons = [
            WrappedButton(
                self.rect,
                action,
                label,
                style="plain" if row else "primary",
                size=Size.SMALL,
                visible=self.visible,
            )
            for row, (label, action) in enumerate(self.ways)
        ]

    @property
    def children(self) -> Sequence[Widget]:
        return self.buttons

    def lay_out(self, canvas: Canvas, readings: Sequence[Reading]) -> None:
        self.readings, room = readings, self._room
        heights = [
            max(len(button.lines(canvas)) * pitch(canvas, button.size) + 10, SMALL_BUTTON + 12 * (not row))
            for row, button in enumerate(self.buttons)
        ]
        spare = room.height - sum(heights) - _GAP * len(heights)
        widest = max((canvas.measure(each.value, bold=True) for each in readings), default=0)
        for self._value_size in (Size.BODY, Size.SMALL):
            needed = sum(self._height_of(canvas, each) for each in readings) + _INSET * bool(readings)
            if needed <= spare and widest <= room.width - 2 * _INSET:
                break
        self._panel = LBWH(room.left, room.top - needed, room.width, needed)
        top = self._panel.bottom - _GAP * bool(readings)
        for button, height in zip(self.buttons, heights, strict=True):
            button.rect = LBWH(room.left, top - height, room.width, height)
            top -= height + _GAP
        self.rect = self._panel | self.buttons[-1].rect

    def move_focus(self, group: Group, step: int) -> None:
        if group.focus in self.buttons:
            group.give_focus(self.buttons[(self.buttons.index(group.focus) + step) % len(self.buttons)])

    def draw(self, canvas: Canvas) -> None:
        if self.readings:
            canvas.replay((self._panel, self._value_size, *self.readings), lambda: self._paint(canvas))
        for button in self.buttons:
            button.draw(canvas)

    def _height_of(self, canvas: Canvas, reading: Reading) -> float:
        return pitch(canvas, _CAPTION) * (1 + bool(reading.note)) + pitch(canvas, self._value_size) + _GAP

    def _paint(self, canvas: Canvas) -> None:
        palette, panel = canvas.palette, self._panel
        draw_panel(canvas, panel)
        top = panel.top - (_INSET + _GAP) / 2
        for name, value, note, good in self.readings:
            for words, size, colour in (
                (name, _CAPTION, palette.muted),
                (value, self._value_size, palette.text),
                (note, _CAPTION, palette.star if good else palette.muted),
            ):
                step, room = pitch(canvas, size) * bool(words), panel.width - _INSET
                bold = size != _CAPTION
                canvas.text(
                    words, panel.x, top - step / 2, colour, size, align="centre", bold=bold, width=room
                )
                top -= step
            top -= _GAP
