"""Scenes that run while the player plays: the lab's, where bodies can be flung, and a match of Pong."""

import random
from dataclasses import replace

from game.components.frame import TICK, Frame, Outcome
from game.level import Level
from game.level.model.parts import Paddle
from game.player.bindings import Action
from game.player.contest import KEY_SPEED, Contest, Rival
from game.player.playback import Playback
from game.ui.app import App
from game.ui.gfx.canvas import Canvas
from game.ui.gfx.icons import Icon
from game.ui.gfx.pen import Point
from game.ui.gfx.viewport import Viewport
from game.ui.keys import ARROWS, KeyPress
from game.ui.play.gauges import Gauges
from game.ui.play.layout import GAP, KEY, RUN_WIDTH, Shelf, work_area
from game.ui.play.match_cards import EndCard, Scoreboard, StartCard, advice_for
from game.ui.play.mode import Mode
from game.ui.play.options import PlayOptions
from game.ui.scene.handles import paint_handle
from game.ui.screen import Mouse
from game.ui.theme import Size
from game.ui.widgets import Button, Label, Widget

_LEFT_HAND = {"W": (0, 1), "S": (0, -1)}  # in a match
_RECENT_FRAMES = 24_000_000  # bytes; only trails look back


class Live(Mode):
    """The mouse or the arrow keys move one hand, which paddles and a grabbed body follow."""

    def __init__(
        self, app: App, options: PlayOptions, viewport: Viewport, level: Level, resumed: Playback | None
    ) -> None:
        if resumed:
            playback = resumed
        elif level.match:
            playback = Contest(options.simulate(level, None), _RECENT_FRAMES, random.getrandbits(32))
        else:
            playback = Playback(options.simulate(level, None), _RECENT_FRAMES)
        self.contest = playback if isinstance(playback, Contest) else None
        self.card: StartCard | None = None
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
            shelf.left(round(RUN_WIDTH * self.app.canvas.look.text_scale)),
            self.run_or_pause,
            lambda: "Pause" if playback.playing else "Run",
            lambda: Icon.PAUSE if playback.playing else Icon.PLAY,
            style="primary",
            tip=self.app.tip_for(Action.RUN),
            focusable=False,
        )
        retry = self.button(shelf.left(KEY, KEY), Action.RETRY, Icon.RETRY)
        retry.tip = f"Start again  ({self.app.key_for(Action.RETRY)})"
        speed = self.speed_control(shelf.right(96, KEY))
        step = self.button(shelf.right(KEY, KEY), Action.STEP_ON, Icon.STEP, repeats=True)
        work = work_area(self.viewport.rect, self.viewport.rect.top)
        column: list[Widget] = [Gauges(work, lambda: playback.frame, focusable=False)]
        if self.contest and self.level.match:
            board = Scoreboard(work, self.contest, self.level.match.points, focusable=False)
            self.card = StartCard(
                work.align_top(board.rect.bottom - GAP),
                self.contest,
                self.app.canvas,
                self._act,
                self.app.key_for(Action.RUN),
                visible=lambda: not (playback.playing or self.app.screen.dialog),
                focusable=False,
            )
            column = [board, self.card]
        return [
            *column,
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
            if self.contest:
                done = "Done", self.options.on_leave
                self.app.ask(
                    EndCard(self.app.canvas, self.contest, self.run_or_pause, done, self.options.accent)
                )

    def sound(self, frames: list[Frame]) -> None:
        if self._two_players:  # somebody has won, whichever side it is
            frames = [replace(each, outcome=Outcome.WON) if each.outcome else each for each in frames]
        super().sound(frames)

    def draw(self, canvas: Canvas) -> None:
        self.paint_table(canvas)
        if not self.contest and self._paddle is None and (self.holding or self.app.using_keys):
            paint_handle(
                canvas,
                self.viewport.to_canvas(*self.hand),
                self.options.accent,
                self.app.idle_clock,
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
        elif key.name in ARROWS or (self.contest and key.name in _LEFT_HAND and not key.action):
            self.app.screen.ui.give_focus(None)
            if self.card and self.card.choice.usable:
                self.card.choice.key(key)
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
        if contest := self._two_players:
            contest.lead(contest.right, self.hand[1])

    @property
    def _two_players(self) -> Contest | None:
        return self.contest if self.contest and self.contest.rival is Rival.PERSON else None

    def _held(self, keys: dict[str, tuple[int, int]]) -> list[tuple[int, int]]:
        return [step for name, step in keys.items() if name in self.app.keyboard.held]

    def _steer_by_keys(self) -> None:
        stride = KEY_SPEED * self.level.world.size[0] * TICK
        if contest := self._two_players:
            for rows, keys in ((contest.left, _LEFT_HAND), (contest.right, ARROWS)):
                if way := sum(up for _, up in self._held(keys)):
                    contest.lead(rows, float(contest.frame.shapes["y"][rows[0]]) + stride * way)
        elif held := self._held(ARROWS) or (self._held(_LEFT_HAND) if self.contest else []):
            x, y = self.hand
            if self._paddle is not None:  # start from where it is, or the hand would run on past its range
                paddle = self.playback.frame.shapes[self._paddle]
                x, y = float(paddle["x"]), float(paddle["y"])
            self._move_hand(
                x + stride * sum(step[0] for step in held), y + stride * sum(step[1] for step in held)
            )

    def _readout(self) -> str:
        if self.contest:
            return advice_for(self.contest)
        if self.app.prefers_keys:
            return "The arrow keys move the hand. Enter picks a body up, and lets it go."
        return "Drag any moving body, and let go to fling it."
