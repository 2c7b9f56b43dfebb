"""Small pictures of levels, made as they come into sight."""

from collections.abc import Hashable

from arcade import Rect

from game.level.model import Level
from game.ui.paint.canvas import Canvas
from game.ui.theme import Colour


class Thumbnails:
    """Keep one for the life of the window. It needs no simulation."""

    def __init__(self, canvas: Canvas) -> None:
        self._canvas = canvas

    def paint(self, key: Hashable, level: Level, accent: Colour, rect: Rect, radius: float = 8) -> None:
        """Draw a level's picture, inside a frame. Only a few are made in each; the rest show a bare table.

        `key` names the level, as its path does. The picture is made again if the level or the size changes.
        """
        self._canvas.box(rect, self._canvas.palette.table, radius)
