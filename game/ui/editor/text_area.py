"""A field for text of several lines."""

import re
from dataclasses import dataclass
from itertools import pairwise

from arcade import LBWH

from game.level.strings import plain_lines
from game.ui.editor.text_field import PADDING, TextField
from game.ui.gfx.canvas import Canvas
from game.ui.keys import KeyPress
from game.ui.theme import alpha
from game.ui.widgets.base import grown


@dataclass(eq=False)
class TextArea(TextField):
    """Enter starts a new line only with Shift. It scrolls to keep the caret in sight."""

    def key(self, key: KeyPress) -> bool:
        row, across = self._place_of(self._caret)
        if key.name == "ENTER" and key.shift:
            self.text("\n")
        elif key.name in ("UP", "DOWN") or (key.name in ("HOME", "END") and not key.ctrl):
            row += (key.name == "DOWN") - (key.name == "UP")
            self._caret = self._index_in(row, {"HOME": 0, "END": self.rect.width}.get(key.name, across))
            self._anchor = self._anchor if key.shift else self._caret
        else:
            return super().key(key)
        return True

    def _pasted(self, text: str) -> str:
        return plain_lines(text.strip("\r\n"))

    def _draw_text(self, canvas: Canvas, text: str, placeholder: str, right: float) -> None:
        left, rows = self.rect.left + PADDING, self._rows(text)
        if self.focused:
            row = self._place_of(self._caret)[0]
            self._first = min(max(self._first, row - self._capacity + 1), row)
        first, (start, end) = self._first * self.focused, sorted((self._caret, self._anchor))
        with canvas.clip(grown(self.rect, -2)):
            for row, (begin, stop) in enumerate(rows[first : first + self._capacity]):
                y = self.rect.top - 4 - (row + 0.5) * self._pitch
                if self.focused and start < stop and begin < end:
                    near, far = (self._width(begin, at) for at in (max(start, begin), min(end, stop)))
                    canvas.fill(
                        LBWH(left + near, y - self._pitch / 2, far - near, self._pitch),
                        alpha(self.accent, 0.35),
                    )
                canvas.text(text[begin:stop].rstrip(), left, y, size=self.size)
        if self.focused:
            row, across = self._place_of(self._caret)
            self._draw_caret(canvas, left + across, self.rect.top - 4 - (row - first + 0.5) * self._pitch)

    @property
    def _pitch(self) -> float:
        return 0.9 * self.app.canvas.line_height(self.size)

    @property
    def _capacity(self) -> int:
        return max(int((self.rect.height - 6) / self._pitch), 1)

    def _rows(self, text: str) -> list[tuple[int, int]]:
        """Where each row begins and ends in the text."""
        rows = []
        for paragraph in re.finditer("(?m)^.*", text):
            lines = self.app.canvas.wrap(
                paragraph[0], self.rect.width - 2 * PADDING, self.size, max_lines=10_000
            )
            begin = paragraph.start()
            for line, following in pairwise(lines):
                stop = text.index(following, text.index(line, begin) + len(line))
                rows.append((begin, stop))
                begin = stop
            rows.append((begin, paragraph.end()))
        return rows

    def _width(self, start: int, end: int) -> float:
        return self.app.canvas.measure(self.draft[start:end], self.size)

    def _place_of(self, index: int) -> tuple[int, float]:
        """Its row, and how far along that it is."""
        row, begin = max(
            (row, begin) for row, (begin, _) in enumerate(self._rows(self.draft)) if begin <= index
        )
        return row, self._width(begin, index)

    def _index_in(self, row: int, across: float) -> int:
        rows = self._rows(self.draft)
        if not 0 <= row < len(rows):
            return 0 if row < 0 else len(self.draft)
        begin, stop = rows[row]
        is_wrapped = rows[row + 1 :][:1] and rows[row + 1][0] == stop  # its end is the next row's start
        return min(range(begin, stop + (not is_wrapped)), key=lambda at: abs(self._width(begin, at) - across))

    def _index_at(self, x: float, y: float) -> int:
        row = self._first + int((self.rect.top - 4 - y) // self._pitch)
        return self._index_in(row, x - self.rect.left - PADDING)
