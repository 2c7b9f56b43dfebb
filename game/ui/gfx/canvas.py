"""The surface that everything is drawn on.

    canvas = Canvas(window)          # once
    with canvas.frame():             # in on_draw: clears, gathers the calls, then draws them in a few batches
        canvas.box(LBWH(40, 40, 200, 48), canvas.palette.raised, CORNER)
        canvas.text("Run", 140, 64, align="centre")

The space is 1280 by 720 with y up, whatever the window's size. Rectangles are Arcade's `Rect`.
The shapes (`disc`, `ring`, `box`, `line`, `arrow`, `arc`, `glow`, `shadow`, ...) are in `pen.py`, polygons
and tracks in `mesh_pen.py`, and the text and icons in `text.py`.
"""

from collections.abc import Callable, Hashable, Iterator
from contextlib import AbstractContextManager, contextmanager
from dataclasses import dataclass

import arcade
from arcade import LBWH, Rect
from arcade.gl import Framebuffer, Texture2D
from PIL import Image

from game.ui.gfx.atlas import Atlas
from game.ui.gfx.batch import MASK, SOLID, DrawCall, Pass, Pixels, Renderer, State, pack_row
from game.ui.gfx.icons import Icon
from game.ui.gfx.mesh_pen import MeshPen
from game.ui.gfx.pen import Pen, Point
from game.ui.gfx.recorder import IDLE, Recorder
from game.ui.gfx.text import TextRenderer
from game.ui.gfx.viewport import letterbox
from game.ui.theme import HEIGHT, WHITE, WIDTH, Colour, Look, Palette, legible

_KEPT_LAYERS = 6
_KEPT_PICTURES = 400


@dataclass
class _Layer:
    setting: tuple[State, Look]
    calls: list[DrawCall]
    uses: int = 0
    texture: Texture2D | None = None


class Canvas:
    def __init__(self, window: arcade.Window, look: Look | None = None) -> None:
        self.frame_number = 0  # counts the frames drawn, leaving out those nested in others
        self.is_still = False  # the window's latest frame was the same as the one before
        self._shown: list[DrawCall] = []
        self._window = window
        self._renderer = Renderer(window.ctx)
        self._layers: dict[Hashable, _Layer] = {}
        self._pictures: dict[Hashable, Texture2D] = {}
        self._recorder = recorder = Recorder()
        self._atlas = Atlas(window.ctx)
        self._text = text = TextRenderer(recorder, self._atlas, look or Look())
        self.palette = self.look.palette
        # Bound here rather than wrapped, since a frame makes thousands of these calls.
        pen = Pen(recorder)
        self.shape, self.shapes, self.solid, self.solids = pen.shape, pen.shapes, pen.solid, pen.solids
        self.disc, self.ring, self.dashed_ring, self.arc = pen.disc, pen.ring, pen.dashed_ring, pen.arc
        self.box, self.dashed_box, self.fill, self.hatch = pen.box, pen.dashed_box, pen.fill, pen.hatch
        self.line, self.arrow, self.wedge, self.ribbons = pen.line, pen.arrow, pen.wedge, pen.ribbons
        self.glow, self.shadow, self.spotlight = pen.glow, pen.shadow, pen.spotlight
        meshes = MeshPen(recorder)
        self.mesh, self.solid_mesh = meshes.mesh, meshes.solid_mesh
        self.lines, self.arcs, self.tiles = pen.lines, pen.arcs, pen.tiles
        self.text, self.paragraph, self.numeral, self.icon = (
            text.text,
            text.paragraph,
            text.numeral,
            text.icon,
        )
        self.measure, self.wrap, self.line_height = text.measure, text.wrap, text.line_height
        self.replay, self.replay_at = recorder.replay, recorder.replay_at

    @property
    def look(self) -> Look:
        """Assign a new one when the settings change."""
        return self._text.look

    @look.setter
    def look(self, look: Look) -> None:
        self._text.look, self.palette, self._text.colour = look, look.palette, look.palette.text
        self._recorder.forget_replays()

    @property
    def is_software(self) -> bool:
        """Whether the processor draws it, for want of a graphics card."""
        return any(name in self._window.ctx.info.RENDERER for name in ("llvmpipe", "softpipe"))

    @property
    def pixel(self) -> float:
        """The side of one pixel, in canvas units."""
        return 1 / self._recorder.state.scale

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
        if self._recorder.state is IDLE:
            self.frame_number += 1
            self._recorder.age_replays()
        size: tuple[int, int] = target.size if target else self._window.get_framebuffer_size()
        with (
            self._recorder.recording() as calls,
            self._recorder.using(State(*letterbox(size, space), 1.0, (0, 0, *size))),
        ):
            yield
        self._render(calls, target or self._window.ctx.screen, size)
        if target is None:
            self.is_still, self._shown = calls == self._shown, calls

    def clip(self, rect: Rect) -> AbstractContextManager[None]:
        """Draw only inside a rectangle."""
        scale, origin_x, origin_y, fade, (x, y, width, height) = self._recorder.state
        left, bottom, right, top = self._pixel_edges(rect)
        left, bottom, right, top = max(left, x), max(bottom, y), min(right, x + width), min(top, y + height)
        return self._recorder.using(
            State(scale, origin_x, origin_y, fade, (left, bottom, right - left, top - bottom))
        )

    def fade(self, opacity: float, shift: Point = (0.0, 0.0)) -> AbstractContextManager[None]:
        """Draw with a share of the opacity, and moved by `shift`: for easing things in and out."""
        scale, x, y, fade, clip = self._recorder.state
        x, y = x + round(shift[0] * scale), y + round(shift[1] * scale)
        return self._recorder.using(State(scale, x, y, fade * min(opacity, 1.0), clip))

    @contextmanager
    def using(self, palette: Palette) -> Iterator[None]:
        """Draw in a table's own colours."""
        outer, self.palette = self.palette, palette
        self._text.colour = palette.text
        try:
            yield
        finally:
            self.palette, self._text.colour = outer, outer.text

    def mark(self, x: float, y: float, radius: float, *, passed: bool) -> None:
        """A tick or a cross on a disc."""
        self.disc(x, y, radius, disc := self.palette.good if passed else self.palette.bad)
        self.icon(
            Icon.TICK if passed else Icon.CROSS, x, y, legible(self.palette.ink, disc), round(1.5 * radius)
        )

    def star(self, x: float, y: float, radius: float, colour: Colour, *, filled: bool = True) -> None:
        self.icon(Icon.STAR if filled else Icon.STAR_OUTLINE, x, y, colour, 2 * radius)

    def texture(self, image: Image.Image, *, smooth: bool = True) -> Texture2D:
        """A picture for `image`. Make it once and keep it; it is freed when it is dropped."""
        context = self._window.ctx
        sampling = context.LINEAR if smooth else context.NEAREST
        data = image.convert("RGBA").transpose(Image.Transpose.FLIP_TOP_BOTTOM).tobytes()
        edge = context.CLAMP_TO_EDGE
        return context.texture(image.size, data=data, filter=(sampling, sampling), wrap_x=edge, wrap_y=edge)

    def picture(self, key: Hashable, make: Callable[[], Image.Image], *, repeats: bool) -> Texture2D:
        """A skin's or a drawing's, top row first. `make` is called unless it has been used lately."""
        if (texture := self._pictures.pop(key, None)) is None:
            image, context = make(), self._window.ctx
            wrap = context.REPEAT if repeats else context.CLAMP_TO_EDGE
            texture = context.texture(image.size, data=image.tobytes(), wrap_x=wrap, wrap_y=wrap)
        self._pictures[key] = texture
        if len(self._pictures) > _KEPT_PICTURES:
            del self._pictures[next(iter(self._pictures))]
        return texture

    def image(self, texture: Texture2D, rect: Rect, radius: float = 0, tint: Colour = WHITE) -> None:
        """A picture stretched over a rectangle with round corners."""
        extent = rect.width / 2 - radius, rect.height / 2 - radius, radius, 0
        row = pack_row(rect.x, rect.y, 1, 0, *extent, 0, 1, SOLID, 0, 0, 1, 1, 0, *tint)
        self._recorder.rows(Pass.IMAGE, texture).extend(row)

    def framebuffer(self, width: int, height: int) -> Framebuffer:
        """A target for `frame`, of this many pixels. Its `color_attachments[0]` can be drawn with `image`."""
        context = self._window.ctx
        edge = context.CLAMP_TO_EDGE
        texture = context.texture((max(width, 1), max(height, 1)), wrap_x=edge, wrap_y=edge)
        return context.framebuffer(color_attachments=[texture])

    def layer(self, key: Hashable, rect: Rect, draw: Callable[[], None], *, bake_at: int = 8) -> None:
        """A picture on the bare room that seldom changes: `draw` is called only when the key or size is new.

        It becomes a texture only at its `bake_at`th use, which spares one that keeps changing, as in a drag.
        """
        scale, origin_x, origin_y, _, _ = self._recorder.state
        left, bottom, right, top = self._pixel_edges(rect)
        state = State(scale, origin_x, origin_y, 1.0, (left, bottom, right - left, top - bottom))
        if right <= left or top <= bottom:
            return
        key = key, (setting := (state, self.look))
        if (layer := self._layers.pop(key, None)) is None:
            with self._recorder.recording() as calls, self._recorder.using(state):
                draw()
            alike = (each for each in self._layers.values() if (each.setting, each.calls) == (setting, calls))
            layer = next(alike, None) or _Layer(setting, calls)
        layer.uses += 1
        if layer.texture is None:
            with self.clip(rect):
                is_as_recorded = self._recorder.state == state  # neither faded nor cut off
            if layer.uses >= bake_at or not is_as_recorded:
                layer.texture = self._baked(layer.calls, state.clip)
        if layer.texture is None:
            self._recorder.add(layer.calls)
        else:
            across, up = (right - left) / 2 / scale, (top - bottom) / 2 / scale
            place = (left - origin_x) / scale + across, (bottom - origin_y) / scale + up, 1, 0
            row = pack_row(*place, across, up, 0, 0, 0, 1, MASK, 0, 0, 1, 1, 0, *WHITE)
            self._recorder.rows(Pass.COPY, layer.texture).extend(row)
        self._layers[key] = layer
        if len(self._layers) > _KEPT_LAYERS:
            del self._layers[next(iter(self._layers))]

    def _baked(self, calls: list[DrawCall], area: Pixels) -> Texture2D:
        left, bottom, width, height = area

        def moved(state: State) -> State:
            scale, x, y, fade, clip = state
            return State(scale, x - left, y - bottom, fade, (clip[0] - left, clip[1] - bottom, *clip[2:]))

        target = self.framebuffer(width, height)
        self._render([call._replace(state=moved(call.state)) for call in calls], target, (width, height))
        texture = target.color_attachments[0]
        texture.filter = self._window.ctx.NEAREST, self._window.ctx.NEAREST
        return texture

    def _render(self, calls: list[DrawCall], target: Framebuffer, size: tuple[int, int]) -> None:
        self._atlas.flush()
        with target.activate():
            self._renderer.draw(calls, size, self.look.palette.room)

    def _pixel_edges(self, rect: Rect) -> tuple[int, int, int, int]:
        scale, x, y, _, _ = self._recorder.state
        left, right = round(rect.left * scale + x), round(rect.right * scale + x)
        return left, round(rect.bottom * scale + y), right, round(rect.top * scale + y)
