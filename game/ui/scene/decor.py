"""Scenery: the `[[decor]]` of a level or of its theme."""

import functools
import math
from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from game.geometry.decomposition import convex_pieces
from game.geometry.polygons import corners_of, crossing, is_flat
from game.level.geometry.transforms import Vector
from game.level.model.decor import Decor
from game.ui.gfx.batch import Array
from game.ui.gfx.mesh import Mesh, filled, track
from game.ui.looks.artwork import Artwork, drawing_named
from game.ui.scene.scene import Scene
from game.ui.scene.skins import coat_for, half_of, paint_shadow, paint_skin
from game.ui.scene.spot import MeshSpot, Spot
from game.ui.theme import Colour, Size, alpha

_MOST_AREA = 1.5e6  # square canvas units of different drawings, past which all are made less finely
_SMOOTH_POINTS = 40  # corners are cut off until there are this many


class Placing(NamedTuple):
    """Where the origin lies on the canvas, and the canvas units to a metre."""

    x: float
    y: float
    scale: float


def paint_decor(scene: Scene, decor: Sequence[Decor], placing: Placing | None = None) -> None:
    table = scene.viewport.table
    placing = placing or Placing(table.left, table.bottom, scene.viewport.scale)
    drawings = {(each.drawing, each.colour, each.box[1]) for each in decor if each.drawing}
    area = sum(4 * across * up for _, _, (across, up) in drawings) * placing.scale**2
    fine = math.sqrt(_MOST_AREA / max(area, _MOST_AREA))
    for each in decor:
        spots = spots_of_decor(each, placing)
        if scene.canvas.look.high_contrast:
            _paint_clue(scene, each, spots)
            continue
        with scene.canvas.fade(each.opacity):
            _paint_copies(scene, each, spots, placing.scale, fine)


def spots_of_decor(decor: Decor, placing: Placing) -> list[Spot]:
    """Of each copy. Those of a row or a grid are the first one, moved."""
    if decor.around:
        return [_spot_of(each, placing) for each in decor.copies()]
    first, steps = _spot_of(decor, placing), np.array(list(decor.offsets())) * placing.scale
    return [first.moved_to(*centre) for centre in (steps + first.centre).tolist()]


def _spot_of(decor: Decor, placing: Placing) -> Spot:
    ((x, y), (across, up)), scale = decor.box, placing.scale
    x, y, across, up = placing.x + x * scale, placing.y + y * scale, across * scale, up * scale
    if decor.points:
        points = tuple((right - decor.box[0][0], above - decor.box[0][1]) for right, above in decor.points)
        return MeshSpot.of(Spot(x, y, across, up, 0), _mesh(points, decor.smooth, decor.width, scale))
    radius = across if decor.radius and not decor.drawing else min(decor.corner * scale, across, up)
    return Spot(x, y, across - radius, up - radius, radius).moved_to(x, y, math.radians(decor.angle))


def _paint_copies(scene: Scene, decor: Decor, spots: list[Spot], scale: float, fine: float) -> None:
    canvas, theme = scene.canvas, scene.roles.theme
    art = drawing_named(decor.drawing) if decor.drawing else theme.own_skin(decor)
    usual = scene.palette.muted if decor.text else scene.palette.scenery
    colour = theme.colour(decor.colour) or (art and art.colour) or usual
    for spot in spots if decor.shadow and not (decor.drawing or decor.text) else ():
        paint_shadow(scene, spot, decor.shadow * scale, alpha(scene.palette.shadow, 0.6))
    for spot in spots:
        if decor.text:
            _paint_text(scene, decor.text, spot, colour)
        elif art and decor.drawing:
            paint_drawing(scene, spot, art, colour, fine, flip=decor.flip)
        elif decor.width:
            _paint_outline(
                scene, spot, colour, decor.width * scale, (decor.dash or 0) * scale, decor.blur * scale
            )
        elif art:
            paint_skin(scene, spot, art, colour, flat=True)
        else:
            spot.draw(canvas, colour, blur=decor.blur * scale)


def paint_drawing(
    scene: Scene, box: Spot, art: Artwork, colour: Colour, fine: float | None = None, *, flip: bool = False
) -> None:
    """As large as fits in a box without being stretched. `fine` is as for `coat_for`."""
    across, up = half_of(box)
    across = min(across, up * (art.aspect or across / up))
    up = min(up, across / (art.aspect or across / up))
    coat = coat_for(scene, art, (across, up), colour, fine)
    coat = coat._replace(across=-coat.across) if flip else coat
    scene.canvas.solid((*box.centre, across, up, 0, *box[5:]), alpha(colour, 0), 0, 0, coat, flat=True)


def _paint_outline(scene: Scene, spot: Spot, colour: Colour, width: float, dash: float, blur: float) -> None:
    if isinstance(spot, MeshSpot):  # a track, which has its own width
        spot.draw(scene.canvas, colour, blur=blur, dash=dash, gap=dash)
    elif dash:
        spot.draw_dashes(scene.canvas, colour, width, 0.5, 2 * dash)
    else:
        spot.draw(scene.canvas, colour, stroke=width, blur=blur)


def _paint_text(scene: Scene, text: str, spot: Spot, colour: Colour) -> None:
    canvas, (across, up), text = scene.canvas, half_of(spot), " ".join(text.split())[:200]
    height = Size.BODY * canvas.look.text_scale
    width = canvas.measure(text, Size.BODY, bold=True, display=True) / height  # in heights
    canvas.numeral(text, spot.x, spot.y, colour, min(2 * up, 2 * across / max(width, 1e-6)), display=True)


def _paint_clue(scene: Scene, decor: Decor, spots: list[Spot]) -> None:
    """Dotted, as no wall is."""
    for spot in spots if decor.clue else ():
        if decor.text:
            _paint_text(scene, decor.text, spot, scene.palette.muted)
        else:
            spot.draw_dashes(scene.canvas, alpha(scene.palette.line, 0.6), 1.4, 0.3, 6)


@functools.lru_cache(maxsize=256)
def _mesh(points: tuple[Vector, ...], smooth: bool, width: float | None, scale: float) -> Mesh:
    """The editor also shows what is wrong: an outline with no proper inside is only a line."""
    path = np.array([complex(*point) for point in points])
    is_ring = not width or (len(path) > 3 and path[0] == path[-1])
    for _ in range(4):
        if smooth and 2 < len(path) < _SMOOTH_POINTS * (3 if width else 1):
            path = _corners_cut(path, is_ring)
    corners = corners_of([(point.real, point.imag) for point in path.tolist()])
    if width or len(corners) < 3 or is_flat(corners) or crossing(corners):
        return track(path * scale, (width or 0) * scale / 2 or 1)
    return filled([[complex(*corner) * scale for corner in piece] for piece in convex_pieces(corners)])


def _corners_cut(path: Array, is_ring: bool) -> Array:
    """One round of Chaikin's method. A ring ends on its first point, and an open path keeps its ends."""
    path = np.append(path, path[0]) if is_ring and path[0] != path[-1] else path
    cut = (path[:-1, None] + np.diff(path)[:, None] * (0.25, 0.75)).ravel()
    return np.append(cut, cut[0]) if is_ring else np.concatenate([path[:1], cut[1:-1], path[-1:]])
