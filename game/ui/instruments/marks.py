"""How the pencil's strokes, the rulers and their cursor look, and what a ruler reads."""

import cmath
import math
from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from arcade import XYWH

from game.ui.gfx.canvas import Canvas
from game.ui.gfx.pen import Point
from game.ui.gfx.viewport import Viewport
from game.ui.instruments.sketch import Mark, angle_between, bearing
from game.ui.instruments.snapping import Snap
from game.ui.room import Room
from game.ui.scene.handles import components_text, paint_tag
from game.ui.scene.tags import place_tag
from game.ui.theme import NAMED_COLOURS, Colour, alpha, legible, mix

_ARC = 26.0  # canvas units: the radius of an angle's mark
_TICK = 4.0
_LEAST_PART = 8.0  # a leg with a shorter component than this is not split
_MOST_READ = 12  # legs, the latest; the others are only drawn
_REACHES = (50, 240)


def leg_reading(start: complex, end: complex, *, both_ways: bool = False) -> str:
    """The last leg of a path that is traced backwards is read `both_ways`, as the way back is the aim."""
    way = end - start
    back = f"\nback along it {bearing(-way):g}°" if both_ways else ""
    return f"{abs(way):.2f} m   {bearing(way):g}°\n{components_text(way.real, way.imag)}{back}"


def paint_marks(canvas: Canvas, viewport: Viewport, marks: Sequence[Mark], room: Room) -> None:
    colour, tags = _ruler_colour(canvas), list[tuple[str, Point]]()
    for mark in marks:
        points = viewport.points(np.array(mark.points).view(float).reshape(-1, 2))
        if not mark.measures:
            canvas.ribbons(points[None], alpha(canvas.palette.room, 0.4), 4)
            canvas.ribbons(points[None], alpha(canvas.palette.text, 0.8), 2)
            continue
        for start, end in pairwise(mark.points):
            _paint_leg(canvas, viewport, start, end, colour)
            room.keep_line_clear(_on(viewport, start), _on(viewport, end), 12)
            both_ways = len(mark.points) > 2 and end == mark.points[-1]
            tags.append((leg_reading(start, end, both_ways=both_ways), _on(viewport, (start + end) / 2)))
        for before, corner, after in zip(mark.points, mark.points[1:], mark.points[2:], strict=False):
            start_angle, sweep = bearing(before - corner), angle_between(before, corner, after)
            canvas.arc(*_on(viewport, corner), _ARC, start_angle, sweep, colour, 2)
            middle = corner + cmath.rect(_ARC / viewport.scale, math.radians(start_angle + sweep / 2))
            tags.append((f"{round(abs(sweep), 1):g}°", _on(viewport, middle)))
    for text, at in tags[-2 * _MOST_READ :]:
        about = XYWH(*at, 8, 8)
        if not any(
            place_tag(canvas, room, text, about, viewport.rect, colour, reach=far) for far in _REACHES
        ):
            paint_tag(canvas, text, at, colour)


def paint_rebound(canvas: Canvas, viewport: Viewport, start: complex, way: complex) -> None:
    end = start + way * math.hypot(*viewport.size)
    canvas.line(_on(viewport, start), _on(viewport, end), alpha(_ruler_colour(canvas), 0.55), 1.5, dash=7)


def paint_cursor(canvas: Canvas, viewport: Viewport, cursor: Snap, room: Room) -> None:
    (x, y), colour = _on(viewport, cursor.point), canvas.palette.text
    for ink, width in ((alpha(canvas.palette.room, 0.7), 4), (colour, 1.5)):  # seen on a pale body
        for right, up in ((1, 0), (0, 1), (-1, 0), (0, -1)):
            canvas.line((x + 5 * right, y + 5 * up), (x + 13 * right, y + 13 * up), ink, width)
    room.keep_clear(about := XYWH(x, y, 28, 28))
    if cursor.radius:
        canvas.dashed_ring(x, y, cursor.radius * viewport.scale, colour, 1.5)
    if cursor.to:
        place_tag(canvas, room, cursor.to, about, viewport.rect, canvas.palette.muted, reach=40)


def _paint_leg(canvas: Canvas, viewport: Viewport, start: complex, end: complex, colour: Colour) -> None:
    """With a tick at each line of the grid's pitch, and its two components."""
    way, tail, tip = end - start, _on(viewport, start), _on(viewport, end)
    if min(abs(way.real), abs(way.imag)) * viewport.scale > _LEAST_PART:
        for each in (tail, tip):
            canvas.line((tip[0], tail[1]), each, alpha(colour, 0.35), 1.2, dash=3)
    canvas.line(tail, tip, alpha(canvas.palette.room, 0.5), 4)
    canvas.line(tail, tip, colour, 2)
    for along in np.arange(viewport.grid_pitch, abs(way), viewport.grid_pitch).tolist():
        at, aside = start + way / abs(way) * along, 1j * way / abs(way) * _TICK / viewport.scale
        canvas.line(_on(viewport, at - aside), _on(viewport, at + aside), colour, 1.5)
    for each in (tail, tip):
        canvas.disc(*each, 4.5, canvas.palette.room)
        canvas.ring(*each, 4.5, colour, 2)


def _ruler_colour(canvas: Canvas) -> Colour:
    """Not gold, which is the solution's."""
    blue = mix(NAMED_COLOURS["blue"], canvas.palette.text, 0.6 if canvas.look.high_contrast else 0.4)
    return legible(blue, canvas.palette.lamp)


def _on(viewport: Viewport, point: complex) -> Point:
    return viewport.to_canvas(point.real, point.imag)
