"""What the parts of the editor's screen share."""

from collections.abc import Callable

from game.editor.document import Document
from game.editor.storage import LevelFile
from game.ui.app import App
from game.ui.widgets import Dialog
from game.ui.workbench.bench import Bench


class Session(Bench):
    def __init__(self, app: App, file: LevelFile, ask: Callable[[Dialog], None]) -> None:
        super().__init__(app)
        self.file, self.ask = file, ask

    @property
    def document(self) -> Document:
        return self.file.document
