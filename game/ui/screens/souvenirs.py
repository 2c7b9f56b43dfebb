"""The shelf along the foot of the title and the level select: a souvenir for each chapter, in order."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from arcade import LBWH, LRBT
from PIL import Image, ImageEnhance

from game.level.catalogue import Chapter
from game.player.library import Library, entry_for
from game.ui.gfx.canvas import Canvas
from game.ui.gfx.icons import Icon
from game.ui.looks.artwork import souvenir_of
from game.ui.scene.skins import Coat
from game.ui.theme import BLACK, CORNER, WHITE, WIDTH, Size, alpha, mix, rgb
from game.ui.widgets import Pressable

SHELF = LRBT(0, WIDTH, 0, 116)
_BOARD = LRBT(0, WIDTH, 36, 46)
_WOOD, _WALL = rgb("#8a5a30"), rgb("#2e2018")
_SIDE, _MOST_PITCH = 60, 120


def draw_souvenir(
    canvas: Canvas, chapter: Chapter, x: float, y: float, side: float, vividness: float = 1.0
) -> None:
    """With less `vividness` it is greyer and darker."""
    art, pixels = souvenir_of(chapter.id), min(max(round(side / canvas.pixel), 1), 1024)

    def make() -> Image.Image:
        image = ImageEnhance.Color(art.image(pixels, pixels, WHITE).convert("RGBA")).enhance(vividness**2)
        return ImageEnhance.Brightness(image).enhance(0.3 + 0.7 * vividness).convert("RGBa")

    coat = Coat(canvas.picture((art, pixels, vividness), make, repeats=False), 1 / side, 1 / side)
    canvas.solid((x, y, side / 2, side / 2, 0, 1, 0), alpha(WHITE, 0), 0, 0, coat, flat=True)


@dataclass(eq=False)
class Souvenir(Pressable):
    """Grey while its chapter is locked, dull once it is open, and under a lamp when it is finished."""

    shelf: Chapter
    number: int | None  # a chapter's
    stars: tuple[int, int]  # earned, and on offer
    locked: bool
    finished: bool
    chosen: bool = False

    def focus_changed(self) -> None:
        if self.focused:
            self.action()

    def draw_focus(self, canvas: Canvas) -> None:
        canvas.box(self.rect, canvas.palette.text, CORNER, stroke=2)

    def draw(self, canvas: Canvas) -> None:
        if self.glow:
            canvas.box(self.rect, alpha(rgb(self.shelf.accent), 0.16 * self.glow), CORNER)

    def paint(self, canvas: Canvas) -> None:
        """All that the mouse does not change, for the screen's still picture."""
        palette, rect, accent = canvas.palette, self.rect, rgb(self.shelf.accent)
        side = min(_SIDE, rect.width - 8)
        x, y = rect.x, _BOARD.top - 2 + side / 2
        if self.chosen:
            niche = LRBT(rect.left, rect.right, _BOARD.top, rect.top)
            canvas.box(niche, alpha(accent, 0.3), CORNER)
            canvas.wedge((x, SHELF.top - 3), (x, SHELF.top + 9), accent, 22)
        if self.finished:
            canvas.glow(x, y, 50, alpha(palette.star, 0.42))
        is_lit = self.finished or not self.number or (self.chosen and not self.locked)
        draw_souvenir(canvas, self.shelf, x, y, side, 1 if is_lit else 0.1 if self.locked else 0.7)
        if self.locked:
            canvas.disc(x, y - 8, 13, palette.room)
            canvas.icon(Icon.LOCK, x, y - 8, palette.faint, 16)
        if self.finished:
            canvas.mark(x + side / 2 - 2, rect.top - 12, 8, passed=True)
        ink = accent if self.chosen else palette.faint if self.locked else palette.text
        title, room = self.shelf.title, rect.width + 2
        size = Size.SMALL * min(
            max(0.96 * room / max(canvas.measure(title, Size.SMALL, bold=True), 1), 0.7), 1
        )
        canvas.text(title, x, 23, ink, size, align="centre", bold=self.chosen, width=room)
        earned, on_offer = self.stars
        if on_offer and not self.locked:
            left, length = x - side / 2, side * earned / on_offer
            canvas.line((left, 8), (left + side, 8), palette.raised, 4)
            if earned:
                canvas.line((left, 8), (left + length, 8), palette.star, 4)


def souvenirs_of(
    library: Library, shelves: Sequence[Chapter], choose: Callable[[Chapter], object]
) -> list[Souvenir]:
    pitch, closed = min((WIDTH - 16) / max(len(shelves), 1), _MOST_PITCH), library.closed_chapters()
    souvenirs = []
    for place, shelf in enumerate(shelves):
        is_chapter = shelf in library.chapters
        stars = library.stars([entry_for(path) for path in shelf.levels]) if is_chapter else (0, 0)
        rect = LBWH(SHELF.x + (place - len(shelves) / 2) * pitch + 1, 2, pitch - 2, SHELF.height - 7)
        number, finished = place + 1 if is_chapter else None, stars[0] > 0 and library.is_complete(shelf)
        tip = f"{shelf.title}: {stars[0]} of {stars[1]} stars" if stars[1] else ""
        souvenirs.append(
            Souvenir(rect, partial(choose, shelf), shelf, number, stars, shelf in closed, finished, tip=tip)
        )
    return souvenirs


def paint_shelf(canvas: Canvas, souvenirs: Sequence[Souvenir]) -> None:
    palette, is_plain = canvas.palette, canvas.look.high_contrast
    wood = palette.border if is_plain else _WOOD
    if not is_plain:
        canvas.box(LRBT(0, WIDTH, _BOARD.top, SHELF.top), _WALL, shade=-0.25)
    canvas.box(_BOARD, mix(wood, BLACK, 0.25), shade=0.2)
    canvas.fill(LRBT(0, WIDTH, _BOARD.top - 3, _BOARD.top), mix(wood, WHITE, 0.15))
    canvas.fill(LRBT(0, WIDTH, SHELF.top - 3, SHELF.top), wood)
    for souvenir in souvenirs:
        souvenir.paint(canvas)
