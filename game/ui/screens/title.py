"""The title: a live scene, one click from playing, above the souvenirs of the chapters."""

from collections.abc import Callable

from arcade import LBWH, LRBT

from game.player.library import Entry, Library
from game.ui.app import App
from game.ui.editor.opening import edit
from game.ui.gfx.canvas import Canvas
from game.ui.gfx.icons import Icon
from game.ui.screens.backdrop import SceneScreen
from game.ui.screens.campaign import play
from game.ui.screens.select import SelectScreen
from game.ui.screens.souvenirs import SHELF, paint_shelf, souvenirs_of
from game.ui.settings_screen import SettingsScreen
from game.ui.theme import HEIGHT, WHITE, WIDTH, Size, alpha
from game.ui.widgets import Button
from game.ui.widgets.base import draw_panel

_BOARD = LRBT(44, 424, 152, 684)  # the scene has a block behind it
_LEFT, _MENU_WIDTH = _BOARD.left + 30, _BOARD.width - 60
_LOGO_Y, _LOGO_SIZE = 618, 92


class TitleScreen(SceneScreen):
    def __init__(self, app: App) -> None:
        super().__init__(app, "title", LRBT(0, WIDTH, SHELF.top, HEIGHT))

    def _menu(self) -> list[tuple[str, Icon, Callable[[], object]]]:
        """The rows under Play."""
        app = self.app
        return [
            ("Levels", Icon.GRID, lambda: app.go(SelectScreen(app, back=self))),
            ("Build a machine", Icon.RULER, lambda: self._play(Library(app.progress).commission())),
            ("Editor", Icon.PENCIL, lambda: edit(app)),
            ("Settings", Icon.GEAR, lambda: app.go(SettingsScreen(app, back=self))),
            ("Quit", Icon.POWER, app.quit),
        ]

    def enter(self) -> None:
        super().enter()
        app, library = self.app, Library(self.app.progress)
        self._visit = object()  # progress may have changed since the last
        suggestion = library.suggestion()
        self._stars, self.ui.accent = library.stars(library.puzzles), app.canvas.palette.star
        label = "Continue" if self._stars[0] and suggestion else "Play"
        first, tip = LBWH(_LEFT, 424, _MENU_WIDTH, 60), suggestion.title if suggestion else ""
        self.buttons = {
            "Play": Button(first, lambda: self._play(suggestion), label, Icon.PLAY, style="primary", tip=tip)
        }
        for row, (name, icon, action) in enumerate(self._menu()):
            self.buttons[name] = Button(LBWH(_LEFT, 366 - 49 * row, _MENU_WIDTH, 42), action, name, icon)
        self.souvenirs = souvenirs_of(
            library, library.chapters, lambda chapter: app.go(SelectScreen(app, self, chapter))
        )
        for souvenir in self.souvenirs:
            souvenir.focusable = False  # the keys reach them through Levels
        self.ui.set([*self.buttons.values(), *self.souvenirs])
        self.ui.give_focus(self.buttons["Play"])

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        canvas.layer(self._visit, SHELF, lambda: paint_shelf(canvas, self.souvenirs), bake_at=2)
        canvas.layer(self._visit, _BOARD, lambda: self._paint_board(canvas), bake_at=2)
        earned, on_offer = self._stars
        if earned:
            tally = f"{earned} of {on_offer}"
            width = canvas.measure(tally, Size.SMALL, bold=True) + 54
            draw_panel(canvas, plate := LBWH(WIDTH - 26 - width, HEIGHT - 58, width, 34))
            canvas.star(plate.left + 21, plate.y, 11, canvas.palette.star)
            canvas.text(tally, plate.left + 39, plate.y, size=Size.SMALL, bold=True)

    def _paint_board(self, canvas: Canvas) -> None:
        draw_panel(canvas, _BOARD)
        palette, size = canvas.palette, _LOGO_SIZE / canvas.look.text_scale
        # The "o" is a ball.
        left = _BOARD.x - (canvas.measure("Carm", size, bold=True, display=True) + 55) / 2
        x = left + canvas.text("Car", left, _LOGO_Y, size=size, bold=True, display=True) + 28
        canvas.disc(x, _LOGO_Y - 8, 26, palette.star, shade=0.25)
        canvas.disc(x - 9, _LOGO_Y + 2, 5, alpha(WHITE, 0.8), blur=3)
        canvas.text("m", x + 27, _LOGO_Y, size=size, bold=True, display=True)
        words = "A puzzle about what happens when two things collide."
        size = min(Size.BODY, 21 / canvas.look.text_scale)
        canvas.paragraph(words, _BOARD.x, 562, _MENU_WIDTH, palette.muted, size, align="centre")

    def draw_over(self, canvas: Canvas) -> None:
        """What Enter would press is marked before any key is."""
        if self.ui.focus and not self.app.using_keys:
            self.ui.focus.draw_focus(canvas)

    def _play(self, entry: Entry | None) -> None:
        select = SelectScreen(self.app, back=self)
        if entry:
            play(self.app, entry.path, back=select)
        else:
            self.app.go(select)
