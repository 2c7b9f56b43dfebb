"""The solution map where it means most: as a fan round an aimed body, or over a placement's area."""

import functools
import math
from collections.abc import Iterator
from typing import NamedTuple

import numpy as np
from arcade import LRBT, Rect
from arcade.gl import Texture2D
from PIL import Image

from game.level.model.level import Plan
from game.level.model.moves import Aim, Place
from game.search.maps import SolutionMap
from game.ui.editor.outlook import Outlook
from game.ui.export.map_picture import STAR_COLOURS
from game.ui.gfx.batch import Array
from game.ui.gfx.canvas import Canvas
from game.ui.gfx.pen import Point
from game.ui.moves.aim import aim_tip
from game.ui.theme import Colour, brightness, rgb
from game.ui.workbench.table_view import TableView

_MOST_PIXELS = 420  # along each side of a picture
_BAND = 14.0  # canvas units: the breadth given to a lone speed, or a lone row of places
_LARGEST_BODY = 80.0  # canvas units: a fan grows no further with the zoom
_LOSING, _LOSING_BY_DAY = (169, 196, 238, 9), (20, 40, 70, 22)
# Of the wins: a few must stand out, and many must not hide the table.
_RARE_OPACITY, _COMMON_OPACITY = 235, 100
_DAYLIGHT, _LEAST_OPACITY_BY_DAY = 130, 150  # the brightness of a table
_STARS_BY_DAY = rgb("#1f55b0"), rgb("#00877c"), rgb("#c98300")
_NEAR = np.mgrid[-5:6, -5:6].reshape(2, -1)  # canvas units, right and up, by which a click may miss a win
_DRAWN_DIALS: dict[type, set[str]] = {Aim: {"angle", "speed"}, Place: {"x", "y"}}


class _Field(NamedTuple):
    """Where a move's values lie round its centre on the canvas."""

    move: Aim | Place
    width: float
    height: float
    scale: float  # canvas units to a metre

    def values_at(self, right: Array, up: Array) -> tuple[dict[str, Array], Array]:
        """The values at points, and whether the move offers them."""
        if isinstance(self.move, Aim):
            return _on_fan(self.move, self.width / 2 - _BAND, right, up)
        x, y = np.mean(self.move.area, axis=0)
        inside = (np.abs(right) <= self.width / 2) & (np.abs(up) <= self.height / 2)
        return {"x": x + right / self.scale, "y": y + up / self.scale}, inside


class _Pixels(NamedTuple):
    """The part of a field that holds values, as the pixels of a picture."""

    rect: Rect  # from the field's centre
    inside: Array  # [rows, columns]
    values: dict[str, Array]  # of the pixels inside


@functools.lru_cache(maxsize=4)
def _pixels_of(field: _Field, pixel: float) -> _Pixels:
    """Kept, because a drag brings many maps of the same field."""
    across, up = (max(pixel, side / _MOST_PIXELS) for side in (field.width, field.height))
    xs = np.arange(across - field.width, field.width, 2 * across, dtype=np.float32) / 2
    ys = np.arange(field.height - up, -field.height, -2 * up, dtype=np.float32) / 2
    values, inside = field.values_at(*np.meshgrid(xs, ys))
    rows, columns = (np.flatnonzero(inside.any(axis=axis) | ~inside.any()) for axis in (1, 0))
    (left, right), (top, bottom) = xs[columns[[0, -1]]].tolist(), ys[rows[[0, -1]]].tolist()
    rect = LRBT(left - across / 2, right + across / 2, bottom - up / 2, top + up / 2)
    cropped = inside[rows[0] : rows[-1] + 1, columns[0] : columns[-1] + 1]
    return _Pixels(rect, cropped, {name: each[inside] for name, each in values.items()})


class _Patch:
    """One move's part of the map. Along an axis that has no place on the table, the best plan is shown."""

    def __init__(
        self, view: TableView, solution_map: SolutionMap, move: Aim | Place, axes: list[int]
    ) -> None:
        self._view, self._map, self._move, self._axes = view, solution_map, move, axes
        self._picture: tuple[_Pixels, Texture2D, Colour] | None = None

    def draw(self, canvas: Canvas) -> None:
        if place := self._place():
            field, centre = place
            pixels = _pixels_of(field, min(canvas.pixel, 1))
            ground = canvas.palette.lamp
            if self._picture is None or self._picture[0] is not pixels or self._picture[2] != ground:
                self._picture = pixels, canvas.texture(self._image(pixels, ground)), ground
            canvas.image(self._picture[1], pixels.rect.move(*centre))

    def plan_at(self, point: Point) -> Plan | None:
        if not (place := self._place()):
            return None
        field, (x, y) = place
        if abs(point[0] - x) > field.width / 2 or abs(point[1] - y) > field.height / 2:
            return None
        values, inside = field.values_at(point[0] - x + _NEAR[0], point[1] - y + _NEAR[1])
        rows, columns = self._cells(values)
        distances = np.where(inside & (self._map.stars[rows, columns] > 0), np.hypot(*_NEAR), np.inf)
        best = distances.argmin()
        return self._map.plan_at(columns[best], rows[best]) if distances[best] < np.inf else None

    def _place(self) -> tuple[_Field, Point] | None:
        move, viewport = self._move, self._view.viewport
        if isinstance(move, Place):
            area, cell = viewport.area(*move.area), move.step * viewport.scale
            width, height = (round(max(side + cell, _BAND), 3) for side in (area.width, area.height))
            return _Field(move, width, height, viewport.scale), (area.x, area.y)
        if spot := self._view.body_spot(move.body):
            radius = min(max(spot.reach), _LARGEST_BODY)
            side = 2 * (aim_tip(move, (0, 0), radius, 0, move.speed[1])[0] + _BAND)
            return _Field(move, side, side, viewport.scale), spot.centre
        return None

    def _cells(self, values: dict[str, Array]) -> tuple[Array, Array]:
        """The row and the column of the map that are nearest to each of some values."""
        found = {}
        for axis in self._axes:
            tried, wanted = self._map.values[axis], values[self._map.dials[axis].name]
            found[axis] = ((tried[1:] + tried[:-1]) / 2).astype(wanted.dtype).searchsorted(wanted)
        columns = found[0] if 0 in found else self._map.stars.argmax(axis=1)[found[1]]
        rows = found[1] if 1 in found else self._map.stars.argmax(axis=0)[columns]
        return rows, columns

    def _image(self, pixels: _Pixels, ground: Colour) -> Image.Image:
        stars, (rows, columns) = self._map.stars, self._cells(pixels.values)
        opacity = float(np.interp((stars > 0).mean(), (0.03, 0.3), (_RARE_OPACITY, _COMMON_OPACITY)))
        hues, losing = [STAR_COLOURS[count] for count in (1, 2, 3)], _LOSING
        if brightness(ground) > _DAYLIGHT:  # the same hues as on the chart, but deeper
            hues, losing = list(_STARS_BY_DAY), _LOSING_BY_DAY
            opacity = max(opacity, _LEAST_OPACITY_BY_DAY)
        wins = [(*hue[:3], opacity) for hue in hues]
        # Each colour is one number. The last is for -1: not legal, or not on the map.
        colours = np.array([losing, *wins, (*losing[:3], 0)], np.uint8).view(np.uint32).ravel()
        picture = np.full(pixels.inside.shape, colours[-1])
        picture[pixels.inside] = colours[stars].take(rows * stars.shape[1] + columns)
        return Image.fromarray(picture[..., None].view(np.uint8))


class TableMap:
    def __init__(self, view: TableView, outlook: Outlook) -> None:
        self._view, self._outlook = view, outlook
        self._made: tuple[SolutionMap | None, list[_Patch]] = None, []

    def draw(self, canvas: Canvas) -> None:
        with canvas.fade(1 if self._outlook.fresh else 0.5):
            for patch in self._patches():
                patch.draw(canvas)

    def plan_at(self, point: Point) -> Plan | None:
        """The winning plan that is drawn at a point of the canvas, or very near it."""
        patches = self._patches() if self._outlook.fresh else []
        return next(filter(None, (patch.plan_at(point) for patch in patches)), None)

    def _patches(self) -> list[_Patch]:
        if (solution_map := self._outlook.map) is not self._made[0]:
            self._made = solution_map, list(_patches_of(self._view, solution_map)) if solution_map else []
        return self._made[1]


def _patches_of(view: TableView, solution_map: SolutionMap) -> Iterator[_Patch]:
    """For each aim or placement of which the map varies all that the table could show."""
    for move in dict.fromkeys(dial.move for dial in solution_map.dials):
        drawn = _DRAWN_DIALS.get(type(move), set())
        axes = [at for at, dial in enumerate(solution_map.dials) if dial.move == move and dial.name in drawn]
        free = [dial for dial in move.dials() if dial.name in drawn and len(dial.notches) > 1]
        if isinstance(move, Aim | Place) and 0 < len(free) <= len(axes):
            yield _Patch(view, solution_map, move, axes)


def _on_fan(aim: Aim, far: float, right: Array, up: Array) -> tuple[dict[str, Array], Array]:
    """As `values_at`. Speeds lie as in play, with the greatest at the distance `far`."""
    (least, most), distance = aim.speed, np.hypot(right, up)
    near = far - math.dist(*(aim_tip(aim, (0, 0), 0, 0, speed) for speed in aim.speed))
    margin = min((far - near) * aim.speed_step / (most - least) / 2, _BAND) if most > least else _BAND
    first, last = aim.angle or (0.0, 360.0)
    step = aim.angle_step if last > first else max(aim.angle_step, 5)  # a lone direction must be seen
    turn = (np.degrees(np.arctan2(up, right)) - first + step / 2) % 360
    inside = (near - margin <= distance) & (distance <= far + margin) & (turn <= last - first + step)
    speed = least + (distance - near) / max(far - near, 1) * (most - least)
    return {"angle": first + turn - step / 2, "speed": speed}, inside
