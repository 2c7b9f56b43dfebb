"""What the tools work on, and the grid that they snap to."""

from typing import Any

from game.editor.editing import Command, Editing
from game.editor.things import EditError
from game.level.geometry.transforms import tidy
from game.ui.app import App
from game.ui.sound.synthesis import Cue

SNAP_STEPS = (0.01, 0.05, 0.1, 0.25, 0.5, 1.0)  # m, on a table of the usual size


class Bench:
    def __init__(self, app: App) -> None:
        self.app = app
        self._notch = SNAP_STEPS.index(0.25)

    @property
    def document(self) -> Editing[Any]:
        raise NotImplementedError

    @property
    def scale(self) -> float:
        """Of the grid."""
        return 1.0

    @property
    def snap(self) -> float:
        """The grid's pitch, in metres."""
        return tidy(SNAP_STEPS[self._notch] * self.scale)

    @property
    def step(self) -> float:
        """What a drag snaps to now: Ctrl sets the grid aside."""
        return tidy(SNAP_STEPS[0] * min(self.scale, 1)) if self.app.keyboard.ctrl else self.snap

    def change_snap(self, direction: int) -> None:
        self._notch = min(max(self._notch + direction, 0), len(SNAP_STEPS) - 1)

    def edit(self, label: str, command: Command, *, merge: bool = False) -> bool:
        """Make an edit, or say why not. Says whether it was allowed."""
        try:
            self.document.apply(label, command, merge=merge)
        except EditError as error:
            self.refuse(str(error))
            return False
        return True

    def refuse(self, why: str) -> None:
        self.app.sounds.play(Cue.REFUSE)
        self.app.warn(why)
