"""One texture that holds the masks of the text and icons lately drawn."""

from collections.abc import Hashable
from typing import NamedTuple

from arcade.gl import Context, Texture2D
from PIL import Image, ImageOps

_SIDE = 2048  # pixels
_WIDEST = 8192


class Stamp(NamedTuple):
    texture: Texture2D
    region: tuple[float, float, float, float]  # left, top, right and bottom, as shares of the texture
    width: int  # pixels
    height: int


class Atlas:
    """Masks go on shelves. When it is full it starts a new texture; the old one lives until drawn."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self.stamps: dict[Hashable, Stamp] = {}
        self._x = self._y = self._next_y = 0  # the end of this shelf, and the start of the next
        self._start(_SIDE)

    def add(self, key: Hashable, mask: Image.Image) -> Stamp:
        # The blank border keeps a neighbour from bleeding in.
        mask = ImageOps.expand(
            mask.crop((0, 0, min(mask.width, _WIDEST - 2), min(mask.height, _SIDE - 2))), 1
        )
        width, height = mask.size
        if self._x + width > self._texture.width:
            self._x, self._y = 0, self._next_y
        if width > self._texture.width or self._y + height > _SIDE:
            self._start(max(width, self._texture.width))
        x, y, across = self._x, self._y, self._texture.width
        self._x, self._next_y = x + width, max(self._next_y, y + height)
        self._texture.write(mask.tobytes(), viewport=(x, y, width, height))
        region = (x + 1) / across, (y + 1) / _SIDE, (x + width - 1) / across, (y + height - 1) / _SIDE
        stamp = self.stamps[key] = Stamp(self._texture, region, width - 2, height - 2)
        return stamp

    def _start(self, width: int) -> None:
        self._texture = self._context.texture((width, _SIDE), components=1)
        self._x = self._y = self._next_y = 0
        self.stamps.clear()
