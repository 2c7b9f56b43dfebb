"""Saving, leaving, changes made elsewhere, and recovery: all the questions that keep work from being lost."""

from collections.abc import Callable
from functools import partial

from game.editor.commands import set_key
from game.editor.recovery import Recovery, abandoned_work
from game.editor.storage import ConflictError, LevelFile
from game.editor.things import TOP
from game.level import LevelError
from game.player.watcher import FileWatcher
from game.ui.editor.dialogs import Prompt
from game.ui.editor.session import Session
from game.ui.widgets import Dialog
from game.ui.widgets.dialog import Answer

Then = Callable[[], object]

_KEEP_EVERY = 1.0  # s between copies for recovery


def _nothing() -> None: ...


class Filing:
    """`settle` must end any drag or typing. `adopt` is given recovered work to edit instead."""

    def __init__(self, session: Session, settle: Then, adopt: Callable[[LevelFile], object]) -> None:
        self._session, self._app, self._settle, self._adopt = session, session.app, settle, adopt
        self.broken: LevelError | None = None  # of the file on disk, if it cannot be edited as it is
        self._recovery = Recovery()
        self._watcher: FileWatcher | None = None
        self._wait = 0.0
        self._discarded: bytes | None = None  # the text that the author chose to throw away
        self._warned = False

    @property
    def _file(self) -> LevelFile:
        return self._session.file

    @property
    def _abandoned(self) -> bool:
        return self._discarded == self._file.document.data

    @property
    def _name(self) -> str:
        return self._file.path.name if self._file.path else self._file.document.level.title or "the level"

    def update(self, seconds: float, *, may_ask: bool) -> None:
        self._wait -= seconds
        if self._wait <= 0:
            self._wait = _KEEP_EVERY
            try:
                self.keep()
            except OSError as error:
                if not self._warned:
                    self._app.warn(f"No copy can be kept against a crash ({error.strerror}), so save often.")
                self._warned = True
        if not (may_ask and (path := self._file.path)):
            return
        if self._watcher is None or self._watcher.path != path:
            self._watcher = FileWatcher(path)
            self._look_at_disk()
        elif self._watcher.changed(seconds):
            self._look_at_disk()

    def keep(self) -> None:
        """Bring the copy for recovery up to date. Raises `OSError`."""
        if not self._abandoned:
            self._recovery.keep(self._file)

    def close(self) -> None:
        self._recovery.release()

    def offer_recovery(self) -> None:
        if not (found := abandoned_work(self._file.path)):
            return
        recovery, file = found

        def recover() -> None:
            recovery.adopt()
            self._recovery = recovery
            self._adopt(file)

        recovery.release()  # so that Escape leaves it for next time
        name = file.path.name if file.path else f'"{file.document.level.title or "Untitled"}"'
        text = f"The editor closed before your changes to {name} were saved. They were kept."
        self._ask(
            "Recover unsaved work?",
            text,
            ("Recover", recover),
            ("Not now", None),
            ("Discard", recovery.discard),
        )

    def save(self, then: Then = _nothing) -> None:
        self._settle()
        if self._file.path is None:
            self.save_copy(then)
        else:
            self._write(self._file.save, then)

    def save_copy(self, then: Then = _nothing) -> None:
        def save(title: str) -> None:
            if self._session.edit("naming the level", partial(set_key, refs=[TOP], key="title", value=title)):
                self._write(self._file.save_copy, then)

        self._settle()
        text = 'It will be saved as one file, and appear under "My levels".'
        fields = {"Title": self._file.document.level.title or "Untitled"}
        self._app.ask(Prompt(self._app, "Name your level", text, "Save", fields, save))

    def may_leave(self, then: Then) -> bool:
        """If there is unsaved work it says no and asks, and `then` is called once that is dealt with."""
        self._settle()
        if self._abandoned or not self._file.unsaved:
            return True

        def discard() -> None:
            self._discarded = self._file.document.data
            self._recovery.discard()
            then()

        answers = ("Save", partial(self.save, then)), ("Discard", discard), ("Keep editing", None)
        self._ask("Save your changes?", f"{self._name} has changes that are not saved.", *answers)
        return False

    def _ask(self, title: str, text: str, *answers: Answer) -> None:
        self._app.ask(Dialog(self._app.canvas, title, text, answers))

    def _write(self, write: Then, then: Then) -> None:
        try:
            write()
        except ConflictError:
            self._look_at_disk(partial(self.save, then), then, insist=True)
        except OSError as error:
            cause = (error.strerror or str(error)).lower()
            is_copy = write != self._file.save
            name = "The copy" if is_copy and self._file.path else self._name
            text = f"{name} could not be written: {cause}. Your work is still here."
            again = "Try again", partial(self._write, write, then)
            copy = [] if is_copy else [("Save in My levels", partial(self.save_copy, then))]
            self._ask("Not saved", text, *copy, again, ("Keep editing", None))
        else:
            self.broken = None
            self._recovery.discard()
            self._app.last_played = self._file.path
            self._app.toasts.show(f"Saved {self._file.path}")
            then()

    def _look_at_disk(
        self, after_keeping: Then = _nothing, after_copy: Then = _nothing, *, insist: bool = False
    ) -> None:
        """Take what is new there if that loses nothing, and otherwise ask."""
        self.broken = None
        if (news := self._file.news()) is None:
            return
        self._settle()
        if not (self._file.unsaved or insist):
            self._take(news)
            return

        def keep_mine() -> None:
            self._file.known = news
            after_keeping()

        self._ask(
            "The file has changed",
            f"{self._name} was saved by another program, and it differs from your work here.",
            ("Save mine as a copy", partial(self.save_copy, after_copy)),
            ("Load the file", partial(self._take, news)),
            ("Overwrite it" if insist else "Keep mine", keep_mine),
        )

    def _take(self, news: bytes) -> None:
        try:
            self._file.take(news)
        except LevelError as error:
            self.broken = error
        else:
            self._app.toasts.show(f"Reloaded {self._name}")
