"""Teaches each control in place, until the player has used it once."""

import re
from collections.abc import Iterable

from arcade import Rect

from game.player.bindings import Action
from game.ui.app import App
from game.ui.gfx.canvas import Canvas
from game.ui.moves.base import MoveView
from game.ui.scene.views import VIEWS
from game.ui.theme import Colour, ease_out
from game.ui.widgets.notes import draw_tooltip, draw_tooltip_on_the_left

# For each control that is not a move's: the words for the mouse, and for the keys.
_ADVICE = {
    "choose": (
        "This level has several moves. Click one here or on the table.",
        "This level has several moves. Tab goes to the next.",
    ),
    "run": (
        "Now run it. You can try as often as you like.",
        "Press {RUN} to run it. You can try as often as you like.",
    ),
    "scrub": (
        "Drag along the timeline to look back. Each mark is an impact.",
        "Press “{LAST_IMPACT}” or “{NEXT_IMPACT}” to jump between impacts.",
    ),
    "lens": (
        "The lens shows why an impact came out as it did.",
        "Press {LENS} for the lens: it shows why an impact came out as it did.",
    ),
    "hint": (
        "Stuck? A hint costs nothing.",
        "Stuck? Press {HINT} for a hint. It costs nothing.",
    ),
}


class Coach:
    def __init__(self, app: App, accent: Colour) -> None:
        self._app, self._accent = app, accent
        self.control = ""  # the one being taught
        self._since = 0.0

    def draw(self, canvas: Canvas, chances: Iterable[tuple[str, Rect]], table: Rect) -> None:
        """Point at the first of these controls, and where each is, that the player has not yet used."""
        app = self._app
        control, where = next((each for each in chances if not app.progress.knows(each[0])), ("", None))
        if control != self.control:
            self.control, self._since = control, app.time
        if where is not None:
            advice = re.sub(
                "{(.*?)}", lambda name: app.key_for(Action[name[1]]), _advice(control)[app.using_keys]
            )
            with canvas.fade(ease_out((app.time - self._since - 0.3) / 0.4)):
                if where.left >= table.right:  # one of a column of buttons
                    draw_tooltip_on_the_left(canvas, advice, where, self._accent)
                elif control in ("aim", "speed"):
                    draw_tooltip(canvas, advice, where, self._accent, below=True, within=table)
                else:
                    draw_tooltip(canvas, advice, where, self._accent)


def _advice(control: str) -> tuple[str, str]:
    moves = (view.handle.advice for view in VIEWS.values() if isinstance(view, MoveView))
    return next(each[control] for each in (_ADVICE, *moves) if control in each)
