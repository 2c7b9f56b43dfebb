"""The timeline under the table: the playhead, a mark for each impact, and a pin for each timed move."""

import math
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from arcade import XYWH, Rect

from game.components.frame import TICK, Outcome
from game.player.bindings import Action
from game.ui.gfx.canvas import Canvas
from game.ui.moves.time import PinHandle
from game.ui.play.moves import Moves
from game.ui.scene.handles import paint_handle
from game.ui.theme import WHITE, Colour, Size, alpha
from game.ui.widgets import Widget
from game.ui.widgets.base import draw_panel

_SHORTEST_SPAN = 5.0  # s
_GROWTH = 1.5
_PIN_HEIGHT = 21  # above the track
_PIN_REACH = 14
_SNAP = 3  # canvas units within which the playhead sticks to an impact
_CLOCK = 84  # the width kept for the time
_RULINGS = (1, 2, 5, 10, 30, 60, 120)  # s


@dataclass(eq=False)
class Scrubber(Widget):
    moves: Moves
    seek: Callable[[int], None]
    earlier_impacts: Sequence[int] = field(default=(), init=False)  # ticks, of the last attempt

    def __post_init__(self) -> None:
        self._timeline = self.moves.board.timeline
        self.pins = [handle for handle in self.moves.handles if isinstance(handle, PinHandle)]
        self._left, self._right = self.rect.left + 18, self.rect.right - _CLOCK
        self.y = self.rect.y - (9 if self.pins else 0)
        self._span = self._wanted_span()  # s
        self._pin: PinHandle[Any] | None = None  # being dragged
        self.actions: dict[Action, Callable[[], object]] = {}

    def x_of(self, time: float) -> float:
        return self._left + (self._right - self._left) * min(time / self._span, 1)

    def pin_rect(self, pin: PinHandle[Any]) -> Rect:
        return XYWH(self.x_of(pin.value(pin.dial.name)), self.y + _PIN_HEIGHT, 2 * _PIN_REACH, 2 * _PIN_REACH)

    def update(self, seconds: float) -> None:
        super().update(seconds)
        if not self.held:
            wanted = self._wanted_span()
            short = (wanted - self._span) * max(0.0, 1 - 8 * seconds)
            self._span = wanted - short if abs(short) > TICK else wanted

    def press(self, x: float, y: float) -> None:
        under = [pin for pin in self.pins if self.pin_rect(pin).point_in_rect((x, y))]
        selected = self.moves.selected
        self._pin = min(
            under, key=lambda pin: abs(self.pin_rect(pin).x - x) - 4 * (pin is selected), default=None
        )
        if self._pin:
            self.moves.select(self._pin)
        else:
            self.drag(x, y)

    def drag(self, x: float, y: float) -> None:
        time = min(max((x - self._left) / (self._right - self._left), 0), 1) * self._span
        if self._pin:
            self._pin.set(**{self._pin.dial.name: time})
            return
        tick = round(time / TICK)
        impact = min(self._timeline.impact_ticks, key=lambda each: abs(each - tick), default=None)
        self.seek(impact if impact is not None and abs(self.x_of(impact * TICK) - x) < _SNAP else tick)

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
        canvas.replay((self.rect, y, self._span), lambda: self._draw_track(canvas))
        canvas.line((self._left, y), (self.x_of(timeline.reach * TICK), y), palette.faint, 4)
        canvas.line((self._left, y), (now, y), self.accent, 4)
        if not timeline.reach:
            self._marks(canvas, self.earlier_impacts, y - 5, y + 5, palette.faint)
        self._marks(canvas, timeline.impact_ticks, y - 6, y + 6, palette.text)
        if verdict := timeline.verdict:
            canvas.mark(self.x_of(verdict.time), y, 9, passed=verdict.outcome == Outcome.WON)
        for pin in sorted(self.pins, key=lambda each: each is self.moves.selected):
            self._draw_pin(canvas, pin)
        if not (verdict and timeline.tick == verdict.tick):
            canvas.disc(now, y, 6.5 + 1.5 * self.glow, WHITE, shade=0.1)
        canvas.text(
            f"{timeline.tick * TICK:.{1 if timeline.playing else 2}f} s",
            self.rect.right - 10,
            self.rect.y,
            palette.muted,
            Size.SMALL,
            align="right",
        )

    def _draw_track(self, canvas: Canvas) -> None:
        draw_panel(canvas, self.rect)
        canvas.line((self._left, self.y), (self._right, self.y), canvas.palette.border, 4)
        ruling = next((each for each in _RULINGS if self._span / each <= 20), _RULINGS[-1])
        ticks = range(0, math.ceil(self._span / TICK) + 1, round(ruling / TICK))
        self._marks(canvas, ticks, self.y - 11, self.y - 8, canvas.palette.faint)

    def _draw_pin(self, canvas: Canvas, pin: PinHandle[Any]) -> None:
        head, selected = self.pin_rect(pin), pin is self.moves.selected
        if selected:
            earliest, latest = map(self.x_of, pin.move.range)
            canvas.line((earliest, head.y), (latest, head.y), alpha(self.accent, 0.22), 10)
        if solution := pin.solution:
            canvas.ring(self.x_of(solution[pin.dial.name]), head.y, 11, canvas.palette.star)
        canvas.line((head.x, self.y), (head.x, head.y), self.accent, 2)
        active = pin is self._pin or (selected and len(self.pins) > 1)
        with canvas.fade(0.45 if pin.dragged and not pin.values else 1):  # untouched, it does nothing
            paint_handle(canvas, (head.x, head.y), self.accent, self.moves.board.app.time, active=active)

    def _marks(self, canvas: Canvas, ticks: Sequence[int], low: float, high: float, colour: Colour) -> None:
        def paint() -> None:
            pitch = (self._right - self._left) * TICK / self._span
            xs = {round(self._left + pitch * tick) for tick in ticks if tick * TICK <= 1.001 * self._span}
            centres = np.full((len(xs), 2), (low + high) / 2)
            centres[:, 0] = list(xs)
            canvas.shapes(centres, 0.75, colour, halves=(0, (high - low) / 2))

        if ticks:
            canvas.replay((self.rect, self._span, low, high, colour, *ticks), paint)

    def _wanted_span(self) -> float:
        """Short enough to read, and longer by steps as the run outgrows it."""
        timeline = self._timeline
        latest_release = max((pin.move.range[1] for pin in self.pins), default=0.0)
        least, reach = max(_SHORTEST_SPAN, latest_release + 1), timeline.reach * TICK
        steps = math.ceil(math.log(max(reach * 1.05 / least, 1), _GROWTH))
        return min(
            least * _GROWTH**steps, max(timeline.simulation.level.world.time_limit, reach, latest_release)
        )
