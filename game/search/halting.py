"""Ending a search early: at a deadline, or when it is told to stop."""

import math
import time
from collections.abc import Callable


class HaltedError(Exception):
    """The time is up, or the search has been told to stop."""


class Haltable:
    def __init__(self, keep_going: Callable[[], bool] = lambda: True) -> None:
        self.deadline = math.inf  # on the clock of `time.monotonic`
        self.keep_going = keep_going

    @property
    def halted(self) -> bool:
        return not self.keep_going() or time.monotonic() >= self.deadline

    def raise_if_halted(self) -> None:
        """For a runner to call as it works, since in a crowded level one plan can take minutes."""
        if self.halted:
            raise HaltedError
