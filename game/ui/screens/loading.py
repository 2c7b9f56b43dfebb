"""The screen shown while the physics kernels load or, on the first launch, compile."""

import math
import time
from collections.abc import Callable
from typing import TYPE_CHECKING

from game.level.model.layout import rigid_cause
from game.level.plans.machines import is_commission
from game.ui.app import App
from game.ui.gfx.canvas import Canvas
from game.ui.screen import Screen
from game.ui.theme import HEIGHT, WIDTH, Size, alpha

if TYPE_CHECKING:  # importing it takes a second, so the first frame is drawn before that
    from game.simulation.warmup import Compiler

_CREEP = 0.25  # 1/s: the bar keeps moving through a kernel that takes ten seconds
_PAUSE = 0.05  # s in each frame: drawn flat out in software, it would take a core from the compilers
_BALL, _STRING = 22, 130


class LoadingScreen(Screen):
    """Cached kernels load behind one still frame: that is soon over, and animating it would slow it down.

    It waits for the usual kernels, or for those of a `rigid` level. Escape returns to `back`.
    """

    def __init__(
        self, app: App, then: Callable[[App], Screen], back: Screen | None = None, *, rigid: bool = False
    ) -> None:
        super().__init__()
        self.app = app
        self._then, self._back, self._rigid = then, back, rigid
        self.compiler: Compiler | None = None
        self._drawn = False
        self._bar = 0.0

    def leave(self) -> None:
        if self.compiler:
            self.compiler.stop()

    def back(self) -> None:
        if self._back:
            self.app.go(self._back)

    def may_quit(self) -> bool:
        """The editor may be waiting behind it, with unsaved work to ask about."""
        if self._back:
            self.app.show(self._back)
        return self._back is None or self._back.may_quit()

    def save_work(self) -> None:
        if self._back:
            self._back.save_work()

    def update(self, seconds: float) -> None:
        if not self._drawn or self.app.changing_screen:
            return
        from game.simulation.warmup import Compiler, is_warm, kernels_for, warm_up

        if self.compiler is None and not is_warm(kernels_for(rigid=self._rigid)):
            self.compiler = Compiler(kernels_for(rigid=self._rigid))
            self.compiler.start()
        if self.compiler and self.compiler.is_alive():
            self._bar += max(self.compiler.share - self._bar, 0) * min(1.0, _CREEP * seconds)
            time.sleep(_PAUSE)
        elif self.compiler and self.compiler.error:
            raise self.compiler.error
        else:
            warm_up(kernels_for(rigid=self._rigid))
            self._bar = 1.0
            self.app.go(self._then(self.app))

    def draw(self, canvas: Canvas) -> None:
        palette, x, y = canvas.palette, WIDTH / 2, HEIGHT / 2
        self._drawn = True
        self._draw_cradle(canvas, x, y + 200)
        if self.compiler is None:
            canvas.text("Carom", x, y - 24, size=Size.TITLE, align="centre", bold=True, display=True)
            return
        canvas.text(
            "Setting up the table", x, y - 24, size=Size.TITLE, align="centre", bold=True, display=True
        )
        physics = "The physics of turning" if self._rigid else "The physics"
        note = f"{physics} is being compiled for this computer. Later launches skip this."
        canvas.text(note, x, y - 70, palette.muted, align="centre")
        canvas.line((x - 220, y - 120), (x + 220, y - 120), palette.border, 6)
        canvas.line((x - 220, y - 120), (x - 220 + 440 * self._bar, y - 120), palette.star, 6)

    def _draw_cradle(self, canvas: Canvas, x: float, top: float) -> None:
        swing = 0.0 if canvas.look.reduced_motion else 0.6 * math.sin(5 * self.app.time)
        canvas.line((x - 5 * _BALL, top), (x + 5 * _BALL, top), canvas.palette.border, 8)
        for place in range(-2, 3):
            angle = swing if abs(place) == 2 and swing * place > 0 else 0.0
            pivot = x + 2 * _BALL * place
            ball = pivot + _STRING * math.sin(angle), top - _STRING * math.cos(angle)
            canvas.line((pivot, top), ball, alpha(canvas.palette.muted, 0.5), 1)
            canvas.disc(*ball, _BALL, canvas.palette.star if angle else canvas.palette.body, shade=0.15)


def when_ready(app: App, screen: Screen) -> Screen:
    """The screen, or else a wait for the kernels that its level needs, which then leads to it."""
    if screen.simulates is None:
        return screen
    from game.simulation.warmup import is_warm, kernels_for

    rigid = rigid_cause(screen.simulates) is not None
    if is_commission(screen.simulates) and is_warm(kernels_for(rigid=rigid)):
        rigid = False  # a machine that leaves out all that turns runs on the usual solver
    if is_warm(kernels_for(rigid=rigid)):
        return screen
    has_way_back = app.screen is not screen and not isinstance(app.screen, LoadingScreen)
    return LoadingScreen(app, lambda _: screen, app.screen if has_way_back else None, rigid=rigid)
