"""Rows of shapes, gathered in call order and sent to the graphics card in one upload and a few draws."""

import struct
from collections.abc import Iterator
from enum import IntEnum
from itertools import groupby
from typing import Any, NamedTuple

import numpy as np
from arcade.gl import BufferDescription, Context, Texture2D
from numpy.typing import NDArray
from pyglet import gl

from game.paths import ASSETS
from game.ui.theme import Colour

# A row is the five vectors of `assets/shaders/shape.vert`: place, extent, finish, detail and colour.
ROW_FLOATS = 20
ROW_BYTES = 4 * ROW_FLOATS
pack_row = struct.Struct(f"{ROW_FLOATS}f").pack

# The kinds of row.
SOLID, STRIPED, ARC, BEVELLED, PIECE, RIBBON, MASK = 0.0, 1.0, 2.0, 3.0, 4.0, 5.0, 6.0

_TRIANGLES = np.array([0, 1, 2, 2, 1, 3], np.uint32)  # of a quad, by its corners
_WORTH_A_DRAW = 12_000  # square units of plain rows, from which a software renderer gains by a leaner shader

Array = NDArray[Any]
Coat = tuple[Texture2D | None, float, float]  # a picture, and how often it goes into a unit across and up
NO_COAT: Coat = None, 0.0, 0.0
Pixels = tuple[int, int, int, int]  # left, bottom, width, height


class Pass(IntEnum):
    """The variants of `assets/shaders/shape.frag`."""

    ANY = 0
    PLAIN = 1  # rows with no taper, pattern or mask: the renderer picks them out of ANY
    IMAGE = 2
    COPY = 3  # an opaque texture, pixel for pixel
    FLAT = 4  # a rectangle with hard edges
    LIT = 5  # solid rows with a rounded edge that catches the light
    SPOTLIGHT = 6
    OPAQUE = 7  # as FLAT, but nothing shows through
    SKIN = 8  # as LIT, with a picture over the colour
    DECAL = 9  # as SKIN, but unlit
    TILES = 10  # a picture alone, over a rectangle with hard edges
    MESH = 11  # from here on, a row is one corner of a quad, for `assets/shaders/mesh.vert`
    LIT_MESH = 12
    SKIN_MESH = 13


_UNBLENDED = (Pass.COPY, Pass.SPOTLIGHT, Pass.OPAQUE)  # unless they are fading


class State(NamedTuple):
    """What all rows of one draw share, beside their pass and texture."""

    scale: float  # pixels to a unit
    origin_x: float  # pixels
    origin_y: float
    fade: float
    clip: Pixels


class DrawCall(NamedTuple):
    state: State
    shader: Pass
    texture: Texture2D | None
    rows: bytearray

    @property
    def quads(self) -> int:
        return len(self.rows) // (ROW_BYTES if self.shader < Pass.MESH else 4 * ROW_BYTES)


class Renderer:
    """Owns the shaders and the one buffer that feeds them.

    Each row is sent four times, once for each corner. Instancing would send less, but a software renderer
    starts its whole pipeline again for each instance.
    """

    def __init__(self, context: Context) -> None:
        self._context = context
        self._corners = context.buffer(reserve=4 * ROW_BYTES, usage="stream")
        self._triangles = context.buffer(data=_TRIANGLES.tobytes())
        self._staged = np.empty((0, 4), f"V{ROW_BYTES}")  # each row, at each of its corners
        fields = ["place", "extent", "finish", "detail", "colour"]
        quads = context.geometry(
            [BufferDescription(self._corners, "4f 4f 4f 4f 4f", fields)], self._triangles
        )
        shape, mesh, fragment = (
            (ASSETS / "shaders" / name).read_text(encoding="utf-8")
            for name in ("shape.vert", "mesh.vert", "shape.frag")
        )
        self._programs = {
            shader: context.program(
                vertex_shader=shape if shader < Pass.MESH else mesh,
                fragment_shader=fragment,
                defines={"PASS": str(shader.value)},
            )
            for shader in Pass
        }
        self._quads = quads.instance(self._programs[Pass.ANY])  # all the passes take their inputs alike
        self._uniforms: dict[Pass, tuple[float, ...]] = {}

    def draw(self, calls: list[DrawCall], size: tuple[int, int], background: Colour) -> None:
        """Clear the framebuffer in use, which is `size` pixels large, and draw into it."""
        # Arcade scales the window's own viewport and scissor by the pixel ratio; ours are in true pixels.
        gl.glViewport(0, 0, *size)
        gl.glScissor(0, 0, *size)
        gl.glClearColor(*(channel / 255 for channel in background))
        gl.glClear(gl.GL_COLOR_BUFFER_BIT)
        calls = [call for call in calls if call.rows and call.state.fade > 0 and min(call.state.clip[2:]) > 0]
        quads = [call.quads for call in calls]
        self._upload(calls, sum(quads))
        context = self._context
        context.blend_func = context.ONE, context.ONE_MINUS_SRC_ALPHA
        clip, blending, bound, first = None, None, None, 0
        for (state, shader, texture, _), quad_count in self._draws(calls, quads):
            if state.clip != clip:
                clip = state.clip
                gl.glScissor(*clip)
            if blending != (wanted := shader not in _UNBLENDED or state.fade < 1):
                blending = wanted
                (context.enable if wanted else context.disable)(context.BLEND)
            if texture is not None and texture is not bound:
                (bound := texture).use(0)
            self._use(shader, state, size)
            count = quad_count * len(_TRIANGLES)
            self._quads.render(context.TRIANGLES, first, count)
            first += count
        gl.glScissor(0, 0, *size)
        context.blend_func = context.BLEND_DEFAULT

    def _draws(self, calls: list[DrawCall], quads: list[int]) -> Iterator[tuple[DrawCall, int]]:
        """Each with its count of quads. Plain rows that follow each other and cover enough get their own."""
        call_of = np.repeat(np.arange(len(calls)), np.array(quads, int))
        rows = self._staged.view(np.float32)[: len(call_of)]
        across, up, radius, _, blur, taper, kind = rows[:, 4:11].T
        is_plain = np.array([call.shader is Pass.ANY for call in calls], bool)[call_of] & (taper == 1)
        is_plain &= (kind == SOLID) | (kind == RIBBON) | (kind == PIECE)
        areas = np.where(kind == PIECE, 0, 4 * (across + radius + blur) * (up + radius + blur))
        runs = np.cumsum(np.diff(2 * call_of + is_plain, prepend=0) != 0)
        keys = 2 * call_of + (is_plain & (np.bincount(runs, areas)[runs] > _WORTH_A_DRAW))
        ends = np.flatnonzero(np.diff(keys, append=-1))
        for key, count in zip(keys[ends].tolist(), np.diff(ends, prepend=-1).tolist(), strict=True):
            call = calls[key // 2]
            yield call._replace(shader=Pass.PLAIN) if key % 2 else call, count

    def _upload(self, calls: list[DrawCall], count: int) -> None:
        if count > len(self._staged):
            self._staged = np.empty((2 * count, 4), f"V{ROW_BYTES}")
            triangles = 4 * np.arange(2 * count, dtype=np.uint32)[:, None] + _TRIANGLES
            self._triangles.orphan(triangles.nbytes)
            self._triangles.write(triangles.tobytes())
        done = 0
        for is_mesh, alike in groupby(calls, lambda call: call.shader >= Pass.MESH):
            rows = np.frombuffer(b"".join([call.rows for call in alike]), self._staged.dtype)
            corners = rows.reshape(-1, 4 if is_mesh else 1)
            self._staged[done : done + len(corners)] = corners
            done += len(corners)
        if count:
            self._corners.orphan(self._staged.nbytes)  # at the same size, a driver reuses the memory
            self._corners.write(self._staged[:count].view(np.uint8).ravel().data)

    def _use(self, shader: Pass, state: State, size: tuple[int, int]) -> None:
        program, uniforms = self._programs[shader], state[:4] + size
        program.use()  # type: ignore[no-untyped-call]
        if self._uniforms.get(shader) != uniforms:
            self._uniforms[shader] = uniforms
            program["view"], program["target"] = uniforms[:4], size
