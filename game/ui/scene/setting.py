"""A themed table: its surface, the theme's backdrop, the level's scenery, and the frame round them."""

import numpy as np
from arcade import LRBT, Rect

from game.level.model.decor import Decor
from game.level.model.level import WALLS
from game.ui.scene.decor import Placing, paint_decor
from game.ui.scene.details import paint_tape
from game.ui.scene.ground import paint_grid, paint_sights
from game.ui.scene.scene import Scene, Spot
from game.ui.scene.skins import SHADOW_WAY, coat_for, paint_skin
from game.ui.theme import WHITE, alpha, mix

_BACKDROP = 16, 9  # m, of the table that a theme's decor is written for
_CUSHION = 0.36  # of a rail's thickness
_CONTOUR_CELL = 9.0  # canvas units
_CONTOURS = 0.82 ** np.arange(1, 16)  # shares of the deepest potential at a body's surface
_MOST_WELLS = 12


def surface_of(scene: Scene) -> Rect:
    """The table with its walls."""
    table, walls = scene.viewport.table, scene.roles.level.world.walls
    left, right, bottom, top = (scene.viewport.rail * (side in walls) for side in WALLS)
    return LRBT(table.left - left, table.right + right, table.bottom - bottom, table.top + top)


def paint_backdrop(scene: Scene) -> None:
    canvas, palette, theme, surface = scene.canvas, scene.palette, scene.roles.theme, surface_of(scene)
    table = scene.viewport.table
    scale = max(table.width / _BACKDROP[0], table.height / _BACKDROP[1])
    with canvas.clip(surface):
        canvas.spotlight(surface, palette.lamp, palette.table)
        paint_decor(scene, theme.decor, Placing(table.x - scale * _BACKDROP[0] / 2, table.bottom, scale))
        if palette.grid[3]:
            paint_grid(scene)
        grain = theme.skin_for("table")
        assert grain is not None
        coat = coat_for(scene, grain, (surface.width / 2, surface.height / 2), palette.table)
        if coat.texture:
            canvas.tiles(surface, coat)


def paint_scenery(scene: Scene, *, front: bool) -> None:
    """A haze over what lies behind keeps it quieter than anything that can be hit. Words stay clear."""
    decor = [each for each in scene.roles.level.of(Decor) if each.front == front]
    with scene.canvas.clip(surface_of(scene)):
        paint_decor(scene, [each for each in decor if front or not each.text])
        if not front:
            if scene.palette.haze[3]:
                scene.canvas.fill(surface_of(scene), scene.palette.haze)
            paint_decor(scene, [each for each in decor if each.text])


def paint_frame(scene: Scene) -> None:
    canvas, palette, theme = scene.canvas, scene.palette, scene.roles.theme
    skin, thickness = theme.skin_for("wall"), scene.viewport.rail
    assert skin is not None
    rails = {wall: scene.wall_spot(wall) for wall in scene.roles.level.world.walls}
    with canvas.clip(surface_of(scene)):
        for rail in rails.values():  # its shadow is longest where it stands between the lamp and the table
            inwards = complex(-rail.axis_y, rail.axis_x)
            depth = 5 + theme.shadow_length * scene.unit * max((SHADOW_WAY / inwards).real, 0) * 1.4
            edge = np.array([[rail.point(0, rail.half_height + depth * step / 4) for step in range(5)]])
            colour = alpha(palette.wall, 0.4) if theme.glow else palette.shadow
            canvas.ribbons(edge, colour, 2 * (rail.half_width + thickness), np.linspace(1, 0, 5) ** 1.6)
        for wall, rail in rails.items():
            plank = Spot(*rail.centre, rail.half_width + thickness, rail.half_height, 0, *rail[5:])
            paint_skin(scene, plank, skin, palette.wall)
            if danger := scene.roles.dangers.get(wall):
                paint_tape(canvas, rail, danger, thickness)
        for rail in rails.values():
            ends = (rail.point(side * rail.half_width, rail.half_height - 0.5) for side in (-1, 1))
            canvas.line(
                next(ends), next(ends), mix(palette.wall, WHITE if theme.glow else palette.ink, 0.6), 1.2
            )
        if theme.sights:
            _paint_fittings(scene, rails)


def _paint_fittings(scene: Scene, rails: dict[str, Spot]) -> None:
    """A billiard table's: cushions under the cloth, diamonds in the wood, and brass over the corners."""
    canvas, palette, thickness = scene.canvas, scene.palette, scene.viewport.rail
    depth = thickness * _CUSHION
    for wall, rail in rails.items():
        if wall in scene.roles.dangers:
            continue
        middle = rail.point(0, rail.half_height - depth / 2)
        cushion = Spot(*middle, rail.half_width + depth, depth / 2, 0, *rail[5:])
        cushion.draw(canvas, alpha(palette.ink, 0.7), 1)
        canvas.solid(cushion, mix(palette.lamp, WHITE, 0.04), depth / 2, 0.05)
        if scene.has_text:
            paint_sights(scene, rail.moved_to(*rail.point(0, 1 - depth / 2)), palette.body)
    surface, half = surface_of(scene), (thickness - depth) / 2
    for side, x, right in (("left", surface.left + half, 1), ("right", surface.right - half, -1)):
        for end, y, up in (("bottom", surface.bottom + half, 1), ("top", surface.top - half, -1)):
            if side in rails and end in rails:
                brass, arm = mix(palette.line, palette.wall, 0.25), thickness * 0.9
                canvas.solid(Spot(x + right * arm, y, arm + half, half, 0), brass, half / 3, 0.6)
                canvas.solid(Spot(x, y + up * arm, half, arm + half, 0), brass, half / 3, 0.6)
                for screw in ((x, y), (x + right * 2 * arm, y), (x, y + up * 2 * arm)):
                    canvas.disc(*screw, half / 4, palette.wall)


def paint_contours(scene: Scene) -> None:
    """Lines of equal potential round the fixed bodies that pull, by marching squares."""
    stays = ~(scene.roles.movable | scene.roles.is_players)[scene.indices]  # the ground is painted only once
    wells = np.flatnonzero(scene.shown & (scene.shapes["mass"] > 0) & stays)
    wells = wells[np.argsort(-scene.shapes["mass"][wells])][:_MOST_WELLS]
    seen = scene.viewport.table & scene.viewport.rect
    if not (len(wells) and seen and scene.roles.level.world.attraction):
        return
    spots, masses = scene.spots[wells], scene.shapes["mass"][wells]
    xs, ys = (
        np.arange(low, high + _CONTOUR_CELL, _CONTOUR_CELL) for low, high in (seen.lrbt[:2], seen.lrbt[2:])
    )
    grid, radii = xs + 1j * ys[:, None], spots[:, 2:5].sum(axis=1)
    depth = (masses / np.maximum(np.abs(grid[..., None] - spots[:, 0] - 1j * spots[:, 1]), 1)).sum(axis=-1)
    corners, depths = (
        np.stack([each[:-1, :-1], each[:-1, 1:], each[1:, 1:], each[1:, :-1]], -1).reshape(-1, 4)
        for each in (grid, depth)
    )
    for number, level in enumerate(_CONTOURS * (masses / radii).max()):
        crossed = (depths > level) != (np.roll(depths, -1, 1) > level)
        cells = crossed.sum(axis=1) == 2
        start, value, sides = corners[cells], depths[cells], crossed[cells]
        share = (level - value)[sides] / (np.roll(value, -1, 1) - value)[sides]
        ends = (start[sides] + (np.roll(start, -1, 1) - start)[sides] * share).reshape(-1, 2)
        colour = alpha(scene.palette.line, 0.42 * 0.87**number)  # fainter as the pull weakens
        with scene.canvas.clip(seen):
            scene.canvas.ribbons(ends[..., None].view(float), colour, 1.1)
