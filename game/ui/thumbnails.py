"""Small pictures of levels, made as they come into sight."""

import time
from collections.abc import Hashable
from dataclasses import replace
from typing import NamedTuple

from arcade import LBWH, Rect
from arcade.gl import Texture2D

from game.level.model.level import Level
from game.ui.gfx.canvas import Canvas
from game.ui.looks.themes import viewport_for
from game.ui.overlays.opening import paint_opening
from game.ui.painter import Painter
from game.ui.theme import Colour

_SECONDS_A_FRAME = 0.012  # spent on making pictures; one is always made
_MOST_KEPT = 200
_MOST_ZOOM = 1.06  # a table that nearly fits is cropped, in place of thin dark bars
_SPACE_WIDTH = 440  # a picture is laid out this wide, so that lines and badges are bold at a small size


class _Picture(NamedTuple):
    level: Level
    style: Hashable
    texture: Texture2D


class Thumbnails:
    """Keep one for the life of the window. It needs no simulation."""

    def __init__(self, canvas: Canvas) -> None:
        self._canvas = canvas
        self._pictures: dict[Hashable, _Picture] = {}
        self._frame_number = -1
        self._spent = 0.0
        self.made = 0  # so far: whoever keeps a picture of them knows by this when to paint again

    def paint(self, key: Hashable, level: Level, accent: Colour, rect: Rect, radius: float = 8) -> None:
        """Draw a level's picture, inside a frame. Only a few are made in each; the rest show a bare table.

        `key` names the level, as its path does. The picture is made again if the level or the size changes.
        """
        canvas = self._canvas
        if self._frame_number != canvas.frame_number:
            self._frame_number, self._spent = canvas.frame_number, 0.0
        size = round(rect.width / canvas.pixel), round(rect.height / canvas.pixel)
        style = size, accent, canvas.palette
        picture = self._pictures.pop(key, None)
        fresh = picture and picture.style == style and (picture.level is level or picture.level == level)
        if not fresh and self._spent < _SECONDS_A_FRAME and min(size) > 0:
            start = time.perf_counter()
            picture = _Picture(level, style, self._make(level, accent, size))
            self._spent += time.perf_counter() - start
            self.made += 1
        if picture is None:
            canvas.box(rect, canvas.palette.table, radius)
            return
        self._pictures[key] = picture  # now the last to be dropped
        if len(self._pictures) > _MOST_KEPT:
            del self._pictures[next(iter(self._pictures))]
        canvas.image(picture.texture, rect, radius)

    def _make(self, level: Level, accent: Colour, size: tuple[int, int]) -> Texture2D:
        target, space = self._canvas.framebuffer(*size), (_SPACE_WIDTH, _SPACE_WIDTH * size[1] / size[0])
        with self._canvas.frame(target, space):
            viewport = viewport_for(level, LBWH(0, 0, *space))
            rails = 2 * viewport.rail * viewport.walled
            zoom = max(space[0] / (viewport.table.width + rails), space[1] / (viewport.table.height + rails))
            viewport = replace(viewport, zoom=zoom) if level.world.theme and zoom < _MOST_ZOOM else viewport
            paint_opening(self._canvas, viewport, Painter(level, accent))
        return target.color_attachments[0]
