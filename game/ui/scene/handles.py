"""What the player may touch while planning. Points are on the canvas; `clock` is any running time in s."""

import math

import numpy as np
from arcade import XYWH, Rect

from game.ui.gfx.batch import Array
from game.ui.gfx.canvas import Canvas
from game.ui.gfx.pen import Point
from game.ui.scene.scene import Spot
from game.ui.theme import WHITE, Colour, Size, alpha, legible, mix

HANDLE_RADIUS = 8.0


def pulse(canvas: Canvas, clock: float) -> float:
    """A slow breath between 0 and 1, held still when motion is reduced."""
    return 0.5 if canvas.look.reduced_motion else 0.5 + 0.5 * math.sin(clock * 3.2)


def paint_handle(
    canvas: Canvas, at: Point, accent: Colour, clock: float = 0, *, active: bool = False
) -> None:
    """A glowing knob. It is `active` under the mouse or with the keyboard's focus."""
    radius = HANDLE_RADIUS + 2 * active
    canvas.glow(*at, radius * 3.4, alpha(accent, 0.75 if active else 0.35 + 0.3 * pulse(canvas, clock)))
    canvas.disc(*at, radius, WHITE)
    canvas.disc(*at, radius - 2.5, mix(accent, WHITE, 0.3 * active))
    if active:
        canvas.ring(*at, radius + 5, canvas.palette.text, 1.5)


def paint_halo(canvas: Canvas, spot: Spot, accent: Colour, clock: float = 0, *, active: bool = False) -> None:
    """A dashed line round a body, to say that it can be aimed, tuned or timed. A ball's turns."""
    colour = canvas.palette.text if active else alpha(accent, 0.7 + 0.3 * pulse(canvas, clock))
    if spot.half_width or spot.half_height:
        spot.draw_dashes(canvas, colour, 2, 0.5, 14, 7)
    else:
        turn, dashes = 0 if canvas.look.reduced_motion else clock * 14, max(round(spot.radius / 3) + 4, 8)
        canvas.dashed_ring(spot.x, spot.y, spot.radius + 9, colour, 2, dashes=dashes, angle=turn)


def paint_area(canvas: Canvas, area: Rect, accent: Colour, *, active: bool = False) -> None:
    """Where a part's centre may be placed. It may be as thin as a line."""
    area = area.resize(max(area.width, 10), max(area.height, 10))
    # Only its margin is tinted, since a wash would dull the scene under it.
    canvas.box(
        area, alpha(accent, 0.13 if active else 0.06), 0, stroke=min(7, *(side / 2 for side in area.size))
    )
    canvas.dashed_box(area, alpha(accent, 0.95 if active else 0.55), 1.4, dash=4)
    arm = min(12, area.width / 2, area.height / 2)
    for x, inwards in ((area.left, arm), (area.right, -arm)):
        for y, upwards in ((area.bottom, arm), (area.top, -arm)):
            canvas.line((x, y), (x + inwards, y), accent, 2.2)
            canvas.line((x, y), (x, y + upwards), accent, 2.2)


def paint_guide(canvas: Canvas, points: Array, colour: Colour, radius: float = 0) -> None:
    """Evenly spaced dots along a path [n, 2]. With `radius`, from the body's edge to its last outline."""
    if len(points) < 2:
        return
    along = np.concatenate([[0], np.hypot(*np.diff(points, axis=0).T).cumsum()])
    stops = np.arange(radius and radius + 4, min(along[-1], 6000), 11.0)
    dots = np.column_stack([np.interp(stops, along, column) for column in points.T])
    colours = np.tile(np.array(colour, float), (len(dots), 1))
    colours[:, 3] *= np.linspace(0.9, 0.45, len(dots))
    canvas.shapes(dots, 1.7, colours)
    if radius:
        canvas.ring(points[-1, 0], points[-1, 1], max(radius, 5), alpha(colour, 0.7), 1.5)


def components_text(across: float, up: float) -> str:
    """Such as "→ 1.80   ↓ 2.40"."""
    across, up = round(across, 2), round(up, 2)
    return f"{'←' if across < 0 else '→'} {abs(across):.2f}   {'↓' if up < 0 else '↑'} {abs(up):.2f}"


def tag_size(canvas: Canvas, text: str) -> Point:
    lines = text.split("\n")
    width = max(canvas.measure(line, Size.SMALL, bold=True) for line in lines)
    return width + 16, len(lines) * canvas.line_height(Size.SMALL) + 3


def paint_tag(canvas: Canvas, text: str, at: Point, colour: Colour | None = None) -> None:
    """A small dark pill centred on a point, for a move's numbers. It may have several lines."""
    pill, step = XYWH(*at, *tag_size(canvas, text)), canvas.line_height(Size.SMALL)
    canvas.box(pill, alpha(canvas.palette.room, 0.9), (step + 3) / 2)
    colour = colour and legible(colour, canvas.palette.room, 6)
    for number, line in enumerate(lines := text.split("\n")):
        y = at[1] + ((len(lines) - 1) / 2 - number) * step
        canvas.text(line, at[0], y, colour, Size.SMALL, align="centre", bold=True)
