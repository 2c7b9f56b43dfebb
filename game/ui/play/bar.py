"""The bar under a puzzle's table, from the Run button rightwards."""

from collections.abc import Callable

from game.components.frame import Outcome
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
        run_tip, retry_tip = map(mode.app.tip_for, (Action.RUN, Action.RETRY))

        def lost() -> bool:
            verdict = timeline.verdict
            return bool(verdict and verdict.outcome == Outcome.LOST and timeline.tick >= verdict.tick)

        def main_face() -> tuple[str, Icon]:
            return ("Retry", Icon.RETRY) if lost() else _run_face(timeline)

        # Past a loss the two change places, so that the way back is the main one.
        self.run_button = Button(
            shelf.left(round(RUN_WIDTH * mode.app.canvas.look.text_scale)),
            lambda: (mode.retry if lost() else mode.run_or_pause)(),
            lambda: main_face()[0],
            lambda: main_face()[1],
            style="primary",
            tip=lambda: retry_tip if lost() else run_tip,
            focusable=False,
        )
        retry = Button(
            shelf.left(KEY, KEY),
            lambda: (mode.run_or_pause if lost() else mode.retry)(),
            icon=lambda: (Icon.PAUSE if timeline.playing else Icon.PLAY) if lost() else Icon.RETRY,
            style="quiet",
            tip=lambda: run_tip if lost() else retry_tip,
            enabled=lambda: timeline.tick < timeline.end if lost() else timeline.tick > 0 or timeline.playing,
            focusable=False,
        )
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
