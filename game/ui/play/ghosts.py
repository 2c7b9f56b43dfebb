"""The movers as they will stand at a release, in faded paint, and at the next impact, in outline."""

import copy
import math
from collections.abc import Sequence

import numpy as np
from arcade import Rect

from game.level.model.moves import Cut
from game.player.forecast import Forecast, Moment
from game.player.guide import Flight
from game.ui.gfx.batch import Array
from game.ui.gfx.canvas import Canvas
from game.ui.moves.base import Board
from game.ui.overlays.readouts import box_round, on_table
from game.ui.scene import bodies
from game.ui.scene.handles import paint_guide, paint_tag, tag_size
from game.ui.scene.label_placement import FreeSpace, places_round
from game.ui.scene.scene import Scene, Spot
from game.ui.scene.spot import stations
from game.ui.theme import Colour, alpha, mix

_LEAST_SHIFT = 3.0  # canvas units: a ghost nearer than this to its body would only blur it
_MOST_PATHS = 3
_FEW = 8
_MOST_DASHED = 60


def paint_ghosts(
    canvas: Canvas,
    board: Board,
    release: Moment,
    forecast: Forecast | None,
    flights: Sequence[Flight],
    tags: Sequence[Spot],
) -> list[Rect]:
    """`flights` are those that the guide draws, and `tags` the moves'. Returns what must stay in sight."""
    viewport, roles, meeting = board.viewport, board.painter.roles(canvas), forecast and forecast.meeting
    start, then = (Scene(canvas, viewport, roles, [frame]) for frame in (board.timeline.first, release.frame))
    later = Scene(canvas, viewport, roles, [meeting.frame]) if meeting else None
    then.is_sample = True  # a ghost does not repeat the badges of its body
    moved, guided = _moved(start, then), {flight.body: flight.points for flight in flights}
    paths = forecast.paths if forecast and len(forecast.paths) <= _MOST_PATHS else {}
    with canvas.clip(viewport.rect):
        _paint_release(start, then, moved)
        for body, path in paths.items():
            if body not in guided and path:
                points = viewport.points(np.array(path))
                first = _is_clear(points @ (1, 1j), then.spots[body : body + 1]).argmax()  # of its numeral
                paint_guide(canvas, points[first:], canvas.palette.text)
        if meeting and later:
            _paint_meeting(then, later, meeting)
    if not (forecast and start.has_text):
        return []

    room = copy.copy(board.painter.labels(canvas, viewport).room)
    room.block(then.spots[moved[: bodies.CROWD]])
    room.block(tags, 12)
    for path in (paths | guided).values():
        dots = viewport.points(np.array(path).reshape(-1, 2)[::4])
        room.block([Spot(x, y, 0, 0, 5) for x, y in dots.tolist()], 0.5)
    sights = [then.spot(row) for row in moved.tolist()] if len(moved) <= _FEW else []
    if meeting and later and len(_moved(then, later)):
        room.block(pair := [later.spot(row) for row in meeting.pair if later.shown[row]], 2)
        room.block([then.spot(row) for row in meeting.pair if then.shown[row]], 12)
        words = f"{'hits' if meeting.contact else 'passes'} at {meeting.time:.2f} s"
        sights += pair[:1] + _label(later, words, later.spot(meeting.pair[0]), room)
    if seen := [row for row in moved.tolist() if viewport.table.point_in_rect(then.spots[row, :2].tolist())]:
        partner = meeting.pair[1] if meeting else None
        row = max(seen, key=lambda each: (each in paths, each == partner, then.spots[each, 2:5].sum()))
        words = "at the cut" if isinstance(forecast.move, Cut) else "at release"
        sights += _label(then, words, then.spot(row), room)
    return [box_round(spot) for spot in sights]


def _moved(before: Scene, after: Scene) -> Array:
    """The rows that are on the table, and have come or turned from somewhere else."""
    count = min(len(before.spots), len(after.spots))
    old, new = before.spots[:count], after.spots[:count]
    shift = np.hypot(*(new - old)[:, :2].T) + np.hypot(*(new - old)[:, 5:].T) * new[:, 2:4].max(axis=1)
    return np.flatnonzero(after.shown[:count] & (shift > _LEAST_SHIFT))


def _paint_release(start: Scene, then: Scene, moved: Array) -> None:
    """What will have left its place is dimmed there, so that the ghosts read as one picture."""
    canvas, palette = then.canvas, then.palette
    gone = np.flatnonzero(start.shown & ~then.shown[: len(start.shown)])
    is_crowd = len(moved) > _FEW  # in a convoy, each ghost lies over another's body
    veil = alpha(mix(palette.table, palette.lamp, 0.5), 0.88 if is_crowd else 0.7)
    for row in np.append(moved, gone)[: bodies.CROWD].tolist():
        if start.shown[row]:
            start.spot(row).draw(canvas, veil, 0.5)
    _paint_links(start, then, 0.6)
    with canvas.fade(0.8 if is_crowd else 0.62):
        bodies.paint_bodies(then, moved, detailed=len(moved) <= bodies.CROWD)
    for row in moved.tolist() if len(moved) <= bodies.CROWD else ():
        then.spot(row).draw(canvas, on_table(canvas, then.roles.colour_of(then.indices[row])), 1, stroke=1.5)


def _paint_meeting(then: Scene, later: Scene, meeting: Moment) -> None:
    """The two that meet are bold. Each passes behind its own body, and the rest behind any mover."""
    canvas, roles, moved = later.canvas, later.roles, _moved(then, later).tolist()
    faint = 0.8 if canvas.look.high_contrast else 0.5
    movers = then.spots[[row for row in moved[: bodies.CROWD] if then.shown[row] and not then.outlined[row]]]
    _paint_links(then, later, 0.3)
    for row in moved[: bodies.CROWD]:
        spot, colour = later.spot(row), on_table(canvas, roles.colour_of(later.indices[row]))
        if row in meeting.pair:
            spot.draw(canvas, alpha(colour, 0.2))
            own = then.spots[row : row + int(then.shown[row] and not then.outlined[row])]
            _paint_dashes(canvas, spot, own, colour, 2.4, 9)
        elif len(moved) <= _MOST_DASHED:
            _paint_dashes(canvas, spot, movers, alpha(colour, faint), 1.2, 7)
        else:
            spot.draw(canvas, alpha(colour, faint / 2), stroke=1)
    if meeting.contact and moved:
        x, y = later.viewport.to_canvas(*meeting.contact)
        for spoke in range(8):
            across, up = math.cos(spoke * math.tau / 8), math.sin(spoke * math.tau / 8)
            canvas.line((x + 3 * across, y + 3 * up), (x + 8 * across, y + 8 * up), later.palette.text, 1.6)


def _paint_dashes(
    canvas: Canvas, spot: Spot, covers: Array, colour: Colour, width: float, pitch: float
) -> None:
    """Its outline, but for what lies behind `covers`."""
    places, ways = stations(spot.rim(-width / 2), pitch)
    dashes = places[:, None] + ways[:, None] * (-0.22 * pitch, 0.22 * pitch)
    if len(dashes := dashes[_is_clear(places, covers)]):
        canvas.lines(dashes, colour, width)


def _is_clear(points: Array, covers: Array) -> Array:
    """Whether each complex point lies outside all of these rows of `Spot` values."""
    x, y, half_width, half_height, radius, axis_x, axis_y = covers.T
    local = (points[:, None] - (x + 1j * y)) * (axis_x - 1j * axis_y)
    beyond = np.maximum(abs(local.real) - half_width, 0), np.maximum(abs(local.imag) - half_height, 0)
    clear: Array = (np.hypot(*beyond) > radius).all(axis=1)
    return clear


def _paint_links(before: Scene, after: Scene, strength: float) -> None:
    if len(after.joined) and len(after.joined) == len(before.joined):
        shifted = after.joined & (np.abs(after.anchors - before.anchors).max(axis=1) > _LEAST_SHIFT)
        if shifted.any():
            after.canvas.lines(after.anchors[shifted], alpha(after.palette.line, strength), 1.5)


def _label(scene: Scene, words: str, spot: Spot, room: FreeSpace) -> list[Spot]:
    """Returns where it lies, unless the ghost is out of sight."""
    if not scene.viewport.rect.point_in_rect(spot.centre):
        return []
    width, height = tag_size(scene.canvas, words)
    places = places_round(spot, half := (width / 2, height / 2))
    paint_tag(scene.canvas, words, place := places[room.take(places, half)], scene.palette.muted)
    return [Spot(*place, *half, 0)]
