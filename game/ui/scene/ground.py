"""The plain table: the lit cloth, its walls and its open sides."""

import math

import numpy as np

from game.level.model.level import WALLS
from game.ui.scene.details import paint_bounce, paint_hatching
from game.ui.scene.scene import Scene, Spot
from game.ui.theme import BLACK, WHITE, Colour, alpha, leaning, mix


def paint_cloth(scene: Scene) -> None:
    canvas, palette, table = scene.canvas, scene.palette, scene.viewport.table
    accent, world = scene.roles.accent, scene.roles.level.world
    canvas.spotlight(table, leaning(palette.lamp, accent), leaning(palette.table, accent))
    with canvas.clip(table):
        paint_grid(scene)
        if world.attraction and not (world.drag or any(world.gravity) or canvas.look.high_contrast):
            _paint_night_sky(scene)
        for side in WALLS:
            _paint_edge_shade(scene, side)
    for side in WALLS:
        if side not in scene.roles.level.world.walls:
            _paint_open_side(scene, side)


def paint_net(scene: Scene) -> None:
    table, colour = scene.viewport.table, alpha(scene.palette.line, 0.22)
    scene.canvas.line((table.x, table.bottom + 12), (table.x, table.top), colour, 3, dash=14)


def paint_walls(scene: Scene) -> None:
    canvas, palette, world = scene.canvas, scene.palette, scene.roles.level.world
    rails = {wall: scene.wall_spot(wall) for wall in world.walls}
    thickness = scene.viewport.rail
    wood, half = leaning(palette.wall, scene.roles.accent), thickness / 2
    for rail in rails.values():  # rounded at its ends, and long enough to make the corners
        rail._replace(half_width=rail.half_width + half, half_height=0, radius=half).draw(canvas, wood)
    for wall, rail in rails.items():
        canvas.line(
            rail.point(-rail.half_width - 4, 0.8 - half),
            rail.point(rail.half_width + 4, 0.8 - half),
            alpha(WHITE, 0.1),
            1.2,
        )
        if danger := scene.roles.dangers.get(wall):
            paint_hatching(canvas, rail, danger)
            continue
        face = Spot(*rail.point(0, half - 1), rail.half_width, 0, 1, *rail[5:])
        face.draw(canvas, alpha(BLACK, 0.35), 0.5)
        paint_bounce(canvas, face, world.bounce, mix(palette.line, scene.roles.accent, 0.25), 2)
        if scene.has_text:
            paint_sights(scene, rail, alpha(palette.text, 0.55))


def paint_sights(scene: Scene, rail: Spot, colour: Colour) -> None:
    """Diamonds along a rail at every second line of the grid, as a carom table has to aim by."""
    pitch = 2 * scene.viewport.grid_pitch * scene.viewport.scale
    way = rail.axis_x + rail.axis_y  # 1 if its axis runs away from the origin, or else -1
    half = max(1.5, rail.half_height / 5)
    for step in range(1, min(math.ceil(2 * rail.half_width / pitch - 0.1), 200)):
        x, y = rail.point(way * (step * pitch - rail.half_width), -1)
        scene.canvas.shape(x, y, half, half, 0.3, colour, axis=(math.sqrt(0.5),) * 2)


def paint_grid(scene: Scene) -> None:
    viewport, canvas = scene.viewport, scene.canvas
    seen = viewport.table.intersection(viewport.rect)
    if seen is None:
        return
    pitch = viewport.grid_pitch * viewport.scale
    origin, low, high = np.array([viewport.table.bottom_left, seen.bottom_left, seen.top_right], float)
    for axis in (0, 1):
        counts = np.arange(
            math.floor((low[axis] - origin[axis]) / pitch) + 1, (high[axis] - origin[axis]) / pitch
        )
        centres, halves = np.tile((low + high) / 2, (len(counts), 1)), (high - low) / 2
        places = origin[axis] + counts * pitch
        centres[:, axis], halves[axis] = (np.floor(places / canvas.pixel) + 0.5) * canvas.pixel, 0
        canvas.shapes(centres, max(canvas.pixel, 1) / 2, scene.palette.grid, halves=halves)


def _paint_night_sky(scene: Scene) -> None:
    """Far stars, too small and faint to be taken for bodies."""
    table, chances = scene.viewport.table, np.random.default_rng(1).random((190, 3))
    colours = np.tile(np.array(scene.palette.text, float), (len(chances), 1))
    colours[:, 3] *= 0.1 + 0.4 * chances[:, 2] ** 3
    centres = chances[:, :2] * (table.width, table.height) + (table.left, table.bottom)
    scene.canvas.shapes(centres, (0.6 + 0.6 * chances[:, 2] ** 3) * scene.viewport.rail / 13, colours)


def _paint_edge_shade(scene: Scene, side: str) -> None:
    """A wall's shadow; or, on an open side, the cloth running out into the dark."""
    rail = scene.wall_spot(side)
    walled = side in scene.roles.level.world.walls
    depth = scene.viewport.rail * (1.2 if walled else 3.6)
    edge = np.array([[rail.point(0, rail.half_height + depth * step / 4) for step in range(5)]])
    colour = alpha(BLACK, 0.3) if walled else scene.palette.room
    scene.canvas.ribbons(edge, colour, rail.half_width * 2 + 4, np.linspace(1, 0, 5) ** 2)


def _paint_open_side(scene: Scene, side: str) -> None:
    """Chevrons point out over the edge."""
    rail, size = scene.wall_spot(side), scene.viewport.rail * 0.6
    colour = alpha(scene.palette.line, 0.7 if scene.canvas.look.high_contrast else 0.26)
    count = min(max(round(rail.half_width / size / 7), 1), 60)
    for along in ((number + 0.5) / count * 2 * rail.half_width - rail.half_width for number in range(count)):
        for wing in (-size, size):
            scene.canvas.line(
                rail.point(along, size * 1.2), rail.point(along + wing, size * 2.1), colour, 1.5
            )
