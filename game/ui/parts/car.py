"""Little cars, seen from above, inside the soft bumpers that others sink into. All are drawn at once."""

import math
from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from game.editor.grips import ARM, Grip, Pull, bearing, towards
from game.editor.transforms import snapped_point
from game.level.limits import MAX_LIST
from game.level.model.parts import Car, Vector
from game.ui.gfx.batch import Array
from game.ui.gfx.canvas import Canvas
from game.ui.scene.scene import Scene
from game.ui.scene.views import KindView, view_for
from game.ui.theme import BLACK, WHITE, Colour, alpha, brightness
from game.ui.tool import Tool

_MOST_ROUTES = 60
_DAYLIGHT = 128  # on a table this bright, out of 255, headlamps are off
_DIAGONAL = (math.sqrt(0.5), math.sqrt(0.5))
_BEAM, _HEADLAMP = (255, 240, 190, 80), (255, 250, 215, 255)

# In radii of the bumper: a piece's centre along and across the car, its half sizes, and its corners' radius.
_PIECES = np.array(
    [
        (-0.46, 0, 0.1, 0.47, 0.07),  # the wheels
        (0.46, 0, 0.1, 0.47, 0.07),
        (0, 0, 0.56, 0.19, 0.29),  # the body
        (0.04, 0, 0.34, 0.2, 0.17),  # the glass
        (-0.03, 0, 0.22, 0.22, 0.09),  # the roof
        (0.75, -0.27, 0, 0, 0.08),  # the lamps
        (0.75, 0.27, 0, 0, 0.08),
        (-0.77, -0.27, 0, 0, 0.065),
        (-0.77, 0.27, 0, 0, 0.065),
    ]
)
_BODY, _GLASS, _ROOF = 2, 3, 4


def _glyph(canvas: Canvas, x: float, y: float, colour: Colour) -> None:
    canvas.ring(x, y, 8, colour, 1.8)
    canvas.wedge((x - 3, y), (x + 5, y), colour, 8)


def _paint_pieces(scene: Scene, spots: Array, paints: Array) -> None:
    """The cars that have no picture."""
    canvas, palette = scene.canvas, scene.palette
    centres, sizes, axes = spots[:, :2], spots[:, 4:5], spots[:, 5:]
    ahead = axes * sizes
    aside = ahead[:, ::-1] * (-1, 1)
    places = centres[:, None] + ahead[:, None] * _PIECES[:, :1] + aside[:, None] * _PIECES[:, 1:2]
    extents = (sizes[:, None] * _PIECES[:, 2:]).reshape(-1, 3)
    colours, shades = np.empty((len(spots), len(_PIECES), 4)), np.zeros((len(spots), len(_PIECES)))
    colours[:] = [BLACK] * 5 + [_HEADLAMP] * 2 + [palette.bad] * 2
    colours[:, _BODY] = colours[:, _ROOF] = paints
    colours[:, _GLASS], shades[:, _BODY] = 0.22 * paints + np.multiply(palette.ink, 0.78), 0.12
    canvas.shapes(
        places.reshape(-1, 2),
        extents[:, 2],
        colours.reshape(-1, 4),
        halves=extents[:, :2],
        axes=axes.repeat(len(_PIECES), axis=0),
        shade=shades.ravel(),
    )


@view_for(Car)
class CarView(KindView):
    tools = (Tool("car", "_5", "A soft body that drives itself", _glyph, usual={"radius": 0.4}),)
    own_face = True

    def paint_bodies(self, scene: Scene, spots: Array, indices: Array) -> None:
        canvas, roles, palette = scene.canvas, scene.roles, scene.palette
        cars = [car for role in indices.tolist() if isinstance(car := roles.parts[role], Car)]
        drives = np.array([car.speed > 0 and not scene.is_sample for car in cars])
        centres, sizes, axes = spots[:, :2], spots[:, 4:5], spots[:, 5:]
        is_themed = bool(roles.theme.name)
        edges = roles.trail_colours[indices] if is_themed else roles.colours[indices] * (1, 1, 1, 0.5)
        canvas.shapes(centres, sizes[:, 0], edges, stroke=1.2)
        if drives.any() and brightness(palette.table) < _DAYLIGHT:
            beams = centres[:, None] + (axes * sizes)[:, None] * ((0.78,), (2.1,))
            canvas.ribbons(beams[drives], _BEAM, sizes[drives] * (0.65, 1.4), (1, 0))
        if (bare := ~roles.is_pictured[indices]).any():
            _paint_pieces(scene, spots[bare], roles.colours[indices[bare]])
        ranks = {car.priority for car in roles.level.cars if car.speed}
        if scene.has_text and "priority" in roles.notes and len(ranks) > 1:
            # Each priority stands on a white diamond, like the road sign.
            for row in np.flatnonzero(drives).tolist():
                x, y = (centres[row] + sizes[row] * 0.8).tolist()
                canvas.shape(x, y, 5, 5, 2, WHITE if is_themed else palette.text, axis=_DIAGONAL)
                if is_themed:
                    canvas.shape(x, y, 5, 5, 2.6, alpha(palette.ink, 0.7), axis=_DIAGONAL, stroke=1)
                canvas.numeral(str(cars[row].priority), x, y, palette.ink, 12)

    def paint_plan(self, scene: Scene) -> None:
        canvas, roles = scene.canvas, scene.roles
        for row in np.flatnonzero(scene.shown & roles.are(Car)[scene.indices])[:_MOST_ROUTES].tolist():
            if isinstance(car := roles.parts[scene.indices[row]], Car) and car.route:
                points = [scene.spot(row).centre, *(scene.viewport.to_canvas(*at) for at in car.route[:40])]
                colour = roles.colour_of(scene.indices[row])
                for start, end in pairwise(points):
                    canvas.line(start, end, alpha(colour, 0.35), 1.6, dash=7, gap=7)
                    canvas.disc(*end, 2.8, alpha(colour, 0.6))
                canvas.ring(*points[-1], 7.5, alpha(colour, 0.6), 1.5)

    def grips(self, car: Car, at: Vector, pixel: float) -> Iterator[Grip]:
        def stop(number: int) -> Pull:
            return lambda to, step: {
                "route": [*car.route[:number], snapped_point(to, step), *car.route[number + 1 :]]
            }

        yield from super().grips(car, at, pixel)
        nose = towards(at, car.heading, car.radius + ARM * pixel)
        yield Grip(nose, "turn", lambda to, step: {"heading": bearing(at, to, step) % 360}, at)
        yield from (Grip(point, "point", stop(number)) for number, point in enumerate(car.route))
        if len(car.route) < MAX_LIST:
            last, clear = (car.route[-1], 0.0) if car.route else (at, car.radius)
            yield Grip(
                towards(last, car.heading + 55, clear + ARM * pixel), "add", stop(len(car.route)), last
            )
