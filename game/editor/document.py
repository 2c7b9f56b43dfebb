"""The text being edited, what is selected in it, and every earlier state of both."""

import zlib
from typing import Any, NamedTuple

from game.editor.editing import Command, Editing
from game.editor.things import EditError, Ref, level_of, sentence
from game.level import LevelError
from game.level.patched import Patched
from game.level.plans.machines import is_commission
from game.level.schema.tables import SOLUTION
from game.level.solutions import with_machines, with_solution
from game.level.source import Source


class _Step(NamedTuple):
    label: str  # of the edit that lies between this state and the present one
    packed: bytes
    selection: tuple[Ref, ...]


class Document(Editing[Source]):
    """Its text can always be drawn and edited, though it may have problems.

    Raises `LevelError` for contents that cannot be: those that are not TOML, or are past a limit.
    """

    def __init__(self, data: bytes) -> None:
        super().__init__(_editable(data))
        self._patched: tuple[Source | None, Source] = None, self.source  # `settled`, and it as a patch
        self._written: dict[Ref, dict[str, Any]] = {}
        self._past: list[_Step] = []
        self._future: list[_Step] = []

    @property
    def data(self) -> bytes:
        """The file's contents, leaving out any preview."""
        return self.settled.data

    @property
    def undo_label(self) -> str:
        """Empty when there is nothing to undo."""
        return self._past[-1].label if self._past else ""

    @property
    def redo_label(self) -> str:
        return self._future[-1].label if self._future else ""

    def written(self, ref: Ref) -> dict[str, Any]:
        """What one table says itself, right or wrong."""
        if ref not in self._written:
            self._written[ref] = self.source.own_values(*ref)
        return self._written[ref]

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
            self.settled = Source(zlib.decompress(step.packed))
            self._show(self.settled, step.selection)

    def _record(self, label: str, before: Source, merge: bool) -> None:
        if not (merge and self.undo_label == label):
            self._past.append(_Step(label, zlib.compress(before.data, 1), self._selected_before))
        self._future.clear()

    def _outcome(self, command: Command) -> tuple[Source, tuple[Ref, ...] | None]:
        try:
            source, selection = super()._outcome(command)
            if source is not self.source:
                source = _without_stale_solution(source, self.settled)
            return source, selection
        except LevelError as error:
            raise EditError(sentence(error.problems[0].message)) from None

    def _start(self) -> Source:
        if self._patched[0] is not self.settled:
            self._patched = self.settled, Patched.over(self.settled)
        return self._patched[1]

    def prepare(self) -> None:
        """In a spare moment: index the text, which the next drag or nudge would otherwise wait for."""
        self._start().line_of("")

    def _show(self, source: Source, selection: tuple[Ref, ...]) -> None:
        self._written = {}
        super()._show(source, selection)


def _editable(data: bytes) -> Source:
    source = Source(data)
    source.count("")  # raises if it is not TOML
    if source.inspection.level is None:
        raise LevelError(source.inspection.problems)
    return source


def _without_stale_solution(source: Source, before: Source) -> Source:
    """An edit that takes a move away also takes that move out of the stored solution.

    One that takes a part out of the bin takes its copies out of each stored machine.
    """

    def faults(each: Source) -> int:
        return sum(problem.table == SOLUTION for problem in each.inspection.problems)

    level = level_of(source)
    if faults(source) <= faults(before):
        return source
    if is_commission(level):
        plans = [plan for at, plan in enumerate(level.solutions) if plan and plan not in level.solutions[:at]]
        return with_machines(source, plans, afresh=True)
    if is_commission(level_of(before)):
        source = with_machines(source, [])
    return with_solution(source, level.solution or None)
