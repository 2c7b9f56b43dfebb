"""The screen shown while the physics kernels load or, on the first launch, compile."""

import contextlib
import math
import os
import subprocess
import sys
import threading
from collections.abc import Callable

from game.ui.app import App
from game.ui.paint.canvas import Canvas
from game.ui.theme import ACCENT, HEIGHT, WIDTH, Size, alpha
from game.ui.view import View

# Its input closes when the game ends, even by being killed, and then it ends too.
_COMPILE = """
import os, threading
threading.Thread(target=lambda: (os.read(0, 1), os._exit(1)), daemon=True).start()
from game.simulation.warmup import warm_up
warm_up(report=lambda share: print(share, flush=True))
"""
_BALL, _STRING = 15, 96


class Warmer(threading.Thread):
    """Compiling holds the GIL for seconds at a time, so a child process does it; this loads the result."""

    def __init__(self) -> None:
        super().__init__(daemon=True)
        self.share: float | None = None  # of the compiling, if there is any to do
        self.error: Exception | None = None
        self._child: subprocess.Popen[str] | None = None
        self._stopped = False

    def run(self) -> None:
        try:
            from game.simulation.warmup import is_warm, warm_up

            if not is_warm():
                self.share = 0.0
                with contextlib.suppress(OSError):  # with no child, the compiling happens below
                    self._compile_in_child()
            if not self._stopped:
                warm_up()
        except Exception as error:
            self.error = error

    def stop(self) -> None:
        self._stopped = True
        if self._child:
            self._child.kill()

    def _compile_in_child(self) -> None:
        command = [sys.executable, "-P", "-c", _COMPILE]
        environment = os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
        with subprocess.Popen(
            command,
            env=environment,
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            stderr=subprocess.DEVNULL,
            text=True,
        ) as self._child:
            if self._stopped:
                self._child.kill()
            for line in self._child.stdout or ():
                with contextlib.suppress(ValueError):
                    self.share = float(line)


class LoadingView(View):
    def __init__(self, app: App, then: Callable[[App], View]) -> None:
        super().__init__(app)
        self._then = then
        self._warmer = Warmer()
        self._bar = 0.0

    def enter(self) -> None:
        self._warmer.start()

    def leave(self) -> None:
        self._warmer.stop()

    def update(self, seconds: float) -> None:
        self._bar += ((self._warmer.share or 0.0) - self._bar) * min(1.0, 2 * seconds)
        if not self._warmer.is_alive() and not self.app.changing_view:
            if self._warmer.error:
                raise self._warmer.error
            self.app.go(self._then(self.app))

    def draw(self, canvas: Canvas) -> None:
        palette, x, y = canvas.palette, WIDTH / 2, HEIGHT / 2
        self._draw_cradle(canvas, x, y + 140)
        if self._warmer.share is None:
            return
        canvas.text("Setting up the table", x, y - 24, size=Size.TITLE, align="centre", bold=True)
        note = "The physics is being compiled for this computer. That happens only once."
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
