"""Saving a run as a GIF in a child process, so that the game plays on."""

import contextlib
import multiprocessing
import os
import signal
import threading
from multiprocessing.connection import Connection
from pathlib import Path

from game.files import write_atomically
from game.level.model import Level, Plan
from game.ui.paint.offscreen import NoCanvasError, open_canvas
from game.ui.theme import Colour, Look


class GifJob:
    """Starts at once, and plays the plan again from the start. The child ends when the game does."""

    def __init__(self, level: Level, plan: Plan, path: Path, accent: Colour, look: Look) -> None:
        self.path = path
        self.progress = 0.0  # from 0 to 1
        self.error = ""  # a sentence, once it has failed
        context = multiprocessing.get_context("spawn")  # a fork would share the window's OpenGL context
        self._news, sender = context.Pipe(duplex=False)
        arguments = sender, level, dict(plan), path, accent, look
        self._child = context.Process(target=_work, args=arguments, daemon=True)
        with sender:
            self._child.start()

    def poll(self) -> bool:
        """Bring `progress` and `error` up to date without waiting. True once it has ended, well or not."""
        if self._news.closed:
            return True
        ended = not self._child.is_alive()
        with contextlib.suppress(EOFError, OSError):
            while self._news.poll():
                self.progress, self.error = self._news.recv()
        if ended:
            self._news.close()
            if self.progress < 1:
                self.error = self.error or "The GIF could not be made: its process stopped unexpectedly."
        return ended

    def cancel(self) -> None:
        """Stop it. The file is written last and in one step, so no part of one is left."""
        self._child.terminate()
        self._child.join()
        self._news.close()


def _work(news: Connection, level: Level, plan: Plan, path: Path, accent: Colour, look: Look) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)  # Ctrl-C is for the game, which then ends this
    threading.Thread(target=_end_with_parent, daemon=True).start()
    if hasattr(os, "nice"):
        os.nice(10)
    told = 0

    def report(share: float) -> None:
        nonlocal told
        if told < (percent := int(share * 99)):  # few enough that the pipe never fills
            told = percent
            news.send((percent / 100, ""))

    try:
        canvas = open_canvas(look, on_display=bool(os.environ.get("DISPLAY")))
        from game.ui.paint.pictures import Subject, film_of

        write_atomically(path, film_of(canvas, Subject(level, accent, plan), report=report))
    except NoCanvasError as error:
        news.send((0.0, str(error)))
    except OSError as error:
        news.send((0.0, f"Cannot save {path}: {error.strerror or error}."))
    else:
        news.send((1.0, ""))


def _end_with_parent() -> None:
    """Even if the game is killed, and cannot end this itself."""
    if parent := multiprocessing.parent_process():
        parent.join()
        os._exit(1)
