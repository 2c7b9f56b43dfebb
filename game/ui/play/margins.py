"""What stands above a puzzle's table and to its left: the win strip, a loss, past attempts and undo."""

from collections.abc import Callable, Sequence
from functools import partial

from arcade import LBWH, LRBT

from game.player.bindings import Action
from game.player.planner import Planner
from game.ui.gfx.icons import Icon
from game.ui.play.attempts import AttemptList
from game.ui.play.band import Band, Notice
from game.ui.play.layout import COLUMN, EDGE, SMALL_BUTTON, UNDO_ROW, band_area, left_column
from game.ui.play.logbook import Attempt, Logbook
from game.ui.play.mode import Mode
from game.ui.play.options import Way
from game.ui.play.win_band import WinBand
from game.ui.play.win_column import Reading, WinColumn
from game.ui.theme import Size
from game.ui.widgets import Button, Widget
from game.ui.widgets.base import Live, now

_GAP = 6


class Margins:
    """The column shows the first of: the list of attempts, the win strip, and the selected move's dials."""

    def __init__(
        self,
        mode: Mode,
        planner: Planner,
        logbook: Logbook,
        ways: Sequence[Way],
        recall: Callable[[Attempt], None],
        paste: Callable[[], None],
    ) -> None:
        self._app = app = mode.app
        column = left_column(mode.viewport.rect)
        self.band = Band(app, band_area(mode.viewport.rect))
        self.ending: WinBand | Notice | None = None  # that is being told
        undo = mode.button(LBWH(EDGE, UNDO_ROW.bottom, COLUMN / 2, UNDO_ROW.height), Action.UNDO, Icon.UNDO)
        redo = mode.button(undo.rect.move(COLUMN / 2, 0), Action.REDO, Icon.REDO)
        undo.enabled, redo.enabled = lambda: planner.can_undo, lambda: planner.can_redo

        row = LBWH(EDGE, UNDO_ROW.top + _GAP, COLUMN, SMALL_BUTTON)
        above = LRBT(column.left, column.right, row.top + _GAP, column.top)
        self.attempts = AttemptList(above, app, logbook, recall)
        tool = partial(Button, size=Size.SMALL, focusable=False)
        opener = tool(row, self.attempts.toggle, "Attempts", Icon.LIST, tip=app.tip_for(Action.ATTEMPTS))
        opener.enabled, opener.lit = lambda: bool(logbook.attempts), lambda: self.attempts.open
        self.paste = tool(row.move(0, SMALL_BUTTON + _GAP), paste, "Paste", Icon.PASTE)
        self.paste.tip = "Paste a code, and watch its plan  (Ctrl+V)"
        self.column = WinColumn(
            column, ways, visible=lambda: self.has_strip and not self.attempts.open, focusable=False
        )
        self.give_way(undo, redo, opener, self.paste)
        self.widgets: list[Widget] = [undo, redo, opener, self.paste, self.column, self.attempts]

    @property
    def has_strip(self) -> bool:
        return isinstance(self.ending, WinBand)

    @property
    def has_focus(self) -> bool:
        focus = self._app.screen.ui.focus
        return focus is not None and focus in (self.attempts, *self.column.buttons) and focus.usable

    def give_way(self, *widgets: Widget, wholly: bool = False) -> None:
        """Hide these while the strip or the list lies on them, or `wholly` whenever either is shown."""

        def is_clear(widget: Widget, visible: Live[bool]) -> bool:
            shown = (each for each in (self.column, self.attempts) if now(each.visible))
            return now(visible) and not any(wholly or each.rect.overlaps(widget.rect) for each in shown)

        for widget in widgets:
            widget.visible = partial(is_clear, widget, widget.visible)
            self.give_way(*widget.children, wholly=wholly)

    def prepare_strip(self, readings: Sequence[Reading]) -> None:
        self.column.lay_out(self._app.canvas, readings)

    def update(self, seconds: float, ending: WinBand | Notice | None) -> None:
        ui, had_strip = self._app.screen.ui, self.has_strip
        if (ending is None) != (self.ending is None):
            self.band.hush()
        self.ending = ending
        self.band.update(ending)
        lapsed = ui.focus in (self.attempts, *self.column.buttons) and not self.has_focus
        if isinstance(ending, WinBand):
            ending.update(seconds)
            if now(self.column.visible) and (lapsed or not had_strip):
                ui.give_focus(self.column.buttons[0])
                return
        if lapsed:
            ui.give_focus(None)
