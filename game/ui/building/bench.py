"""The workbench on which a machine is built."""

from game.editor.editing import Editing
from game.editor.machine import MachineSource
from game.editor.things import Ref
from game.player.planner import Planner
from game.ui.app import App
from game.ui.workbench.bench import Bench


class MachineEditing(Editing[MachineSource]):
    """The planner keeps the history, so that one undo serves the machine and any moves alike."""

    def __init__(self, planner: Planner) -> None:
        super().__init__(MachineSource(planner.level, planner.plan))
        self._planner = planner
        self._last_label = ""

    def follow(self) -> None:
        """Take up a change that was made to the plan elsewhere."""
        if self._planner.plan != self.settled.plan:
            before, self.settled = self.settled, MachineSource(self._planner.level, self._planner.plan)
            self._last_label = ""
            same = before.parts.keys() == self.settled.parts.keys()
            self._show(self.settled, self.selection if same else _restored(before, self.settled))

    def undo(self) -> None:
        self.cancel()
        self._planner.undo()
        self.follow()

    def redo(self) -> None:
        self.cancel()
        self._planner.redo()
        self.follow()

    def _record(self, label: str, before: MachineSource, merge: bool) -> None:
        if merge and label == self._last_label:
            self._planner.undo()
        self._last_label = label if self.source.plan != self._planner.plan else ""
        self._planner.plan = self.source.plan
        self._planner.commit()

    def _can_select(self, ref: Ref) -> bool:
        return ref in self.source.parts


def _restored(before: MachineSource, after: MachineSource) -> tuple[Ref, ...]:
    """The parts that have come back, if nothing else has changed. A whole machine is no selection."""
    old, new = list(before.parts.values()), list(after.parts.values())
    if (not old and len(new) > 1) or any(built not in new for built in old):
        return ()
    return tuple(ref for ref, built in after.parts.items() if built not in old)


class BuildBench(Bench):
    def __init__(self, app: App, planner: Planner) -> None:
        super().__init__(app)
        self._editing = MachineEditing(planner)

    @property
    def document(self) -> MachineEditing:
        return self._editing
