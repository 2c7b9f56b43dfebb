"""What the parts of the editor's screen share."""

from game.editor.document import Document
from game.editor.presets import scale_of
from game.editor.storage import LevelFile
from game.ui.app import App
from game.ui.workbench.bench import Bench


class Session(Bench):
    def __init__(self, app: App, file: LevelFile) -> None:
        super().__init__(app)
        self.file = file
        self.hides_answer = False  # the author is also a player, who has not solved this level

    @property
    def document(self) -> Document:
        return self.file.document

    @property
    def scale(self) -> float:
        return scale_of(self.document.level)

    def show_answer(self) -> None:
        self.hides_answer = False
        self.document.on_change()
