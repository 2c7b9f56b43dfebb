"""At the foot of the column: the buttons of the tools that are in use."""

from arcade import Rect

from game.player.bindings import Action
from game.ui.app import App
from game.ui.gfx.icons import Icon
from game.ui.instruments.drafting import Drafting
from game.ui.play.layout import split
from game.ui.play.notices import Notices
from game.ui.theme import Size
from game.ui.widgets import Button
from game.ui.widgets.base import now


class Drawer:
    """None of its buttons takes the focus, since each has a key."""

    def __init__(self, app: App, rows: tuple[Rect, Rect], drafting: Drafting, notices: Notices) -> None:
        self._places = rows
        row, cells = rows[0], split(rows[0], 1, 1, 2.4)
        numbers = Button(row, notices.toggle_numbers, "Numbers", Icon.LENS, lit=lambda: notices.has_numbers)
        numbers.tip = f"The lens's table of numbers  (Shift+{app.key_for(Action.LENS)})"
        numbers.visible = lambda: notices.lens_is_on
        undo = Button(
            cells[0], drafting.undo, icon=Icon.UNDO, tip=f"Undo a mark  ({app.key_for(Action.UNDO)})"
        )
        undo.enabled = lambda: drafting.sketch.can_undo
        wipe = Button(cells[1], drafting.wipe, icon=Icon.BIN)
        wipe.tip = f"Wipe this tool's marks  ({app.key_for(Action.PUT_BACK)}). A right click rubs out one."
        undo.visible = wipe.visible = lambda: drafting.tool is not None
        straight = Button(cells[2], drafting.toggle_straight, "Straight", lit=lambda: drafting.straight)
        straight.tip = f"Straight lines  (Shift+{app.key_for(Action.PENCIL)})"
        straight.visible = lambda: drafting.tool is Action.PENCIL
        self._rows = [numbers], [undo, wipe, straight]
        self.buttons = [numbers, undo, wipe, straight]
        for button in self.buttons:
            button.focusable, button.size = False, Size.SMALL
        self.arrange()

    def arrange(self) -> None:
        """The rows that show close up."""
        place = 0
        for row in self._rows:
            for button in row:
                button.rect = button.rect.align_top(self._places[place].top)
            place += now(row[0].visible)
