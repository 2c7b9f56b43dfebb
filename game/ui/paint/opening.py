"""A level as it stands before a run, with the moves that it offers: for pictures, not for play."""

import math

from game.level.layout import answers_to, lay_out
from game.level.model import Plan
from game.level.moves import Aim, Move, Place, Time, Tune
from game.ui.paint import handles
from game.ui.paint.canvas import Canvas
from game.ui.paint.painter import Painter
from game.ui.paint.paths import Paths
from game.ui.paint.scene import spot_of
from game.ui.paint.still import still_frame
from game.ui.paint.viewport import Viewport
from game.ui.theme import Size

_MOST_MARKED = 8  # bodies that share one move


def paint_opening(
    canvas: Canvas, viewport: Viewport, painter: Painter, plan: Plan | None = None, paths: Paths | None = None
) -> None:
    level, accent, plan = painter.level, painter.accent, plan or {}
    frame, parts = still_frame(level, plan), lay_out(level) if level.moves else ()
    painter.paint(canvas, viewport, [frame], clock=0.6, planning=True, ghost=paths)
    notes: dict[int, list[str]] = {}
    for move in level.moves:
        rows = [row for row, part in enumerate(parts) if answers_to(part, move.body)][:_MOST_MARKED]
        if isinstance(move, Place):
            handles.paint_area(canvas, viewport.area(*move.area), accent)
        for row in (row for row in rows if frame.shapes["present"][row]):
            spot = spot_of(frame, row, viewport)
            if isinstance(move, Aim):
                chosen = (move.body, "angle") in plan
                choice = (plan[move.body, "angle"], plan[move.body, "speed"]) if chosen else None
                handles.paint_aim(canvas, move, spot.centre, max(spot.reach), accent, choice, 0.6)
            elif not isinstance(move, Place) and spot.girth * 2 > max(spot.reach):
                handles.paint_halo(canvas, spot.centre, math.hypot(*spot[2:4]) + spot.radius, accent)
            if row == rows[0] and (note := _note(move, plan)):
                notes.setdefault(row, []).append(note)
    for row, lines in notes.items() if viewport.has_room_for_text else ():
        spot, text = spot_of(frame, row, viewport), ", ".join(lines)
        rise = min(spot.reach[1], spot.girth + 30) + 26
        half = canvas.measure(text, Size.SMALL, bold=True) / 2 + 10
        y = spot.y + rise if spot.y + rise + 12 < viewport.rect.top else spot.y - rise
        handles.paint_tag(canvas, text, viewport.keep_on_table(spot.x, y, half, 0), accent)


def _note(move: Move, plan: Plan) -> str:
    """What was chosen; or, for a move that has no other mark, what is on offer."""
    chosen = {name: value for (body, name), value in plan.items() if body == move.body}
    match move:
        case Aim() if "speed" in chosen:
            return f"{chosen['angle']:g}° at {chosen['speed']:g} m/s"
        case Tune():
            offers = (("mass", move.mass), ("bounce", move.bounce))
            shown = (
                (name, [chosen[name]] if name in chosen else values) for name, values in offers if values
            )
            return ", ".join(
                f"{name} {' | '.join(f'{value:g}' for value in values)}" for name, values in shown
            )
        case Time():
            return f"at {chosen['time']:g} s" if "time" in chosen else "{:g} to {:g} s".format(*move.range)
    return ""
