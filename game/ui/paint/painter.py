"""The one painter of a level's frames: for play, scrubbing, thumbnails and files alike."""

from collections.abc import Sequence

from arcade import Rect

from game.components.frame import Frame
from game.level.model import Level
from game.ui.paint.canvas import Canvas
from game.ui.paint.paths import Paths
from game.ui.paint.viewport import Viewport
from game.ui.theme import ACCENT, Colour

RECENT_TICKS = 60  # no effect looks further back; a win's flourish needs this many ticks after it


class Painter:
    """Make one for each level. What it paints depends only on its arguments."""

    def __init__(self, level: Level, accent: Colour = ACCENT) -> None:
        self.level = level
        self.accent = accent

    def paint(
        self,
        canvas: Canvas,
        viewport: Viewport,
        frames: Sequence[Frame],
        fraction: float = 1.0,
        *,
        clock: float = 0.0,
        planning: bool = False,
        ghost: Paths | None = None,
    ) -> None:
        """Paint the table, opaque and clipped to `viewport.rect`, so call this before what lies on it.

        `frames` is a list that ends with the frame to show; trails and sparks come from the `RECENT_TICKS`
        before it. `fraction` is how far to go from the last but one to the last. `clock` is any running
        time in seconds, for what pulses. `planning` adds starting velocities and the cars' routes.
        """
        canvas.fill(viewport.table, canvas.palette.table)

    def paint_sample(self, canvas: Canvas, frame: Frame, index: int, rect: Rect) -> None:
        """One of a frame's shapes, present or not, fitted into a rectangle: for the tray."""

    def paint_outline(
        self, canvas: Canvas, viewport: Viewport, frame: Frame, index: int, colour: Colour
    ) -> None:
        """A line round one of a frame's shapes: selected, under the mouse, or in the way."""
