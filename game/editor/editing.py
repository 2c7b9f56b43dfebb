"""Something being edited: what is selected in it, and the edit that a drag is showing."""

from collections.abc import Callable, Iterable
from typing import Any, Generic, TypeVar

from game.editor.things import Edit, Editable, Ref, is_among_contents, level_of
from game.level import Level, Problem

Command = Callable[[Any], Edit]  # it is given the source, and makes another of the same class
Kind = TypeVar("Kind", bound=Editable)


class Editing(Generic[Kind]):
    """A subclass keeps the history."""

    def __init__(self, source: Kind) -> None:
        self.source = self.settled = source  # with any preview, and without
        self.selection: tuple[Ref, ...] = ()
        self.on_change: Callable[[], object] = lambda: None  # of the source or the selection
        self._selected_before: tuple[Ref, ...] = ()  # while there is a preview

    @property
    def level(self) -> Level:
        return level_of(self.source)

    @property
    def problems(self) -> tuple[Problem, ...]:
        return self.source.inspection.problems

    def problems_of(self, ref: Ref) -> list[Problem]:
        return [problem for problem in self.problems if (problem.table, problem.index) == ref]

    def select(self, refs: Iterable[Ref]) -> None:
        self._show(self.source, tuple(refs))

    def apply(self, label: str, command: Command, *, merge: bool = False) -> bool:
        """Make an edit, and say whether anything changed. Raises `EditError`, with nothing changed.

        With `merge`, it joins the last step if that has the same label.
        """
        self.preview(command)
        return self.commit(label, merge=merge)

    def preview(self, command: Command) -> None:
        """Show an edit in place of the last preview, as a drag does. `commit` or `cancel` ends it."""
        source, selection = self._outcome(command)
        if self.source is self.settled:
            self._selected_before = self.selection
        self._show(source, self.selection if selection is None else selection)

    def commit(self, label: str, *, merge: bool = False) -> bool:
        before, self.settled = self.settled, self.source
        if before != self.source:
            self._record(label, before, merge)
        return before != self.source

    def cancel(self) -> None:
        if self.source is not self.settled:
            self._show(self.settled, self._selected_before)

    def undo(self) -> None:
        raise NotImplementedError

    def redo(self) -> None:
        raise NotImplementedError

    def _record(self, label: str, before: Kind, merge: bool) -> None:
        raise NotImplementedError

    def _outcome(self, command: Command) -> tuple[Kind, tuple[Ref, ...] | None]:
        """A snapped drag often stays where it was, and then nothing need be read or drawn again."""
        source: Any
        source, selection = command(self._start())
        return self.source if source == self.source else source, selection

    def _start(self) -> Kind:
        """What a command is given."""
        return self.settled

    def _can_select(self, ref: Ref) -> bool:
        return is_among_contents(self.level, ref)

    def _show(self, source: Kind, selection: tuple[Ref, ...]) -> None:
        self.source = source
        self.selection = tuple(ref for ref in dict.fromkeys(selection) if self._can_select(ref))
        self.on_change()
