"""Teaches each control in place, until the player has used it once."""

from collections.abc import Iterable
from itertools import product

from arcade import LRBT, Rect

from game.ui.app import App
from game.ui.gfx.canvas import Canvas
from game.ui.moves.base import MoveView
from game.ui.play.layout import BAR, RIM
from game.ui.scene.views import VIEWS
from game.ui.theme import CORNER, WIDTH, Colour, Size, ease_out
from game.ui.widgets.base import grown
from game.ui.widgets.notes import balanced, draw_callout, draw_in_berth, note_size

_REACHES = (40, 160)  # canvas units from what it points at
_WIDTHS = (340, 170)  # at which its text may wrap

# For each control that is not a move's: the words for the mouse, and for the keys.
_ADVICE = {
    "choose": (
        "This level has several moves. Click one here or on the table.",
        "This level has several moves. Tab goes to the next.",
    ),
    "bin": (
        "Drag a part from the bin on to the table. Or click it, and draw it there.",
        "A part's number adds it. {LAST_IMPACT} and {NEXT_IMPACT} pick one on the table. F1 lists the keys.",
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
        self.rect: Rect | None = None  # of its advice, as last drawn
        self._since = 0.0

    def draw(self, canvas: Canvas, chances: Iterable[tuple[str, Rect]], table: Rect) -> None:
        """Point at the first of these controls, and where each is, that the player has not yet used."""
        app, self.rect = self._app, None
        unknown = (each for each in chances if not (app.room.is_busy or app.progress.knows(each[0])))
        control, where = next(unknown, ("", None))
        if control != self.control:
            self.control, self._since = control, app.time
        if where is not None:
            advice = app.with_keys(_advice(control)[app.prefers_keys])
            with canvas.fade(ease_out((app.time - self._since - 0.3) / 0.4)):
                self._advise(canvas, advice, where, LRBT(RIM, WIDTH - RIM, BAR.top, table.top))

    def _advise(self, canvas: Canvas, advice: str, where: Rect, area: Rect) -> None:
        """Beside it, in whichever shape hides nothing; or else off the table, with a ring round it."""
        room = self._app.room
        for reach, width in product(_REACHES, _WIDTHS):
            widest = balanced(canvas, advice, width * canvas.look.text_scale, Size.SMALL)
            if rect := room.place(note_size(canvas, advice, widest), grown(where, 10), area, reach):
                draw_callout(canvas, advice, rect, widest, where, self._accent)
                self.rect = rect
                return
        if room.reserve:
            self.rect = room.take(room.reserve)
            draw_in_berth(canvas, advice, self.rect, self._accent)
            canvas.box(grown(where, 4), self._accent, CORNER, stroke=1.5)


def _advice(control: str) -> tuple[str, str]:
    moves = (view.handle.advice for view in VIEWS.values() if isinstance(view, MoveView))
    return next(each[control] for each in (_ADVICE, *moves) if control in each)
