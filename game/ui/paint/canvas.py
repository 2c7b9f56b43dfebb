"""The surface that everything is drawn on.

    canvas = Canvas(window)          # once
    with canvas.frame():             # in on_draw: clears, gathers the calls, then draws them in a few batches
        canvas.box(LBWH(40, 40, 200, 48), canvas.palette.raised, CORNER)
        canvas.text("Run", 140, 64, align="centre")

The space is 1280 by 720 with y up, whatever the window's size. Rectangles are Arcade's `Rect`.
The shapes (`disc`, `ring`, `box`, `line`, `arrow`, `arc`, `glow`, `shadow`, ...) are in `pen.py`.
"""

import functools
import math
from collections.abc import Callable, Hashable, Iterator
from contextlib import contextmanager
from typing import Literal

import arcade
from arcade import LBWH, Rect
from arcade.gl import Framebuffer, Texture2D
from PIL import Image

from game.ui.paint import fonts, wrapping
from game.ui.paint.atlas import Atlas, Stamp
from game.ui.paint.batch import MASK, SOLID, Pass, Renderer, Run, State, pack_row
from game.ui.paint.icons import Icon, icon_mask
from game.ui.paint.pen import IDLE, Pen, Point
from game.ui.paint.viewport import letterbox
from game.ui.theme import HEIGHT, WHITE, WIDTH, Colour, Look, Palette, Size

Align = Literal["left", "centre", "right"]

_SHARE_TO_THE_LEFT = {"left": 0.0, "centre": 0.5, "right": 1.0}
_LEADING = 1.35
_KEPT_LAYERS, _KEPT_REPLAYS = 4, 128
_MEASURING_SIZE = 64  # text is measured at one size, so that a layout does not depend on the window's
_LARGEST_MASK = 400  # pixels; larger text and icons are magnified


class Canvas(Pen):
    """Text is never markup. Its `size` is one of the theme's, scaled by the player's setting."""

    def __init__(self, window: arcade.Window, look: Look | None = None) -> None:
        super().__init__()
        self.look = look or Look()  # assign a new one when the settings change
        self.frame_number = 0  # counts the frames drawn, leaving out those nested in others
        self._window = window
        self._renderer = Renderer(window.ctx)
        self._atlas = Atlas(window.ctx)
        self._layers: dict[Hashable, Framebuffer] = {}
        self._replays: dict[object, list[Run]] = {}

    @property
    def palette(self) -> Palette:
        return self.look.palette

    @property
    def pixel(self) -> float:
        """The side of one pixel, in canvas units."""
        return 1 / self._state.scale

    @property
    def whole_window(self) -> Rect:
        """All of the window with its letterbox bars, for a veil."""
        (left, bottom), (right, top) = self.from_window(0, 0), self.from_window(*self._window.get_size())
        return LBWH(left, bottom, right - left, top - bottom)

    def from_window(self, x: float, y: float) -> Point:
        """Where a mouse event's position lies on the canvas."""
        scale, left, bottom = letterbox(self._window.get_size())
        return (x - left) / scale, (y - bottom) / scale

    def to_window(self, x: float, y: float) -> Point:
        scale, left, bottom = letterbox(self._window.get_size())
        return x * scale + left, y * scale + bottom

    @contextmanager
    def frame(self, target: Framebuffer | None = None, space: Point = (WIDTH, HEIGHT)) -> Iterator[None]:
        """Clear the window, or a framebuffer, and draw what is called for inside. Frames may nest."""
        self.frame_number += self._state is IDLE
        size: tuple[int, int] = target.size if target else self._window.get_framebuffer_size()
        with self._drawing(
            target or self._window.ctx.screen, State(*letterbox(size, space), 1.0, (0, 0, *size))
        ):
            yield

    @contextmanager
    def clip(self, rect: Rect) -> Iterator[None]:
        """Draw only inside a rectangle."""
        x, y, width, height = self._state.clip
        left, bottom, right, top = self._pixel_edges(rect)
        left, bottom, right, top = max(left, x), max(bottom, y), min(right, x + width), min(top, y + height)
        with self._using(self._state._replace(clip=(left, bottom, right - left, top - bottom))):
            yield

    @contextmanager
    def fade(self, opacity: float, shift: Point = (0.0, 0.0)) -> Iterator[None]:
        """Draw with a share of the opacity, and moved by `shift`: for easing things in and out."""
        scale, x, y, fade, clip = self._state
        x, y = x + round(shift[0] * scale), y + round(shift[1] * scale)
        with self._using(State(scale, x, y, fade * min(opacity, 1.0), clip)):
            yield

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
        width: float = math.inf,
    ) -> float:
        """One line, centred on `y` and cut to `width` with an ellipsis. Returns its width."""
        size *= self.look.text_scale
        text = _shortened(text, width / size, bold)
        scale = self._state.scale
        pixels = min(size * scale, _LARGEST_MASK)
        if not text or pixels < 1:
            return _width(text, bold) * size
        pieces, magnify, colour = fonts.pieces(text), size * scale / pixels, colour or self.palette.text
        advances = [round(fonts.advance(piece, pixels, bold)) * magnify for piece in pieces]
        # On whole pixels, a mask is as crisp as it was made.
        left = round(x * scale - sum(advances) * _SHARE_TO_THE_LEFT[align]) - fonts.SIDE * magnify
        top = round((y - fonts.CAP_HEIGHT * size / 2) * scale) + math.ceil(fonts.ASCENT * pixels) * magnify
        for piece, advance in zip(pieces, advances, strict=True):
            stamp = self._lettering(piece, pixels, bold)
            across, up = stamp.width * magnify / 2, stamp.height * magnify / 2
            self._stamp(stamp, (left + across) / scale, (top - up) / scale, magnify, colour)
            left += advance
        return _width(text, bold) * size

    def numeral(self, text: str, x: float, y: float, colour: Colour, height: float) -> None:
        """Short bold text centred on something that moves: it glides, and ignores the text-size setting."""
        scale = self._state.scale
        pixels = min(max(round(height * scale), 1), _LARGEST_MASK)
        stamp, magnify = self._lettering(text, pixels, True), height * scale / pixels
        rise = math.ceil(fonts.ASCENT * pixels) - stamp.height / 2 - fonts.CAP_HEIGHT * pixels / 2
        self._stamp(stamp, x, y + rise * magnify / scale, magnify, colour)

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
        max_lines: int = 40,
    ) -> float:
        """Wrapped text hanging from `top`, each line aligned on `x`. Returns its height."""
        lines, step = self.wrap(text, width, size, bold=bold, max_lines=max_lines), self.line_height(size)
        for number, line in enumerate(lines):
            self.text(line, x, top - (number + 0.5) * step, colour, size, align=align, bold=bold)
        return len(lines) * step

    def measure(self, text: str, size: float = Size.BODY, *, bold: bool = False) -> float:
        """The width of one line. Like `wrap` and `line_height`, it also works outside a frame."""
        return _width(text[: wrapping.LONGEST_LINE], bold) * size * self.look.text_scale

    def wrap(
        self, text: str, width: float, size: float = Size.BODY, *, bold: bool = False, max_lines: int = 40
    ) -> tuple[str, ...]:
        return _wrapped(text, width / (size * self.look.text_scale), bold, max(max_lines, 1))

    def line_height(self, size: float = Size.BODY) -> float:
        return size * self.look.text_scale * _LEADING

    def icon(self, icon: Icon, x: float, y: float, colour: Colour | None = None, size: float = 24) -> None:
        """Centred on a point, in a square of side `size`."""
        wanted = size * self._state.scale
        if wanted >= 1:
            # Large ones come in steps, so that one that grows does not need a new mask for every frame.
            pixels = math.ceil(wanted) if wanted < 40 else min(16 * math.ceil(wanted / 16), _LARGEST_MASK)
            stamp = self._atlas.stamps.get((icon, pixels)) or self._atlas.add(
                (icon, pixels), icon_mask(icon, pixels)
            )
            self._stamp(stamp, x, y, wanted / pixels, colour or self.palette.text)

    def star(self, x: float, y: float, radius: float, colour: Colour, *, filled: bool = True) -> None:
        self.icon(Icon.STAR if filled else Icon.STAR_OUTLINE, x, y, colour, 2 * radius)

    def texture(self, image: Image.Image, *, smooth: bool = True) -> Texture2D:
        """A picture for `image`. Make it once and keep it; it is freed when it is dropped."""
        context = self._window.ctx
        sampling = context.LINEAR if smooth else context.NEAREST
        data = image.convert("RGBA").transpose(Image.Transpose.FLIP_TOP_BOTTOM).tobytes()
        edge = context.CLAMP_TO_EDGE
        return context.texture(image.size, data=data, filter=(sampling, sampling), wrap_x=edge, wrap_y=edge)

    def image(self, texture: Texture2D, rect: Rect, radius: float = 0, tint: Colour = WHITE) -> None:
        """A picture stretched over a rectangle with round corners."""
        extent = rect.width / 2 - radius, rect.height / 2 - radius, radius, 0
        row = pack_row(rect.x, rect.y, 1, 0, *extent, 0, 1, SOLID, 0, 0, 1, 1, 0, *tint)
        self._rows(Pass.IMAGE, texture).extend(row)

    def framebuffer(self, width: int, height: int) -> Framebuffer:
        """A target for `frame`, of this many pixels. Its `color_attachments[0]` can be drawn with `image`."""
        context = self._window.ctx
        edge = context.CLAMP_TO_EDGE
        texture = context.texture((max(width, 1), max(height, 1)), wrap_x=edge, wrap_y=edge)
        return context.framebuffer(color_attachments=[texture])

    def layer(self, key: Hashable, rect: Rect, draw: Callable[[], None]) -> None:
        """An opaque picture that seldom changes: `draw` is called only when the key or the size is new."""
        scale, origin_x, origin_y, _, _ = self._state
        left, bottom, right, top = self._pixel_edges(rect)
        size = right - left, top - bottom
        if min(size) <= 0:
            return
        state = State(scale, origin_x - left, origin_y - bottom, 1.0, (0, 0, *size))
        key = key, state, self.look
        if (target := self._layers.pop(key, None)) is None:
            if len(self._layers) >= _KEPT_LAYERS:
                del self._layers[next(iter(self._layers))]
            target = self.framebuffer(*size)
            target.color_attachments[0].filter = self._window.ctx.NEAREST, self._window.ctx.NEAREST
            with self._drawing(target, state):
                draw()
        self._layers[key] = target
        across, up = size[0] / 2 / scale, size[1] / 2 / scale
        place = (left - origin_x) / scale + across, (bottom - origin_y) / scale + up, 1, 0
        row = pack_row(*place, across, up, 0, 0, 0, 1, MASK, 0, 0, 1, 1, 0, *WHITE)
        self._rows(Pass.COPY, target.color_attachments[0]).extend(row)

    def replay(self, key: object, draw: Callable[[], None]) -> None:
        """Shapes that seldom change: `draw` is called only when the key is new, and its rows are kept."""
        key = key, self._state, self.look
        if (runs := self._replays.pop(key, None)) is None:
            if len(self._replays) >= _KEPT_REPLAYS:
                del self._replays[next(iter(self._replays))]
            outer, self._runs = self._runs, []
            try:
                draw()
            finally:
                runs, self._runs = self._runs, outer
        self._replays[key] = runs
        for run in runs:
            with self._using(run.state):
                self._rows(run.shader, run.texture).extend(run.rows)

    @contextmanager
    def _drawing(self, target: Framebuffer, state: State) -> Iterator[None]:
        outer, self._runs = self._runs, []
        try:
            with self._using(state):
                yield
            with target.activate():
                self._renderer.draw(self._runs, state.clip[2:], self.palette.room)
        finally:
            self._runs = outer

    @contextmanager
    def _using(self, state: State) -> Iterator[None]:
        outer = self._state
        self._state = outer if state == outer else state  # the same state stays in the same draw
        try:
            yield
        finally:
            self._state = outer

    def _pixel_edges(self, rect: Rect) -> tuple[int, int, int, int]:
        scale, x, y, _, _ = self._state
        left, right = round(rect.left * scale + x), round(rect.right * scale + x)
        return left, round(rect.bottom * scale + y), right, round(rect.top * scale + y)

    def _lettering(self, text: str, pixels: float, bold: bool) -> Stamp:
        key = text, pixels, bold
        return self._atlas.stamps.get(key) or self._atlas.add(key, fonts.lettering(text, pixels, bold))

    def _stamp(self, stamp: Stamp, x: float, y: float, magnify: float, colour: Colour) -> None:
        half = magnify / self._state.scale / 2
        extent = stamp.width * half, stamp.height * half, 0, 0
        self._rows(Pass.ANY, stamp.texture).extend(
            pack_row(x, y, 1, 0, *extent, 0, 1, MASK, 0, *stamp.region, *colour)
        )


@functools.lru_cache(maxsize=4096)
def _width(text: str, bold: bool) -> float:
    """In font sizes, as are the widths below."""
    return sum(fonts.advance(piece, _MEASURING_SIZE, bold) for piece in fonts.pieces(text)) / _MEASURING_SIZE


@functools.lru_cache(maxsize=1024)
def _shortened(text: str, width: float, bold: bool) -> str:
    return wrapping.shorten(text, width + 1e-6, lambda line: _width(line, bold))


@functools.lru_cache(maxsize=256)
def _wrapped(text: str, width: float, bold: bool, max_lines: int) -> tuple[str, ...]:
    return wrapping.wrap(text, width + 1e-6, lambda line: _width(line, bold), max_lines)
