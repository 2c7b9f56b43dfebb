"""Scenes that run while the player plays: the lab's, where bodies can be flung, and a match of Pong."""

from game.components.frame import TICK, Outcome
from game.level import Level
from game.level.model.parts import Paddle
from game.player.bindings import Action
from game.player.playback import Playback
from game.ui.app import App
from game.ui.gfx.canvas import Canvas
from game.ui.gfx.icons import Icon
from game.ui.gfx.pen import Point
from game.ui.gfx.viewport import Viewport
from game.ui.keys import ARROWS, KeyPress
from game.ui.play.endings import Banner
from game.ui.play.gauges import Gauges, gauges_rect
from game.ui.play.layout import Shelf
from game.ui.play.mode import Mode
from game.ui.play.options import PlayOptions
from game.ui.scene.handles import paint_handle
from game.ui.screen import Mouse
from game.ui.theme import Size
from game.ui.widgets import Button, Dialog, Label, Widget

_KEY_SPEED = 0.65  # table widths a second, for the hand or a paddle
_RECENT_FRAMES = 24_000_000  # bytes; only trails look back


class Live(Mode):
    """The mouse or the arrow keys move one hand, which paddles and a grabbed body follow."""

    def __init__(
        self, app: App, options: PlayOptions, viewport: Viewport, level: Level, resumed: Playback | None
    ) -> None:
        playback = resumed or Playback(options.simulate(level, None), _RECENT_FRAMES)
        super().__init__(app, options, viewport, playback)
        self.simulation = self.playback.simulation
        width, height = self.level.world.size
        self.hand: Point = width / 2, height / 2  # in metres
        self.holding = False
        parts = enumerate(self.simulation.parts)
        self._paddle = next(
            (i for i, part in parts if isinstance(part, Paddle) and part.control == "mouse"), None
        )
        self.playback.playing = self.level.match is None and (resumed is None or resumed.playing)

    def widgets(self) -> list[Widget]:
        shelf, playback = Shelf(), self.playback
        self.run_button = Button(
            shelf.left(128),
            self.run_or_pause,
            lambda: "Pause" if playback.playing else "Run",
            lambda: Icon.PAUSE if playback.playing else Icon.PLAY,
            style="primary",
            tip=self.app.tip_for(Action.RUN),
            focusable=False,
        )
        retry = self.button(shelf.left(44, 44), Action.RETRY, Icon.RETRY)
        retry.tip = f"Start again  ({self.app.key_for(Action.RETRY)})"
        speed = self.speed_control(shelf.right(96, 36))
        step = self.button(shelf.right(40, 40), Action.STEP_ON, Icon.STEP, repeats=True)
        gauges = Gauges(gauges_rect(self.viewport.rect.top), lambda: playback.frame, focusable=False)
        return [
            *([] if self.level.match else [gauges]),
            self.run_button,
            retry,
            Label(shelf.rest(), self._readout, size=Size.SMALL, muted=True, align="centre"),
            step,
            speed,
        ]

    def retry(self) -> None:
        self.cancel()
        super().retry()
        self.playback.playing = self.level.match is None

    def run_or_pause(self) -> None:
        if self.playback.frame.outcome != Outcome.OPEN:
            self.retry()
        super().run_or_pause()

    def fixed_update(self) -> None:
        if self.app.screen.dialog:
            return
        self._steer_by_keys()
        was_playing = self.playback.playing
        self.advance()
        frame = self.playback.frame
        if was_playing and frame.outcome != Outcome.OPEN:
            self.playback.pause()
            title = "You win" if frame.outcome == Outcome.WON else "You lose"
            answers = [("Play again", self.run_or_pause), ("Done", self.options.on_leave)]
            text = f"The match ended {frame.score[0]} – {frame.score[1]}."
            self.app.ask(Dialog(self.app.canvas, title, text, answers, accent=self.options.accent))

    def draw(self, canvas: Canvas) -> None:
        self.paint_table(canvas)
        if self.level.match and not self.playback.playing and not self.app.screen.dialog and not self.lens:
            advice = "Move your paddle with the mouse or the arrow keys."
            banner = Banner(f"Click or press {self.app.key_for(Action.RUN)} to play", advice)
            banner.draw(canvas, self.viewport.rect)
        elif self._paddle is None and (self.holding or self.app.using_keys):
            paint_handle(
                canvas,
                self.viewport.to_canvas(*self.hand),
                self.options.accent,
                self.app.time,
                active=self.holding,
            )

    def press(self, x: float, y: float, button: Mouse) -> None:
        self.hover(x, y)
        if button == Mouse.LEFT and self.viewport.rect.point_in_rect((x, y)):
            self._act()

    def drag(self, x: float, y: float) -> None:
        self.hover(x, y)

    def hover(self, x: float, y: float) -> None:
        self._move_hand(*self.viewport.to_metres(x, y))

    def release(self, x: float, y: float) -> None:
        self.cancel()

    def cancel(self) -> None:
        if self.holding:
            self.holding = False
            self.simulation.let_go()

    def key(self, key: KeyPress) -> bool:
        if key.name == "ENTER":
            (self.cancel if self.holding else self._act)()
        elif key.name in ARROWS:
            self.app.screen.ui.give_focus(None)
        else:
            return super().key(key)
        return True

    def lose_focus(self) -> None:
        self.cancel()
        if self.level.match:
            self.playback.pause()

    def _act(self) -> None:
        if self.level.match:
            if not self.playback.playing:
                self.run_or_pause()
        elif not self.holding and self.simulation.grab(*self.hand):
            self.holding = self.playback.playing = True
            self.simulation.point_at(*self.hand)

    def _move_hand(self, x: float, y: float) -> None:
        width, height = self.level.world.size
        self.hand = min(max(x, 0), width), min(max(y, 0), height)
        self.simulation.point_at(*self.hand)

    def _steer_by_keys(self) -> None:
        held = [step for name, step in ARROWS.items() if name in self.app.keyboard.held]
        if held:
            x, y = self.hand
            stride = _KEY_SPEED * self.level.world.size[0] * TICK
            if self._paddle is not None:  # start from where it is, or the hand would run on past its range
                paddle = self.playback.frame.shapes[self._paddle]
                x, y = float(paddle["x"]), float(paddle["y"])
            self._move_hand(
                x + stride * sum(step[0] for step in held), y + stride * sum(step[1] for step in held)
            )

    def _readout(self) -> str:
        frame = self.playback.frame
        if self.level.match:
            return f"You {frame.score[0]} – {frame.score[1]}      first to {self.level.match.points}"
        if self.app.using_keys:
            return "The arrow keys move the hand. Enter picks a body up, and lets it go."
        return "Drag any moving body, and let go to fling it."
