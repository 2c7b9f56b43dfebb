"""Beside a lab scene: the quantities that its collisions keep, or spend."""

import math
from collections.abc import Callable
from dataclasses import dataclass

from arcade import LBWH

from game.components import JointKind
from game.components.frame import Frame
from game.ui.energy import in_springs, kinetic
from game.ui.gfx.canvas import Canvas
from game.ui.theme import Size
from game.ui.widgets import Widget
from game.ui.widgets.base import draw_panel, draw_well

_PITCH = 62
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


@dataclass(eq=False)
class Gauges(Widget):
    frame: Callable[[], Frame]

    def __post_init__(self) -> None:
        self._read()

    def update(self, seconds: float) -> None:
        self._age += seconds
        if self._age > _REFRESH:
            self._read()

    def draw(self, canvas: Canvas) -> None:
        canvas.replay((self.rect, *self.readings.items()), lambda: self._paint(canvas))

    def _paint(self, canvas: Canvas) -> None:
        draw_panel(canvas, self.rect)
        left, room = self.rect.left + 10, self.rect.width - 20
        for row, (name, reading) in enumerate(self.readings.items()):
            y = self.rect.top - 20 - row * _PITCH
            canvas.text(name.capitalize(), left + 2, y, canvas.palette.muted, Size.SMALL, display=True)
            well = LBWH(left, y - 44, room, 31)
            draw_well(canvas, well)
            canvas.text(reading, well.right - 9, well.y, size=17, align="right", bold=True, width=room - 14)

    def _read(self) -> None:
        self.readings, self._age = readings(self.frame()), 0.0
        height = _PITCH * len(self.readings) + 14
        self.rect = LBWH(self.rect.left, self.rect.top - height, self.rect.width, height)


def _figure(value: float) -> str:
    return f"{value:.1f}" if value < 100 else f"{value:,.0f}" if value < 1e5 else f"{value:.1e}"
