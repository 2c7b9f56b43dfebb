"""Widgets that set a value."""

from collections.abc import Callable, Sequence
from dataclasses import KW_ONLY, dataclass, field

from arcade import LBWH, Rect

from game.ui.gfx.canvas import Canvas
from game.ui.gfx.icons import Icon
from game.ui.keys import ARROWS, KeyPress, Repeater
from game.ui.theme import Size, alpha, mix
from game.ui.widgets.base import Live, Widget, draw_key, draw_knob, draw_well, grown, now

_KNOB = 10


def _sideways(key: KeyPress) -> int:
    return ARROWS.get(key.name, (0, 0))[0]


@dataclass(eq=False)
class Slider(Widget):
    """A share from 0 to 1."""

    value: Live[float]
    change: Callable[[float], object]
    _: KW_ONLY
    notches: int = 20

    def draw(self, canvas: Canvas) -> None:
        left, right, y = self.rect.left + _KNOB, self.rect.right - _KNOB, self.rect.y
        x = left + (right - left) * now(self.value)
        canvas.line((left, y), (right, y), canvas.palette.border, 6)
        canvas.line((left, y), (x, y), self.accent, 6)
        canvas.glow(x, y, 2.4 * _KNOB, alpha(self.accent, 0.4 * self.glow))
        draw_knob(canvas, x, y, _KNOB - 1)

    def press(self, x: float, y: float) -> None:
        self.drag(x, y)

    def drag(self, x: float, y: float) -> None:
        self._set((x - self.rect.left - _KNOB) / (self.rect.width - 2 * _KNOB))

    def key(self, key: KeyPress) -> bool:
        if step := _sideways(key):
            self._set(now(self.value) + step / self.notches)
        return bool(step)

    def _set(self, share: float) -> None:
        share = round(min(max(share, 0.0), 1.0) * self.notches) / self.notches
        if share != now(self.value):
            self.change(share)


@dataclass(eq=False)
class Choice(Widget):
    """A few options side by side, or `upright` in a list. `chosen` is an index."""

    options: Sequence[str]
    chosen: Live[int]
    choose: Callable[[int], object]
    _: KW_ONLY
    upright: bool = False

    def cell(self, index: int) -> Rect:
        if self.upright:
            height = self.rect.height / len(self.options)
            return LBWH(self.rect.left, self.rect.top - (index + 1) * height, self.rect.width, height)
        width = self.rect.width / len(self.options)
        return LBWH(self.rect.left + index * width, self.rect.bottom, width, self.rect.height)

    def draw(self, canvas: Canvas) -> None:
        palette = canvas.palette
        draw_well(canvas, self.rect, edge=mix(palette.border, self.accent, 0.7 * self.glow))
        for index, option in enumerate(self.options):
            cell, chosen = self.cell(index), index == now(self.chosen)
            if chosen:
                draw_key(canvas, grown(cell, -3), self.accent, edge=self.accent)
            ink = palette.ink if chosen else palette.muted
            canvas.text(
                option, cell.x, cell.y, ink, Size.SMALL, align="centre", bold=chosen, width=cell.width - 8
            )

    def press(self, x: float, y: float) -> None:
        rect = self.rect
        share = (rect.top - y) / rect.height if self.upright else (x - rect.left) / rect.width
        self._choose(int(share * len(self.options)))

    def key(self, key: KeyPress) -> bool:
        if key.name == "ENTER":
            self._choose((now(self.chosen) + 1) % len(self.options))
        elif step := _sideways(key) or -self.upright * ARROWS.get(key.name, (0, 0))[1]:
            self._choose(now(self.chosen) + step)
        else:
            return False
        return True

    def _choose(self, index: int) -> None:
        self.choose(min(max(index, 0), len(self.options) - 1))


@dataclass(eq=False)
class Stepper(Widget):
    """A value between a minus and a plus, which repeat while held. `step` is given -1 or 1."""

    label: Live[str]
    step: Callable[[int], object]
    _: KW_ONLY
    muted: Live[bool] = False
    _direction: int = field(default=0, init=False)
    _repeater: Repeater = field(default_factory=Repeater, init=False)

    def end(self, direction: int) -> Rect:
        side = min(self.rect.height, 28, self.rect.width / 4)
        left = self.rect.left if direction < 0 else self.rect.right - side
        return LBWH(left, self.rect.bottom, side, self.rect.height)

    def draw(self, canvas: Canvas) -> None:
        face = now(self.label), now(self.muted), self._direction
        canvas.replay((type(self), *self.state, *face), lambda: self._paint(canvas))

    def _paint(self, canvas: Canvas) -> None:
        palette, rect = canvas.palette, self.rect
        draw_well(canvas, rect, edge=mix(palette.border, self.accent, 0.7 * self.glow))
        for direction, icon in ((-1, Icon.MINUS), (1, Icon.PLUS)) if now(self.enabled) else ():
            end = self.end(direction)
            down = self.held and direction == self._direction
            draw_key(canvas, grown(end, -2), mix(palette.raised, self.accent, 0.14 * self.glow), down=down)
            canvas.icon(icon, end.x, end.y + 1 - 2 * down, palette.text, 14)
        ink, room = (
            palette.muted if now(self.muted) else palette.text,
            rect.width - 2 * self.end(1).width + 4,
        )
        canvas.text(now(self.label), rect.x, rect.y, ink, Size.SMALL, align="centre", bold=True, width=room)

    def press(self, x: float, y: float) -> None:
        self._direction, self._repeater = -1 if x < self.rect.x else 1, Repeater()
        self.step(self._direction)

    def update(self, seconds: float) -> None:
        super().update(seconds)
        if self.held and self._repeater.due(seconds):
            self.step(self._direction)

    def scroll(self, notches: float) -> bool:
        self.step(1 if notches > 0 else -1)
        return True

    def key(self, key: KeyPress) -> bool:
        if step := _sideways(key):
            self.step(step)
        return bool(step)
