"""The solid things. A crowd is drawn in bulk; any others each get a shadow and the marks of their kind."""

import math

import numpy as np
from arcade import Rect

from game.ui.gfx.batch import Array
from game.ui.scene.details import girths_of, paint_details, paint_hatching
from game.ui.scene.meshes import mesh_of_all
from game.ui.scene.scene import Scene
from game.ui.scene.skins import paint_skinned
from game.ui.scene.spin import paint_roll, paint_spin
from game.ui.scene.spot import Spot
from game.ui.scene.views import KindView, view_of
from game.ui.theme import alpha, legible, mix

CROWD = 160  # more bodies than this go without shadows and fine detail
_MOST_LIT = 2500  # in a larger crowd each is too small for its shading to be seen
_SHADOW, _FAINT_SHADOW = (0, 2, 10, 125), (0, 2, 10, 30)
_SHADOW_SLANT = (0.25, -0.45)


def paint_bodies(scene: Scene, rows: Array, *, detailed: bool) -> None:
    skinned = scene.roles.is_skinned[scene.indices[rows]] & detailed
    bare = rows[~skinned]
    outlined = scene.outlined[bare]
    if (has_outlines := outlined.any()) and detailed:
        _paint_outlines(scene, bare[outlined], shadows=True)
    if len(plain := bare[~outlined] if has_outlines else bare):
        _paint_boxes(scene, plain, detailed=detailed)
    if has_outlines:
        _paint_outlines(scene, bare[outlined], shadows=False)
    if skinned.any():
        paint_skinned(scene, rows[skinned])
    if detailed:
        _paint_kinds(scene, rows)
    if len(scene.turning):
        paint_spin(scene, rows)
    if scene.roles.level.world.grip and detailed:
        paint_roll(scene, rows)
    if detailed and len(rows):
        paint_details(scene, rows)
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


def _paint_kinds(scene: Scene, rows: Array) -> None:
    for kind, mask in scene.roles.masks.items():
        view = view_of(kind)
        if type(view).paint_bodies is KindView.paint_bodies:
            continue
        painted = mask if view.own_face else mask & ~scene.roles.is_pictured
        if len(own := rows[painted[scene.indices[rows]]]):
            view.paint_bodies(scene, scene.spots[own], scene.indices[own])


def _paint_unplaced(scene: Scene, indices: Array, sizes: Array, masses: Array) -> None:
    """Each body's shadow, and then each body, all at the origin."""
    canvas, roles, girths = scene.canvas, scene.roles, girths_of(sizes)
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
        if scene.roles.theme.contours:  # those of a body that stays put are part of the ground
            if scene.roles.movable[index := scene.indices[row]] or scene.roles.is_players[index]:
                for step in range(1, 6):
                    ink = alpha(scene.palette.line, 0.5 - 0.08 * step)
                    canvas.ring(spot.x, spot.y, radius + spread * (1.32**step - 1) / 2, ink, 1.1)
            continue
        inwards = 0.5 if canvas.look.reduced_motion else scene.clock * 0.4 % 1
        for share in ((1 - inwards) / 2, (2 - inwards) / 2):
            fading = min(4 * share, 1 - share) * 0.45
            canvas.ring(spot.x, spot.y, radius + spread * share, alpha(colour, fading), 1.2)


def paint_open_gates(scene: Scene) -> None:
    """A spark that is yet to be lit leaves the sky clear."""
    gates = sorted(scene.roles.gates - scene.roles.placed)
    for index in [index for index in gates if not scene.roles.burns[index]][:CROWD]:
        if (row := scene.row_of(index)) is not None and not scene.shown[row]:
            spot, colour = scene.spot(row), scene.roles.ink_of(index)
            spot.draw(scene.canvas, alpha(colour, 0.07))
            if scene.roles.theme.name:
                spot.draw_dashes(scene.canvas, legible(colour, scene.palette.lamp), 2.6, 0.55, 8)
            else:
                spot.draw_dashes(scene.canvas, alpha(colour, 0.55), 1.5, 0.4, 7)
