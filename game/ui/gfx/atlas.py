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
    left: int  # the blank pixels that were cut from the mask
    top: int


class Atlas:
    """Masks go on shelves. When it is full it starts a new texture; the old one lives until drawn."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self.stamps: dict[Hashable, Stamp] = {}
        self._unwritten: list[tuple[Texture2D, bytes, tuple[int, int, int, int]]] = []
        self._x = self._y = self._next_y = 0  # the end of this shelf, and the start of the next
        self._start(_SIDE)

    def add(self, key: Hashable, mask: Image.Image) -> Stamp:
        """Only its ink is kept, and a blank pixel round that. Another keeps neighbours from bleeding in."""
        left, top, right, bottom = mask.getbbox() or (1, 1, 1, 1)
        left, top = left - 1, top - 1
        inked = mask.crop((left, top, min(right + 1, left + _WIDEST - 2), min(bottom + 1, top + _SIDE - 2)))
        mask = ImageOps.expand(inked, 1)
        width, height = mask.size
        if self._x + width > self._texture.width:
            self._x, self._y = 0, self._next_y
        if width > self._texture.width or self._y + height > _SIDE:
            self._start(max(width, self._texture.width))
        x, y, across = self._x, self._y, self._texture.width
        self._x, self._next_y = x + width, max(self._next_y, y + height)
        self._unwritten.append((self._texture, mask.tobytes(), (x, y, width, height)))
        region = (x + 1) / across, (y + 1) / _SIDE, (x + width - 1) / across, (y + height - 1) / _SIDE
        stamp = self.stamps[key] = Stamp(self._texture, region, width - 2, height - 2, left, top)
        return stamp

    def flush(self) -> None:
        """Call it before drawing. To write each mask as it came would wait for the drawing under way."""
        for texture, mask, place in self._unwritten:
            texture.write(mask, viewport=place)
        self._unwritten.clear()

    def _start(self, width: int) -> None:
        edge = self._context.CLAMP_TO_EDGE
        self._texture = self._context.texture((width, _SIDE), components=1, wrap_x=edge, wrap_y=edge)
        self._x = self._y = self._next_y = 0
        self.stamps.clear()
