"""The shapes that a canvas can draw. Each call adds rows to the batch, which is drawn when the frame ends."""

import math
from collections.abc import Sequence

import numpy as np
from arcade import Rect
from numpy.typing import ArrayLike

from game.ui.gfx.batch import (
    ARC,
    BEVELLED,
    MASK,
    NO_COAT,
    PIECE,
    RIBBON,
    ROW_FLOATS,
    SOLID,
    STRIPED,
    Array,
    Coat,
    Pass,
    pack_row,
)
from game.ui.gfx.recorder import Recorder
from game.ui.theme import BLACK, Colour, alpha

Point = tuple[float, float]

# A software renderer pays for each pixel of a shape's quad. From these areas on, in square units, it costs
# less to leave out a hollow shape's middle, and to give a full one a draw of its own with a leaner shader.
_LARGE_IF_HOLLOW, _LARGE = 3_000, 20_000
_FAR = 1e9
_SHADE = 0.06  # of a solid
_NO_DETAIL = (0.0, 0.0, 0.0, 0.0)


class Pen:
    """Lengths are in the canvas's units, angles in degrees anticlockwise from +x. Later calls lie on top.

    `stroke` draws only an outline that wide, inside the edge. `blur` spreads the edge that far each way.
    `shade` makes the top lighter and the bottom darker by that share.
    """

    def __init__(self, recorder: Recorder) -> None:
        self._recorder = recorder

    def disc(
        self, x: float, y: float, radius: float, colour: Colour, *, blur: float = 0, shade: float = 0
    ) -> None:
        self.shape(x, y, 0, 0, radius, colour, blur=blur, shade=shade)

    def ring(self, x: float, y: float, radius: float, colour: Colour, width: float = 2) -> None:
        """`radius` is the outer one."""
        self.shape(x, y, 0, 0, radius, colour, stroke=width)

    def glow(self, x: float, y: float, radius: float, colour: Colour) -> None:
        """A pool of light that dies away at `radius`."""
        self.shape(x, y, 0, 0, radius * 0.4, colour, blur=radius * 0.6)

    def box(
        self,
        rect: Rect,
        colour: Colour,
        radius: float = 0,
        *,
        stroke: float = 0,
        blur: float = 0,
        shade: float = 0,
    ) -> None:
        """A rectangle with corners of this radius. With `blur` it is a glow."""
        across, up = rect.width / 2, rect.height / 2
        radius = min(radius, across, up)
        if radius >= 0:
            across, up = across - radius, up - radius
            self.shape(rect.x, rect.y, across, up, radius, colour, stroke=stroke, blur=blur, shade=shade)

    def fill(self, rect: Rect, colour: Colour) -> None:
        """A rectangle with hard edges: the cheap way to veil a large area."""
        row = rect.x, rect.y, 1, 0, rect.width / 2, rect.height / 2, 0, 0, 0, 1, MASK, 0
        self._recorder.rows(Pass.FLAT).extend(pack_row(*row, *_NO_DETAIL, *colour))

    def spotlight(self, rect: Rect, middle: Colour, corners: Colour) -> None:
        """An opaque rectangle under a lamp."""
        row = rect.x, rect.y, 1, 0, rect.width / 2, rect.height / 2, 0, 0, 0, 1, MASK, 0
        self._recorder.rows(Pass.SPOTLIGHT).extend(pack_row(*row, *corners, *middle))

    def shadow(self, rect: Rect, radius: float = 0, *, blur: float = 14, strength: float = 0.5) -> None:
        """The soft shadow of a box that is drawn next."""
        self.box(rect.move(0, -blur / 2.5), alpha(BLACK, strength), radius + blur / 2, blur=blur)

    def shape(
        self,
        x: float,
        y: float,
        half_width: float,
        half_height: float,
        radius: float,
        colour: Colour,
        *,
        axis: Point = (1.0, 0.0),
        stroke: float = 0,
        blur: float = 0,
        shade: float = 0,
        hatch: float = 0,
    ) -> None:
        """A box grown by `radius` and turned to `axis`, as in a frame. `hatch` is the pitch of stripes."""
        kind, detail = SOLID, _NO_DETAIL
        row = x, y, *axis, half_width, half_height, radius, stroke, blur, 1
        area = 4 * (half_width + radius + blur) * (half_height + radius + blur)
        if hatch:
            slant = math.sqrt(0.5) / hatch
            kind, detail = STRIPED, (slant, -slant, 0.0, 0.34)
        elif area > (_LARGE_IF_HOLLOW if stroke else _LARGE):
            pixel = 1 / self._recorder.state.scale
            depth = radius - stroke - blur - pixel  # of the rounding, inside the soft edge
            inset = min(depth, depth * math.sqrt(0.5))
            core = half_width + inset, half_height + inset
            if min(core) > 0 and 12 * core[0] * core[1] > area and axis[0] * axis[1] == 0:
                self._in_pieces(row, core, shade, colour, hollow=stroke > 0)
                return
        self._recorder.rows().extend(pack_row(*row, kind, shade, *detail, *colour))

    def hatch(self, rect: Rect, colour: Colour, radius: float = 0, *, pitch: float = 8) -> None:
        across, up = rect.width / 2 - radius, rect.height / 2 - radius
        self.shape(rect.x, rect.y, across, up, radius, colour, hatch=pitch)

    def line(
        self,
        start: Point,
        end: Point,
        colour: Colour,
        width: float = 2,
        *,
        dash: float = 0,
        gap: float = 0,
        shift: float = 0,
        blur: float = 0,
    ) -> None:
        """A line with round ends. With `dash` it is broken; a growing `shift` marches the dashes along."""
        x, y, axis_x, axis_y, half = _span(start, end)
        kind, detail = SOLID, _NO_DETAIL
        if dash:
            pitch = dash + (gap or dash)
            kind, detail = STRIPED, (1 / pitch, 0.0, (shift + dash / 2 - half) / pitch % 1, dash / pitch)
        row = pack_row(x, y, axis_x, axis_y, half, 0, width / 2, 0, blur, 1, kind, 0, *detail, *colour)
        self._recorder.rows().extend(row)

    def dashed_box(
        self, rect: Rect, colour: Colour, width: float = 2, *, dash: float = 8, shift: float = 0
    ) -> None:
        corners = rect.bottom_left, rect.bottom_right, rect.top_right, rect.top_left
        for start, end in zip(corners, (*corners[1:], corners[0]), strict=True):
            length = math.dist(start, end)
            fitted = length / (2 * round(length / dash / 2) + 1)  # so that a dash ends at each corner
            self.line(start, end, colour, width, dash=fitted, shift=shift)

    def arc(
        self, x: float, y: float, radius: float, start: float, sweep: float, colour: Colour, width: float = 2
    ) -> None:
        """Part of a ring, from the angle `start` through `sweep`."""
        if abs(sweep) >= 360:
            self.ring(x, y, radius, colour, width)
        elif sweep:
            share = abs(sweep) / 360
            self.dashed_ring(x, y, radius, colour, width, dashes=1, share=share, angle=start + sweep / 2)

    def dashed_ring(
        self,
        x: float,
        y: float,
        radius: float,
        colour: Colour,
        width: float = 2,
        *,
        dashes: int = 12,
        share: float = 0.55,
        angle: float = 0,
    ) -> None:
        """The dashes fill `share` of the ring, and one is centred on `angle`."""
        detail = dashes, 0, angle / 360 * dashes % 1, share
        self._recorder.rows().extend(
            pack_row(x, y, 1, 0, 0, 0, radius, width, 0, 1, ARC, 0, *detail, *colour)
        )

    def wedge(self, base: Point, tip: Point, colour: Colour, width: float) -> None:
        """A triangle."""
        x, y, axis_x, axis_y, half = _span(base, tip)
        taper = 0 if width else 1
        row = pack_row(x, y, axis_x, axis_y, half, width / 2, 0, 0, 0, taper, SOLID, 0, *_NO_DETAIL, *colour)
        self._recorder.rows().extend(row)

    def arrow(self, start: Point, end: Point, colour: Colour, width: float = 2.5, *, dash: float = 0) -> None:
        _, _, axis_x, axis_y, half = _span(start, end)
        if half > 0.5:
            head = min(5 + 2.6 * width, 2 * half)
            neck = end[0] - axis_x * head, end[1] - axis_y * head
            self.line(
                start, (neck[0] - axis_x * width / 4, neck[1] - axis_y * width / 4), colour, width, dash=dash
            )
            self.wedge(neck, end, colour, head * 0.9)

    def shapes(
        self,
        centres: Array,
        radii: ArrayLike,
        colours: ArrayLike,
        *,
        halves: ArrayLike = 0,
        axes: ArrayLike = (1, 0),
        stroke: ArrayLike = 0,
        blur: ArrayLike = 0,
        shade: ArrayLike = 0,
    ) -> None:
        """Many of `shape` at once: discs, without `halves`. `centres` is [n, 2]; the rest broadcast."""
        rows = _rows_of(centres, axes, halves, radii, colours)
        rows[:, 7], rows[:, 8], rows[:, 11] = stroke, blur, shade
        self._recorder.rows().extend(rows.tobytes())

    def lines(self, ends: Array, colours: ArrayLike, widths: ArrayLike, *, blur: float = 0) -> None:
        """Many of `line` at once. `ends` is [n, 2] complex numbers."""
        half = (ends[:, 1] - ends[:, 0]) / 2
        points = np.column_stack([ends[:, 0] + half, np.exp(1j * np.angle(half)), np.abs(half)]).view(float)
        self.shapes(
            points[:, :2], np.divide(widths, 2), colours, halves=points[:, 4:], axes=points[:, 2:4], blur=blur
        )

    def arcs(
        self, centres: Array, radii: ArrayLike, colours: ArrayLike, widths: ArrayLike, spans: Array
    ) -> None:
        """Many of `arc` at once. `spans` is [n, 2]: each one's start and sweep, in radians."""
        rows = _rows_of(centres, (1, 0), 0, radii, colours)
        starts, sweeps = spans.T / math.tau
        rows[:, 7], rows[:, 10], rows[:, 12] = widths, ARC, 1
        rows[:, 14], rows[:, 15] = (starts + sweeps / 2) % 1, np.abs(sweeps)
        self._recorder.rows().extend(rows.tobytes())

    def solid(
        self,
        spot: Sequence[float],
        colour: Colour,
        bevel: float,
        gloss: float,
        coat: Coat = NO_COAT,
        *,
        flat: bool = False,
    ) -> None:
        """A shape under the lamp, whose edge curves down over `bevel`: a disc's radius makes it a sphere.

        `spot` is its centre, half sizes, radius and axis. `gloss` is from 0 to 1. `coat` is a picture
        laid over it, about its centre.
        """
        x, y, half_width, half_height, radius, axis_x, axis_y = spot
        shape = x, y, axis_x, axis_y, half_width, half_height, radius
        texture, across, up = coat
        shader = Pass.LIT if texture is None else Pass.DECAL if flat else Pass.SKIN
        self._recorder.rows(shader, texture).extend(
            pack_row(*shape, 0, 0, 1, BEVELLED, _SHADE * (not flat), across, up, bevel, gloss, *colour)
        )

    def tiles(self, rect: Rect, coat: Coat) -> None:
        """A picture that repeats, over what is there already."""
        row = rect.x, rect.y, 1, 0, rect.width / 2, rect.height / 2, 0, 0, 0, 1, MASK, 0
        self._recorder.rows(Pass.TILES, coat[0]).extend(pack_row(*row, *coat[1:], 0, 0, *BLACK))

    def solids(self, spots: Array, colours: ArrayLike, bevels: ArrayLike, gloss: ArrayLike) -> None:
        """Many of `solid` at once. `spots` is [n, 7]."""
        rows = _rows_of(spots[:, :2], spots[:, 5:], spots[:, 2:4], spots[:, 4], colours)
        rows[:, 10], rows[:, 11], rows[:, 14], rows[:, 15] = BEVELLED, _SHADE, bevels, gloss
        self._recorder.rows(Pass.LIT).extend(rows.tobytes())

    def ribbons(self, points: Array, colours: ArrayLike, widths: ArrayLike, opacities: ArrayLike = 1) -> None:
        """Curves through `points` [curves, n, 2], with a width and opacity at each point.

        A colour is given for each curve or for each piece. A piece that touches a NaN point is left out.
        """
        path = np.ascontiguousarray(points, float).view(complex)[..., 0]
        along = path[:, 1:] - path[:, :-1]
        lengths = np.abs(along)
        axes = along * (1 / np.maximum(lengths, 1e-9))
        width, opacity = np.empty((2, *path.shape))
        width[:], opacity[:] = np.maximum(widths, 0.01), opacities
        rows = np.zeros((*lengths.shape, ROW_FLOATS), np.float32)
        pairs = rows.view(np.complex64)
        pairs[..., 0], pairs[..., 1], rows[..., 4] = path[:, :-1] + along / 2, axes, lengths / 2
        rows[..., 5], rows[..., 9], rows[..., 10] = width[:, :-1] / 2, width[:, 1:] / width[:, :-1], RIBBON
        rows[..., 12], rows[..., 13] = opacity[:, :-1], opacity[:, 1:]
        # Mitre each gentle bend by the tangent of half its angle, so that the pieces meet with no crack.
        bend = axes[:, 1:] * axes[:, :-1].conj()
        mitre = np.where(bend.real > 0.5, bend.imag / np.maximum(1 + bend.real, 1), 0)
        rows[:, 1:, 14], rows[:, :-1, 15] = mitre, -mitre
        rows[..., 16:] = colours if np.ndim(colours) == 3 else np.reshape(colours, (-1, 1, 4))
        self._recorder.rows().extend(rows[lengths > 0.04].tobytes())

    def _in_pieces(
        self, row: tuple[float, ...], core: Point, shade: float, colour: Colour, *, hollow: bool
    ) -> None:
        """A shape as four strips round a core of these half sizes, which its edge does not reach."""
        across, up = core
        if not hollow:
            middle = pack_row(*row, PIECE, shade, -across, -up, across, up, *colour)
            self._recorder.rows(Pass.OPAQUE if colour[3] >= 255 else Pass.FLAT).extend(middle)
        rows = self._recorder.rows()
        for strip in (
            (-_FAR, up, _FAR, _FAR),
            (-_FAR, -_FAR, _FAR, -up),
            (-_FAR, -up, -across, up),
            (across, -up, _FAR, up),
        ):
            rows.extend(pack_row(*row, PIECE, shade, *strip, *colour))


def _rows_of(
    centres: Array, axes: ArrayLike, halves: ArrayLike, radii: ArrayLike, colours: ArrayLike
) -> Array:
    rows = np.zeros((len(centres), ROW_FLOATS), np.float32)
    rows[:, 0:2], rows[:, 2:4], rows[:, 4:6] = centres, axes, halves
    rows[:, 6], rows[:, 9], rows[:, 16:] = radii, 1, colours
    return rows


def _span(start: Point, end: Point) -> tuple[float, float, float, float, float]:
    """The middle, the direction and half the length."""
    across, up = end[0] - start[0], end[1] - start[1]
    length = math.hypot(across, up)
    axis_x, axis_y = (across / length, up / length) if length else (1.0, 0.0)
    return start[0] + across / 2, start[1] + up / 2, axis_x, axis_y, length / 2
