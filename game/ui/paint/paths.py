"""Where the bodies went in a run: the ghost of the last attempt, and the paths in a picture of a solution."""

from collections.abc import Iterable

from game.components.frame import Frame


class Paths:
    """Give it a run's frames in order, from tick 0. Its memory is bounded; ticks it has seen are ignored."""

    def __init__(self, frames: Iterable[Frame] = ()) -> None:
        for frame in frames:
            self.add(frame)

    def add(self, frame: Frame) -> None:
        pass
