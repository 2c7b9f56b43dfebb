"""The top of the win strip: the stars, the level's lesson, and what is still to win."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from arcade import Rect

from game.components.frame import Frame
from game.text.verdict import why_missed
from game.ui.app import App
from game.ui.gfx.canvas import Canvas
from game.ui.gfx.icons import Icon
from game.ui.play.band import PADDING, SIZES, pitch, write
from game.ui.play.options import PlayOptions
from game.ui.play.run_record import RunRecord
from game.ui.sound.synthesis import Cue
from game.ui.theme import Colour, Size, alpha, ease_out
from game.ui.widgets.base import draw_panel
from game.ui.widgets.notes import balanced

AIDED = "Solved with help"
_STAR_BEAT = 0.28  # s between one star landing and the next
_STAR = 15  # its radius
_BULLET = 24  # the width of a note's icon
_SHARES = (0.5, 0.6, 0.42, 0.7, 0.34)  # of the width, that the lesson may take beside the notes


class _Setting(NamedTuple):
    size: float
    lesson: Sequence[str]
    notes: list[Sequence[str]]
    width: float  # the lesson's


@dataclass(eq=False)
class WinBand:
    app: App
    accent: Colour
    stars: int
    on_offer: int
    lesson: str
    missed: Sequence[str]  # a sentence for each star not earned
    news: Sequence[str]
    occasion: str
    aided: bool

    def __post_init__(self) -> None:
        plain = "Perfect" if self.stars == self.on_offer > 1 else "Solved"
        self.title = AIDED if self.aided else self.occasion or plain
        self._notes = [(Icon.STAR_OUTLINE, words) for words in self.missed]
        self._notes += [
            (Icon.FLAG, words) for words in (*([self.occasion] * self.aided), *self.news) if words
        ]
        self._age, self._landed = 0.0, 0

    @classmethod
    def of(cls, app: App, options: PlayOptions, record: RunRecord, win: Frame, *, aided: bool) -> "WinBand":
        level, missed = record.level, why_missed(record.level, record.parts, win)
        words = level.lesson, missed, options.news(), options.occasion()
        return cls(app, options.accent, win.stars, 1 + len(level.stars), *words, aided)

    def update(self, seconds: float) -> None:
        self._age += seconds
        if self._landed < self.stars and self._age > _STAR_BEAT * (self._landed + 1):
            self._landed += 1
            self.app.sounds.play(Cue.STAR)

    def place(self, canvas: Canvas, short: Rect, whole: Rect) -> Rect:
        self._crest = max(canvas.measure(self.title, Size.SMALL, bold=True), 2.3 * _STAR * 3) + 2 * PADDING
        self.setting, self.is_cut = self._set(canvas, whole.width - self._crest - 2 * PADDING, whole.height)
        return whole

    def draw(self, canvas: Canvas, rect: Rect) -> None:
        canvas.replay(
            (self.title, self.lesson, *self._notes, self.accent, rect), lambda: self._paint(canvas, rect)
        )
        palette, y = canvas.palette, rect.y + pitch(canvas, Size.SMALL) / 2
        colour = palette.muted if self.aided else palette.star
        for number in range(self.on_offer):
            x = rect.left + self._crest / 2 + 2.3 * _STAR * (number - (self.on_offer - 1) / 2)
            canvas.star(x, y, _STAR, palette.faint, filled=False)
            share = 1.0 if canvas.look.reduced_motion else (self._age - _STAR_BEAT * (number + 0.6)) / 0.3
            if number < self.stars and share > 0:
                size = ease_out(share) + 0.3 * math.sin(math.pi * min(share, 1))
                canvas.glow(x, y, 2 * _STAR * size, alpha(colour, 0.3))
                canvas.star(x, y, (_STAR + 1) * size, colour)

    def _paint(self, canvas: Canvas, rect: Rect) -> None:
        palette, (size, lesson, notes, width) = canvas.palette, self.setting
        grand = bool(self.occasion) and not self.aided
        draw_panel(canvas, rect, edge=palette.star if grand else self.accent)
        x, ink = rect.left + self._crest, palette.star if grand else palette.text
        canvas.text(
            self.title, x - self._crest / 2, rect.y - _STAR - 1, ink, Size.SMALL, align="centre", bold=True
        )
        canvas.line((x, rect.bottom + 10), (x, rect.top - 10), palette.border, 1)
        step = pitch(canvas, size)
        write(canvas, lesson, x + PADDING, rect.y + len(lesson) * step / 2, palette.text, size)
        x += PADDING + width + PADDING * bool(lesson)
        size = min(size, Size.SMALL)
        step = pitch(canvas, size)
        top = rect.y + sum(map(len, notes)) * step / 2
        for (icon, _), lines in zip(self._notes, notes, strict=True):
            colour = palette.star if icon is Icon.STAR_OUTLINE else self.accent
            canvas.icon(icon, x + 9, top - step / 2, colour, min(step, 18))
            top = write(canvas, lines, x + _BULLET, top, colour, size)

    def _set(self, canvas: Canvas, room: float, height: float) -> tuple[_Setting, bool]:
        """The largest type in which all the words fit, and whether even the smallest cuts them."""
        shares = (0.0,) if not self.lesson else _SHARES if self._notes else (1.0,)

        def setting(size: float, share: float, most: int = 40) -> _Setting:
            width, each = room * share, max(most // max(len(self._notes), 1), 1)
            rest, small = room - width - PADDING - _BULLET, min(size, Size.SMALL)
            even = balanced(canvas, self.lesson, width, size)
            lesson = canvas.wrap(self.lesson, even, size, max_lines=most) if self.lesson else ()
            notes: list[Sequence[str]] = [
                canvas.wrap(words, rest, small, max_lines=each) for _, words in self._notes
            ]
            return _Setting(size, lesson, notes, width)

        for size in SIZES:
            for tried in (setting(size, share) for share in shares):
                notes = sum(map(len, tried.notes)) * pitch(canvas, min(size, Size.SMALL))
                if max(len(tried.lesson) * pitch(canvas, size), notes) <= height:
                    return tried, False
        return setting(SIZES[-1], shares[0], int(height / pitch(canvas, SIZES[-1]))), True
