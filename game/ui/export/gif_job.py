"""Saving a run as a GIF in a child process, so that the game plays on."""

import os
from functools import partial
from multiprocessing.connection import Connection
from pathlib import Path

from game.desktop import give_way
from game.files import write_atomically
from game.level.model.level import Level, Plan
from game.player.playback import SimulationFactory
from game.processes import Child, with_news
from game.ui.drivers import GraphicsError
from game.ui.gfx.offscreen import open_canvas
from game.ui.theme import Colour, Look


class GifJob:
    """Starts at once, and plays the plan again from the start. The child ends when the game does."""

    def __init__(
        self, level: Level, plan: Plan, path: Path, accent: Colour, look: Look, simulate: SimulationFactory
    ) -> None:
        self.path = path
        self.progress = 0.0  # from 0 to 1
        self.error = ""  # a sentence, once it has failed
        self._child = Child(partial(_work, level, dict(plan), path, accent, look, simulate))

    def poll(self) -> bool:
        """Bring `progress` and `error` up to date without waiting. True once it has ended, well or not."""
        while not self._child.connection.closed:
            try:
                if not with_news([self._child]):
                    return False
                self.progress, self.error = self._child.receive()
            except (EOFError, OSError):
                self.error = "The GIF could not be made: its process stopped unexpectedly."
            if self.error or self.progress == 1:
                self._child.close()
        return True


def _work(
    level: Level,
    plan: Plan,
    path: Path,
    accent: Colour,
    look: Look,
    simulate: SimulationFactory,
    news: Connection,
) -> None:
    give_way()
    try:
        canvas = open_canvas(look, on_display=bool(os.environ.get("DISPLAY")))
        from game.ui.export.pictures import Subject, film_of

        subject = Subject(level, accent, plan, simulate=simulate)
        film = film_of(canvas, subject, report=lambda done: news.send((done * 0.99, "")))
        write_atomically(path, film)
    except GraphicsError as error:
        news.send((0.0, str(error)))
    except OSError as error:
        news.send((0.0, f"Cannot save {path}: {error.strerror or error}."))
    else:
        news.send((1.0, ""))
