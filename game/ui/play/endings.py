"""How a run's end is told: a banner for a loss, and a card with stars for a win."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from arcade import XYWH, Rect

from game.components.frame import Frame, Progress
from game.level.model.level import Level
from game.text.goals import describe_goal
from game.ui.app import App
from game.ui.gfx.canvas import Canvas
from game.ui.gfx.viewport import Viewport
from game.ui.sound.synthesis import Cue
from game.ui.theme import Colour, Size, alpha, ease_out
from game.ui.widgets import Dialog
from game.ui.widgets.base import draw_panel
from game.ui.widgets.dialog import Answer

_CLEAR_OF_COACH = 62  # a low banner leaves this much room for advice about the timeline
_BANNER_REACH = 390, 150  # roughly how far it hides from the middle, and from the top or bottom
_STAR_BEAT = 0.28  # s between one star landing and the next


@dataclass(frozen=True)
class Banner:
    """A message over the table that takes no input."""

    text: str
    advice: str
    bad: bool = False
    low: bool = True  # at the foot of the table, or else at its head

    def draw(self, canvas: Canvas, area: Rect, *, age: float = 1.0) -> None:
        palette, widest = canvas.palette, area.width - 160
        lines = canvas.wrap(self.text, widest, bold=True, max_lines=3)
        words = max(
            [canvas.measure(self.advice, Size.SMALL), *(canvas.measure(line, bold=True) for line in lines)]
        )
        lead = 44 if self.bad else 0
        height = len(lines) * canvas.line_height() + canvas.line_height(Size.SMALL) + 22
        y = area.bottom + _CLEAR_OF_COACH + height / 2 if self.low else area.top - 26 - height / 2
        rect, shown = XYWH(area.x, y, words + lead + 40, height), ease_out(age / 0.25)
        with canvas.fade(shown):
            draw_panel(canvas, rect, floating=True, edge=alpha(palette.bad, 0.8) if self.bad else None)
            if self.bad:
                canvas.mark(rect.left + 34, rect.y, 15, passed=False)
            x = rect.left + 20 + lead
            used = canvas.paragraph(self.text, x, rect.top - 11, widest, bold=True, max_lines=3)
            canvas.paragraph(
                self.advice, x, rect.top - 11 - used, widest, palette.muted, Size.SMALL, max_lines=1
            )


def has_more_room_below(lost: Frame, viewport: Viewport) -> bool:
    """Whether a low banner would hide less than a high one. The body that lost the run counts most."""
    shapes, area, (across, up) = lost.shapes, viewport.rect, _BANNER_REACH
    x, y = viewport.points(np.column_stack([shapes["x"], shapes["y"]])).T
    weights = (shapes["present"] & (shapes["mass"] > 0)) * 1
    if lost.culprit >= 0:
        weights[lost.culprit] = len(shapes)
    weights *= np.abs(x - area.x) < across
    return bool(weights[y < area.bottom + up].sum() <= weights[y > area.top - up].sum())


class WinCard(Dialog):
    """The stars, the level's lesson, and the challenges that are still to be met."""

    def __init__(self, app: App, level: Level, win: Frame, answers: Sequence[Answer], accent: Colour) -> None:
        self.stars, self._on_offer = win.stars, 1 + len(level.stars)
        states = zip(level.stars, win.goals["progress"][len(level.goals) :], strict=True)
        self.missed = [describe_goal(level, star) for star, progress in states if progress != Progress.MET]
        title = "Perfect" if self.stars == self._on_offer > 1 else "Solved"
        foot = (len(self.missed) + 1) * app.canvas.line_height(Size.SMALL) + 34 if self.missed else 0
        super().__init__(app.canvas, title, level.lesson, answers, accent=accent, crown=86, foot=foot)
        self._app = app
        self._landed = 0

    def update(self, seconds: float) -> None:
        super().update(seconds)
        if self._landed < self.stars and self.age > _STAR_BEAT * (self._landed + 1):
            self._landed += 1
            self._app.sounds.play(Cue.STAR)

    def draw_crown(self, canvas: Canvas) -> None:
        for number in range(self._on_offer):
            place = number - (self._on_offer - 1) / 2
            x, y = self.rect.x + 84 * place, self.rect.top - 62 - 8 * abs(place)
            canvas.star(x, y, 34, canvas.palette.faint, filled=False)
            share = 1.0 if canvas.look.reduced_motion else (self.age - _STAR_BEAT * (number + 0.6)) / 0.3
            if number < self.stars and share > 0:
                size = ease_out(share) + 0.3 * math.sin(math.pi * min(share, 1))
                canvas.glow(x, y, 70 * size, alpha(canvas.palette.star, 0.3))
                canvas.star(x, y, 36 * size, canvas.palette.star)

    def draw_foot(self, canvas: Canvas) -> None:
        if not self.missed:
            return
        palette, area, line = canvas.palette, self.foot, canvas.line_height(Size.SMALL)
        canvas.line((area.left, area.top - 14), (area.right, area.top - 14), palette.border, 1)
        y = area.top - 26 - line / 2
        canvas.text("STILL TO WIN", area.x, y, palette.star, Size.SMALL, align="centre", bold=True)
        for words in self.missed:
            y -= line
            width = canvas.text(words, area.x + 12, y, size=Size.SMALL, align="centre", width=area.width - 24)
            canvas.star(area.x - width / 2 - 3, y, 9, palette.star, filled=False)
