"""The timeline under the table: the playhead, a mark for each impact, and a pin for each timed move."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any, cast

import numpy as np
from arcade import LRBT, XYWH, Rect

from game.components.frame import TICK, Outcome
from game.level.model.moves import Cut
from game.player.bindings import Action
from game.text.goals import time_allowed
from game.text.plans import amount
from game.ui.app import App
from game.ui.gfx.canvas import Canvas
from game.ui.moves.time import PinHandle
from game.ui.play.moves import Moves
from game.ui.play.time_scale import TimeScale, spread
from game.ui.scene.handles import pulse
from game.ui.theme import WHITE, Colour, Size, alpha
from game.ui.widgets import Button, Widget
from game.ui.widgets.base import draw_knob, draw_well

_PIN_HEIGHT = 18  # above the track
_PIN_REACH = 12
_HEAD = 8.5  # radius
_HEAD_PITCH = 21  # pins at nearly one time lean apart until their heads are this far from each other
_SLACK = 4  # canvas units that a leaning pin must be pulled before it jumps to the mouse
_SNAP = 3  # canvas units within which the playhead sticks to an impact
_CLOCK = 66  # the width kept for the time
_RULINGS = (1, 2, 5, 10, 30, 60, 120, 300)  # s
_CLOSEST_RULINGS = 9  # canvas units
_BUTTON_HEIGHT = 30


@dataclass(eq=False)
class Scrubber(Widget):
    moves: Moves
    seek: Callable[[int], None]
    earlier_impacts: Sequence[int] = field(default=(), init=False)  # ticks, of the last attempt

    def __post_init__(self) -> None:
        self._timeline, self.pins = self.moves.board.timeline, self.moves.pins
        self.scale = TimeScale.of(self.moves.planner.level)
        self.y = self.rect.y - (9 if self.pins or time_allowed(self.moves.planner.level) else 0)
        self._pin: PinHandle[Any] | None = None  # being dragged
        self._pressed_at: float | None = None  # while that pin has not yet left its place
        self._chase: tuple[int, int] | None = None  # the tick that was sought, and the one reached so far
        self.actions: dict[Action, Callable[[], object]] = {}
        self.button = self._make_button() if self.pins else None
        self._left = self.rect.left + 18
        self._clock = (self.button.rect.left if self.button else self.rect.right) - 10  # its right end
        self._right = self._clock - _CLOCK * self.moves.board.app.canvas.look.text_scale

    @property
    def children(self) -> list[Widget]:
        return [self.button] if self.button else []

    def x_of(self, time: float) -> float:
        return self._left + (self._right - self._left) * self.scale.share_of(time)

    def pin_rect(self, pin: PinHandle[Any]) -> Rect:
        """Round its head."""
        return XYWH(self._heads()[pin], self.y + _PIN_HEIGHT, 2 * _PIN_REACH, 2 * _PIN_REACH)

    def update(self, seconds: float) -> None:
        super().update(seconds)
        chase, self._chase = self._chase, None
        if chase and self._timeline.tick == chase[1] and not self._timeline.playing:
            self._go_to(chase[0])

    def release_now(self) -> None:
        """Move a pin to the playhead, which stays with it: a run that is playing plays on from there."""
        timeline, pin = self._timeline, self._pin_in_hand
        if self._pin or self.moves.held:
            return
        playing = timeline.playing
        self.moves.select(pin)
        pin.set(**{pin.dial.name: timeline.tick * TICK})
        self.moves.settle()
        if not timeline.tick:
            return
        tick, reached = round(pin.value(pin.dial.name) / TICK), -1
        self.seek(tick)
        while reached < timeline.tick < tick:  # one seek goes only so far into a new run
            reached = timeline.tick
            self.seek(tick)
        timeline.playing = playing

    def press(self, x: float, y: float) -> None:
        under = [pin for pin in self.pins if self.pin_rect(pin).point_in_rect((x, y))]
        self._pin = min(under, key=lambda pin: abs(self.pin_rect(pin).x - x), default=None)
        self._pressed_at = x
        if self._pin:
            self.moves.select(self._pin)
        else:
            self.drag(x, y)

    def drag(self, x: float, y: float) -> None:
        time = self.scale.time_at((x - self._left) / (self._right - self._left))
        if pin := self._pin:
            leans = abs(self.pin_rect(pin).x - self._foot(pin)) > 1
            if self._pressed_at is None or not leans or abs(x - self._pressed_at) > _SLACK:
                self._pressed_at = None
                pin.set(**{pin.dial.name: time})
            return
        tick = round(time / TICK)
        impact = min(self._timeline.impact_ticks, key=lambda each: abs(each - tick), default=None)
        self._go_to(impact if impact is not None and abs(self.x_of(impact * TICK) - x) < _SNAP else tick)

    def release(self, x: float, y: float) -> None:
        self._pin = None
        self.moves.settle()

    def cancel(self) -> None:
        self._pin = None
        self.moves.cancel()

    def scroll(self, notches: float) -> bool:
        self.seek(self._timeline.tick + (1 if notches > 0 else -1))
        return True

    def draw(self, canvas: Canvas) -> None:
        palette, timeline, y = canvas.palette, self._timeline, self.y
        now = self.x_of(timeline.tick * TICK)
        canvas.replay((self.rect, y, self._right, self.scale), lambda: self._draw_track(canvas))
        canvas.line((self._left, y), (self.x_of(timeline.reach * TICK), y), palette.faint, 4)
        canvas.line((self._left, y), (now, y), self.accent, 4)
        if not timeline.reach:
            self._marks(canvas, self.earlier_impacts, y - 5, y + 5, palette.faint)
        self._marks(canvas, timeline.impact_ticks, y - 6, y + 6, palette.text)
        if verdict := timeline.verdict:
            canvas.mark(self.x_of(verdict.time), y, 9, passed=verdict.outcome == Outcome.WON)
        if self.pins:
            self._draw_pins(canvas)
        if not (verdict and timeline.tick == verdict.tick):
            draw_knob(canvas, now, y, 6.5 + 1.5 * self.glow)
        clock = f"{timeline.tick * TICK:.{1 if timeline.playing else 2}f} s"
        canvas.text(clock, self._clock, self.rect.y, palette.muted, Size.SMALL, align="right")
        if self.button:
            self.button.draw(canvas)

    def _go_to(self, tick: int) -> None:
        """One seek goes only so far into what is not yet simulated, so the rest follows in later frames."""
        before = self._timeline.tick
        self.seek(tick)
        reached = self._timeline.tick
        self._chase = (tick, reached) if before < reached < min(tick, self._timeline.end) else None

    @property
    def _pin_in_hand(self) -> PinHandle[Any]:
        return self.moves.pin or self.pins[0]

    def _make_button(self) -> Button:
        app, rect = cast(App, self.moves.board.app), self.rect
        self.actions[Action.RELEASE] = self.release_now
        right, bottom = rect.right - 4, rect.bottom + 4
        width = app.canvas.measure("Release now", Size.SMALL) + 16

        def verb() -> str:
            return "Cut" if isinstance(self._pin_in_hand.move, Cut) else "Release"

        def tip() -> str:
            pin = self._pin_in_hand
            time = amount(pin.dial, pin.dial.snap(self._timeline.tick * TICK))
            return f"{verb()} {pin.name} at {time}  ({app.key_for(Action.RELEASE)})"

        return Button(
            LRBT(right - width, right, bottom, bottom + _BUTTON_HEIGHT),
            self.release_now,
            lambda: f"{verb()} now",
            size=Size.SMALL,
            tip=tip,
            focusable=False,
        )

    def _foot(self, pin: PinHandle[Any]) -> float:
        return self.x_of(pin.value(pin.dial.name))

    def _heads(self) -> dict[PinHandle[Any], float]:
        """The one that is being dragged stays under the mouse."""
        dragged = self._pin if self._pressed_at is None else None
        others = [pin for pin in self.pins if pin is not dragged]
        places = spread([self._foot(pin) for pin in others], _HEAD_PITCH, self._left, self._right)
        return dict(zip(others, places, strict=True)) | ({dragged: self._foot(dragged)} if dragged else {})

    def _draw_track(self, canvas: Canvas) -> None:
        """It is dotted after the time limit. Its rulings thin out where the scale shrinks."""
        palette, y, limit = canvas.palette, self.y, self.moves.planner.level.world.time_limit
        draw_well(canvas, self.rect)
        canvas.line((self._left, y), (self.x_of(limit), y), palette.border, 4)
        canvas.line((self.x_of(limit), y), (self._right, y), palette.border, 2, dash=2, gap=4)
        canvas.line((self.x_of(limit), y - 6), (self.x_of(limit), y + 6), palette.faint, 2)
        if words := time_allowed(self.moves.planner.level):
            canvas.text(words, self.x_of(limit) + 1, y + 17, palette.muted, 13, align="right")

        def is_ruled(second: int) -> bool:
            pitch = self.x_of(second + 1) - self.x_of(second)
            return second % next((n for n in _RULINGS if n * pitch >= _CLOSEST_RULINGS), _RULINGS[-1]) == 0

        ticks = [round(second / TICK) for second in range(math.floor(limit) + 1) if is_ruled(second)]
        self._marks(canvas, ticks, y - 7, y - 4, palette.faint)

    def _draw_pins(self, canvas: Canvas) -> None:
        heads, y, chosen = self._heads(), self.y + _PIN_HEIGHT, self.moves.pin
        if chosen:
            earliest, latest = map(self.x_of, chosen.move.range)
            canvas.line((earliest, y), (latest, y), alpha(self.accent, 0.22), 10)
        for pin, x in heads.items():
            canvas.line((self._foot(pin), self.y), (x, y - _HEAD + 2), pin.head(canvas).colour, 2)
            if solution := pin.solution:
                canvas.ring(self.x_of(solution[pin.dial.name]), y, _HEAD + 4, canvas.palette.star)
        for pin in sorted(heads, key=lambda each: each is chosen):
            head, at = pin.head(canvas), (heads[pin], y)
            if pin is chosen:
                breath = 0.3 + 0.3 * pulse(canvas, self.moves.board.app.idle_clock)
                canvas.glow(*at, 2.6 * _HEAD, alpha(head.colour, breath))
                half = _HEAD * 0.6 * head.is_square
                canvas.shape(*at, half, half, _HEAD - half + 3.5, WHITE)
            with canvas.fade(0.6 if pin.dragged and not pin.values else 1):  # untouched, it does nothing
                head.paint(canvas, at, _HEAD)

    def _marks(self, canvas: Canvas, ticks: Sequence[int], low: float, high: float, colour: Colour) -> None:
        def paint() -> None:
            xs = {round(self.x_of(tick * TICK)) for tick in ticks}
            centres = np.full((len(xs), 2), (low + high) / 2)
            centres[:, 0] = list(xs)
            canvas.shapes(centres, 0.75, colour, halves=(0, (high - low) / 2))

        if ticks:
            canvas.replay((self.rect, self._right, self.scale, low, high, colour, *ticks), paint)
