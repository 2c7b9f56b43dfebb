"""The other cards of "My levels": a pack, and a file that is skipped."""

from dataclasses import dataclass
from functools import cached_property

from arcade import Rect

from game.level import LevelError
from game.level.folders import why_skipped
from game.level.packs import Pack, open_pack
from game.level.strings import counted
from game.player.library import Entry, entry_for
from game.ui.gfx.canvas import Canvas
from game.ui.screens.cards import Card, paint_tag
from game.ui.theme import CORNER, Colour, Size, legible, mix


@dataclass(eq=False)
class PackCard(Card):
    """It shows the pack's first level, on a pile of cards."""

    @cached_property
    def pack(self) -> Pack | None:
        try:
            return open_pack(self.path)
        except LevelError:
            return None

    @cached_property
    def entry(self) -> Entry:
        return Entry(self.path, entry_for(self.pack.levels[0]).level if self.pack else None, None, "")

    @property
    def title(self) -> str:
        return self.pack.title if self.pack else self.path.name

    @property
    def stars_on_offer(self) -> int:
        return 0

    def paint(self, canvas: Canvas) -> None:
        palette = self.world.palette(canvas)
        for depth in (2, 1):
            beneath = self.rect.move(5 * depth, 5 * depth)
            canvas.box(beneath, mix(palette.panel, palette.border, 0.3 * depth), CORNER)
            canvas.box(beneath, palette.border, CORNER, stroke=1)
        super().paint(canvas)

    def _paint_marks(self, canvas: Canvas, picture: Rect, aided: bool) -> None:
        super()._paint_marks(canvas, picture, aided)
        if self.pack:
            paint_tag(
                canvas, f"A pack of {counted(len(self.pack.levels), 'level')}", picture, picture.bottom + 16
            )

    def _note(self, canvas: Canvas) -> tuple[str, Colour]:
        if self.pack is None:
            return super()._note(canvas)
        return f"by {self.pack.author}" if self.pack.author else "", canvas.palette.muted


@dataclass(eq=False)
class SkippedCard(Card):
    @cached_property
    def entry(self) -> Entry:
        return Entry(self.path, None, None, "")

    @property
    def title(self) -> str:
        return self.path.name

    def _paint_marks(self, canvas: Canvas, picture: Rect, aided: bool) -> None:
        canvas.box(picture, canvas.palette.room, 4)
        lines = int((picture.height - 40) // canvas.line_height(Size.SMALL))
        words, width = why_skipped(self.path), picture.width - 24
        canvas.paragraph(
            words, picture.x, picture.top - 38, width, size=Size.SMALL, align="centre", max_lines=lines
        )

    def _note(self, canvas: Canvas) -> tuple[str, Colour]:
        return "Skipped", legible(canvas.palette.bad, canvas.palette.panel)
