"""What a body's edge and face tell: its bounce, its mass, its danger and its wear."""

import math
from itertools import pairwise

import numpy as np

from game.ui.gfx.batch import Array
from game.ui.gfx.canvas import Canvas
from game.ui.gfx.icons import Icon
from game.ui.scene.scene import Scene
from game.ui.scene.skins import paint_keyline
from game.ui.scene.spot import LINE_RADIUS, MeshSpot, Spot
from game.ui.scene.surfaces import paint_rubber, paint_way_through
from game.ui.scene.views import view_of
from game.ui.theme import BLACK, WHITE, Colour, alpha, brightness, legible, mix

_MANY = 24
_SMALLEST_WITH_NUMERAL = 8.0


def paint_details(scene: Scene, rows: Array) -> None:
    roles, shapes = scene.roles, scene.shapes.take(rows)
    if len(rows) > _MANY:  # a ball with nothing to tell is finished
        girths = girths_of(scene.spots[rows, 2:5]) * np.where(scene.outlined[rows], 0.7, 1)  # by its bounds
        has_room = girths > (_SMALLEST_WITH_NUMERAL if roles.shows_mass else 14)
        has_room &= roles.shows_mass | (shapes["bounce"] < 0.995)
        marked = has_room | roles.marked[shapes["part"]] | shapes["waiting"]
        rows, shapes = rows[marked], shapes[marked]
    states = (shapes[name].tolist() for name in ("part", "mass", "bounce", "hits_left", "waiting"))
    faces = []  # drawn after all the edges, since a change between a mesh and any other shape costs a draw
    for row, index, mass, bounce, hits_left, waiting in zip(rows.tolist(), *states, strict=True):
        spot = scene.spot(row)
        face = row, spot, index, mass, hits_left, waiting, *_paint_edge(scene, row, spot, index, bounce)
        if isinstance(spot, MeshSpot):
            faces.append(face)
        else:
            _paint_face(scene, *face)
    for face in faces:
        _paint_face(scene, *face)


def girths_of(sizes: Array) -> Array:
    girths: Array = np.minimum(sizes[:, 0], sizes[:, 1]) + sizes[:, 2]
    return girths


def paint_bounce(canvas: Canvas, spot: Spot, bounce: float, colour: Colour, width: float) -> None:
    """An edge that is unbroken if fully elastic, dashed in proportion if less so, and missing if dead."""
    if bounce >= 0.995:
        spot.draw(canvas, colour, stroke=width)
    elif bounce > 0.005:
        spot.draw_dashes(canvas, colour, width, 0.1 + 0.72 * bounce, 16 if spot.half_width else 11)


def paint_hatching(canvas: Canvas, spot: Spot, colour: Colour) -> None:
    grow = max(4.5 - spot.girth, 0)
    spot.draw(canvas, alpha(mix(colour, BLACK, 0.8), 1 if grow else 0.88), grow)
    spot.draw(canvas, colour, grow, hatch=7 if spot.girth < 12 else 9)
    spot.draw(canvas, colour, grow, stroke=1.2 if grow else 1.8)


def paint_tape(canvas: Canvas, spot: Spot, colour: Colour, width: float = 4) -> None:
    """A striped border, for a hazard whose skin must still be seen."""
    grow = max(width - spot.girth, 0) if spot.is_thin else 0
    spot.draw(canvas, mix(colour, BLACK, 0.5), grow + 0.8, stroke=width + 1.6)
    spot.draw(canvas, colour, grow, stroke=width)
    spot.draw(canvas, WHITE, grow, stroke=width, hatch=11)


def mass_text(mass: float) -> str:
    mass = float(f"{mass:.3g}")  # rounded first, since 999.9 needs the next unit
    for unit, size in (("T", 1e12), ("G", 1e9), ("M", 1e6), ("k", 1e3)):
        if mass >= size:
            return f"{mass / size:.3g}{unit}"
    return f"{mass:.3g}"


def _paint_edge(scene: Scene, row: int, spot: Spot, index: int, bounce: float) -> tuple[Colour, float]:
    """Returns the ink for its face, and the room there."""
    canvas, roles, palette = scene.canvas, scene.roles, scene.palette
    colour = roles.colour_of(index)
    part = roles.parts[index] if index >= 0 else None
    ink, room, view = palette.ink, spot.girth, view_of(type(part))
    skin = roles.skins[index]
    if skin:
        ink = legible(ink, roles.core_of(index), 7) if not (view.own_face or roles.soft[index]) else ink
        if not scene.dents.get(row) and not (view.own_face and roles.soft[index]):
            paint_keyline(scene, spot, index)
    if skin and roles.is_pictured[index]:
        room *= (skin.marks != "aside") * (0.5 if view.own_face else 0.8)
    elif view.own_face:
        room *= 0.5
    elif roles.soft[index]:
        spot.draw(canvas, alpha(colour, 0.8), stroke=1.5)
        spot.draw(canvas, colour, -0.42 * room, blur=0.12 * room)
        room *= 0.62
    elif scene.shapes["belt"][row]:
        paint_rubber(canvas, spot, mix(colour, WHITE, 0.2))
        ink = WHITE
    elif skin:
        if "bounce" in roles.notes and 0.005 < bounce < 0.995:
            spot.draw_dashes(canvas, alpha(ink, 0.6), 1.7, 0.1 + 0.72 * bounce, 11, 0 if spot.is_thin else -2)
        if not roles.movable[index]:
            view.paint_face(scene, spot, part)
    elif not roles.movable[index]:
        is_line = spot.girth <= LINE_RADIUS
        bright = colour if is_line else mix(colour, WHITE, 0.2 if roles.blank[index] else 0.45)
        if is_line and bounce <= 0.005:  # thick and matt, like felt
            spot.draw(canvas, mix(colour, palette.table, 0.36), 1.2)
        elif bounce < 0.995:
            spot.draw(canvas, alpha(colour, 0.55), 0.8 * is_line, stroke=1.2)
        paint_bounce(canvas, spot, bounce, bright, 2 * LINE_RADIUS - 1 if is_line else 2)
        ink = palette.ink if brightness(roles.cores[index].tolist()) > 135 else palette.text
        view.paint_face(scene, spot, part)
    elif room < 5 and (max(spot[2:5]) < 5 or not (scene.outlined[row] or scene.shapes["turns"][row])):
        # A point, or nearly: a ring makes it easy to find.
        canvas.ring(spot.x, spot.y, max(spot.reach) + 4, alpha(colour, 0.45), 1.2)
    elif bounce < 0.995 and room > 7:
        spot.draw_dashes(canvas, alpha(ink, 0.55), 1.7, 0.1 + 0.72 * bounce, 9, -2)

    if danger := roles.dangers.get(index):
        if roles.own_skins[index] and spot.girth > 7:
            paint_tape(canvas, spot, danger, min(2 + spot.girth / 8, 4.5))
        elif roles.movable[index] and part and not part.hazard:  # it keeps its own colour under the stripes
            spot.draw(canvas, alpha(mix(danger, BLACK, 0.35), 0.85), hatch=7)
            spot.draw(canvas, danger, 1, stroke=2)
        elif skin and spot.girth <= 7:  # too thin to show anything inside its border
            paint_tape(canvas, spot, danger, max(spot.girth, 3.2))
        else:
            paint_hatching(canvas, spot, danger)
            ink = WHITE
    return ink, room


def _paint_face(
    scene: Scene,
    row: int,
    spot: Spot,
    index: int,
    mass: float,
    hits_left: int,
    waiting: bool,
    ink: Colour,
    room: float,
) -> None:
    canvas, roles, palette = scene.canvas, scene.roles, scene.palette
    colour, part = roles.colour_of(index), roles.parts[index] if index >= 0 else None
    view, face = view_of(type(part)), scene.face_of(row, spot)
    if isinstance(spot, MeshSpot) and scene.frame.outlines[row].one_way:
        paint_way_through(canvas, spot, colour)
    if part and part.breaks and not (roles.is_pictured[index] and hits_left == part.breaks):
        _paint_cracks(canvas, spot, index, 1 - hits_left / part.breaks, palette.ink)
    if scene.has_text:
        is_plain = index not in roles.tuned and ((view.own_face and mass == 1) or roles.hides_mass[index])
        if (
            mass
            and not is_plain
            and (roles.shows_mass or (not roles.movable[index] and "mass" in roles.notes))
        ):
            _paint_mass(scene, spot, face, mass_text(mass), ink, room, colour if view.own_face else None)
        elif hits_left > 1 and room >= _SMALLEST_WITH_NUMERAL:
            below = 20 if part and part.travels and not part.movable else 0  # clear of a paddle's eye or grip
            canvas.numeral(f"×{hits_left}", face.x, face.y - below, ink, min(room * 1.2, 15))
    if waiting and not scene.is_sample:
        x, y = spot.x - spot.reach[0] * 0.8 - 4, spot.y + spot.reach[1] * 0.8 + 4
        canvas.disc(x, y, 9.5, palette.room)
        canvas.icon(Icon.CLOCK, x, y, palette.text, 17)


def _paint_mass(
    scene: Scene, spot: Spot, face: Spot, text: str, ink: Colour, room: float, plate: Colour | None
) -> None:
    height = min(4 + room * 0.8, room * 2.6 / len(text), 26)
    if height >= _SMALLEST_WITH_NUMERAL + 1:
        if plate and len(text) > 1:  # or it would run off a car's roof
            scene.canvas.shape(face.x, face.y, height * 0.28 * len(text), height * 0.3, 3, plate)
        scene.canvas.numeral(text, face.x, face.y, ink, height)
    elif len(scene.moving) > 12 or scene.is_sample:
        return
    elif max(spot[2:4]) > 20 and (isinstance(spot, MeshSpot) or len(scene.turning)):
        # Beside something long that turns, it would wander far from it.
        scene.canvas.shape(face.x, face.y, 3.2 * (len(text) - 1), 0, 7.5, alpha(scene.palette.room, 0.8))
        scene.canvas.numeral(text, face.x, face.y, scene.palette.text, 11)
    else:
        x, y = spot.x + spot.reach[0] + 4 + 3.2 * len(text), spot.y + 0.5 * spot.reach[1] + 4
        scene.canvas.shape(x, y, 3.2 * (len(text) - 1), 0, 8, alpha(scene.palette.room, 0.9))
        scene.canvas.numeral(text, x, y, scene.palette.text, 12)


def _paint_cracks(canvas: Canvas, spot: Spot, seed: int, damage: float, colour: Colour) -> None:
    """Zigzags across its narrow way: one when new, and more as it is worn."""
    if isinstance(spot, MeshSpot) and spot.girth < 6:
        spot.draw(canvas, colour, stroke=0 if spot.is_thin else 6, dash=2.4, gap=24 - 12 * damage)
        return
    if isinstance(spot, MeshSpot):
        spot = Spot(*spot.face.centre, 0, 0, spot.girth, spot.axis_x, spot.axis_y)
    upright = spot.half_height > spot.half_width
    length, half = max(spot.half_width, spot.half_height) + spot.radius * 0.55, spot.girth
    if half < 6 and spot.half_width + spot.half_height:  # too thin for a zigzag: it is cut into links
        links = min(max(round(length / (13 - 6 * damage)), 2), 60)
        for middle in np.linspace(-length, length, links + 1)[1:-1].tolist():
            ends = [(middle + 1.5 * side, half * side) for side in (-1, 1)]
            start, end = (spot.point(*(each[::-1] if upright else each)) for each in ends)
            canvas.line(start, end, colour, 2.4)
        return
    count = 1 + math.ceil(damage * 3)
    for crack in range(count):
        chance = (seed * 0.37 + crack * 0.618) % 1
        middle = (0.5 + 0.35 * chance) * length * (-1) ** (seed + crack)  # clear of its numeral
        reach = half if spot.half_width else math.sqrt(max(half * half - middle * middle, 0))
        bends = ((-1, -0.25), (-0.3, 0.2), (0.3, -0.2), (1, 0.25))
        corners = [(middle + sway * min(half, 14), share * reach) for share, sway in bends]
        points = [spot.point(*(corner[::-1] if upright else corner)) for corner in corners]
        for start, end in pairwise(points):
            canvas.line(start, end, alpha(colour, 0.8), 1.3 + damage)
