"""Encoding an animated GIF one picture at a time.

Pillow's own writer keeps every picture in memory, and spends each one's 256 colours on the whole of it.
Here a picture holds only the pixels that changed, so that the moving bodies get a palette to themselves.
"""

from collections.abc import Iterable, Iterator

import numpy as np
from numpy.typing import NDArray
from PIL import GifImagePlugin, Image

Bytes = NDArray[np.uint8]

_UNCHANGED = 255  # the transparent entry of each palette
_LEFT_IN_PLACE = 1  # a picture's disposal: the next is drawn over it
_BRIEFEST = 20  # ms; browsers stretch anything shorter
_VOTES = 2000  # colours that choose a palette; the time that takes grows quickly with their number
_TRAILER = b";"


def encode_gif(pictures: Iterable[tuple[Image.Image, int]]) -> bytes:
    """A looping GIF of RGB pictures of one size, each with how long it shows, in ms (a multiple of 10)."""
    return b"".join(_blocks(pictures))


def _blocks(pictures: Iterable[tuple[Image.Image, int]]) -> Iterator[bytes]:
    shown = None
    for picture, milliseconds in pictures:
        pixels = np.asarray(picture.convert("RGBX")).view(np.uint32)[..., 0]
        if shown is None:
            yield from GifImagePlugin.getheader(Image.new("L", picture.size), info={"loop": 0})[0]
            # One palette would leave bands in the cloth. It is mended at once, in two more coats.
            wrong = np.ones(pixels.shape, bool)
            for duration in (_BRIEFEST, _BRIEFEST, max(milliseconds - 2 * _BRIEFEST, _BRIEFEST)):
                blocks, errors = _patch(pixels, wrong, duration)
                wrong[wrong] = errors > 1
                yield from blocks
        else:
            yield from _patch(pixels, pixels != shown, milliseconds)[0]
        shown = pixels
    yield _TRAILER


def _patch(pixels: NDArray[np.uint32], wanted: NDArray[np.bool_], duration: int) -> tuple[list[bytes], Bytes]:
    """A picture of the wanted pixels, in a palette of their own, and the error in each one's colour."""
    wanted[0, 0] |= not wanted.any()  # a picture cannot be empty
    rows, columns = np.flatnonzero(wanted.any(axis=1)), np.flatnonzero(wanted.any(axis=0))
    box = np.s_[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1]
    colours, which, counts = np.unique(pixels[box][wanted[box]], return_inverse=True, return_counts=True)
    channels = colours.view(np.uint8).reshape(-1, 4)[:, :3]
    palette = _palette_for(channels, counts)
    nearest = _nearest(channels, palette)
    errors = np.abs(palette[nearest].astype(int) - channels).max(axis=1)

    entries = np.full(wanted[box].shape, _UNCHANGED, np.uint8)
    entries[wanted[box]] = nearest[which]
    patch = Image.fromarray(entries)
    patch.putpalette(palette.tobytes().ljust(3 * 256, b"\0"))
    style = {"disposal": _LEFT_IN_PLACE, "transparency": _UNCHANGED, "include_color_table": True}
    offset = int(columns[0]), int(rows[0])
    return GifImagePlugin.getdata(patch, offset, duration=duration, **style), errors[which]


def _palette_for(colours: Bytes, counts: NDArray[np.intp]) -> Bytes:
    if len(colours) <= _UNCHANGED:
        return colours
    # Weighted by the root of its count, a small bright body is not outvoted by the cloth.
    weights = np.sqrt(counts).cumsum()
    votes = colours[np.searchsorted(weights, np.linspace(0, weights[-1], _VOTES))]
    return np.array(Image.fromarray(votes[None]).quantize(_UNCHANGED).getpalette(), np.uint8).reshape(-1, 3)


def _nearest(colours: Bytes, palette: Bytes) -> NDArray[np.intp]:
    """Pillow's own matching drops two bits of each channel, which would leave smears on the cloth."""
    entries = palette.astype(np.float32)
    lengths, chunks = (entries**2).sum(axis=1), np.array_split(colours, len(colours) // 256 + 1)
    return np.concatenate([(lengths - chunk @ (2 * entries.T)).argmin(axis=1) for chunk in chunks])
