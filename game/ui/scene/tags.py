"""A tag that finds its own place beside what it is about."""

import math

from arcade import Rect

from game.ui.gfx.canvas import Canvas
from game.ui.gfx.pen import Point
from game.ui.room import Room
from game.ui.scene.handles import paint_tag, tag_size
from game.ui.theme import Colour, alpha

_ADJACENT = 14.0  # canvas units: across a wider gap, a line leads to what it is about


def place_tag(
    canvas: Canvas,
    room: Room,
    text: str,
    about: Rect,
    area: Rect,
    colour: Colour | None = None,
    *,
    reach: float = 90,
) -> Rect | None:
    """None, with nothing drawn, if it would hide something anywhere within `reach`."""
    if rect := room.place(tag_size(canvas, text), about, area, reach):
        paint_leader(canvas, rect, about, colour or canvas.palette.text)
        paint_tag(canvas, text, (rect.x, rect.y), colour)
    return rect


def paint_leader(canvas: Canvas, note: Rect, about: Rect, colour: Colour) -> None:
    start = nearest_in(note, (about.x, about.y))
    if math.dist(start, end := nearest_in(about, start)) > _ADJACENT:
        canvas.line(start, end, alpha(colour, 0.6), 1.2, dash=3)


def nearest_in(rect: Rect, point: Point) -> Point:
    return min(max(point[0], rect.left), rect.right), min(max(point[1], rect.bottom), rect.top)
