"""Runs the game from start to finish: the window, the loading screen, and what to do if it all goes wrong."""

import contextlib
import gc
import platform
import signal
import sys
import tempfile
import time
import traceback
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from game import paths
from game.ui.drivers import GraphicsError
from game.ui.window import open_window

if TYPE_CHECKING:
    from game.ui.app import App
    from game.ui.screen import Screen


def launch(
    first_screen: "Callable[[App], Screen]", *, rigid: bool = False, show_traceback: bool = False
) -> int:
    """Returns the exit status. `first_screen` runs once the physics is ready: import screens there.

    With `rigid`, it is the rigid-body solver that is waited for.
    """
    try:
        window = open_window()
    except GraphicsError as error:
        print(error, file=sys.stderr)
        return 1

    from game.ui.app import App
    from game.ui.screens.loading import LoadingScreen, when_ready

    children = contextlib.ExitStack()

    def start(app: App) -> "Screen":
        from game.simulation.warmup import compile_the_rest
        from game.ui.screens.dropping import take_dropped

        screen, app.take_files = first_screen(app), partial(take_dropped, app)
        if compiler := compile_the_rest():
            children.callback(compiler.close, wait=False)
        gc.freeze()  # or each full collection would walk all of numba's objects, and drop several frames
        return screen

    app = App(window)
    app.when_ready = partial(when_ready, app)
    window.is_still = lambda: app.canvas.is_still
    _stop_as_for_ctrl_c("SIGINT", "SIGTERM", "SIGHUP")  # the last two: logging out, and closing the terminal
    try:
        window.show_view(app)
        app.show(LoadingScreen(app, start, rigid=rigid))
        with contextlib.suppress(KeyboardInterrupt):
            window.run()
        app.save_work()
    except Exception:
        print(traceback.format_exc() if show_traceback else rescue(app), file=sys.stderr)
        return 1
    finally:
        with contextlib.suppress(Exception):  # after an error, the screen may be in no state to tidy up
            app.screen.leave()
        children.close()
        app.sounds.close()
        window.close()
    return 0


def _stop_as_for_ctrl_c(*signal_names: str) -> None:
    """So that the player's work is saved first. A signal that is ignored, as under `nohup`, stays so."""
    for name in signal_names:
        number = getattr(signal, name, None)  # Windows has no SIGHUP
        handler = signal.getsignal(number) if number else None
        # On macOS, pyglet has put in one that ends the process on the spot.
        if number and (handler == signal.SIG_DFL or getattr(handler, "__module__", "") == "pyglet.app.cocoa"):
            signal.signal(number, signal.default_int_handler)


def rescue(app: "App") -> str:
    """While handling an unexpected error: save the player's work, log the error, and return what to say."""
    log = f"{platform.platform()}, Python {platform.python_version()}\n{traceback.format_exc()}"
    saved = " Your work was saved."
    try:
        app.save_work()
    except Exception:
        log, saved = f"{log}\nSaving the player's work failed too:\n{traceback.format_exc()}", ""
    for folder in (paths.user_data() / "logs", Path(tempfile.gettempdir())):
        path = folder / time.strftime("carom-error-%Y%m%d-%H%M%S.log")
        with contextlib.suppress(OSError):
            folder.mkdir(parents=True, exist_ok=True)
            with path.open("a", encoding="utf-8", errors="backslashreplace") as file:
                file.write(log)
            return f"Carom stopped on an unexpected error.{saved} The details are in {path}"
    return f"Carom stopped on an unexpected error.{saved}\n{log}"
