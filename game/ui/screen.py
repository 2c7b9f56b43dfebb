"""The base of every screen."""

from enum import IntEnum

from game.level.model.level import Level
from game.ui.gfx.canvas import Canvas
from game.ui.keys import KeyPress
from game.ui.widgets import Dialog, Group


class Mouse(IntEnum):
    LEFT = 1
    MIDDLE = 2
    RIGHT = 4


class MouseHandler:
    """Override the hooks that you need. Positions are on the canvas."""

    def press(self, x: float, y: float, button: Mouse) -> None: ...

    def drag(self, x: float, y: float) -> None:
        """Only between its own `press` and its `release` or `cancel`."""

    def release(self, x: float, y: float) -> None: ...

    def cancel(self) -> None:
        """The drag will get no release."""

    def hover(self, x: float, y: float) -> None:
        """The mouse moved with no button down."""

    def scroll(self, x: float, y: float, notches: float) -> None: ...


class Screen(MouseHandler):
    """Input goes to the dialog if one is open, then to the widgets in `ui`, and the rest to the hooks.

    A screen can be shown more than once: take resources in `enter` and give them up in `leave`.
    """

    def __init__(self) -> None:
        self.ui = Group()
        self._dialog: Dialog | None = None

    @property
    def dialog(self) -> Dialog | None:
        return self._dialog if self._dialog and self._dialog.open else None

    def open_dialog(self, dialog: Dialog) -> None:
        self._dialog = dialog

    @property
    def mouse_handler(self) -> MouseHandler:
        return self

    @property
    def simulates(self) -> Level | None:
        """The level that it runs, so that it is not shown before that level's kernels are compiled."""
        return None

    def enter(self) -> None:
        """It is about to be shown. Lay out here: the size of text may have changed."""

    def leave(self) -> None: ...

    def fixed_update(self) -> None:
        """One sixtieth of a second has passed. Simulations step here."""

    def update(self, seconds: float) -> None:
        """Once before each frame, for animation."""

    def draw(self, canvas: Canvas) -> None:
        """Beneath the widgets."""

    def draw_widgets(self, canvas: Canvas, show_focus: bool) -> None:
        self.ui.draw(canvas, show_focus)

    def draw_over(self, canvas: Canvas) -> None:
        """Above the widgets, beneath a dialog."""

    def key(self, key: KeyPress) -> bool:
        """Whether it used the key. If not, Escape calls `back`, and Tab and the arrows move the focus."""
        return False

    def back(self) -> None: ...

    def lose_focus(self) -> None:
        """The window went behind another, or was hidden."""

    def may_quit(self) -> bool:
        """The window is asked to close. To ask the player first, say no, and call `app.quit` later."""
        return True

    def save_work(self) -> None:
        """Keep what the player would hate to lose. Called on quitting, and after an unexpected error."""
