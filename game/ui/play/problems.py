"""The errors of a broken save, shown over the last good level."""

from pathlib import Path

from arcade import LBWH, Rect

from game.level import LevelError
from game.ui.gfx.canvas import Canvas
from game.ui.theme import Size
from game.ui.widgets.base import draw_panel

_MOST_SHOWN = 5
_PADDING = 16


def problem_lines(error: LevelError) -> list[str]:
    lines = [f"Line {problem.line}: {problem.message}" for problem in error.problems[:_MOST_SHOWN]]
    more = len(error.problems) - len(lines)
    return [*lines, f"… and {more} more"] if more else lines


def draw_problems(canvas: Canvas, error: LevelError, area: Rect) -> None:
    width, lines = area.width - 60 - 2 * _PADDING, problem_lines(error)
    rows = sum(len(canvas.wrap(line, width, Size.SMALL, max_lines=3)) for line in lines)
    height = canvas.line_height() + 6 + rows * canvas.line_height(Size.SMALL) + 2 * _PADDING
    panel = LBWH(area.left + 30, area.top - 24 - height, width + 2 * _PADDING, height)
    draw_panel(canvas, panel, floating=True, edge=canvas.palette.bad)
    x, top = panel.left + _PADDING, panel.top - _PADDING
    heading = f"{Path(error.path).name} does not open. This is its last good version."
    top -= (
        canvas.paragraph(heading, x, top, width, canvas.palette.bad, bold=True, display=True, max_lines=1) + 6
    )
    for line in lines:
        top -= canvas.paragraph(line, x, top, width, size=Size.SMALL, max_lines=3)
