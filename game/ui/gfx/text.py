"""Text and icons: masks from the atlas, stamped as rows of the batch."""

import functools
import math
from typing import Literal

from game.ui.gfx import fonts, wrapping
from game.ui.gfx.atlas import Atlas, Stamp
from game.ui.gfx.batch import MASK, Pass, pack_row
from game.ui.gfx.icons import Icon, icon_mask
from game.ui.gfx.recorder import Recorder
from game.ui.theme import Colour, Look, Size

Align = Literal["left", "centre", "right"]
_Style = tuple[bool, bool]  # bold, and display

_SHARE_TO_THE_LEFT = {"left": 0.0, "centre": 0.5, "right": 1.0}
_LEADING = 1.35
_MEASURING_SIZE = 64  # text is measured at one size, so that a layout does not depend on the window's
_LARGEST_MASK = 400  # pixels; larger text and icons are magnified


class TextRenderer:
    """Text is never markup. Its `size` is one of the theme's, scaled by the player's setting.

    `display` asks for the face of titles and headings, whose digits are not for numbers that tick.
    """

    def __init__(self, recorder: Recorder, atlas: Atlas, look: Look) -> None:
        self._recorder, self._atlas, self.look = recorder, atlas, look
        self.colour = look.palette.text  # of what is given none

    def text(
        self,
        text: str,
        x: float,
        y: float,
        colour: Colour | None = None,
        size: float = Size.BODY,
        *,
        align: Align = "left",
        bold: bool = False,
        display: bool = False,
        width: float = math.inf,
    ) -> float:
        """One line, centred on `y` and cut to `width` with an ellipsis. Returns its width."""
        size, style = size * self.look.text_scale, (bold, display)
        text = _shortened(text, width / size, style)
        words = text, x, y, colour or self.colour, size, align, style
        self._recorder.replay(words, lambda: self._set(*words))
        return _width(text, style) * size

    def numeral(
        self, text: str, x: float, y: float, colour: Colour, height: float, *, display: bool = False
    ) -> None:
        """Short bold text centred on something that moves: it glides, and ignores the text-size setting."""
        scale = self._recorder.state.scale
        pixels = min(max(round(height * scale), 1), _LARGEST_MASK)
        stamp, magnify = self._lettering(text, pixels, (True, display)), height * scale / pixels
        across = math.ceil(fonts.advance(text, pixels, True, display)) / 2 + fonts.SIDE
        up = math.ceil(fonts.ASCENT * pixels) - fonts.CAP_HEIGHT * pixels / 2
        self._stamp(stamp, x * scale - across * magnify, y * scale + up * magnify, magnify, colour)

    def paragraph(
        self,
        text: str,
        x: float,
        top: float,
        width: float,
        colour: Colour | None = None,
        size: float = Size.BODY,
        *,
        align: Align = "left",
        bold: bool = False,
        display: bool = False,
        max_lines: int = 40,
    ) -> float:
        """Wrapped text hanging from `top`, each line aligned on `x`. Returns its height."""
        lines = self.wrap(text, width, size, bold=bold, display=display, max_lines=max_lines)
        step = self.line_height(size)
        for number, line in enumerate(lines):
            self.text(
                line, x, top - (number + 0.5) * step, colour, size, align=align, bold=bold, display=display
            )
        return len(lines) * step

    def measure(
        self, text: str, size: float = Size.BODY, *, bold: bool = False, display: bool = False
    ) -> float:
        """The width of one line. Like `wrap` and `line_height`, it also works outside a frame."""
        return _width(text[: wrapping.LONGEST_LINE], (bold, display)) * size * self.look.text_scale

    def wrap(
        self,
        text: str,
        width: float,
        size: float = Size.BODY,
        *,
        bold: bool = False,
        display: bool = False,
        max_lines: int = 40,
    ) -> tuple[str, ...]:
        return _wrapped(text, width / (size * self.look.text_scale), (bold, display), max(max_lines, 1))

    def line_height(self, size: float = Size.BODY) -> float:
        return size * self.look.text_scale * _LEADING

    def icon(self, icon: Icon, x: float, y: float, colour: Colour | None = None, size: float = 24) -> None:
        """Centred on a point, in a square of side `size`."""
        scale = self._recorder.state.scale
        wanted = size * scale
        if wanted >= 1:
            # Large ones come in steps, so that one that grows does not need a new mask for every frame.
            pixels = math.ceil(wanted) if wanted < 40 else min(16 * math.ceil(wanted / 16), _LARGEST_MASK)
            stamp = self._atlas.stamps.get((icon, pixels)) or self._atlas.add(
                (icon, pixels), icon_mask(icon, pixels)
            )
            left, top = x * scale - wanted / 2, y * scale + wanted / 2
            self._stamp(stamp, left, top, wanted / pixels, colour or self.colour)

    def _set(
        self, text: str, x: float, y: float, colour: Colour, size: float, align: Align, style: _Style
    ) -> None:
        scale = self._recorder.state.scale
        pixels = min(size * scale, _LARGEST_MASK)
        if not text or pixels < 1:
            return
        pieces, magnify = fonts.pieces(text), size * scale / pixels
        advances = [round(fonts.advance(piece, pixels, *style)) * magnify for piece in pieces]
        # On whole pixels, a mask is as crisp as it was made.
        left = round(x * scale - sum(advances) * _SHARE_TO_THE_LEFT[align]) - fonts.SIDE * magnify
        top = round((y - fonts.CAP_HEIGHT * size / 2) * scale) + math.ceil(fonts.ASCENT * pixels) * magnify
        for piece, advance in zip(pieces, advances, strict=True):
            self._stamp(self._lettering(piece, pixels, style), left, top, magnify, colour)
            left += advance

    def _lettering(self, text: str, pixels: float, style: _Style) -> Stamp:
        key = text, pixels, style
        return self._atlas.stamps.get(key) or self._atlas.add(key, fonts.lettering(text, pixels, *style))

    def _stamp(self, stamp: Stamp, left: float, top: float, magnify: float, colour: Colour) -> None:
        """`left` and `top` are those of the whole mask, in pixels from the origin."""
        scale, across, up = self._recorder.state.scale, stamp.width * magnify / 2, stamp.height * magnify / 2
        x, y = (left + stamp.left * magnify + across) / scale, (top - stamp.top * magnify - up) / scale
        extent = across / scale, up / scale, 0, 0
        self._recorder.rows(Pass.ANY, stamp.texture).extend(
            pack_row(x, y, 1, 0, *extent, 0, 1, MASK, 0, *stamp.region, *colour)
        )


@functools.lru_cache(maxsize=4096)
def _width(text: str, style: _Style) -> float:
    """In font sizes, as are the widths below."""
    return (
        sum(fonts.advance(piece, _MEASURING_SIZE, *style) for piece in fonts.pieces(text)) / _MEASURING_SIZE
    )


@functools.lru_cache(maxsize=1024)
def _shortened(text: str, width: float, style: _Style) -> str:
    return wrapping.shorten(text, width + 1e-6, lambda line: _width(line, style))


@functools.lru_cache(maxsize=256)
def _wrapped(text: str, width: float, style: _Style, max_lines: int) -> tuple[str, ...]:
    return wrapping.wrap(text, width + 1e-6, lambda line: _width(line, style), max_lines)
