"""The solid things. A crowd is drawn in bulk; any others each get a shadow and the marks of their kind."""

import math
from itertools import pairwise

import numpy as np
from arcade import Rect

from game.ui.gfx.batch import Array
from game.ui.gfx.canvas import Canvas
from game.ui.gfx.icons import Icon
from game.ui.scene.meshes import mesh_of_all
from game.ui.scene.scene import Scene
from game.ui.scene.spin import paint_roll, paint_spin
from game.ui.scene.spot import LINE_RADIUS, MeshSpot, Spot
from game.ui.scene.surfaces import paint_rubber, paint_way_through
from game.ui.scene.views import KindView, view_of
from game.ui.theme import BLACK, WHITE, Colour, alpha, brightness, mix

CROWD = 160  # more bodies than this go without shadows and fine detail
_MANY = 24
_MOST_LIT = 2500  # in a larger crowd each is too small for its shading to be seen
_SHADOW, _FAINT_SHADOW = (0, 2, 10, 125), (0, 2, 10, 30)
_SHADOW_SLANT = (0.25, -0.45)
_SMALLEST_WITH_NUMERAL = 8.0


def paint_bodies(scene: Scene, rows: Array, *, detailed: bool) -> None:
    outlined = scene.outlined[rows]
    if (has_outlines := outlined.any()) and detailed:
        _paint_outlines(scene, rows[outlined], shadows=True)
    if len(plain := rows[~outlined] if has_outlines else rows):
        _paint_boxes(scene, plain, detailed=detailed)
    if has_outlines:
        _paint_outlines(scene, rows[outlined], shadows=False)
    if len(scene.turning):
        paint_spin(scene, rows)
    if scene.roles.level.world.grip and detailed:
        paint_roll(scene, rows)
    if detailed and len(rows):
        _paint_marks(scene, rows)
    else:
        for index in (indices := scene.indices[rows])[scene.roles.hatched[indices]][:CROWD].tolist():
            if spot := scene.find(index):
                paint_hatching(scene.canvas, spot, scene.roles.dangers[index])


def _paint_outlines(scene: Scene, rows: Array, *, shadows: bool) -> None:
    mesh, indices = mesh_of_all(scene.frame, rows, scene.scale), scene.indices[rows]
    places = scene.spots[rows][:, [0, 1, 5, 6]]
    if shadows:
        places[:, :2] += np.multiply(_SHADOW_SLANT, 8)
        scene.canvas.mesh(mesh, places, _SHADOW, blur=4.5)
    else:
        gloss = np.where(scene.roles.movable[indices], 0.7, 0.12)
        scene.canvas.solid_mesh(mesh, places, scene.roles.cores[indices], gloss)


def _paint_boxes(scene: Scene, rows: Array, *, detailed: bool) -> None:
    """Balls, blocks and lines."""
    roles, spots, shapes = scene.roles, scene.spots.take(rows, axis=0), scene.shapes.take(rows)
    indices, masses, sizes = shapes["part"], shapes["mass"], spots[:, 2:5]
    if not detailed:
        _paint_crowd(scene, spots, indices)
        return
    key = roles.identity, indices.tobytes(), sizes.tobytes(), masses.tobytes()
    scene.canvas.replay_at(
        key, lambda: _paint_unplaced(scene, indices, sizes, masses), spots[:, :2], spots[:, 5:]
    )
    for kind, mask in roles.masks.items():
        view = view_of(kind)
        if type(view).paint_bodies is not KindView.paint_bodies and (own := mask[indices]).any():
            view.paint_bodies(scene, spots[own], indices[own])


def _paint_marks(scene: Scene, rows: Array) -> None:
    roles, shapes = scene.roles, scene.shapes.take(rows)
    if len(rows) > _MANY:  # a ball with nothing to tell is finished
        has_room = _girths(scene.spots[rows, 2:5]) > (_SMALLEST_WITH_NUMERAL if roles.shows_mass else 14)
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


def _paint_unplaced(scene: Scene, indices: Array, sizes: Array, masses: Array) -> None:
    """Each body's shadow, and then each body, all at the origin."""
    canvas, roles, girths = scene.canvas, scene.roles, _girths(sizes)
    canvas.shapes(
        np.minimum(girths + 3, 12)[:, None] * _SHADOW_SLANT,
        sizes[:, 2],
        np.where(roles.soft[indices, None], _FAINT_SHADOW, _SHADOW),
        halves=sizes[:, :2],
        blur=np.minimum(girths * 0.5 + 2, 8),
    )
    spots = np.zeros((len(indices), len(Spot._fields)))
    spots[:, 2:5] = sizes
    bevels = np.where((sizes[:, 0] == 0) & (masses > 0), girths, np.minimum(girths, 5))  # a ball is a sphere
    canvas.solids(spots, roles.cores[indices], bevels, np.where(roles.movable[indices], 0.7, 0.12))


def _girths(sizes: Array) -> Array:
    girths: Array = np.minimum(sizes[:, 0], sizes[:, 1]) + sizes[:, 2]
    return girths


def paint_fixed_bodies(scene: Scene, rows: Array, *, detailed: bool) -> None:
    """What is sunk into a wall stops at its face. What lies wholly behind one is still shown."""
    court = scene.court
    behind = np.array([_is_beyond(court, Spot(*spot)) for spot in scene.spots[rows].tolist()], bool)
    paint_bodies(scene, rows[behind], detailed=detailed)
    with scene.canvas.clip(court):
        paint_bodies(scene, rows[~behind], detailed=detailed)


def _is_beyond(court: Rect, spot: Spot) -> bool:
    across = max(court.left - spot.x, spot.x - court.right, 0)
    up = max(court.bottom - spot.y, spot.y - court.top, 0)
    return math.hypot(across, up) >= math.hypot(spot.half_width, spot.half_height) + spot.radius


def _paint_crowd(scene: Scene, spots: Array, indices: Array) -> None:
    canvas, roles = scene.canvas, scene.roles
    colours = roles.colours.take(indices, axis=0)
    if len(spots) <= _MOST_LIT:
        canvas.solids(spots, colours, spots[:, 4], 0.6)
    else:
        canvas.shapes(spots[:, :2], spots[:, 4], colours, halves=spots[:, 2:4], axes=spots[:, 5:])


def paint_fields(scene: Scene) -> None:
    """A glow and rings round the bodies that pull hardest, wider the stronger they are."""
    canvas, strength = scene.canvas, scene.roles.level.world.attraction
    if not strength or not (masses := np.where(scene.shown, scene.shapes["mass"], 0)).any():
        return
    pulling = np.flatnonzero(masses >= masses.max() / 12)
    for row in pulling.tolist() if len(pulling) <= 10 else ():
        spot, colour = scene.spot(row), scene.roles.colour_of(scene.indices[row])
        colour = colour if scene.roles.movable[scene.indices[row]] else mix(colour, scene.roles.accent, 0.7)
        radius = max(spot.reach)
        spread = min(max(math.sqrt(strength * masses[row]) * scene.viewport.scale * 0.12, 14), 60)
        spread /= 1 if len(pulling) <= 4 else 1.8
        canvas.glow(spot.x, spot.y, radius * 1.6 + spread, alpha(colour, 0.36))
        inwards = 0.5 if canvas.look.reduced_motion else scene.clock * 0.4 % 1
        for share in ((1 - inwards) / 2, (2 - inwards) / 2):
            fading = min(4 * share, 1 - share) * 0.45
            canvas.ring(spot.x, spot.y, radius + spread * share, alpha(colour, fading), 1.2)


def paint_open_gates(scene: Scene) -> None:
    for index in sorted(scene.roles.gates - scene.roles.placed)[:CROWD]:
        if (row := scene.row_of(index)) is not None and not scene.shown[row]:
            spot, colour = scene.spot(row), scene.roles.colour_of(index)
            spot.draw(scene.canvas, alpha(colour, 0.07))
            spot.draw_dashes(scene.canvas, alpha(colour, 0.55), 1.5, 0.4, 7)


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


def mass_text(mass: float) -> str:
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
    if view.own_face:
        room *= 0.5
    elif roles.soft[index]:
        spot.draw(canvas, alpha(colour, 0.8), stroke=1.5)
        spot.draw(canvas, colour, -0.42 * room, blur=0.12 * room)
        room *= 0.62
    elif scene.shapes["belt"][row]:
        paint_rubber(canvas, spot, mix(colour, WHITE, 0.2))
        ink = palette.text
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
    elif (
        max(spot.reach) < 5 if scene.outlined[row] or scene.shapes["turns"][row] else room < 5
    ):  # a point, or nearly: a ring makes it easy to find
        canvas.ring(spot.x, spot.y, max(spot.reach) + 4, alpha(colour, 0.45), 1.2)
    elif bounce < 0.995 and room > 7:
        spot.draw_dashes(canvas, alpha(ink, 0.55), 1.7, 0.1 + 0.72 * bounce, 9, -2)

    if danger := roles.dangers.get(index):
        if roles.movable[index] and part and not part.hazard:  # it keeps its own colour under the stripes
            spot.draw(canvas, alpha(mix(danger, BLACK, 0.35), 0.85), hatch=7)
            spot.draw(canvas, danger, 1, stroke=2)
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
    if part and part.breaks:
        _paint_cracks(canvas, spot, index, 1 - hits_left / part.breaks, palette.room)
    if scene.has_text:
        is_plain = index not in roles.tuned and ((view.own_face and mass == 1) or roles.bursts[index])
        if mass and not is_plain and (roles.shows_mass or not roles.movable[index]):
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
    elif len(scene.moving) <= 12 and not scene.is_sample:
        scene.canvas.numeral(
            text, spot.x + spot.reach[0] + 7 + 3 * len(text), spot.y + 8, scene.palette.muted, 12
        )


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
