"""Playing the level that is being edited."""

from functools import partial
from typing import TYPE_CHECKING

from game.editor.commands import store_solution
from game.level.model.level import Plan
from game.ui.play.screen import PlayScreen

if TYPE_CHECKING:
    from game.ui.editor.screen import EditorScreen


class TrialScreen(PlayScreen):
    """A win offers to store its plan. With `run`, the plan is played at once."""

    def __init__(self, editor: "EditorScreen", plan: Plan, *, run: bool) -> None:
        level = editor.session.document.level
        super().__init__(
            editor.app,
            level,
            plan,
            on_leave=self._return,
            onward=("Store as solution", self._store) if level.moves else None,
            edit=("Edit", self._return),
            caption="Trial",
        )
        self._editor, self._run, self._returning = editor, run, False
        self.other_ways_on = (("Back to the editor", self._return),) if level.moves else ()

    def enter(self) -> None:
        super().enter()
        if self._run:
            self._run = False
            self.mode.run_or_pause()

    def leave(self) -> None:
        super().leave()
        if not self._returning:
            self._editor.close()

    def save_work(self) -> None:
        self._editor.save_work()

    def may_quit(self) -> bool:
        """The question about unsaved work is the editor's to ask."""
        if self._editor.session.file.unsaved:
            self._returning = True
            self.app.show(self._editor)
        return self._editor.may_quit()

    def _return(self) -> None:
        self._returning, self._editor.last_plan = True, self.planner.plan
        self.app.go(self._editor)

    def _store(self) -> None:
        if self._editor.session.edit("storing the solution", partial(store_solution, plan=self.planner.plan)):
            self.app.toasts.show("Stored as the solution")
        self._return()
