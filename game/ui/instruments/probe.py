"""Pointing at a body reads its mass, its speed and its spin."""

import math
from collections.abc import Callable

import numpy as np

from game.player.bindings import Action
from game.ui.app import App
from game.ui.gfx.batch import Array
from game.ui.gfx.canvas import Canvas
from game.ui.gfx.pen import Point
from game.ui.keys import KeyPress
from game.ui.overlays.readouts import box_round, spin_text
from game.ui.scene.details import mass_text
from game.ui.scene.scene import Scene
from game.ui.scene.tags import place_tag
from game.ui.theme import alpha
from game.ui.widgets.notes import draw_in_berth

_NEAR = 5.0  # canvas units
_MOST_TRIED = 8
_REACHES = (60, 400)


class Probe:
    """It stays with a body that moves off, until the mouse moves. Its key goes from body to body."""

    def __init__(self, app: App, scene: Callable[[], Scene]) -> None:
        self._app, self._scene = app, scene
        self.row: int | None = None  # in the frame's shapes
        self._pointer: Point | None = None  # while it waits there for a body
        self._by_key = False

    @property
    def reading(self) -> str:
        scene = self._scene()
        if self.row is None or self.row >= len(scene.shown) or not scene.shown[self.row]:
            return ""
        shape = scene.shapes[self.row]
        speed = math.hypot(shape["velocity_x"], shape["velocity_y"])
        figures = [f"{mass_text(float(shape['mass']))} kg"] if shape["mass"] else []
        figures.append("held" if shape["waiting"] and not speed else f"{speed:.2f} m/s")
        figures += [spin_text(float(shape["spin"]))] if shape["turns"] else []
        return "   ".join(figures)

    def point_at(self, x: float, y: float) -> None:
        self.row, self._pointer, self._by_key = None, (x, y), False

    def put_away(self) -> None:
        self.row, self._pointer, self._by_key = None, None, False

    def key(self, key: KeyPress) -> bool:
        if key.action is Action.INSPECT:
            stops = [None, *_bodies(self._scene()).tolist()]
            here = stops.index(self.row) if self.row in stops else 0
            self.put_away()
            self.row = stops[(here + (-1 if key.shift else 1)) % len(stops)]
            self._by_key = self.row is not None
        elif key.name == "ESCAPE" and self._by_key:
            self.put_away()
        else:
            return False
        return True

    def draw(self, canvas: Canvas) -> None:
        if (self.row is None and self._pointer is None) or self._app.screen.dialog:
            return
        scene = self._scene()
        if self.row is None and self._pointer and scene.viewport.rect.point_in_rect(self._pointer):
            self.row = _body_at(scene, *self._pointer)
        if self.row is None or not (reading := self.reading):
            return
        spot, area, room = scene.spot(self.row), scene.viewport.rect, self._app.room
        if not area.point_in_rect(spot.centre):
            return
        with canvas.clip(area):
            spot.draw(canvas, alpha(canvas.palette.text, 0.9), 3, stroke=1.5)
        about = box_round(spot, 6)
        placed = any(place_tag(canvas, room, reading, about, area, reach=reach) for reach in _REACHES)
        if not placed and room.reserve:  # the table is full
            draw_in_berth(canvas, reading, room.take(room.reserve))
            room.reserve = None


def _bodies(scene: Scene) -> Array:
    """All that has a mass, or is on the move."""
    shapes = scene.shapes
    is_body = (shapes["mass"] > 0) | (shapes["velocity_x"] != 0) | (shapes["velocity_y"] != 0)
    return np.flatnonzero(scene.shown & (is_body | scene.roles.movable[scene.indices]))


def _body_at(scene: Scene, x: float, y: float) -> int | None:
    rows = _bodies(scene)
    spots = scene.spots[rows]
    gaps = np.hypot(spots[:, 0] - x, spots[:, 1] - y) - np.hypot(spots[:, 2], spots[:, 3]) - spots[:, 4]
    near = [int(rows[each]) for each in gaps.argsort()[:_MOST_TRIED] if gaps[each] < _NEAR]
    gap, row = min(((scene.spot(row).distance(x, y), row) for row in near), default=(math.inf, None))
    return row if gap < _NEAR else None
