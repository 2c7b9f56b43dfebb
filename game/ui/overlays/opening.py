"""A level as it stands before a run, with the moves that it offers: for pictures, not for play."""

import copy
import math
from collections import defaultdict
from itertools import product

import numpy as np

from game.level.model.level import Plan
from game.level.model.moves import Aim, Move, Place, Time, Tune
from game.ui.gfx.canvas import Canvas
from game.ui.gfx.viewport import Viewport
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
    frames = [still_frame(painter.level, plan) if plan else painter.roles(canvas).start]
    painter.paint(canvas, viewport, frames, clock=_CLOCK, planning=True, ghost=paths)
    scene = Scene(canvas, viewport, painter.roles(canvas), frames)
    notes: dict[Spot, list[str]] = defaultdict(list)
    marks: list[Spot] = []
    with canvas.clip(viewport.rect):
        for area in dict.fromkeys(place.area for place in painter.level.places):
            handles.paint_area(canvas, viewport.area(*area), painter.accent)
        if not paths:  # in a run, what stayed in the tray played no part
            _sketch_tray(scene)
        for move in painter.level.moves:
            rows = sorted(scene.roles.parts_named(move.body))[:_MOST_MARKED]
            rows = [row for row in rows if scene.shown[row] or not paths]
            if spots := [_paint_move(scene, move, row, plan) for row in rows]:
                notes[spots[0]].append(_note(move, plan, ran=paths is not None))
                marks += [*spots, *_aim_marks(move, spots[0], plan)]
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
            scene.spot(row).draw(scene.canvas, alpha(scene.roles.colour_of(row), 0.75), stroke=1.3)


def _merged(notes: dict[Spot, str]) -> dict[Spot, str]:
    alike: dict[str, list[Spot]] = defaultdict(list)
    for spot, text in notes.items():
        alike[text].append(spot)
    merged: dict[Spot, str] = {}
    for text, spots in alike.items():
        few = len(spots) < _LEAST_ALIKE
        merged |= dict.fromkeys(spots, text) if few else {spots[0]: f"each of {len(spots)}: {text}"}
    return merged


def _paint_move(scene: Scene, move: Move, row: int, plan: Plan) -> Spot:
    """Returns where its body is drawn."""
    canvas, accent, spot = scene.canvas, scene.roles.accent, scene.spot(row)
    if isinstance(move, Aim):
        choice = (
            (plan[move.body, "angle"], plan[move.body, "speed"]) if (move.body, "angle") in plan else None
        )
        handles.paint_aim(canvas, move, spot.centre, max(spot.reach), accent, choice, _CLOCK)
    elif not isinstance(move, Place):
        handles.paint_halo(canvas, spot, accent)
    return spot


def _aim_marks(move: Move, spot: Spot, plan: Plan) -> list[Spot]:
    """Discs that cover an aim's arrow, or else its fan."""
    if not isinstance(move, Aim):
        return []
    radius, (slowest, _) = max(spot.reach), move.speed
    if (move.body, "angle") in plan:
        tip = handles.aim_tip(move, spot.centre, radius, plan[move.body, "angle"], plan[move.body, "speed"])
        return [Spot(x, y, 0, 0, 9) for x, y in np.linspace(spot.centre, tip, 10)]
    angles = np.linspace(*move.angle, 10) if move.angle else ()
    return [
        Spot(*handles.aim_tip(move, spot.centre, radius - 16, angle, slowest), 0, 0, 9) for angle in angles
    ]


def _paint_note(scene: Scene, room: FreeSpace, spot: Spot, text: str) -> None:
    canvas = scene.canvas
    half = canvas.measure(text, Size.SMALL, bold=True) / 2 + 8, canvas.line_height(Size.SMALL) / 2 + 2
    places = [place for gap in (16, 40, 64) for place in places_round(spot, half, gap)]
    place = scene.viewport.keep_on_table(*places[room.take(places, half)], *half)
    handles.paint_tag(canvas, text, place, scene.roles.accent)


def _note(move: Move, plan: Plan, *, ran: bool) -> str:
    """What was chosen, or else what is on offer."""
    chosen = {name: value for (body, name), value in plan.items() if body == move.body}
    match move:
        case Aim() if "speed" in chosen:
            return f"{chosen['angle']:g}° at {chosen['speed']:g} m/s"
        case Aim():
            return (f"{_span(*move.angle)}° at " if move.angle else "") + f"{_span(*move.speed)} m/s"
        case Place() if "x" in chosen:
            return f"at {chosen['x']:g}, {chosen['y']:g}" + (f", {chosen['angle']:g}°" if move.angle else "")
        case Place():
            return "place" + (f", turn {_span(*move.angle)}°" if move.angle else "")
        case Tune():
            offers = {"mass": move.mass, "bounce": move.bounce}
            shown = {name: [chosen[name]] if name in chosen else values for name, values in offers.items()}
            listed = {name: " | ".join(f"{value:g}" for value in values) for name, values in shown.items()}
            return ", ".join(f"{name} {values}" for name, values in listed.items() if values)
        case Time() if ran or "time" in chosen:
            return f"go at {chosen.get('time', move.range[0]):g} s"
        case Time():
            return f"go at {_span(*move.range)} s"
    raise TypeError(f"no note for {move}")


def _span(least: float, most: float) -> str:
    return f"{least:g}" if least == most else f"{least:g} to {most:g}"
