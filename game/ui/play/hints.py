"""Help on request: the level's hints one at a time, and after them its solution as a ghost."""

from collections.abc import Callable

from game.level.model.level import Level
from game.player.bindings import Action
from game.ui.gfx.canvas import Canvas
from game.ui.keys import KeyPress
from game.ui.theme import Colour
from game.ui.widgets import Dialog
from game.ui.widgets.dialog import Answer


class HintCard(Dialog):
    """The hints seen so far. Its main answer only closes it, so nothing is given away by a stray Enter."""

    def __init__(
        self,
        canvas: Canvas,
        level: Level,
        seen: int,
        accent: Colour,
        *,
        another: Callable[[], None],
        toggle_solution: Callable[[], None],
        solution_shown: bool,
    ) -> None:
        self._another = another if seen < len(level.hints) else None
        answers: list[Answer] = [("Back to the table", None)]
        if self._another:
            answers.append(("Another hint", another))
        elif level.solution:
            answers.append(("Hide the solution" if solution_shown else "Show the solution", toggle_solution))
        title = f"Hint {seen} of {len(level.hints)}" if level.hints else "No hints"
        text = "\n\n".join(level.hints[:seen][-3:]) or "This level's author wrote none."
        super().__init__(canvas, title, text, answers, accent=accent)

    def key(self, key: KeyPress) -> None:
        """The hint key gives the next hint, and after the last one closes the card."""
        if key.action is Action.HINT:
            self.answer(self._another)
        else:
            super().key(key)
