"""The bar under a puzzle's table, from the Run button rightwards."""

from collections.abc import Callable

from game.player.bindings import Action
from game.player.timeline import Timeline
from game.ui.gfx.icons import Icon
from game.ui.play.layout import GAP, KEY, RUN_WIDTH, Shelf
from game.ui.play.mode import Mode
from game.ui.play.moves import Moves
from game.ui.play.scrubber import Scrubber
from game.ui.widgets import Button, Widget

_TRANSPORT = (  # from right to left: each one's action, icon, whether it repeats, and the gap on its left
    (Action.NEXT_IMPACT, Icon.SKIP, False, 0),
    (Action.STEP_ON, Icon.STEP, True, 0),
    (Action.STEP_BACK, Icon.STEP_BACK, True, 0),
    (Action.LAST_IMPACT, Icon.SKIP_BACK, False, GAP),
)


class Bar:
    """It takes what the tray has left of the shelf."""

    def __init__(self, mode: Mode, moves: Moves, shelf: Shelf, seek: Callable[[int], None]) -> None:
        timeline = moves.board.timeline
        shelf.left(0)
        self.run_button = Button(
            shelf.left(round(RUN_WIDTH * mode.app.canvas.look.text_scale)),
            mode.run_or_pause,
            lambda: _run_face(timeline)[0],
            lambda: _run_face(timeline)[1],
            style="primary",
            tip=mode.app.tip_for(Action.RUN),
            focusable=False,
        )
        retry = mode.button(shelf.left(KEY, KEY), Action.RETRY, Icon.RETRY)
        retry.enabled = lambda: timeline.tick > 0 or timeline.playing
        speed = mode.speed_control(shelf.right(96, KEY))
        transport = [
            mode.button(shelf.right(30, KEY, gap=gap), action, icon, repeats=repeats)
            for action, icon, repeats, gap in _TRANSPORT
        ]
        self.scrubber = Scrubber(shelf.rest(), moves, seek, focusable=False)
        self.widgets: list[Widget] = [self.run_button, retry, self.scrubber, *transport, speed]


def _run_face(timeline: Timeline) -> tuple[str, Icon]:
    if timeline.playing:
        return "Pause", Icon.PAUSE
    return ("Retry", Icon.RETRY) if timeline.tick >= timeline.end else ("Run", Icon.PLAY)
