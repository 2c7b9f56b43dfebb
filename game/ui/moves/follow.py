"""The face of the cue ball, on which an aim's follow is set: struck high it follows, and low it draws."""

from arcade import XYWH, Rect

from game.editor.grips import towards
from game.ui.gfx.canvas import Canvas
from game.ui.gfx.pen import Point
from game.ui.theme import Colour, alpha
from game.ui.widgets.base import draw_panel, grown

FACE = 24.0  # canvas units: its radius
_TRAVEL = 18.0  # of the dot from the centre, at full follow or draw


def face_place(ball: Point, radius: float, angle: float, area: Rect) -> Point:
    """Behind the ball and off its line, along which it may draw back; or else wherever there is room."""
    reach, room = radius + FACE + 34, grown(area, -FACE - 8)
    places = [towards(ball, angle + turn, reach) for turn in (135, -135, 180, 90, -90, 50, -50)]
    return next(filter(room.point_in_rect, places), places[0])


def follow_at(face: Point, y: float) -> float:
    """For a point at this height, yet to be snapped."""
    return (y - face[1]) / _TRAVEL


def paint_face(
    canvas: Canvas, at: Point, offered: tuple[float, float], follow: float, accent: Colour
) -> None:
    (x, y), palette = at, canvas.palette
    plate = XYWH(x, y, 2 * FACE + 12, 2 * FACE + 12)  # so that it is not taken for a ball on the table
    draw_panel(canvas, plate, edge=alpha(accent, 0.7))
    canvas.disc(x, y, FACE, palette.body, shade=0.15)
    canvas.line((x - 12, y), (x + 12, y), alpha(palette.ink, 0.35), 1)
    canvas.line((x, y + _TRAVEL * offered[0]), (x, y + _TRAVEL * offered[1]), alpha(palette.ink, 0.18), 10)
    canvas.disc(x, y + _TRAVEL * follow, 6, palette.ink)
    canvas.disc(x, y + _TRAVEL * follow, 4.2, accent)


def paint_wanted(canvas: Canvas, at: Point, follow: float) -> None:
    """The stored solution's."""
    canvas.ring(at[0], at[1] + _TRAVEL * follow, 8, canvas.palette.star)
