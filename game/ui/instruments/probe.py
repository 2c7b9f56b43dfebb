"""Pointing at a thing reads its numbers. The table's own are read at its edge."""

import math
from collections import Counter
from collections.abc import Callable

import numpy as np
from arcade import XYWH

from game.level.model.joints import Joint
from game.level.model.level import WALLS
from game.level.model.parts import Zone
from game.player.bindings import Action
from game.ui.app import App
from game.ui.gfx.batch import Array
from game.ui.gfx.canvas import Canvas
from game.ui.gfx.pen import Point
from game.ui.instruments.facts import part_reading, table_reading, thing_reading
from game.ui.keys import KeyPress
from game.ui.overlays.readouts import box_round
from game.ui.scene.scene import Scene, Spot
from game.ui.scene.tags import nearest_in, place_tag
from game.ui.theme import alpha
from game.ui.widgets.base import grown
from game.ui.widgets.notes import draw_in_berth

Subject = int | Zone | Joint | str  # a row in the frame's shapes, a zone, a joint, or a side of the table

DWELL = 0.35  # s for which the mouse must rest on anything but a body
_NEAR = 5.0  # canvas units
_RIM = 14.0
_WIDE = 0.3  # of the table's area: a larger zone is as good as bare table, and is read only at its rim
_MOST_TRIED = 8
_MOST_ALIKE = 8  # of more fixed parts that read the same, the key stops only at the first
_MOST_STOPS = 400  # of each kind
_REACHES = (60, 400)


class Probe:
    """It stays with a body that moves off, until the mouse moves. Its key goes from thing to thing."""

    def __init__(self, app: App, scene: Callable[[], Scene]) -> None:
        self._app, self._scene = app, scene
        self.subject: Subject | None = None
        self._pointer: Point | None = None  # while it waits there
        self._due: float | None = None  # when to look there for what lies still
        self._still: Subject | None = None  # what it found
        self._by_key = False

    @property
    def reading(self) -> str:
        return "" if self.subject is None else _reading(self._scene(), self.subject)

    def point_at(self, x: float, y: float) -> None:
        """Once something is being read, the mouse may wander over it."""
        wait = DWELL if self._still is None else 0
        self.put_away()
        self._pointer, self._due = (x, y), self._app.time + wait

    def put_away(self) -> None:
        self.subject = self._pointer = self._due = self._still = None
        self._by_key = False

    def key(self, key: KeyPress) -> bool:
        if key.action is Action.INSPECT:
            stops = [None, *_stops(self._scene())]
            here = stops.index(self.subject) if self.subject in stops else 0
            self.put_away()
            self.subject = stops[(here + (-1 if key.shift else 1)) % len(stops)]
            self._by_key = self.subject is not None
        elif key.name == "ESCAPE" and self._by_key:
            self.put_away()
        else:
            return False
        return True

    def draw(self, canvas: Canvas) -> None:
        if (self.subject is None and self._pointer is None) or self._app.screen.dialog:
            return
        scene = self._scene()
        if self.subject is None and self._pointer and scene.viewport.rect.point_in_rect(self._pointer):
            self._look(scene, self._pointer)
        if self.subject is None or not (reading := self.reading) or not (spot := _spot(scene, self.subject)):
            return
        area, room = scene.viewport.rect, self._app.room
        if self._pointer and self._still is not None:
            about = XYWH(*self._pointer, 28, 28)
        elif not isinstance(self.subject, int) or max(spot.reach) > area.height / 3:
            about = XYWH(*nearest_in(area, spot.face.centre), 28, 28)
        elif area.point_in_rect(spot.centre):
            about = box_round(spot, 6)
        else:
            return
        with canvas.using(scene.palette):
            if not isinstance(self.subject, str) or self.subject in scene.roles.level.world.walls:
                with canvas.clip(area):
                    spot.draw(canvas, alpha(canvas.palette.room, 0.6), 3, stroke=3.5)
                    spot.draw(canvas, alpha(canvas.palette.text, 0.9), 3, stroke=1.5)
            placed = any(place_tag(canvas, room, reading, about, area, reach=reach) for reach in _REACHES)
        if not placed and room.reserve:  # the table is full
            draw_in_berth(canvas, reading.replace("\n", "   "), room.take(room.reserve))
            room.reserve = None

    def _look(self, scene: Scene, pointer: Point) -> None:
        self.subject = _row_at(scene, np.flatnonzero(scene.shown & _is_body(scene)), *pointer)
        if self.subject is None and self._due is not None and self._app.time >= self._due:
            self._due = None
            if not scene.roles.level.match:  # there the mouse is a paddle
                self.subject = self._still = _still_at(scene, *pointer)


def _reading(scene: Scene, subject: Subject) -> str:
    if isinstance(subject, str):
        return table_reading(scene.roles.level, subject)
    if _spot(scene, subject) is None:
        return ""
    return part_reading(scene, subject) if isinstance(subject, int) else thing_reading(subject)


def _spot(scene: Scene, subject: Subject) -> Spot | None:
    """None for what is gone."""
    if isinstance(subject, int):
        return scene.spot(subject) if subject < len(scene.shown) and scene.shown[subject] else None
    is_there = (
        isinstance(subject, str) or subject in scene.roles.joints or subject in scene.roles.level.single_zones
    )
    return scene.find(subject) if is_there else None


def _is_body(scene: Scene) -> Array:
    """All that has a mass, or is on the move."""
    shapes = scene.shapes
    moves = (shapes["mass"] > 0) | (shapes["velocity_x"] != 0) | (shapes["velocity_y"] != 0)
    is_body: Array = moves | scene.roles.movable[scene.indices]
    return is_body


def _stops(scene: Scene) -> list[Subject]:
    """The table comes last, so that it is one step backwards."""
    level, is_body = scene.roles.level, _is_body(scene)
    rows = np.flatnonzero(scene.shown & ~is_body)
    readings = {row: part_reading(scene, row) for row in rows[:: len(rows) // _MOST_STOPS + 1].tolist()}
    counts, firsts = Counter(readings.values()), {text: row for row, text in reversed(readings.items())}
    fixed = [row for row, text in readings.items() if counts[text] <= _MOST_ALIKE or firsts[text] == row]
    things: list[Subject] = [*level.single_zones[:_MOST_STOPS], *scene.roles.joints[:_MOST_STOPS]]
    side = "top" if "top" in level.world.walls else next(iter(level.world.walls), "top")
    bodies = np.flatnonzero(scene.shown & is_body).tolist()
    return [*bodies, *fixed, *(each for each in dict.fromkeys(things) if _reading(scene, each)), side]


def _row_at(scene: Scene, rows: Array, x: float, y: float) -> int | None:
    spots = scene.spots[rows]
    right, up = x - spots[:, 0], y - spots[:, 1]
    along, across = right * spots[:, 5] + up * spots[:, 6], up * spots[:, 5] - right * spots[:, 6]
    beyond = np.maximum(np.abs([along, across]) - spots[:, 2:4].T, 0)
    gaps = np.hypot(*beyond) - spots[:, 4]  # from each one's box
    near = np.flatnonzero(gaps < _NEAR)
    smallest = rows[near[spots[near, 2:5].sum(axis=1).argsort()[:_MOST_TRIED]]].tolist()
    gap, row = min(
        ((scene.spot(row).distance(x, y), row) for row in smallest),
        key=lambda pair: pair[0],
        default=(math.inf, None),
    )
    return row if gap < _NEAR else None


def _still_at(scene: Scene, x: float, y: float) -> Subject | None:
    """A joint, a fixed part, a side of the table or a zone: the first of these that is there."""
    for joint in scene.roles.joints[:_MOST_STOPS]:
        if (spot := scene.joint_spot(joint)) and spot.distance(x, y) < _NEAR:
            return joint
    if (row := _row_at(scene, np.flatnonzero(scene.shown), x, y)) is not None:
        return row
    table = scene.viewport.table
    depths = x - table.left, table.right - x, y - table.bottom, table.top - y
    depth, side = min(zip(depths, WALLS, strict=True))
    if depth < _NEAR:
        return side if depth > -scene.viewport.rail - _NEAR else None
    zones = {zone: scene.zone_spot(zone) for zone in scene.roles.level.single_zones}
    for zone, spot in sorted(zones.items(), key=lambda pair: math.prod(pair[1].reach)):
        box = box_round(spot)
        if box.point_in_rect((x, y)) and not spot.distance(x, y) and thing_reading(zone):
            inner = spot._replace(radius=spot.radius - _RIM)
            is_deep = grown(box, -_RIM).point_in_rect((x, y)) if zone.size else not inner.distance(x, y)
            if not (is_deep and box.area > _WIDE * table.area):
                return zone
    return None
