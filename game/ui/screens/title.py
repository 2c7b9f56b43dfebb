"""The title: a live scene, one click from playing."""

from collections.abc import Callable

from arcade import LBWH, LRBT

from game.player.library import Library
from game.ui.app import App
from game.ui.editor.opening import edit
from game.ui.gfx.canvas import Canvas
from game.ui.gfx.icons import Icon
from game.ui.screens.backdrop import SceneScreen
from game.ui.screens.campaign import play
from game.ui.screens.select import SelectScreen
from game.ui.settings_screen import SettingsScreen
from game.ui.theme import ACCENT, HEIGHT, WIDTH, Size, alpha
from game.ui.widgets import Button

_LEFT, _MENU_WIDTH = 84, 320
_LOGO_Y, _LOGO_SIZE = 560, 104


class TitleScreen(SceneScreen):
    def __init__(self, app: App) -> None:
        super().__init__(app, "title", LRBT(520, WIDTH - 44, 44, HEIGHT - 44))

    def _menu(self) -> list[tuple[str, Icon, Callable[[], object]]]:
        """The rows under Play."""
        app = self.app
        return [
            ("Levels", Icon.GRID, lambda: app.go(SelectScreen(app, back=self))),
            ("Editor", Icon.PENCIL, lambda: edit(app)),
            ("Settings", Icon.GEAR, lambda: app.go(SettingsScreen(app, back=self))),
            ("Quit", Icon.POWER, app.quit),
        ]

    def enter(self) -> None:
        super().enter()
        library = Library(self.app.progress)
        self._suggestion = library.suggestion()
        self._stars = library.stars(library.puzzles)
        label = "Continue" if self._stars[0] and self._suggestion else "Play"
        first = LBWH(_LEFT, 346, _MENU_WIDTH, 60)
        tip = self._suggestion.title if self._suggestion else ""
        self.buttons = {"Play": Button(first, self._play, label, Icon.PLAY, style="primary", tip=tip)}
        for row, (name, icon, action) in enumerate(self._menu()):
            self.buttons[name] = Button(LBWH(_LEFT, 282 - 58 * row, _MENU_WIDTH, 48), action, name, icon)
        self.ui.set(self.buttons.values())
        self.ui.give_focus(self.buttons["Play"])

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        palette, size = canvas.palette, _LOGO_SIZE / canvas.look.text_scale
        # The "o" is a ball.
        x = _LEFT - 4 + canvas.text("Car", _LEFT - 4, _LOGO_Y, size=size, bold=True, display=True) + 32
        canvas.glow(x, _LOGO_Y - 8, 70, alpha(ACCENT, 0.3))
        canvas.disc(x, _LOGO_Y - 8, 29, ACCENT, shade=0.2)
        canvas.text("m", x + 29, _LOGO_Y, size=size, bold=True, display=True)
        canvas.paragraph(
            "A puzzle about what happens when two things collide.",
            _LEFT,
            500,
            _MENU_WIDTH + 40,
            palette.muted,
        )
        earned, on_offer = self._stars
        if earned:
            canvas.star(_LEFT + 10, 62, 11, palette.star)
            canvas.text(f"{earned} of {on_offer}", _LEFT + 28, 62, palette.muted, Size.SMALL)

    def _play(self) -> None:
        select = SelectScreen(self.app, back=self)
        if self._suggestion:
            play(self.app, self._suggestion.path, back=select)
        else:
            self.app.go(select)
