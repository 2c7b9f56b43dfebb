"""The lens: why an impact came out as it did, drawn on the impact itself."""

import math

from arcade import XYWH

from game.ui.gfx.canvas import Canvas
from game.ui.gfx.pen import Point
from game.ui.gfx.viewport import Viewport
from game.ui.overlays.impact_report import ImpactReport, Party
from game.ui.overlays.readouts import on_table
from game.ui.room import Room
from game.ui.scene.scene import Spot, spot_of
from game.ui.theme import NAMED_COLOURS, Colour, alpha

NORMAL, PARALLEL = NAMED_COLOURS["orange"], NAMED_COLOURS["blue"]
_AXIS = 110  # canvas units each way
_LONGEST = 100  # the arrow of the greatest speed
_LEAST_PART = 6  # a velocity with a shorter part than this is not split


def paint_lens(canvas: Canvas, viewport: Viewport, report: ImpactReport, room: Room) -> None:
    """The two as they touched, and each one's way in and out as the diagonal of its two parts.

    It is all lines, so that what moves on beneath it is still seen.
    """
    contact = Spot(*viewport.to_canvas(*report.at), 0, 0, 0, *report.normal)
    scale = _LONGEST / report.top_speed
    normal, parallel = (on_table(canvas, colour) for colour in (NORMAL, PARALLEL))
    room.keep_clear(XYWH(contact.x, contact.y, 40, 40))
    with canvas.clip(viewport.rect):
        canvas.line(contact.point(-_AXIS), contact.point(_AXIS), alpha(normal, 0.6), 1.2)
        canvas.line(contact.point(0, -_AXIS), contact.point(0, _AXIS), alpha(parallel, 0.6), 1.2, dash=4)
        canvas.ring(contact.x, contact.y, 6, canvas.palette.text, 1.5)
        for party, side in zip(report.moving, (-1, 1), strict=False):
            x, y = viewport.to_canvas(*party.centre)
            turn, colour = party.spins[1] * (report.time - report.frame.time), colour_of(canvas, party)
            spot_of(report.frame, party.row, viewport).moved_to(x, y, turn).draw(canvas, colour, stroke=1.5)
            centre = contact._replace(x=x, y=y)
            came = centre.point(-party.before[0] * scale, -party.before[1] * scale)
            with canvas.fade(0.6):
                _paint_velocity(canvas, centre._replace(x=came[0], y=came[1]), party.before, scale, colour, 5)
            went = _paint_velocity(canvas, centre, party.after, scale, colour)
            for end in (came, went):
                room.keep_line_clear((x, y), end, 16)
            letter = centre.point(side * 12, -math.copysign(15, party.after[1]))
            canvas.disc(*letter, 8.5, alpha(canvas.palette.room, 0.8))
            canvas.numeral(party.letter, *letter, colour, 13)


def colour_of(canvas: Canvas, party: Party) -> Colour:
    return canvas.palette.text if party.is_first else on_table(canvas, NAMED_COLOURS["purple"])


def _paint_velocity(
    canvas: Canvas, tail: Spot, velocity: Point, scale: float, colour: Colour, dash: float = 0
) -> Point:
    """Returns its tip."""
    normal, parallel = velocity[0] * scale, velocity[1] * scale
    corner, tip = tail.point(normal), tail.point(normal, parallel)
    if min(abs(normal), abs(parallel)) > _LEAST_PART:
        canvas.arrow(tail.centre, corner, on_table(canvas, NORMAL), 2)
        canvas.arrow(corner, tip, on_table(canvas, PARALLEL), 2, dash=4)
    canvas.arrow(tail.centre, tip, alpha(canvas.palette.room, 0.6), 4.2)  # seen on a pale body
    canvas.arrow(tail.centre, tip, colour, 2.4, dash=dash)
    return tip
