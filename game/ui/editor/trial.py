"""Playing the level that is being edited."""

from collections.abc import Callable
from functools import partial

from game.editor.commands import store_solution
from game.level.model.level import Plan
from game.level.plans.machines import is_commission
from game.ui.editor.session import Session
from game.ui.play.options import PlayOptions
from game.ui.play.screen import PlayScreen
from game.ui.screen import Screen


class TrialScreen(PlayScreen):
    """A win offers to store its plan. With `run`, the plan is played at once.

    `on_leave` is given the plan, and whether the editor is shown next.
    """

    def __init__(
        self,
        session: Session,
        editor: Screen,
        plan: Plan,
        on_leave: Callable[[Plan, bool], None],
        *,
        run: bool,
    ) -> None:
        level = session.document.level
        builds = is_commission(level)
        store = "Store machine" if builds else "Store as solution"
        ways_on = (store, self._store), ("Back to the editor", self._return)
        options = PlayOptions(
            self._return,
            ways_on=ways_on if level.moves or builds else (),
            edit=("Edit", self._return),
            caption="Trial",
        )
        super().__init__(session.app, level, plan, options)
        self._session, self._editor, self._on_leave = session, editor, on_leave
        self._run, self._returning = run, False

    def enter(self) -> None:
        super().enter()
        if self._run:
            self._run = False
            self.mode.run_or_pause()

    def leave(self) -> None:
        super().leave()
        self._on_leave(self.planner.plan, self._returning)

    def save_work(self) -> None:
        self._editor.save_work()

    def may_quit(self) -> bool:
        """The question about unsaved work is the editor's to ask."""
        if self._session.file.unsaved:
            self._returning = True
            self.app.show(self._editor)
        return self._editor.may_quit()

    def _return(self) -> None:
        self._returning = True
        self.app.go(self._editor)

    def _store(self) -> None:
        builds = is_commission(self._session.document.level)
        if self._session.edit("storing the solution", partial(store_solution, plan=self.planner.plan)):
            self.app.toasts.show("Stored the machine" if builds else "Stored as the solution")
        self._return()
