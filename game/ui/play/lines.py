"""Closely set lines of text, for the header and the column, where there is no height to spare."""

from collections.abc import Sequence

from game.ui.gfx.canvas import Canvas
from game.ui.theme import Colour

_LEADING = 0.9  # of the usual, so that two small lines fit the lowest header


def pitch(canvas: Canvas, size: float) -> float:
    return canvas.line_height(size) * _LEADING


def write(
    canvas: Canvas,
    lines: Sequence[str],
    x: float,
    top: float,
    colour: Colour,
    size: float,
    *,
    bold: bool = False,
) -> float:
    """Lines hanging from `top`, closely set. Returns where they end."""
    for number, line in enumerate(lines):
        canvas.text(line, x, top - (number + 0.5) * pitch(canvas, size), colour, size, bold=bold)
    return top - len(lines) * pitch(canvas, size)
