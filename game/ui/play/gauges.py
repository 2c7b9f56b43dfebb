"""Beside a lab scene: the quantities that its collisions keep, or spend."""

import math
from collections.abc import Callable
from dataclasses import dataclass

from arcade import LBWH, Rect

from game.components.frame import Frame
from game.ui.gfx.canvas import Canvas
from game.ui.play.layout import COLUMN, EDGE
from game.ui.theme import Size
from game.ui.widgets import Widget
from game.ui.widgets.base import draw_panel

_NAMES = ("time", "impacts", "kinetic", "momentum")
_PITCH = 58
_REFRESH = 0.2  # s; figures that change faster cannot be read


def readings(frame: Frame) -> tuple[str, ...]:
    """The time, the impacts so far, the kinetic energy, and the size of the total momentum."""
    shapes = frame.shapes
    mass, across, up = shapes["mass"] * shapes["present"], shapes["velocity_x"], shapes["velocity_y"]
    energy = float((mass * (across * across + up * up)).sum()) / 2
    momentum = math.hypot((mass * across).sum(), (mass * up).sum())
    return (
        f"{frame.time:.0f} s",
        f"{frame.impact_count:,}",
        f"{_figure(energy)} J",
        f"{_figure(momentum)} N·s",
    )


def gauges_rect(top: float) -> Rect:
    height = _PITCH * len(_NAMES) + 12
    return LBWH(EDGE, top - height, COLUMN, height)


@dataclass(eq=False)
class Gauges(Widget):
    frame: Callable[[], Frame]

    def __post_init__(self) -> None:
        self.readings, self._age = readings(self.frame()), 0.0

    def update(self, seconds: float) -> None:
        self._age += seconds
        if self._age > _REFRESH:
            self.readings, self._age = readings(self.frame()), 0.0

    def draw(self, canvas: Canvas) -> None:
        draw_panel(canvas, self.rect)
        left, room = self.rect.left + 10, self.rect.width - 16
        for row, (name, reading) in enumerate(zip(_NAMES, self.readings, strict=True)):
            y = self.rect.top - 22 - row * _PITCH
            canvas.text(name, left, y, canvas.palette.muted, Size.SMALL, width=room)
            canvas.text(reading, left, y - 23, size=Size.SMALL, bold=True, width=room)


def _figure(value: float) -> str:
    return f"{value:.1f}" if value < 100 else f"{value:,.0f}" if value < 1e5 else f"{value:.1e}"
