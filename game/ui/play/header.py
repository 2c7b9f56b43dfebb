"""The top of the play view: the chapter over the column, and the title and the brief over the table."""

import math

from game.level.model.level import Level
from game.ui.gfx.canvas import Canvas
from game.ui.play.layout import HEADER, band_area, table_area
from game.ui.play.lines import pitch, write
from game.ui.theme import Colour, Size
from game.ui.widgets.notes import balanced

_TITLE, _CAPTION = 24, 13  # sizes of text
_WIDEST_TITLE = 0.45  # of the room that it shares with the brief
_GUTTER = 14
MORE = 84  # the width of the button that leads to the rest of the words
_MOST_LINES = 8
_LONGEST_LESSON = 170  # characters that the win strip always holds


class Header:
    """It grows for a brief of more than two lines, and the table takes what is left."""

    def __init__(self, canvas: Canvas, level: Level, caption: str, accent: Colour) -> None:
        self._title, self._caption, self._accent = level.title or "Untitled", caption, accent
        self._author = f"by {level.author}" if level.author else ""
        scale = canvas.look.text_scale
        table = table_area(HEADER, scale)
        room = band_area(table).right - table.left
        natural = canvas.measure(self._title, _TITLE, bold=True, display=True)
        self._size = max(min(_TITLE, math.floor(_TITLE * _WIDEST_TITLE * room / max(natural, 1))), Size.SMALL)
        self._title_width = min(natural * self._size / _TITLE, _WIDEST_TITLE * room) + 1
        room -= self._title_width + 2 * _GUTTER + 4
        is_cut = (
            len(canvas.wrap(level.brief, room, Size.SMALL)) > _MOST_LINES
            or self._title_width * _TITLE < natural * self._size
        )
        self.has_more = is_cut or len(level.lesson) > _LONGEST_LESSON or level.lesson.count("\n") > 1
        width = balanced(canvas, level.brief, room - (MORE + _GUTTER) * self.has_more, Size.SMALL)
        self.brief = canvas.wrap(level.brief, width, Size.SMALL, max_lines=_MOST_LINES) if level.brief else ()
        self.height = math.ceil(max(HEADER * scale, len(self.brief) * pitch(canvas, Size.SMALL) + 8))
        self.table = table_area(self.height, scale)

    def draw(self, canvas: Canvas) -> None:
        key = self._title, self._caption, self._author, self.brief, self._accent, self.table
        canvas.replay(key, lambda: self._paint(canvas))

    def _paint(self, canvas: Canvas) -> None:
        palette, band, x = canvas.palette, band_area(self.table), self.table.left + 2
        left = band.left + 4
        rise = pitch(canvas, _CAPTION) / 2 * bool(self._author and self._caption)
        canvas.text(self._caption, left, band.y + rise, self._accent, _CAPTION, bold=True, width=x - left - 6)
        canvas.text(self._author, left, band.y - rise, palette.muted, _CAPTION, width=x - left - 6)
        canvas.text(self._title, x, band.y, size=self._size, bold=True, display=True, width=self._title_width)
        x += self._title_width + _GUTTER
        if self.brief:
            canvas.line((round(x) + 0.5, band.bottom + 8), (round(x) + 0.5, band.top - 8), palette.border, 1)
        top = band.y + len(self.brief) * pitch(canvas, Size.SMALL) / 2
        write(canvas, self.brief, x + _GUTTER, top, palette.muted, Size.SMALL)
