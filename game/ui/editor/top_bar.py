"""The top of the editor: the level's name, and the buttons that act on all of it."""

from collections.abc import Callable

from arcade import LBWH, Rect

from game.desktop import CTRL
from game.editor.creating import BLANK_LEVEL
from game.player.bindings import Action
from game.ui.editor.dialogs import ShortcutsCard
from game.ui.editor.layout import TOP_BAR
from game.ui.editor.session import Session
from game.ui.gfx.canvas import Canvas
from game.ui.gfx.icons import Icon
from game.ui.theme import Size
from game.ui.widgets import Button, Stepper, Widget
from game.ui.widgets.base import Live


class TopBar:
    def __init__(
        self,
        session: Session,
        zoom: Callable[[int], object],
        fit_table: Callable[[], object],
        save: Callable[[], object],
        play: Callable[[], object],
        go_back: Callable[[], object],
    ) -> None:
        self._session = session
        self._right = TOP_BAR.right
        app = session.app
        play_tip = f"Try the level, and press the same key to come back  ({app.key_for(Action.EDIT)})"
        self.play = Button(
            self._take(146), play, "Play", Icon.PLAY, style="primary", tip=play_tip, focusable=False
        )
        self.save = Button(self._take(146, 16), save, "Save", tip=f"Save  ({CTRL}+S)", focusable=False)
        self.save.lit = lambda: session.file.unsaved
        shortcuts = self._quiet(Icon.HINT, lambda: app.ask(ShortcutsCard(app)), "Shortcuts  (F1)")
        fit = self._quiet(Icon.FIT, fit_table, "Fit the table  (F)")
        zoom_in = self._quiet(Icon.PLUS, lambda: zoom(1), "Zoom in  (wheel, or =)")
        zoom_out = self._quiet(Icon.MINUS, lambda: zoom(-1), "Zoom out  (wheel, or -)", 12)
        self.snap = Stepper(
            self._take(156 * app.canvas.look.text_scale**0.7, 12, 34),
            lambda: f"Snap {session.snap:g} m",
            session.change_snap,
            tip=f"The grid that parts snap to. Hold {CTRL} to leave it.",
        )
        redo = self._quiet(
            Icon.REDO,
            lambda: session.document.redo(),
            lambda: f"Redo {session.document.redo_label}  ({CTRL}+Y)",
        )
        undo = self._quiet(
            Icon.UNDO,
            lambda: session.document.undo(),
            lambda: f"Undo {session.document.undo_label}  ({CTRL}+Z)",
        )
        undo.enabled = lambda: bool(session.document.undo_label)
        redo.enabled = lambda: bool(session.document.redo_label)
        way_back = LBWH(TOP_BAR.left, TOP_BAR.bottom, 44, TOP_BAR.height)
        self.back = Button(way_back, go_back, icon=Icon.BACK, tip="Leave the editor", focusable=False)
        self.widgets: list[Widget] = [self.back, undo, redo, self.snap, zoom_out, zoom_in, fit, shortcuts]
        self.widgets += [self.save, self.play]

    def draw(self, canvas: Canvas) -> None:
        file, left = self._session.file, self.back.rect.right + 14
        room = self._right - left - 10
        title = file.document.level.title or "Untitled"
        left += canvas.text(title, left, TOP_BAR.y, bold=True, display=True, width=room * 0.55) + 14
        notes = [file.path.name if file.path else "not saved yet"]
        notes += ["a new file"] * bool(file.path and file.known == BLANK_LEVEL)
        notes += ["changed"] * bool(file.path and file.unsaved)
        words = "  ·  ".join(notes)
        canvas.text(
            words, left, TOP_BAR.y - 1, canvas.palette.muted, Size.SMALL, width=self._right - left - 10
        )

    def _take(self, width: float, gap: float = 8, height: float = TOP_BAR.height) -> Rect:
        """The next place, from right to left."""
        self._right -= width + gap
        return LBWH(self._right + gap, TOP_BAR.y - height / 2, width, height)

    def _quiet(self, icon: Icon, action: Callable[[], object], tip: Live[str], gap: float = 0) -> Button:
        return Button(self._take(36, gap), action, icon=icon, style="quiet", tip=tip, focusable=False)
