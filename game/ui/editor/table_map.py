"""The solution map where it means most: as a fan round an aimed body, or over a placement's area."""

import math

import numpy as np
from arcade import XYWH, Rect
from arcade.gl import Texture2D
from numpy.typing import NDArray
from PIL import Image

from game.level.model import Plan
from game.level.moves import Aim, Place
from game.solver.maps import SolutionMap
from game.ui.editor.outlook import Outlook
from game.ui.editor.stage import Stage
from game.ui.map_picture import STAR_COLOURS
from game.ui.paint.canvas import Canvas
from game.ui.paint.handles import aim_tip
from game.ui.paint.pen import Array, Point

_FAN_PIXELS = 420
_BAND = 14.0  # canvas units each side of a lone speed, or of a lone row of places
_LOSING = (169, 196, 238, 9)
_RARE_OPACITY, _COMMON_OPACITY = (
    235,
    100,
)  # of the wins: a few must stand out, and many must not hide the table
_AIM_ASSIST = 5  # canvas units by which a click may miss a win


class TableMap:
    def __init__(self, stage: Stage, outlook: Outlook) -> None:
        self._stage, self._outlook = stage, outlook
        self._picture: tuple[SolutionMap, Point, Texture2D] | None = None

    def draw(self, canvas: Canvas) -> None:
        solution_map, rect = self._outlook.map, self._rect()
        if not (solution_map and rect):
            return
        size = round(rect.width), round(rect.height)
        if not (self._picture and self._picture[0] is solution_map and self._picture[1] == size):
            self._picture = solution_map, size, canvas.texture(self._image(solution_map, rect))
        with canvas.fade(1 if self._outlook.fresh else 0.5):
            canvas.image(self._picture[2], rect)

    def plan_at(self, point: Point) -> Plan | None:
        """The winning plan that is drawn at a point of the canvas, or very near it."""
        solution_map, rect = self._outlook.map, self._rect()
        if not (solution_map and rect and self._outlook.fresh and rect.point_in_rect(point)):
            return None
        near = np.arange(-_AIM_ASSIST, _AIM_ASSIST + 1.0)
        right, up = (offsets.ravel() for offsets in np.meshgrid(near, near))
        rows, columns, inside = self._cells(solution_map, rect, point[0] + right, point[1] + up)
        distances = np.where(inside & (solution_map.stars[rows, columns] > 0), np.hypot(right, up), np.inf)
        best = distances.argmin()
        return solution_map.plan_at(columns[best], rows[best]) if distances[best] < np.inf else None

    def _rect(self) -> Rect | None:
        """What it covers; None for a map whose dials have no place on the table."""
        if not (solution_map := self._outlook.map):
            return None
        move, names = solution_map.dials[0].move, {dial.name for dial in solution_map.dials}
        if any(dial.move != move for dial in solution_map.dials):
            return None
        if isinstance(move, Aim) and "angle" in names and (spot := self._stage.body_spot(move.body)):
            side = 2 * (aim_tip(move, (0, 0), min(max(spot.reach), 80), 0, move.speed[1])[0] + _BAND)
            return XYWH(spot.x, spot.y, side, side)
        if isinstance(move, Place) and names <= {"x", "y"}:
            area, cell = self._stage.viewport.area(*move.area), move.step * self._stage.viewport.scale
            return XYWH(area.x, area.y, max(area.width + cell, _BAND), max(area.height + cell, _BAND))
        return None

    def _cells(self, solution_map: SolutionMap, rect: Rect, x: Array, y: Array) -> tuple[Array, Array, Array]:
        """For points of the canvas: the row and the column of each, and whether it is on the map at all."""
        move = solution_map.dials[0].move
        inside: NDArray[np.bool_] = np.ones(x.shape, bool)
        if isinstance(move, Aim):
            # Speeds lie as far out as the handle does in play.
            (least, most), distance = move.speed, np.hypot(x - rect.x, y - rect.y)
            far = rect.width / 2 - _BAND
            near = far - math.dist(*(aim_tip(move, (0, 0), 0, 0, speed) for speed in move.speed))
            margin = (
                min((far - near) * move.speed_step / (most - least) / 2, _BAND) if most > least else _BAND
            )
            first, sweep = (move.angle[0], move.angle[1] - move.angle[0]) if move.angle else (0.0, 360.0)
            turn = (np.degrees(np.arctan2(y - rect.y, x - rect.x)) - first + move.angle_step / 2) % 360
            inside = (
                (near - margin <= distance) & (distance <= far + margin) & (turn <= sweep + move.angle_step)
            )
            speed = least + (distance - near) / max(far - near, 1) * (most - least)
            values = {"angle": first + turn - move.angle_step / 2, "speed": speed}
        else:
            table, scale = self._stage.viewport.table, self._stage.viewport.scale
            values = {"x": (x - table.left) / scale, "y": (y - table.bottom) / scale}
        columns, *rows = (
            np.searchsorted((tried[1:] + tried[:-1]) / 2, values[dial.name])
            for dial, tried in zip(solution_map.dials, solution_map.values, strict=True)
        )
        return rows[0] if rows else np.zeros_like(columns), columns, inside

    def _image(self, solution_map: SolutionMap, rect: Rect) -> Image.Image:
        shares = (np.arange(_FAN_PIXELS, dtype=np.float32) + 0.5) / _FAN_PIXELS
        x, y = np.meshgrid(rect.left + shares * rect.width, rect.top - shares * rect.height)
        rows, columns, inside = self._cells(solution_map, rect, x, y)
        opacity = np.interp((solution_map.stars > 0).mean(), (0.03, 0.3), (_RARE_OPACITY, _COMMON_OPACITY))
        wins = [(*STAR_COLOURS[count][:3], opacity) for count in (1, 2, 3)]
        colours = np.array(
            [_LOSING, *wins, (*_LOSING[:3], 0)], np.uint8
        )  # the last is for -1: not a legal plan
        return Image.fromarray(colours[np.where(inside, solution_map.stars[rows, columns], -1)])
