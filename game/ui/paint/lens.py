"""The lens: why an impact came out as it did."""

from collections.abc import Sequence

from game.components.frame import Frame
from game.ui.paint.canvas import Canvas
from game.ui.paint.viewport import Viewport


def paint_lens(canvas: Canvas, viewport: Viewport, frames: Sequence[Frame]) -> bool:
    """Explain the latest impact in these frames, however far back, over the painted table.

    Returns false, having drawn nothing, if they hold no impact.
    """
    return False
