"""The solution map where it means most: as a fan round an aimed body, or over a placement's area."""

import math
from collections.abc import Iterator

import numpy as np
from arcade import XYWH, Rect
from arcade.gl import Texture2D
from PIL import Image

from game.level.dials import dials_of_move
from game.level.model import Plan
from game.level.moves import Aim, Move, Place
from game.solver.maps import SolutionMap
from game.ui.editor.outlook import Outlook
from game.ui.editor.stage import Stage
from game.ui.map_picture import STAR_COLOURS
from game.ui.paint.batch import Array
from game.ui.paint.canvas import Canvas
from game.ui.paint.handles import aim_tip
from game.ui.paint.pen import Point

_PIXELS = 420  # along each side of a picture
_BAND = 14.0  # canvas units: the breadth given to a lone speed, or a lone row of places
_LARGEST_BODY = 80.0  # canvas units: a fan grows no further with the zoom
_LOSING = (169, 196, 238, 9)
# Of the wins: a few must stand out, and many must not hide the table.
_RARE_OPACITY, _COMMON_OPACITY = 235, 100
_AIM_ASSIST = 5  # canvas units by which a click may miss a win
_DRAWN_DIALS: dict[type, set[str]] = {Aim: {"angle", "speed"}, Place: {"x", "y"}}


class _Patch:
    """One move's part of the map. Along an axis that has no place on the table, the best plan is shown."""

    def __init__(self, stage: Stage, solution_map: SolutionMap, move: Move, axes: list[int]) -> None:
        self._stage, self._map, self._move, self._axes = stage, solution_map, move, axes
        self._picture: tuple[Point, Texture2D] | None = None

    def draw(self, canvas: Canvas) -> None:
        if rect := self._rect():
            size = round(rect.width), round(rect.height)
            if self._picture is None or self._picture[0] != size:
                self._picture = size, canvas.texture(self._image(rect))
            canvas.image(self._picture[1], rect)

    def plan_at(self, point: Point) -> Plan | None:
        if not ((rect := self._rect()) and rect.point_in_rect(point)):
            return None
        near = np.arange(-_AIM_ASSIST, _AIM_ASSIST + 1.0)
        right, up = (offsets.ravel() for offsets in np.meshgrid(near, near))
        rows, columns, inside = self._cells(rect, point[0] + right, point[1] + up)
        distances = np.where(inside & (self._map.stars[rows, columns] > 0), np.hypot(right, up), np.inf)
        best = distances.argmin()
        return self._map.plan_at(columns[best], rows[best]) if distances[best] < np.inf else None

    def _rect(self) -> Rect | None:
        move, viewport = self._move, self._stage.viewport
        if isinstance(move, Place):
            area, cell = viewport.area(*move.area), move.step * viewport.scale
            return XYWH(area.x, area.y, max(area.width + cell, _BAND), max(area.height + cell, _BAND))
        if isinstance(move, Aim) and (spot := self._stage.body_spot(move.body)):
            radius = min(max(spot.reach), _LARGEST_BODY)
            side = 2 * (aim_tip(move, (0, 0), radius, 0, move.speed[1])[0] + _BAND)
            return XYWH(spot.x, spot.y, side, side)
        return None

    def _cells(self, rect: Rect, x: Array, y: Array) -> tuple[Array, Array, Array]:
        """For points of the canvas: the row and the column of each, and whether it is on the map at all."""
        if isinstance(self._move, Aim):
            values, inside = _on_fan(self._move, rect, x, y)
        else:
            table, scale = self._stage.viewport.table, self._stage.viewport.scale
            values, inside = {"x": (x - table.left) / scale, "y": (y - table.bottom) / scale}, np.array(True)
        found = {}
        for axis in self._axes:
            tried = self._map.values[axis]
            found[axis] = np.searchsorted((tried[1:] + tried[:-1]) / 2, values[self._map.dials[axis].name])
        columns = found[0] if 0 in found else self._map.stars.argmax(axis=1)[found[1]]
        rows = found[1] if 1 in found else self._map.stars.argmax(axis=0)[columns]
        return rows, columns, inside

    def _image(self, rect: Rect) -> Image.Image:
        shares = (np.arange(_PIXELS, dtype=np.float32) + 0.5) / _PIXELS
        x, y = np.meshgrid(rect.left + shares * rect.width, rect.top - shares * rect.height)
        rows, columns, inside = self._cells(rect, x, y)
        opacity = np.interp((self._map.stars > 0).mean(), (0.03, 0.3), (_RARE_OPACITY, _COMMON_OPACITY))
        wins = [(*STAR_COLOURS[count][:3], opacity) for count in (1, 2, 3)]
        colours = np.array([_LOSING, *wins, (*_LOSING[:3], 0)], np.uint8)  # the last is for -1, not legal
        return Image.fromarray(colours[np.where(inside, self._map.stars[rows, columns], -1)])


class TableMap:
    def __init__(self, stage: Stage, outlook: Outlook) -> None:
        self._stage, self._outlook = stage, outlook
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
            self._made = solution_map, list(_patches_of(self._stage, solution_map)) if solution_map else []
        return self._made[1]


def _patches_of(stage: Stage, solution_map: SolutionMap) -> Iterator[_Patch]:
    """For each aim or placement of which the map varies all that the table could show."""
    for move in dict.fromkeys(dial.move for dial in solution_map.dials):
        drawn = _DRAWN_DIALS.get(type(move), set())
        axes = [at for at, dial in enumerate(solution_map.dials) if dial.move == move and dial.name in drawn]
        free = [dial for dial in dials_of_move(move) if dial.name in drawn and len(dial.notches) > 1]
        if 0 < len(free) <= len(axes):
            yield _Patch(stage, solution_map, move, axes)


def _on_fan(aim: Aim, rect: Rect, x: Array, y: Array) -> tuple[dict[str, Array], Array]:
    """The angle and the speed at points, and whether the aim offers them. Speeds lie as in play."""
    (least, most), distance = aim.speed, np.hypot(x - rect.x, y - rect.y)
    far = rect.width / 2 - _BAND
    near = far - math.dist(*(aim_tip(aim, (0, 0), 0, 0, speed) for speed in aim.speed))
    margin = min((far - near) * aim.speed_step / (most - least) / 2, _BAND) if most > least else _BAND
    first, last = aim.angle or (0.0, 360.0)
    step = aim.angle_step if last > first else max(aim.angle_step, 5)  # a lone direction must be seen
    turn = (np.degrees(np.arctan2(y - rect.y, x - rect.x)) - first + step / 2) % 360
    inside = (near - margin <= distance) & (distance <= far + margin) & (turn <= last - first + step)
    speed = least + (distance - near) / max(far - near, 1) * (most - least)
    return {"angle": first + turn - step / 2, "speed": speed}, inside
