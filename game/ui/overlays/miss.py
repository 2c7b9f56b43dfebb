"""A lost run's evidence on the table: where a body came nearest to its target, and where it went wrong."""

import math

import numpy as np
from arcade import XYWH

from game.components.evidence import NO_PART
from game.text.case import Case, closest_approach
from game.text.sentences import metres
from game.ui.overlays.readouts import box_round
from game.ui.room import Room
from game.ui.scene.centres import paint_centre
from game.ui.scene.scene import Scene, Spot
from game.ui.scene.tags import place_tag
from game.ui.theme import alpha

_LONG = 80.0  # canvas units, from which a gap's length is written at its middle


def paint_miss(scene: Scene, case: Case, room: Room) -> None:
    with scene.canvas.clip(scene.viewport.rect):
        if (attempt := closest_approach(case.level, case.parts, case.frame)) is not None:
            _paint_approach(scene, attempt, room)
        if (incident := case.fatal_incident()) is not None:
            at = scene.viewport.keep_on_table(*scene.viewport.to_canvas(incident["x"], incident["y"]), 9, 9)
            scene.canvas.mark(*at, 8, passed=False)


def _paint_approach(scene: Scene, attempt: np.void, room: Room) -> None:
    """The two as they then stood, and the gap between them."""
    canvas, viewport, ink = scene.canvas, scene.viewport, scene.palette.text
    start, end = (viewport.to_canvas(*point) for point in attempt["span"].reshape(2, 2).tolist())
    about = XYWH(*start, 4, 4)
    for who in ("mover", "other"):
        if spot := _as_it_stood(scene, int(attempt[who]), attempt[f"{who}_pose"]):
            spot.draw(canvas, alpha(scene.roles.colour_of(int(attempt[who])), 0.2))
            spot.draw_dashes(canvas, ink, 1.6, 0.6, 7)
            room.keep_clear(box_round(spot))
            about |= box_round(spot)
    canvas.line(start, end, alpha(scene.palette.room, 0.5), 4)
    canvas.line(start, end, ink, 1.8, dash=2, gap=3)  # dotted, so as not to be taken for a path
    if math.dist(start, end) > _LONG:
        about = XYWH((start[0] + end[0]) / 2, (start[1] + end[1]) / 2, 4, 4)
    canvas.disc(*end, 2.6, ink)
    if attempt["other"] == NO_PART:
        paint_centre(canvas, start)
    room.keep_line_clear(start, end, 8)
    place_tag(canvas, room, metres(float(attempt["gap"])), about, viewport.rect)


def _as_it_stood(scene: Scene, part: int, pose: np.ndarray) -> Spot | None:
    """None for what never moves."""
    if part < 0 or not scene.roles.parts[part].travels or (row := scene.row_of(part)) is None:
        return None
    x, y, axis_x, axis_y = pose.tolist()
    spot = scene.spot(row)
    turn = np.angle(complex(axis_x, axis_y) / complex(spot.axis_x, spot.axis_y))
    return spot.moved_to(*scene.viewport.to_canvas(x, y), float(turn))
