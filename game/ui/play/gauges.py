"""Beside a lab scene: the quantities that its collisions keep, or spend."""

import math
from collections.abc import Callable
from dataclasses import dataclass

from arcade import LBWH, Rect

from game.components import JointKind
from game.components.frame import Frame
from game.ui.energy import in_springs, kinetic
from game.ui.gfx.canvas import Canvas
from game.ui.play.layout import COLUMN, EDGE
from game.ui.theme import Size
from game.ui.widgets import Widget
from game.ui.widgets.base import draw_panel

_PITCH = 58
_REFRESH = 0.2  # s; figures that change faster cannot be read


def readings(frame: Frame) -> dict[str, str]:
    """The time, the impacts so far, the energy of motion and spin and of any springs, and the momentum."""
    shapes = frame.shapes
    mass = shapes["mass"] * shapes["present"]
    momentum = math.hypot((mass * shapes["velocity_x"]).sum(), (mass * shapes["velocity_y"]).sum())
    has_springs = JointKind.SPRING in frame.joints["kind"]
    return {
        "time": f"{frame.time:.0f} s",
        "impacts": f"{frame.impact_count:,}",
        "kinetic": f"{_figure(kinetic(frame))} J",
        **({"in springs": f"{_figure(in_springs(frame))} J"} if has_springs else {}),
        "momentum": f"{_figure(momentum)} N·s",
    }


def gauges_rect(top: float, count: int = 4) -> Rect:
    height = _PITCH * count + 12
    return LBWH(EDGE, top - height, COLUMN, height)


@dataclass(eq=False)
class Gauges(Widget):
    frame: Callable[[], Frame]

    def __post_init__(self) -> None:
        self.readings, self._age = readings(self.frame()), 0.0
        self.rect = gauges_rect(self.rect.top, len(self.readings))

    def update(self, seconds: float) -> None:
        self._age += seconds
        if self._age > _REFRESH:
            self.readings, self._age = readings(self.frame()), 0.0
            self.rect = gauges_rect(self.rect.top, len(self.readings))

    def draw(self, canvas: Canvas) -> None:
        draw_panel(canvas, self.rect)
        left, room = self.rect.left + 10, self.rect.width - 16
        for row, (name, reading) in enumerate(self.readings.items()):
            y = self.rect.top - 22 - row * _PITCH
            canvas.text(name, left, y, canvas.palette.muted, Size.SMALL, width=room)
            canvas.text(reading, left, y - 23, size=Size.SMALL, bold=True, width=room)


def _figure(value: float) -> str:
    return f"{value:.1f}" if value < 100 else f"{value:,.0f}" if value < 1e5 else f"{value:.1e}"
