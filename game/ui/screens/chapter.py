"""What follows a chapter's last unsolved puzzle: its levels, with their stars and all that they taught."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from pathlib import Path

import numpy as np
from arcade import LBWH, LRBT

from game.level.catalogue import Chapter
from game.player.library import Entry, Library, entry_for
from game.ui.app import App
from game.ui.gfx.canvas import Canvas
from game.ui.gfx.icons import Icon
from game.ui.play.options import Way
from game.ui.screen import Screen
from game.ui.screens.souvenirs import draw_souvenir
from game.ui.screens.world import WorldBackdrop
from game.ui.sound.synthesis import Cue
from game.ui.theme import CORNER, HEIGHT, WHITE, WIDTH, Size, alpha, ease_out, mix, rgb
from game.ui.widgets import Button, Pressable, Scroller
from game.ui.widgets.base import draw_panel

_LEFT, _WORDS = 48, 330
_BOARD = LRBT(_LEFT - 22, _LEFT + _WORDS + 22, 28, HEIGHT - 28)
_ROWS = LRBT(408, WIDTH - 24, 16, HEIGHT - 16)
_GAP = 6
_BEAT = 0.16  # s between one row appearing and the next
_CONFETTI, _SHOWER = 140, 4.5  # pieces, and the seconds until the last has fallen


@dataclass(eq=False)
class LessonRow(Pressable):
    app: App
    entry: Entry
    due: float  # the app's time at which it appears

    def draw(self, canvas: Canvas) -> None:
        shown = 1.0 if canvas.look.reduced_motion else ease_out((self.app.time - self.due) / 0.4)
        with canvas.fade(shown, (24 * (1 - shown), 0)):
            self._paint(canvas)

    def _paint(self, canvas: Canvas) -> None:
        palette, rect, entry, progress = canvas.palette, self.rect, self.entry, self.app.progress
        canvas.box(rect, palette.panel, CORNER)
        canvas.box(rect, mix(palette.border, self.accent, self.glow), CORNER, stroke=1)
        if entry.level is None:
            return
        picture = LBWH(rect.left + 6, rect.bottom + 6, (rect.height - 12) * 16 / 9, rect.height - 12)
        self.app.thumbnails.paint(entry.path, entry.level, self.accent, picture, 6)
        left, line, aided = picture.right + 14, canvas.line_height(Size.SMALL), progress.is_aided(entry.key)
        room = rect.right - 12 - left
        words = entry.level.lesson if progress.stars(entry.key) else entry.level.brief
        size = Size.SMALL if len(canvas.wrap(words, room, Size.SMALL)) <= 2 else 13
        lines = len(canvas.wrap(words, room, size, max_lines=2))
        y = rect.y + lines * canvas.line_height(size) / 2
        x = left + canvas.text(entry.title, left, y, size=Size.SMALL, bold=True, width=room / 2) + 20
        for star in range(entry.stars_on_offer):
            won = star < progress.stars(entry.key)
            colour = palette.faint if not won else palette.muted if aided else palette.star
            canvas.star(x + 21 * star, y, 9, colour, filled=won)
        if aided:
            canvas.text("With help", x + 21 * entry.stars_on_offer, y, palette.muted, Size.SMALL)
        canvas.paragraph(words, left, y - line / 2, room, palette.muted, size, max_lines=2)


class ChapterScreen(Screen):
    def __init__(
        self,
        app: App,
        library: Library,
        chapter: Chapter,
        ways_on: Sequence[Way],
        play: Callable[[Path], None],
        back: Screen,
    ) -> None:
        super().__init__()
        self.app, self.chapter, self._back, self._ways_on, self._play = app, chapter, back, ways_on, play
        self._entries = [entry_for(path) for path in chapter.levels]
        self._number = library.chapters.index(chapter) + 1
        self._earned, self._on_offer = library.stars(self._entries)
        self.ui.accent, self._world = rgb(chapter.accent), WorldBackdrop(chapter, LBWH(0, 0, WIDTH, HEIGHT))

    def enter(self) -> None:
        app, self._since = self.app, self.app.time
        app.sounds.play(Cue.CHAPTER)
        count, least = len(self._entries), 3 * app.canvas.line_height(Size.SMALL) + 6
        pitch = min(max((_ROWS.height - 12) / count, least + _GAP), 100)
        top = min(_ROWS.y + (count * pitch - _GAP) / 2, _ROWS.top - 8)
        self.rows = [
            LessonRow(
                LBWH(_ROWS.left + 8, top - (row + 1) * pitch + _GAP, _ROWS.width - 24, pitch - _GAP),
                partial(self._play, entry.path),
                app,
                entry,
                app.time + _BEAT * (row + 1),
            )
            for row, entry in enumerate(self._entries)
        ]
        ways = [*self._ways_on, ("Back to the levels", self.back)]
        height = 52 if len(ways) == 2 else 44
        buttons = [
            Button(LBWH(_LEFT, 52 + (height + 10) * (len(ways) - 1 - row), _WORDS, height), action, label)
            for row, (label, action) in enumerate(ways)
        ]
        buttons[0].icon, buttons[0].style, buttons[-1].icon = Icon.PLAY, "primary", Icon.GRID
        self.ui.set([*buttons, Scroller(_ROWS, self.rows)])
        self.ui.give_focus(buttons[0])

    def back(self) -> None:
        self.app.go(self._back)

    def draw(self, canvas: Canvas) -> None:
        palette, accent, top = canvas.palette, self.ui.accent, HEIGHT - 186.0
        self._world.draw(canvas)
        draw_panel(canvas, _BOARD, floating=True)
        canvas.glow(_BOARD.x, top + 74, 84, alpha(palette.star, 0.4))
        draw_souvenir(canvas, self.chapter, _BOARD.x, top + 78, 124)
        top -= canvas.paragraph(
            f"CHAPTER {self._number} COMPLETE", _LEFT, top, _WORDS, accent, Size.SMALL, bold=True
        )
        top -= canvas.paragraph(
            self.chapter.title, _LEFT, top, _WORDS, size=Size.TITLE, bold=True, display=True, max_lines=2
        )
        top -= canvas.paragraph(self.chapter.blurb, _LEFT, top - 6, _WORDS, palette.muted, max_lines=3) + 56
        canvas.glow(_LEFT + 32, top, 70, alpha(palette.star, 0.3))
        canvas.star(_LEFT + 32, top, 34, palette.star)
        canvas.text(
            f"{self._earned} of {self._on_offer}", _LEFT + 82, top, size=Size.TITLE, bold=True, display=True
        )
        whole = self._earned == self._on_offer
        words = "Every level, and every star." if whole else "Choose a level to go back for its stars."
        canvas.paragraph(words, _LEFT, top - 46, _WORDS, palette.muted, Size.SMALL)

    def draw_over(self, canvas: Canvas) -> None:
        age = self.app.time - self._since
        if canvas.look.reduced_motion or age > _SHOWER:
            return
        number = np.arange(_CONFETTI)
        across, lag = number * 0.6180339887 % 1, number * 0.7549 % 1  # each spreads evenly, and looks random
        fallen = (age / _SHOWER * 2 - lag) * (1 + number % 3 / 4)  # in heights of the screen
        spin = number + age * (number % 7 - 3) * 2
        centres = np.column_stack([WIDTH * across + 14 * np.sin(spin), (HEIGHT + 20) * (1 - fallen) - 10])
        colours = np.array([self.ui.accent, canvas.palette.star, WHITE], float)[number % 3]
        halves = np.column_stack([2 + number % 4, 2 * np.abs(np.cos(spin * math.sqrt(2)))])
        with canvas.clip(LBWH(0, 0, WIDTH, HEIGHT)):
            canvas.shapes(
                centres, 1, colours, halves=halves, axes=np.column_stack([np.cos(spin), np.sin(spin)])
            )
