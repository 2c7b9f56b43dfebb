"""Things in their skins: a shadow, a lit solid with the picture laid over its true outline, and an edge."""

import cmath
import math
from collections.abc import Iterable, Sequence
from itertools import repeat
from typing import NamedTuple

from arcade.gl import Texture2D

from game.ui.gfx.batch import Array
from game.ui.looks.artwork import Artwork
from game.ui.scene.scene import Scene
from game.ui.scene.spot import MeshSpot, Spot
from game.ui.theme import WHITE, Colour, alpha, mix

SHADOW_WAY = cmath.rect(1, math.radians(-58))  # away from the shader's lamp
THICKENING = 0.9  # canvas units added to each side of a line, to make room for its skin

_MOST_PIXELS = 2048  # along one side of a picture
_MOST_FILTERED = 1.25  # pixels to a canvas unit, for a grain
_SIZE_STEPS, _SHAPE_STEPS = 6, 8  # of pictures, in each doubling
_UNDER_WAY = 0.05  # m/s
_MANY, _SMALL = 32, 20.0  # among more bodies, those of less reach in canvas units have no shadow or glow


class Coat(NamedTuple):
    """A picture, and how many times it goes into one canvas unit across and up."""

    texture: Texture2D | None
    across: float
    up: float


def coat_for(
    scene: Scene, art: Artwork, half: tuple[float, float], colour: Colour, fine: float | None = None
) -> Coat:
    """For a shape of these half sizes. Pictures come in steps of size, so that like shapes share one.

    `fine` is the picture's pixels to one of the screen's. A small one gets more, to stay sharp as it turns.
    """
    if not len(art.root):
        return Coat(None, 0, 0)
    width, height = (side * scene.unit for side in art.tile) if art.tile else (2 * half[0], 2 * half[1])
    fine = fine or (1 if art.tile or max(width, height) > 100 else 1.3)
    width, height, density = max(width, 1e-3), max(height, 1e-3), fine / scene.canvas.pixel
    if art.is_filtered and art.tile:
        density = min(density, _MOST_FILTERED / scene.unit)
    up = 2 ** (math.ceil(math.log2(height * density) * _SIZE_STEPS) / _SIZE_STEPS)
    across = up * 2 ** (round(math.log2(width / height) * _SHAPE_STEPS) / _SHAPE_STEPS)
    shrink = min(_MOST_PIXELS / max(across, up), 1)
    size, tint = (math.ceil(across * shrink), math.ceil(up * shrink)), colour if art.is_tinted else WHITE
    texture = scene.canvas.picture((art, size, tint), lambda: art.image(*size, tint), repeats=bool(art.tile))
    return Coat(texture, 1 / width, 1 / height)


def paint_skin(
    scene: Scene, spot: Spot, art: Artwork, colour: Colour, *, flat: bool = False, coat: Coat | None = None
) -> None:
    """`flat` is for what lies in the table, and catches no light at its edge."""
    if art.faces == "along" and spot.half_height > spot.half_width and not isinstance(spot, MeshSpot):
        x, y, half_width, half_height, radius, axis_x, axis_y = spot
        spot = Spot(x, y, half_height, half_width, radius, -axis_y, axis_x)
    coat = coat or coat_for(scene, art, half_of(spot), colour)
    base, gloss = alpha(colour, art.fill), 0 if flat else art.gloss
    if isinstance(spot, MeshSpot):
        place, grow = (spot.x, spot.y, spot.axis_x, spot.axis_y), THICKENING * spot.is_thin
        scene.canvas.solid_mesh(spot.mesh, place, base, gloss, coat, grow=grow, flat=flat or art.bevel == 0)
    else:
        usual = spot.girth if not spot.half_width else 5
        bevel = 0 if flat else min(spot.girth, usual if art.bevel is None else art.bevel)
        scene.canvas.solid(spot, base, bevel, gloss, coat, flat=flat)


def paint_likeness(
    scene: Scene, index: int, centres: Iterable[Sequence[float]], radius: float, angles: Sequence[float] = ()
) -> None:
    """Copies of a ball that has a picture: upright, or each at its angle in radians."""
    art, colour = scene.roles.skins[index], scene.roles.colour_of(index)
    assert art is not None
    coat = coat_for(scene, art, (radius, radius), colour)
    for (x, y), angle in zip(centres, angles or repeat(0.0), strict=False):
        paint_skin(scene, Spot(x, y, 0, 0, radius, math.cos(angle), math.sin(angle)), art, colour, coat=coat)


def half_of(spot: Spot) -> tuple[float, float]:
    return spot.half_width + spot.radius, spot.half_height + spot.radius


def paint_shadow(scene: Scene, spot: Spot, length: float, colour: Colour) -> None:
    """Dark and sharp at its foot, and fainter and softer further out."""
    if spot.half_width or spot.half_height:
        for share, strength in ((0.3, 0.7), (0.85, 0.55)):
            shift = SHADOW_WAY * length * share
            moved = spot.moved_to(spot.x + shift.real, spot.y + shift.imag)
            moved.draw(scene.canvas, alpha(colour, strength), blur=1 + 0.6 * length * share)
        return
    for share, strength in ((0.35, 0.7), (1.0, 0.5)):
        far = complex(*spot.centre) + SHADOW_WAY * length * share
        width, blur = spot.radius * (2 - 0.25 * share), 1 + 0.4 * length * share
        scene.canvas.line(spot.centre, (far.real, far.imag), alpha(colour, strength), width, blur=blur)


def paint_skinned(scene: Scene, rows: Array) -> None:
    roles, theme = scene.roles, scene.roles.theme
    bodies = []
    for row, index in zip(rows.tolist(), scene.indices[rows].tolist(), strict=True):
        spot, art, core = scene.spot(row), roles.skins[index], roles.core_of(index)
        assert art is not None
        is_bare = len(rows) > _MANY and max(half_of(spot)) < _SMALL and roles.movable[index]
        if theme.glow and not is_bare:
            spot.draw(scene.canvas, alpha(core, 0.4 if roles.changing[index] else 0.16), 2, blur=9)
        elif art.fill * core[3] > 128 and not is_bare:
            length = theme.shadow_length * scene.unit * min(0.3 + spot.girth / 18, 1.15)
            paint_shadow(scene, spot, length, scene.palette.shadow)
        if spot.is_thin and not isinstance(spot, MeshSpot):
            spot = spot._replace(radius=spot.radius + THICKENING)
        if _is_rail(scene, spot, index):
            spot.draw(scene.canvas, _edge_colour(scene, index), 0.9)
        bodies.append((row, spot, art, core))
    bodies.sort(key=lambda body: roles.skin_order[body[2]])  # each change of picture costs a draw
    for row, spot, art, core in bodies:
        if art.tile:
            paint_skin(scene, spot, art, core)
            continue
        coat = coat_for(scene, art, half_of(spot), roles.colour_of(scene.indices[row]))
        spot, coat = _facing(scene, row, spot, art, coat)
        if dent := scene.dents.get(row):
            spot, coat = _squashed(spot, coat, dent)
        paint_skin(scene, spot, art, core, coat=coat)


def paint_keyline(scene: Scene, spot: Spot, index: int) -> None:
    """A dark edge sets a solid off from the scenery. The player's own have a light one outside it."""
    roles, art = scene.roles, scene.roles.skins[index]
    assert art is not None
    grow = THICKENING * spot.is_thin
    if roles.is_players[index]:
        spot.draw(scene.canvas, alpha(scene.palette.ink, 0.55), grow + 2.9, stroke=1.2)
        spot.draw(scene.canvas, WHITE, grow + 1.9, stroke=2)
    if art.fill > 0.5 and not _is_rail(scene, spot, index):
        spot.draw(scene.canvas, _edge_colour(scene, index), grow + 0.3, stroke=1.3)


def _is_rail(scene: Scene, spot: Spot, index: int) -> bool:
    """A fixed line's edge goes under all the skins, or it would leave a ring where two lines meet."""
    return spot.is_thin and not (isinstance(spot, MeshSpot) or scene.roles.changing[index])


def _edge_colour(scene: Scene, index: int) -> Colour:
    towards = WHITE if scene.roles.theme.glow else scene.palette.ink
    return alpha(mix(scene.roles.core_of(index), towards, 0.68), 0.9)


def _facing(scene: Scene, row: int, spot: Spot, art: Artwork, coat: Coat) -> tuple[Spot, Coat]:
    """A picture faces right. That of a body which does not turn may follow the way that it goes."""
    if art.faces not in ("motion", "side") or (shape := scene.shapes[row])["turns"]:
        return spot, coat
    way = complex(shape["velocity_x"], shape["velocity_y"])
    if abs(way) < _UNDER_WAY:
        way = complex(*getattr(scene.roles.parts[scene.indices[row]], "velocity", (0, 0))) or 1
    if art.faces == "motion" and not (spot.half_width or spot.half_height):
        return spot.moved_to(*spot.centre, cmath.phase(way / complex(spot.axis_x, spot.axis_y))), coat
    return spot, coat._replace(across=-coat.across) if way.real < 0 else coat


def _squashed(spot: Spot, coat: Coat, dent: complex) -> tuple[Spot, Coat]:
    """`dent` points along the blow, and its length is the share by which the body is flattened."""
    if isinstance(spot, MeshSpot):
        return spot, coat
    along = dent / complex(spot.axis_x, spot.axis_y)
    less, more = 1 - abs(dent), 1 + 0.7 * abs(dent)
    wider, taller = (less, more) if abs(along.real) > abs(along.imag) else (more, less)
    (across, up), radius = half_of(spot), spot.radius * less
    spot = spot._replace(half_width=across * wider - radius, half_height=up * taller - radius, radius=radius)
    return spot, Coat(coat.texture, coat.across / wider, coat.up / taller)
