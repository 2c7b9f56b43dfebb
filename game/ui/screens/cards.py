"""A level's card in the level select: its picture, its stars, and a commission's best scores."""

from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

from arcade import LBWH, Rect

from game.level.plans.codes import fingerprint
from game.player.library import Entry, entry_for
from game.text.scores import scores_in_words
from game.ui.app import App
from game.ui.gfx.canvas import Canvas
from game.ui.gfx.icons import Icon
from game.ui.screens.world import WorldBackdrop
from game.ui.theme import BLACK, CORNER, STANDARD, WHITE, Colour, Size, alpha, legible, mix
from game.ui.widgets import Pressable
from game.ui.widgets.base import grown

_PICTURE, _BORDER, _CAPTION = (240, 135), 6, 60
CARD_WIDTH, CARD_HEIGHT = _PICTURE[0] + 2 * _BORDER, _PICTURE[1] + _BORDER + _CAPTION
_GOLD = STANDARD.star


@dataclass(eq=False)
class Card(Pressable):
    app: App
    world: WorldBackdrop  # whose colours it takes
    path: Path
    number: int | None
    locked: bool

    @cached_property
    def entry(self) -> Entry:
        """Read when the card first comes into sight, so a long shelf opens as fast as a short one."""
        return entry_for(self.path, self.app.progress)

    @property
    def title(self) -> str:
        return self.entry.title

    @property
    def stars_on_offer(self) -> int:
        return self.entry.stars_on_offer

    @cached_property
    def best_scores(self) -> str:
        """Empty but for a commission that has been won."""
        if not (self.entry.level and self.entry.is_commission):
            return ""
        best = self.app.progress.machines(self.entry.key).best_scores(fingerprint(self.entry.level))
        return f"Best: {scores_in_words(best)}" if best else ""

    def draw(self, canvas: Canvas) -> None:
        if self.glow and not self.locked:
            canvas.box(grown(self.rect, 4), alpha(self.accent, self.glow), CORNER + 4, stroke=5)

    def paint(self, canvas: Canvas) -> None:
        """All that the mouse does not change, for the screen's still picture."""
        rect, entry, progress = self.rect, self.entry, self.app.progress
        picture = LBWH(rect.left + _BORDER, rect.top - _BORDER - _PICTURE[1], *_PICTURE)
        palette = self.world.palette(canvas)
        earned, aided = progress.stars(entry.key), progress.is_aided(entry.key)
        if entry.is_commission and not (self.locked or canvas.look.high_contrast):
            palette = palette._replace(
                panel=_GOLD, text=STANDARD.ink, muted=STANDARD.raised, star=STANDARD.ink
            )
        with canvas.using(palette):
            self._paint_mount(canvas, earned, aided)
        if entry.level:
            self.app.thumbnails.paint(self.path, entry.level, self.accent, picture, 4)
        self._paint_marks(canvas, picture, aided)

    def draw_focus(self, canvas: Canvas) -> None:
        """Light within dark, for a world of any colour."""
        canvas.box(grown(self.rect, 8), STANDARD.ink, CORNER + 8, stroke=7)
        canvas.box(grown(self.rect, 6), WHITE, CORNER + 6, stroke=3)

    def _paint_mount(self, canvas: Canvas, earned: int, aided: bool) -> None:
        palette, rect, entry = canvas.palette, self.rect, self.entry
        canvas.box(rect.move(2, -4), alpha(BLACK, 0.35), CORNER, blur=4)
        canvas.box(rect, palette.panel, CORNER)
        canvas.box(rect, palette.border, CORNER, stroke=1)
        left, room, y = rect.left + 12, rect.width - 24, rect.bottom + 17
        ink = palette.muted if self.locked else palette.text
        size = Size.BODY if canvas.measure(self.title, bold=True, display=True) <= room else Size.SMALL
        canvas.text(self.title, left, y + 25, ink, size, bold=True, display=True, width=room)
        note, colour = self._note(canvas)
        stars = 0 if self.locked else self.stars_on_offer
        canvas.text(note, left, y, colour, Size.SMALL, bold=entry.is_commission, width=room - 21 * stars)
        gold = palette.muted if aided else legible(palette.star, palette.panel, 3)
        for star in range(stars):
            x, won = rect.right - 21 * (stars - star), star < earned
            canvas.star(x, y, 10, gold if won else mix(palette.muted, palette.panel, 0.25), filled=won)

    def _paint_marks(self, canvas: Canvas, picture: Rect, aided: bool) -> None:
        palette = canvas.palette
        if self.entry.level is None:
            canvas.hatch(picture, alpha(palette.bad, 0.12), 8, pitch=14)
            canvas.icon(Icon.CROSS, picture.x, picture.y, palette.bad, 40)
        if self.locked:
            canvas.box(picture, alpha(self.world.palette(canvas).room, 0.62), 4)
            canvas.disc(picture.x, picture.y, 24, palette.room)
            canvas.icon(Icon.LOCK, picture.x, picture.y, palette.muted, 26)
        if self.best_scores:
            paint_tag(canvas, self.best_scores, picture, picture.bottom + 16)
        if aided:
            paint_tag(canvas, "With help", picture, picture.top - 16)

    def _note(self, canvas: Canvas) -> tuple[str, Colour]:
        level, palette = self.entry.level, canvas.palette
        if level is None:
            return "Does not open", legible(palette.bad, palette.panel)
        if self.entry.is_commission:
            return "Build a machine" if level.goals else "Build freely", legible(palette.star, palette.panel)
        moves = ", ".join(dict.fromkeys(type(move).__name__ for move in level.moves)).capitalize()
        note = "Live match" if level.match else moves if level.goals else "Free play"
        note = f"by {level.author}" if level.author else note
        return f"{self.number}  ·  {note}" if self.number else note, palette.muted


def paint_tag(canvas: Canvas, words: str, picture: Rect, y: float) -> None:
    room, width = picture.width - 20, canvas.measure(words, Size.SMALL)
    size = Size.SMALL * min(0.96 * room / width, 1)
    canvas.box(LBWH(picture.left + 4, y - 12, min(width, room) + 12, 24), canvas.palette.room, 4)
    canvas.text(words, picture.left + 10, y, canvas.palette.text, size, width=room)
