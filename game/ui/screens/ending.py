"""What follows the last puzzle."""

from arcade import LBWH, LRBT

from game.player.library import Library
from game.ui.app import App
from game.ui.gfx.canvas import Canvas
from game.ui.gfx.icons import Icon
from game.ui.screen import Screen
from game.ui.screens.backdrop import SceneScreen
from game.ui.screens.souvenirs import SHELF, paint_shelf, souvenirs_of
from game.ui.theme import HEIGHT, WIDTH, Size, alpha
from game.ui.widgets import Button
from game.ui.widgets.base import draw_panel

_BOARD = LRBT(38, 500, 142, 694)  # the scene has a block behind it
_LEFT, _WORDS = _BOARD.left + 30, _BOARD.width - 60


class EndingScreen(SceneScreen):
    def __init__(self, app: App, library: Library, back: Screen) -> None:
        super().__init__(app, "ending", LRBT(0, WIDTH, SHELF.top, HEIGHT))
        self._back = back
        self._souvenirs = souvenirs_of(library, library.chapters, lambda _: None)  # only to look at
        self._earned, self._on_offer = library.stars(library.puzzles)
        left = len(library.unsolved())
        if left:
            self._more = f"{left} {'level is' if left == 1 else 'levels are'} still waiting for you."
        elif self._earned < self._on_offer:
            self._more = "Every puzzle is solved, and a few stars are still to be had."
        else:
            self._more = (
                "Every puzzle, and every star. The lab is still open, and so is a blank level of your own."
            )
        self.button = Button(
            LBWH(_LEFT, _BOARD.bottom + 30, _WORDS, 56),
            self.back,
            "Back to the levels",
            Icon.GRID,
            style="primary",
        )
        self.ui.accent = app.canvas.palette.star
        self.ui.set([self.button])
        self.ui.give_focus(self.button)

    def back(self) -> None:
        self.app.go(self._back)

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        canvas.layer(self, SHELF, lambda: paint_shelf(canvas, self._souvenirs), bake_at=2)
        canvas.layer(self, _BOARD, lambda: self._paint_board(canvas), bake_at=2)

    def _paint_board(self, canvas: Canvas) -> None:
        draw_panel(canvas, _BOARD)
        palette, top = canvas.palette, _BOARD.top - 30
        top -= (
            canvas.paragraph(
                "The table is yours", _LEFT, top, _WORDS, size=Size.TITLE, bold=True, display=True
            )
            + 14
        )
        words = "Mirrors, slopes, trains, orbits: all along it was one rule, for when two things meet."
        top -= canvas.paragraph(words, _LEFT, top, _WORDS, palette.muted) + 58
        canvas.glow(_LEFT + 32, top, 70, alpha(palette.star, 0.3))
        canvas.star(_LEFT + 32, top, 34, palette.star)
        canvas.text(
            f"{self._earned} of {self._on_offer}", _LEFT + 82, top, size=Size.TITLE, bold=True, display=True
        )
        canvas.paragraph(self._more, _LEFT, top - 56, _WORDS, palette.muted)
