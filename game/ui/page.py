"""A screen with a heading and a way back."""

from arcade import XYWH

from game.ui.app import App
from game.ui.gfx.canvas import Canvas
from game.ui.gfx.icons import Icon
from game.ui.screen import Screen
from game.ui.theme import HEIGHT, Size
from game.ui.widgets import Button

HEADING_Y = HEIGHT - 52


class Page(Screen):
    """A subclass puts `back_button` among its widgets."""

    def __init__(self, app: App, heading: str, back: Screen) -> None:
        super().__init__()
        self.app = app
        self._heading, self._back = heading, back
        self.back_button = Button(
            XYWH(62, HEADING_Y, 44, 44), self.back, icon=Icon.BACK, tip="Back  (Escape)"
        )

    def back(self) -> None:
        self.app.go(self._back)

    def may_quit(self) -> bool:
        """The screen behind it may hold unsaved work."""
        return self._back.may_quit()

    def draw(self, canvas: Canvas) -> None:
        canvas.text(self._heading, 102, HEADING_Y, size=Size.TITLE, bold=True, display=True)
