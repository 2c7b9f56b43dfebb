"""What a fixed surface does besides stopping things: belts run, and one-way tracks let bodies through."""

import functools

import numpy as np
from arcade import Rect

from game.components.frame import TICK
from game.ui.gfx.batch import Array
from game.ui.gfx.canvas import Canvas
from game.ui.scene.scene import Scene
from game.ui.scene.spot import MeshSpot, Spot, stations
from game.ui.theme import BLACK, WHITE, Colour, alpha, mix, rgb

_MOST_BELTS = 60
_BAND = 9.0  # canvas units: how wide a belt's rubber is drawn
_PITCH = 17.0  # between its marks
_RUBBER, _MARK = rgb("#3b444d"), rgb("#c3dfe6")  # not black and yellow, which would say "hazard"
# Three points of a mark, along the way that it points and to the left of that.
_CHEVRON = np.array([-1.6 + 2.7j, 1.6, -1.6 - 2.7j])
_BARB = np.array([-2 + 1.7j, 2, -2 - 1.7j])  # narrower, for a thin belt
_WAY_THROUGH = np.array([-10.5 + 4.5j, -6, -10.5 - 4.5j])


def paint_rubber(canvas: Canvas, spot: Spot, colour: Colour) -> None:
    """The band on which a belt's marks run."""
    rubber = mix(colour, BLACK, 0.82) if canvas.look.high_contrast else _RUBBER
    if spot.is_thin:
        spot.draw(canvas, rubber, 3.5)
        spot.draw(canvas, colour, 3.5, stroke=1.2)
    else:
        spot.draw(canvas, rubber, stroke=_BAND)
        spot.draw(canvas, colour, stroke=1.2)


def paint_belts(scene: Scene, seconds: float) -> None:
    """Marks that have run for so long, at the belt's own speed. Under a thin one they are faint."""
    canvas, marks, faint = scene.canvas, list[Array](), list[Array]()
    for row in np.flatnonzero(scene.shapes["belt"])[:_MOST_BELTS].tolist():
        if scene.shown[row]:
            spot, speed = scene.spot(row), float(scene.shapes["belt"][row]) * scene.scale
            sides = _lane(spot, getattr(spot, "mesh", None))
            pitch = max(_PITCH, 3 * abs(speed) * TICK)  # or a fast one would seem to run backwards
            places, ways = stations(sides, pitch, 0 if canvas.look.reduced_motion else -speed * seconds)
            is_thin = spot.girth < _BAND * 0.8
            own = places[:, None] - ways[:, None] * (_BARB if is_thin else _CHEVRON) * np.sign(speed)
            under = is_thin & (ways.real > 0.1)
            marks.append(own[~under])
            faint.append(own[under])
    colour = WHITE if canvas.look.high_contrast else _MARK
    for group, strength in ((faint, 0.3), (marks, 1)):
        if group and len(points := np.concatenate(group)):
            _paint_marks(canvas, points, alpha(colour, strength), 1.5)


def paint_belt_sample(canvas: Canvas, rect: Rect, speed: float, colour: Colour) -> None:
    """For the bin: a belt on its rollers, with marks that point the way that its top runs."""
    half = min(rect.width / 2 - 12, 17)
    spot = Spot(rect.x, rect.y, half, 0, 8)
    spot.draw(canvas, _RUBBER)
    spot.draw(canvas, colour, stroke=1.5)
    for side in (-1, 1):
        canvas.disc(rect.x + side * half, rect.y, 3.6, colour)
    places = complex(rect.x, rect.y) + np.array([[-0.3], [0.3]]) * half
    _paint_marks(canvas, places + _CHEVRON * 1.4 * np.sign(speed), _MARK, 1.8)


@functools.lru_cache(maxsize=_MOST_BELTS)
def _lane(spot: Spot, mesh: object) -> Array:
    """The middle of its rubber. Spots compare by their bounds, so the mesh is part of the key."""
    return spot.rim(0.3 if spot.is_thin else -min(_BAND / 2 + 0.5, spot.girth / 2))


def paint_way_through(canvas: Canvas, spot: MeshSpot, colour: Colour) -> None:
    """Chevrons along the side of a one-way track from which bodies pass, pointing across it."""
    first, last = spot.mesh.distances.T
    sides = spot.rim(-spot.mesh.radii.max())[(last > first) & (spot.mesh.radii[spot.mesh.edges[:, 0]] > 0)]
    if len(sides):
        places, ways = stations(sides, 20)
        marks = places[:, None] + 1j * ways[:, None] * _WAY_THROUGH
        _paint_marks(canvas, marks, alpha(colour, 1 if canvas.look.high_contrast else 0.8), 1.8)


def _paint_marks(canvas: Canvas, marks: Array, colour: Colour, width: float) -> None:
    canvas.lines(np.concatenate([marks[:, :2], marks[:, 1:]]), colour, width)
