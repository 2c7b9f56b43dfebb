"""Rows of shapes, gathered in call order and sent to the graphics card in a few instanced draws."""

import struct
from enum import IntEnum
from typing import NamedTuple

import numpy as np
from arcade.gl import BufferDescription, Context, Texture2D
from pyglet import gl

from game.paths import ASSETS
from game.ui.theme import Colour

# A row is the five vectors of `assets/shaders/shape.vert`: place, extent, finish, detail and colour.
ROW_FLOATS = 20
pack_row = struct.Struct(f"{ROW_FLOATS}f").pack

# The kinds of row.
SOLID, STRIPED, ARC, BEVELLED, RIBBON, MASK = 0.0, 1.0, 2.0, 3.0, 4.0, 5.0

Pixels = tuple[int, int, int, int]  # left, bottom, width, height


class Pass(IntEnum):
    """The variants of `assets/shaders/shape.frag`."""

    ANY = 0
    PLAIN = 1  # solid rows with no taper
    IMAGE = 2
    COPY = 3  # an opaque texture, pixel for pixel
    FLAT = 4  # a rectangle with hard edges
    LIT = 5  # solid rows with a rounded edge that catches the light
    SPOTLIGHT = 6


class State(NamedTuple):
    """What all rows of one draw share, beside their pass and texture."""

    scale: float  # pixels to a unit
    origin_x: float  # pixels
    origin_y: float
    fade: float
    clip: Pixels


class Run(NamedTuple):
    state: State
    shader: Pass
    texture: Texture2D | None
    rows: bytearray


class Renderer:
    """Owns the shaders and the one buffer that feeds them."""

    def __init__(self, context: Context) -> None:
        self._context = context
        self._buffer = context.buffer(reserve=4 * ROW_FLOATS, usage="stream")
        corners = context.buffer(data=np.array([-1, -1, 1, -1, -1, 1, 1, 1], np.float32).tobytes())
        fields = ["place", "extent", "finish", "detail", "colour"]
        self._quad = context.geometry(
            [
                BufferDescription(corners, "2f", ["corner"]),
                BufferDescription(self._buffer, "4f 4f 4f 4f 4f", fields, instanced=True),
            ],
            mode=context.TRIANGLE_STRIP,
        )
        vertex, fragment = (
            (ASSETS / "shaders" / name).read_text(encoding="utf-8") for name in ("shape.vert", "shape.frag")
        )
        self._programs = {
            shader: context.program(
                vertex_shader=vertex, fragment_shader=fragment, defines={"PASS": str(shader.value)}
            )
            for shader in Pass
        }
        self._uniforms: dict[Pass, tuple[State, tuple[int, int]]] = {}

    def draw(self, runs: list[Run], size: tuple[int, int], background: Colour) -> None:
        """Clear the framebuffer in use, which is `size` pixels large, and draw into it."""
        # Arcade scales the window's own viewport and scissor by the pixel ratio; ours are in true pixels.
        gl.glViewport(0, 0, *size)
        gl.glScissor(0, 0, *size)
        gl.glClearColor(*(channel / 255 for channel in background))
        gl.glClear(gl.GL_COLOR_BUFFER_BIT)
        context = self._context
        context.blend_func = context.ONE, context.ONE_MINUS_SRC_ALPHA
        clip, blending = None, None
        for state, shader, texture, rows in runs:
            if not rows or state.fade <= 0 or min(state.clip[2:]) <= 0:
                continue
            if state.clip != clip:
                clip = state.clip
                gl.glScissor(*clip)
            if blending != (wanted := shader != Pass.COPY or state.fade < 1):
                blending = wanted
                (context.enable if wanted else context.disable)(context.BLEND)
            program = self._programs[shader]
            if self._uniforms.get(shader) != (state, size):
                self._uniforms[shader] = state, size
                program["view"] = state[:4]
                program["target"] = size
            if texture is not None:
                texture.use(0)
            self._buffer.orphan(len(rows))
            self._buffer.write(rows)
            self._quad.render(program, vertices=4, instances=len(rows) // (4 * ROW_FLOATS))
        gl.glScissor(0, 0, *size)
        context.blend_func = context.BLEND_DEFAULT
