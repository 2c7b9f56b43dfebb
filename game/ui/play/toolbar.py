"""The row of tools at the header's right end."""

from collections.abc import Callable

from arcade import LBWH

from game.ui.gfx.icons import Icon
from game.ui.play.layout import KEY, RIM, TOOLS_WIDTH
from game.ui.theme import WIDTH, Size
from game.ui.widgets import Button

_GAP = 3
_TOOL = LBWH(0, 0, KEY, KEY)
WIDE_TOOL = LBWH(0, 0, TOOLS_WIDTH - 6 * (KEY + _GAP), KEY)  # all that six others leave


def make_tool(label: str, icon: Icon, action: Callable[[], object], tip: str) -> Button:
    """It takes no focus, since its tip names its key. `line_up` gives it a place."""
    return Button(_TOOL, action, label, icon, size=Size.SMALL, compact=True, tip=tip, focusable=False)


def line_up(tools: list[Button], y: float) -> None:
    right: float = WIDTH - RIM
    for tool in reversed(tools):
        tool.rect = tool.rect.align_right(right).align_y(y)
        right = tool.rect.left - _GAP
