"""The screen shown while the physics kernels load or, on the first launch, compile."""

import math
from collections.abc import Callable
from typing import TYPE_CHECKING

from game.ui.app import App
from game.ui.gfx.canvas import Canvas
from game.ui.screen import Screen
from game.ui.theme import ACCENT, HEIGHT, WIDTH, Size, alpha

if TYPE_CHECKING:  # importing it takes a second, so the first frame is drawn before that
    from game.simulation.warmup import Compiler

_CREEP = 0.25  # 1/s: the bar keeps moving through a kernel that takes ten seconds
_BALL, _STRING = 22, 130


class LoadingScreen(Screen):
    """Cached kernels load behind one still frame: that is soon over, and animating it would slow it down."""

    def __init__(self, app: App, then: Callable[[App], Screen]) -> None:
        super().__init__()
        self.app = app
        self._then = then
        self.compiler: Compiler | None = None
        self._drawn = False
        self._bar = 0.0

    def leave(self) -> None:
        if self.compiler:
            self.compiler.stop()

    def update(self, seconds: float) -> None:
        if not self._drawn or self.app.changing_screen:
            return
        from game.simulation.warmup import Compiler, is_warm, warm_up

        if self.compiler is None and not is_warm():
            self.compiler = Compiler()
            self.compiler.start()
        if self.compiler and self.compiler.is_alive():
            self._bar += max(self.compiler.share - self._bar, 0) * min(1.0, _CREEP * seconds)
        elif self.compiler and self.compiler.error:
            raise self.compiler.error
        else:
            warm_up()
            self._bar = 1.0
            self.app.go(self._then(self.app))

    def draw(self, canvas: Canvas) -> None:
        palette, x, y = canvas.palette, WIDTH / 2, HEIGHT / 2
        self._drawn = True
        self._draw_cradle(canvas, x, y + 200)
        if self.compiler is None:
            canvas.text("Carom", x, y - 24, size=Size.TITLE, align="centre", bold=True)
            return
        canvas.text("Setting up the table", x, y - 24, size=Size.TITLE, align="centre", bold=True)
        note = "The physics is being compiled for this computer. Later launches skip this."
        canvas.text(note, x, y - 70, palette.muted, align="centre")
        canvas.line((x - 220, y - 120), (x + 220, y - 120), palette.border, 6)
        canvas.line((x - 220, y - 120), (x - 220 + 440 * self._bar, y - 120), ACCENT, 6)

    def _draw_cradle(self, canvas: Canvas, x: float, top: float) -> None:
        swing = 0.0 if canvas.look.reduced_motion else 0.6 * math.sin(5 * self.app.time)
        canvas.line((x - 5 * _BALL, top), (x + 5 * _BALL, top), canvas.palette.wall, 4)
        for place in range(-2, 3):
            angle = swing if abs(place) == 2 and swing * place > 0 else 0.0
            pivot = x + 2 * _BALL * place
            ball = pivot + _STRING * math.sin(angle), top - _STRING * math.cos(angle)
            canvas.line((pivot, top), ball, alpha(canvas.palette.line, 0.4), 1)
            canvas.disc(*ball, _BALL, ACCENT if angle else canvas.palette.body, shade=0.15)
