"""A level as it stands before a run, with the moves that it offers: for pictures, not for play."""

import copy
import math
from collections import defaultdict
from itertools import product

import numpy as np

from game.level.model.level import Plan
from game.level.plans.assembly import assemble
from game.ui.gfx.canvas import Canvas
from game.ui.gfx.viewport import Viewport
from game.ui.moves.base import joint_spots, move_view
from game.ui.overlays.readouts import on_table
from game.ui.overlays.run_notes import paint_meetings, paint_timetable
from game.ui.painter import Painter
from game.ui.scene import handles
from game.ui.scene.label_placement import FreeSpace, places_round
from game.ui.scene.paths import Paths
from game.ui.scene.scene import Scene, Spot
from game.ui.scene.still import still_frame
from game.ui.theme import Size, alpha

_MOST_MARKED = 160  # bodies that share one move
_LEAST_ALIKE = 3  # so many moves with one wording share a note
_CLOCK = 0.6  # s: a moment at which all that pulses can be seen


def paint_opening(
    canvas: Canvas,
    viewport: Viewport,
    painter: Painter,
    plan: Plan | None = None,
    paths: Paths | None = None,
) -> None:
    """With `paths`, it also shows the run: where the bodies went, and where they met."""
    plan = plan or {}
    if (level := assemble(painter.level, plan)) != painter.level:  # a bin's patterns are not on the table
        painter = Painter(level, painter.accent)
    frames = [still_frame(painter.level, plan) if plan else painter.roles(canvas).start]
    painter.paint(canvas, viewport, frames, clock=_CLOCK, planning=True, ghost=paths)
    scene = Scene(canvas, viewport, painter.roles(canvas), frames)
    notes: dict[Spot, list[str]] = defaultdict(list)
    marks: list[Spot] = []
    with canvas.clip(viewport.rect), painter.colours(canvas):
        for area in dict.fromkeys(place.area for place in painter.level.places):
            handles.paint_area(canvas, viewport.area(*area), scene.roles.accent)
        if not paths:  # in a run, what stayed in the tray played no part
            _sketch_tray(scene)
        for move in painter.level.moves:
            rows = sorted(scene.roles.parts_named(move.body))[:_MOST_MARKED]
            rows = [row for row in rows if scene.shown[row] or not paths]
            view, spots = move_view(type(move)), [scene.spot(row) for row in rows]
            spots += joint_spots(painter.level, move.body, viewport)
            chosen = {dial.name: plan[dial.key] for dial in move.dials() if dial.key in plan}
            if drawn := [view.paint_offer(scene, move, spot, chosen, _CLOCK) for spot in spots]:
                notes[spots[0]].append(view.note(move, chosen, ran=paths is not None))
                marks += [*spots, *drawn[0]]
        if scene.has_text:
            room = copy.copy(painter.labels(canvas, viewport).room)
            room.block(marks)
            if paths:
                paint_timetable(scene, paths, room)
                paint_meetings(scene, paths, room)
            texts = {spot: "; ".join(each) for spot, each in notes.items()}
            for spot, text in (texts if plan else _merged(texts)).items():
                _paint_note(scene, room, spot, text)


def _sketch_tray(scene: Scene) -> None:
    """Each part that is still in the tray moves to a free place in its area, as near the middle as can be."""
    room = FreeSpace(scene.viewport.table)
    room.block(scene.spots[scene.shown][:_MOST_MARKED])
    shares = sorted(product(np.linspace(-0.4, 0.4, 9), repeat=2), key=lambda share: math.hypot(*share))
    for place in scene.roles.level.places:
        area = scene.viewport.area(*place.area)
        centres = [(area.x + across * area.width, area.y + up * area.height) for across, up in shares]
        for row in (row for row in scene.roles.parts_named(place.body) if not scene.shown[row]):
            half = scene.spot(row).reach[0] + 6, scene.spot(row).reach[1] + 12
            scene.spots[row, :2] = centres[room.take(centres, half)]
            scene.spot(row).draw(scene.canvas, alpha(scene.roles.colour_of(row), 0.25))
            scene.spot(row).draw(
                scene.canvas, alpha(on_table(scene.canvas, scene.roles.colour_of(row)), 0.75), stroke=1.3
            )


def _merged(notes: dict[Spot, str]) -> dict[Spot, str]:
    alike: dict[str, list[Spot]] = defaultdict(list)
    for spot, text in notes.items():
        alike[text].append(spot)
    merged: dict[Spot, str] = {}
    for text, spots in alike.items():
        few = len(spots) < _LEAST_ALIKE
        merged |= dict.fromkeys(spots, text) if few else {spots[0]: f"each of {len(spots)}: {text}"}
    return merged


def _paint_note(scene: Scene, room: FreeSpace, spot: Spot, text: str) -> None:
    canvas = scene.canvas
    half = canvas.measure(text, Size.SMALL, bold=True) / 2 + 8, canvas.line_height(Size.SMALL) / 2 + 2
    places = [place for gap in (16, 40, 64) for place in places_round(spot, half, gap)]
    place = scene.viewport.keep_on_table(*places[room.take(places, half)], *half)
    handles.paint_tag(canvas, text, place, scene.roles.accent)
