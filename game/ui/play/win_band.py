"""What the win strip says: the lesson over the header, and the stars and the notes for the column."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from arcade import Rect

from game.components.frame import Frame
from game.level.strings import counted
from game.text.scores import score_in_words
from game.text.verdict import why_missed
from game.ui.app import App
from game.ui.gfx.canvas import Canvas
from game.ui.gfx.icons import Icon
from game.ui.play.band import PADDING, SIZES
from game.ui.play.lines import pitch
from game.ui.play.options import PlayOptions
from game.ui.play.run_record import RunRecord
from game.ui.sound.synthesis import Cue
from game.ui.theme import Colour, Size, alpha, ease_out
from game.ui.widgets.base import draw_panel
from game.ui.widgets.notes import balanced

AIDED = "Solved with help"
_STAR_BEAT = 0.28  # s between one star landing and the next
STAR = 19  # its radius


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
        self.notes = [(Icon.STAR_OUTLINE, words) for words in self.missed]
        self.notes += [(Icon.FLAG, words) for words in (*([self.occasion] * self.aided), *self.news) if words]
        self._age, self._landed = 0.0, 0

    @classmethod
    def of(cls, app: App, options: PlayOptions, record: RunRecord, win: Frame, *, aided: bool) -> "WinBand":
        level, missed = record.level, why_missed(record.level, record.parts, win)
        feat = f"Done in {score_in_words('time', win.time)}"
        lesson = level.lesson.strip() or f"{feat}, with {counted(win.impact_count, 'impact')}."
        words = lesson, missed, options.news(), options.occasion()
        return cls(app, options.accent, win.stars, 1 + len(level.stars), *words, aided)

    def update(self, seconds: float) -> None:
        self._age += seconds
        if self._landed < self.stars and self._age > _STAR_BEAT * (self._landed + 1):
            self._landed += 1
            self.app.sounds.play(Cue.STAR)

    @property
    def is_grand(self) -> bool:
        return bool(self.occasion) and not self.aided

    def lesson_in(self, canvas: Canvas, rect: Rect) -> tuple[Sequence[str], float]:
        """Its lines, and the largest size of text at which they fit."""
        width = rect.width - 2 * PADDING
        for size in (Size.BODY, *SIZES):
            most = int((rect.height - 5) / pitch(canvas, size))
            if len(canvas.wrap(self.lesson, width, size, display=True)) <= most:
                break
        even = balanced(canvas, self.lesson, width, size, display=True)
        return canvas.wrap(self.lesson, even, size, display=True, max_lines=most), size

    def draw(self, canvas: Canvas, rect: Rect) -> None:
        canvas.replay((self.title, self.lesson, self.accent, rect), lambda: self._paint(canvas, rect))

    def draw_stars(self, canvas: Canvas, middle: float, y: float) -> None:
        palette = canvas.palette
        colour = palette.muted if self.aided else palette.star
        for number in range(self.on_offer):
            x = middle + 2.3 * STAR * (number - (self.on_offer - 1) / 2)
            canvas.star(x, y, STAR, palette.faint, filled=False)
            share = 1.0 if canvas.look.reduced_motion else (self._age - _STAR_BEAT * (number + 0.6)) / 0.3
            if number < self.stars and share > 0:
                size = ease_out(share) + 0.3 * math.sin(math.pi * min(share, 1))
                canvas.glow(x, y, 1.6 * STAR * size, alpha(colour, 0.3))
                canvas.star(x, y, (STAR + 1) * size, colour)

    def _paint(self, canvas: Canvas, rect: Rect) -> None:
        palette = canvas.palette
        lines, size = self.lesson_in(canvas, rect)
        draw_panel(canvas, rect, edge=palette.star if self.is_grand else self.accent)
        step = pitch(canvas, size)
        for number, line in enumerate(lines):
            y = rect.y + ((len(lines) - 1) / 2 - number) * step + 1
            canvas.text(line, rect.x, y, size=size, align="centre", display=True)
