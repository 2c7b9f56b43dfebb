"""Help on request: the level's hints one at a time, and after them its solution as a ghost."""

from collections.abc import Callable

from game.level.model import Level
from game.ui.paint.canvas import Canvas
from game.ui.theme import Colour
from game.ui.widgets import Dialog
from game.ui.widgets.dialog import Answer


def hint_card(
    canvas: Canvas,
    level: Level,
    seen: int,
    accent: Colour,
    *,
    another: Callable[[], None],
    toggle_solution: Callable[[], None],
    solution_shown: bool,
) -> Dialog:
    """The hints seen so far. Its main answer only closes it, so nothing is given away by a stray Enter."""
    answers: list[Answer] = [("Back to the table", None)]
    if seen < len(level.hints):
        answers.append(("Another hint", another))
    elif level.solution:
        answers.append(("Hide the solution" if solution_shown else "Show the solution", toggle_solution))
    title = f"Hint {seen} of {len(level.hints)}" if level.hints else "No hints"
    text = "\n\n".join(level.hints[:seen][-3:]) or "This level's author wrote none."
    return Dialog(canvas, title, text, answers, accent=accent)
