"""Pockets: dark holes in the cloth, and the bodies that drop into them."""

from game.components.frame import Frame
from game.level.model.parts import Zone
from game.ui.scene.scene import Scene, Spot
from game.ui.scene.spot import MeshSpot
from game.ui.theme import BLACK, Colour, alpha, ease_out, mix

_DEPTH_STEPS = 5
_LAST_SIZE = 0.45  # of a body, as it goes out of sight


def paint_hole(scene: Scene, spot: Spot, pocket: Zone) -> None:
    """Its far side catches the lamp, and darkens with depth."""
    canvas, palette = scene.canvas, scene.palette
    if scene.roles.theme.sights:
        _paint_collar(scene, spot, scene.roles.theme.colour(pocket.colour))
    spot.draw(canvas, mix(palette.wall, palette.line, 0.25), 2.5, shade=0.25)
    spot.draw(canvas, mix(palette.wall, BLACK, 0.45))
    depth = min(spot.girth * 0.16, 8)
    for step in range(1, _DEPTH_STEPS + 1):
        sunk = depth * step / _DEPTH_STEPS
        spot._replace(y=spot.y + sunk * 0.8).draw(canvas, alpha(BLACK, 0.42), -sunk)


def _paint_collar(scene: Scene, spot: Spot, dye: Colour | None) -> None:
    """Stitched leather, let into the cloth. It casts no shadow, since a ball rolls straight over it."""
    canvas, palette, width = scene.canvas, scene.palette, 10 * scene.unit
    spot.draw(canvas, alpha(palette.ink, 0.6), width + 1)
    spot.draw(canvas, dye or mix(palette.wall, palette.line, 0.12), width, shade=0.15)
    if scene.has_text:
        spot.draw_dashes(canvas, alpha(palette.line, 0.75), 1.1, 0.55, 7, width * 0.75)


def paint_drop(scene: Scene, frame: Frame, row: int, pocket: Zone, age: float) -> None:
    """The body rolls on from the lip, shrinking into the dark. `age` runs from 0 to 1."""
    hole, body, shape = scene.zone_spot(pocket), scene.spot(row), frame.shapes[row]
    scale, moved = scene.viewport.scale, 0 if scene.canvas.look.reduced_motion else ease_out(age * 1.5)
    lip, velocity = (
        scene.viewport.to_canvas(shape["x"], shape["y"]),
        (shape["velocity_x"], shape["velocity_y"]),
    )
    centre = []
    for start, speed, middle, half in zip(lip, velocity, hole.centre, hole[2:4], strict=True):
        room = max(half - body.girth, 0)
        bottom = min(max(start + speed * scale * 0.1, middle - room), middle + room)
        centre.append(start + (bottom - start) * moved)
    sizes = [size * (1 - (1 - _LAST_SIZE) * age * bool(moved)) for size in body[2:5]]
    colour = alpha(mix(scene.roles.colour_of(scene.indices[row]), BLACK, age**1.5), min(4 * (1 - age), 1))
    if isinstance(body, MeshSpot):  # a shorter axis shrinks it
        shrunk = sizes[0] / body.half_width
        scene.canvas.solid_mesh(body.mesh, [*centre, body.axis_x * shrunk, body.axis_y * shrunk], colour, 0)
        return
    bevel = 5 if body.half_width else sizes[2]
    scene.canvas.solid([*centre, *sizes, *body[5:]], colour, bevel, 0.7 * (1 - age))
