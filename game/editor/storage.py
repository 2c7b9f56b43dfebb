"""The file that a document belongs in. What someone else wrote there is never overwritten unasked."""

from dataclasses import dataclass
from pathlib import Path

from game import paths
from game.editor.creating import BLANK_LEVEL
from game.editor.document import Document
from game.files import write_atomically
from game.level import LevelError
from game.level.archives import archive_holding
from game.level.folders import file_stem, unused_path
from game.level.limits import MAX_BYTES
from game.level.load import read_level_file


class ConflictError(Exception):
    """The file has changed on disk since it was last read or written here."""


@dataclass
class LevelFile:
    document: Document
    path: Path | None  # None until it is first saved
    known: bytes  # what is taken to be on disk; with no file, the contents that are not worth saving

    @classmethod
    def blank(cls, path: Path | None = None) -> "LevelFile":
        return cls(Document(BLANK_LEVEL), path, BLANK_LEVEL)

    @classmethod
    def open(cls, path: Path) -> "LevelFile":
        """Raises `LevelError` if it cannot be edited. A level with lesser problems opens.

        One in a zip cannot be saved there, so it opens as a copy.
        """
        data = read_level_file(path)
        try:
            return cls(Document(data), None if archive_holding(path) else path, data)
        except LevelError as error:
            raise LevelError(error.problems, path) from None

    @classmethod
    def remix(cls, path: Path) -> "LevelFile":
        """A copy that will be saved among the author's own levels, with a title and progress of its own."""
        original = cls.open(path).document
        title = f"{original.level.title or path.stem} remix"
        data = original.source.remove_key("", 0, "id").set("", 0, "title", title).data
        return cls(Document(data), None, data)

    @property
    def unsaved(self) -> bool:
        return self.document.data != self.known

    def news(self) -> bytes | None:
        """What is on disk, if that is neither what is known nor the document itself."""
        try:
            return self._news()
        except OSError:
            return None

    def take(self, data: bytes) -> None:
        """Go over to what is on disk. The document's own text stays one undo away. Raises `LevelError`."""
        try:
            self.document.replace("the change on disk", data)
        except LevelError as error:
            raise LevelError(error.problems, self.path or "") from None
        self.known = data

    def save(self) -> None:
        """Raises `ConflictError` or `OSError`, with both the file and the document as they were."""
        if self.path is None:
            self.save_copy()
            return
        if self._news() is not None:
            raise ConflictError
        if self.unsaved or not self.path.exists():
            write_atomically(self.path, self.document.data)
            self.known = self.document.data

    def save_copy(self) -> None:
        """Go on in a new file among the author's own levels, named after the title. Raises `OSError`."""
        path = unused_path(paths.user_levels() / f"{file_stem(self.document.level.title)}.toml")
        write_atomically(path, self.document.data)
        self.path, self.known = path, self.document.data

    def _news(self) -> bytes | None:
        if self.path is None or not self.path.exists():
            return None
        with self.path.open("rb") as file:
            data = file.read(MAX_BYTES + 1)
        if data == self.document.data:
            self.known = data
        return None if data == self.known else data
