"""Saving a run as a GIF in a child process, so that the game plays on."""

from pathlib import Path

from game.level.model import Level, Plan
from game.ui.theme import Colour, Look


class GifJob:
    """Starts at once, and plays the plan again from the start. The child ends when the game does."""

    def __init__(self, level: Level, plan: Plan, path: Path, accent: Colour, look: Look) -> None:
        self.path = path
        self.progress = 0.0  # from 0 to 1
        self.error = ""  # a sentence, once it has failed

    def poll(self) -> bool:
        """Bring `progress` and `error` up to date without waiting. True once it has ended, well or not."""
        raise NotImplementedError

    def cancel(self) -> None:
        """Stop it, leaving no file."""
