"""What the editor's keys and buttons do to the selection and the view."""

from collections.abc import Callable, Sequence
from functools import partial

from game.desktop import CTRL
from game.editor import clipboard, commands
from game.editor.decor import restack
from game.editor.things import EditError, Ref, contents_of, is_locked, refs_of
from game.editor.transforms import flipped, moved, turned
from game.level.model.decor import Decor
from game.level.model.parts import Thing
from game.level.strings import counted
from game.player.bindings import Action
from game.ui.editor.layout import TABLE
from game.ui.editor.session import Session
from game.ui.keys import ARROWS, KeyPress
from game.ui.workbench.table_view import TableView

_COARSE = 4  # steps to a nudge with Shift
_PAN = 40  # canvas units
_ZOOM = 1.25


class Actions:
    def __init__(self, session: Session, view: TableView) -> None:
        self._session, self._view = session, view

    def for_key(self, key: KeyPress) -> Callable[[], object] | None:
        document = self._session.document
        if key.name in ARROWS and (key.ctrl or not document.selection):
            return partial(self.pan, *ARROWS[key.name])
        if key.name in ARROWS:
            return partial(self._nudge, key)
        if (key.ctrl and key.name == "Z") or (not key.ctrl and key.action is Action.UNDO):
            return document.redo if key.shift else document.undo
        if key.ctrl:
            chords: dict[str, Callable[[], object]] = {
                "A": self.select_all,
                "C": self.copy,
                "D": self.duplicate,
                "F": partial(self.flip, sideways=not key.shift),
                "L": self.lock,
                "V": self.paste,
                "X": self.cut,
                "Y": document.redo,
            }
            return chords.get(key.name)
        if key.action in (Action.TURN_LEFT, Action.TURN_RIGHT):
            return partial(self._turn, key)
        if key.action is Action.REDO:
            return document.redo
        plain: dict[str, Callable[[], object]] = {
            **dict.fromkeys(("DELETE", "BACKSPACE"), self.delete),
            **dict.fromkeys(("EQUAL", "PLUS", "NUM_ADD"), partial(self.zoom, 1)),
            **dict.fromkeys(("MINUS", "NUM_SUBTRACT"), partial(self.zoom, -1)),
            "F": self._view.fit,
            "HOME": partial(self.restack, on_top=True),
            "END": partial(self.restack, on_top=False),
        }
        return plain.get(key.name)

    def select_all(self) -> None:
        self._session.document.select(self._view.unlocked(refs_of(self._view.level, Thing, "place", Decor)))

    def duplicate(self) -> None:
        if refs := self._session.document.selection:
            self._session.edit(
                "duplicating", partial(clipboard.duplicate, refs=refs, step=self._session.snap)
            )

    def copy(self, more: Sequence[Ref] = ()) -> bool:
        document = self._session.document
        if not document.selection:
            return False
        try:
            text = clipboard.copy(document.source, [*document.selection, *more])
        except EditError as error:
            self._session.refuse(str(error))
            return False
        self._session.app.window.set_clipboard_text(text)
        self._session.app.toasts.show(f"Copied {counted(len(document.selection), 'item')}")
        return True

    def cut(self) -> None:
        """What goes with it is copied too, so that pasting brings all back."""
        if (refs := self._free()) and self.copy(commands.dependants(self._session.document.level, refs)):
            self._session.edit("cutting", partial(commands.delete, refs=refs))

    def paste(self) -> None:
        text = self._session.app.window.get_clipboard_text()
        self._session.edit("pasting", partial(clipboard.paste, text=text, step=self._session.snap))

    def flip(self, *, sideways: bool) -> None:
        if refs := self._free():
            self._session.edit("flipping", partial(flipped, refs=refs, sideways=sideways))

    def lock(self) -> None:
        """Or unlock, if the first is locked."""
        document = self._session.document
        if refs := [ref for ref in document.selection if ref.is_a(Thing, Decor)]:
            value = None if is_locked(document.level, refs[0]) else True
            command = partial(commands.set_key, refs=refs, key="locked", value=value)
            self._session.edit("locking" if value else "unlocking", command)

    def restack(self, *, on_top: bool) -> None:
        if refs := self._session.document.selection:
            self._session.edit("reordering", partial(restack, refs=refs, on_top=on_top))

    def delete(self) -> None:
        document = self._session.document
        refs, before = self._free(), len(contents_of(document.level))
        if refs and self._session.edit("deleting", partial(commands.delete, refs=refs)):
            more = before - len(refs) - len(contents_of(document.level))
            if more > 0:
                self._session.app.toasts.show(
                    f"Also deleted {counted(more, 'item')} that needed it. Undo brings all back."
                )

    def zoom(self, notches: float, x: float = TABLE.x, y: float = TABLE.y) -> None:
        self._view.viewport = self._view.viewport.zoomed(_ZOOM ** min(max(notches, -8), 8), x, y)

    def pan(self, right: int, up: int) -> None:
        self._view.viewport = self._view.viewport.panned(-right * _PAN, -up * _PAN)

    def _nudge(self, key: KeyPress) -> None:
        session, (right, up) = self._session, ARROWS[key.name]
        step = session.snap * (_COARSE if key.shift else 1)
        if refs := self._free():
            session.edit("nudging", partial(moved, refs=refs, by=(right * step, up * step)), merge=key.repeat)

    def _turn(self, key: KeyPress) -> None:
        if refs := self._free():
            degrees = (1 if key.shift else 15) * (1 if key.action is Action.TURN_LEFT else -1)
            self._session.edit("turning", partial(turned, refs=refs, degrees=degrees), merge=key.repeat)

    def _free(self) -> list[Ref]:
        """The selection, less what is locked."""
        selection = self._session.document.selection
        if not (refs := self._view.unlocked(selection)) and selection:
            self._session.refuse(f"That is locked. {CTRL}+L unlocks it.")
        return refs
