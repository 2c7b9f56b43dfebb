"""The text being edited, what is selected in it, and every earlier state of both."""

import zlib
from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from game.editor.things import Edit, EditError, Ref, contents_of, level_of, sentence
from game.level import Level, LevelError, Problem
from game.level.schema.tables import SOLUTION
from game.level.source import Source

Command = Callable[[Source], Edit]


class _Step(NamedTuple):
    label: str  # of the edit that lies between this state and the present one
    packed: bytes
    selection: tuple[Ref, ...]


class Document:
    """Its text can always be drawn and edited, though it may have problems.

    Raises `LevelError` for contents that cannot be: those that are not TOML, or are past a limit.
    """

    def __init__(self, data: bytes) -> None:
        self.source = self._settled = _editable(data)
        self.selection: tuple[Ref, ...] = ()
        self.on_change: Callable[[], object] = lambda: None  # of the text or the selection
        self._selected_before: tuple[Ref, ...] = ()  # while there is a preview
        self._written: dict[Ref, dict[str, Any]] = {}
        self._past: list[_Step] = []
        self._future: list[_Step] = []

    @property
    def data(self) -> bytes:
        """The file's contents, leaving out any preview."""
        return self._settled.data

    @property
    def level(self) -> Level:
        return level_of(self.source)

    @property
    def problems(self) -> tuple[Problem, ...]:
        return self.source.inspection.problems

    @property
    def undo_label(self) -> str:
        """Empty when there is nothing to undo."""
        return self._past[-1].label if self._past else ""

    @property
    def redo_label(self) -> str:
        return self._future[-1].label if self._future else ""

    def written(self, ref: Ref) -> dict[str, Any]:
        """What one table says, right or wrong."""
        if ref not in self._written:
            self._written[ref] = self.source.values(*ref)
        return self._written[ref]

    def problems_of(self, ref: Ref) -> list[Problem]:
        return [problem for problem in self.problems if (problem.table, problem.index) == ref]

    def select(self, refs: Iterable[Ref]) -> None:
        self._show(self.source, tuple(refs))

    def apply(self, label: str, command: Command, *, merge: bool = False) -> bool:
        """Make an edit, and say whether the text changed. Raises `EditError`, with nothing changed.

        With `merge`, it joins the last step if that has the same label.
        """
        self.preview(command)
        return self.commit(label, merge=merge)

    def preview(self, command: Command) -> None:
        """Show an edit in place of the last preview, as a drag does. `commit` or `cancel` ends it."""
        try:
            source, selection = command(self._settled)
            # A snapped drag often stays where it was, and then nothing need be read or drawn again.
            source = self.source if source == self.source else _without_stale_solution(source, self._settled)
        except LevelError as error:
            raise EditError(sentence(error.problems[0].message)) from None
        if self.source is self._settled:
            self._selected_before = self.selection
        self._show(source, self.selection if selection is None else selection)

    def commit(self, label: str, *, merge: bool = False) -> bool:
        before, self._settled = self._settled, self.source
        if before == self.source:
            return False
        if not (merge and self.undo_label == label):
            self._past.append(_Step(label, zlib.compress(before.data, 1), self._selected_before))
        self._future.clear()
        return True

    def cancel(self) -> None:
        if self.source is not self._settled:
            self._show(self._settled, self._selected_before)

    def replace(self, label: str, data: bytes) -> None:
        """Take other contents, as a step that can be undone. Raises `LevelError` as the constructor does."""
        source = _editable(data)
        self.cancel()
        self._selected_before = self.selection
        self._show(source, self.selection)
        self.commit(label)

    def undo(self) -> None:
        self._travel(self._past, self._future)

    def redo(self) -> None:
        self._travel(self._future, self._past)

    def _travel(self, towards: list[_Step], away: list[_Step]) -> None:
        self.cancel()
        if towards:
            step = towards.pop()
            away.append(_Step(step.label, zlib.compress(self.data, 1), self.selection))
            self._settled = Source(zlib.decompress(step.packed))
            self._show(self._settled, step.selection)

    def _show(self, source: Source, selection: tuple[Ref, ...]) -> None:
        existing = set(contents_of(level_of(source)))
        self.source, self._written = source, {}
        self.selection = tuple(ref for ref in dict.fromkeys(selection) if ref in existing)
        self.on_change()


def _editable(data: bytes) -> Source:
    source = Source(data)
    source.count("")  # raises if it is not TOML
    if source.inspection.level is None:
        raise LevelError(source.inspection.problems)
    return source


def _without_stale_solution(source: Source, before: Source) -> Source:
    """An edit that takes a move away also takes that move out of the stored solution."""

    def faults(each: Source) -> int:
        return sum(problem.table == SOLUTION for problem in each.inspection.problems)

    level = level_of(source)
    return source.with_solution(level.solution or None) if faults(source) > faults(before) else source
