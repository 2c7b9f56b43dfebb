"""What stands above a puzzle's table and to its left: the win strip, a loss, past attempts and undo."""

from collections.abc import Callable, Sequence
from functools import partial

from arcade import Rect

from game.desktop import CTRL
from game.player.bindings import Action
from game.player.planner import Planner
from game.ui.gfx.icons import Icon
from game.ui.play.attempts import AttemptList
from game.ui.play.band import Band, Notice
from game.ui.play.layout import band_area, foot_row, split, work_area
from game.ui.play.logbook import Attempt, Logbook
from game.ui.play.mode import Mode
from game.ui.play.options import Way
from game.ui.play.win_band import WinBand
from game.ui.play.win_column import Reading, WinColumn
from game.ui.widgets import Button, Widget
from game.ui.widgets.base import Live, now


class Margins:
    """The column shows the first of: the list of attempts, the win strip, and the selected move's dials."""

    def __init__(
        self,
        mode: Mode,
        work: Rect,
        planner: Planner,
        logbook: Logbook,
        ways: Sequence[Way],
        recall: Callable[[Attempt], None],
        paste: Callable[[], None],
    ) -> None:
        self._app = app = mode.app
        table = mode.viewport.rect
        self.band = Band(app, band_area(table))
        self.ending: WinBand | Notice | None = None  # that is being told
        cells = split(foot_row(table, 0), 1, 1, 1, 1)
        undo = mode.button(cells[0], Action.UNDO, Icon.UNDO)
        redo = mode.button(cells[1], Action.REDO, Icon.REDO)
        undo.style = redo.style = "plain"
        undo.enabled, redo.enabled = lambda: planner.can_undo, lambda: planner.can_redo

        self.attempts = AttemptList(work, app, logbook, recall)
        tool = partial(Button, compact=True, focusable=False)
        opener = tool(cells[2], self.attempts.toggle, "Attempts", Icon.LIST, tip=app.tip_for(Action.ATTEMPTS))
        opener.enabled, opener.lit = lambda: bool(logbook.attempts), lambda: self.attempts.open
        self.paste = tool(cells[3], paste, "Paste", Icon.PASTE)
        self.paste.tip = f"Paste a friend's code, and watch their plan  ({CTRL}+V)"
        self.column = WinColumn(
            work_area(table, table.top),
            ways,
            visible=lambda: self.has_strip and not self.attempts.open,
            focusable=False,
        )
        self.widgets: list[Widget] = [undo, redo, opener, self.paste, self.column, self.attempts]

    @property
    def has_strip(self) -> bool:
        return isinstance(self.ending, WinBand)

    @property
    def has_focus(self) -> bool:
        focus = self._app.screen.ui.focus
        return focus is not None and focus in (self.attempts, *self.column.buttons) and focus.usable

    def give_way(self, *widgets: Widget) -> None:
        """Hide these while the strip or the list is shown."""

        def is_clear(visible: Live[bool]) -> bool:
            return now(visible) and not (self.has_strip or self.attempts.open)

        for widget in widgets:
            widget.visible = partial(is_clear, widget.visible)
            self.give_way(*widget.children)

    def prepare_strip(self, win: WinBand, readings: Sequence[Reading]) -> None:
        self.column.lay_out(self._app.canvas, win, readings)

    def update(self, seconds: float, ending: WinBand | Notice | None) -> None:
        ui, had_strip = self._app.screen.ui, self.has_strip
        if (ending is None) != (self.ending is None):
            self.band.dismiss()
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
