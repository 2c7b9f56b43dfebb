"""Under the tools: the buttons of those that are in use."""

from arcade import LBWH, Rect

from game.player.bindings import Action
from game.ui.app import App
from game.ui.gfx.icons import Icon
from game.ui.instruments.drafting import Drafting
from game.ui.play.layout import GAP
from game.ui.play.notices import Notices
from game.ui.theme import Size
from game.ui.widgets import Button
from game.ui.widgets.base import now

_ROW = 32


class Drawer:
    """None of its buttons takes the focus, since each has a key."""

    def __init__(self, app: App, under: Rect, drafting: Drafting, notices: Notices) -> None:
        self._top = under.bottom - GAP
        row, half = (LBWH(under.left, 0, width, _ROW) for width in (under.width, under.width / 2 - 2))
        numbers = Button(row, notices.toggle_numbers, "Numbers", Icon.LENS, lit=lambda: notices.has_numbers)
        numbers.tip = f"The lens's table of numbers  (Shift+{app.key_for(Action.LENS)})"
        numbers.visible = lambda: notices.lens_is_on
        undo = Button(half, drafting.undo, icon=Icon.UNDO, tip=f"Undo a mark  ({app.key_for(Action.UNDO)})")
        undo.enabled = lambda: drafting.sketch.can_undo
        wipe = Button(half.align_right(row.right), drafting.wipe, icon=Icon.BIN)
        wipe.tip = f"Wipe this tool's marks  ({app.key_for(Action.PUT_BACK)}). A right click rubs out one."
        undo.visible = wipe.visible = lambda: drafting.tool is not None
        straight = Button(row, drafting.toggle_straight, "Straight", lit=lambda: drafting.straight)
        straight.tip = f"Straight lines  (Shift+{app.key_for(Action.PENCIL)})"
        straight.visible = lambda: drafting.tool is Action.PENCIL
        self._rows = [numbers], [undo, wipe], [straight]
        self.buttons = [numbers, undo, wipe, straight]
        for button in self.buttons:
            button.focusable, button.size = False, Size.SMALL
        self.arrange()

    def arrange(self) -> None:
        """The rows that show close up."""
        top = self._top
        for row in self._rows:
            for button in row:
                button.rect = button.rect.align_top(top)
            top -= (_ROW + GAP / 2) * now(row[0].visible)
