"""Where everything lies on the table, for picking it with the mouse. All is in metres."""

from collections.abc import Iterable, Sequence

import numpy as np

from game.editor.things import Ref, item_of, refs_of
from game.level.geometry.shapes import distances, shapes_of
from game.level.model.layout import lay_out
from game.level.model.level import Level
from game.level.model.parts import Part, Thing, Vector
from game.level.model.registry import each_table

Box = tuple[Vector, Vector]  # bottom left, top right


class Chart:
    """A row for each laid-out part, as in a frame, and then one for each other thing."""

    def __init__(self, level: Level) -> None:
        self.level = level
        self._owners: list[Ref] = []
        self._rows: dict[Ref, range] = {}
        things = each_table(level, Thing)
        for table, number, item in things:
            ref = Ref(table, number)
            count = item.members
            self._rows[ref] = range(len(self._owners), len(self._owners) + count)
            self._owners += [ref] * count
        self.parts = lay_out(level)
        self.shapes = shapes = shapes_of(
            [*self.parts, *(item for _, _, item in things if not isinstance(item, Part))]
        )
        self._reach = np.array([shapes.reach(1, 0), shapes.reach(0, 1)]).T + shapes.radius[:, None]
        self._centres = np.array([shapes.x, shapes.y]).T

    def rows_of(self, ref: Ref) -> range:
        """None for a table that has no shape."""
        return self._rows.get(ref, range(0))

    def at(self, point: Vector, slack: float) -> list[Ref]:
        """What lies within `slack` of a point: parts before zones, and the thinnest first."""
        shapes = self.shapes
        hits = np.flatnonzero(distances(shapes, *point) <= slack)
        girths = np.minimum(shapes.half_width, shapes.half_height) + shapes.radius
        ranked = sorted(hits.tolist(), key=lambda row: (self._owners[row].table == "zone", girths[row], -row))
        return list(dict.fromkeys(self._owners[row] for row in ranked))

    def wall_at(self, point: Vector, slack: float) -> str:
        (x, y), (width, height) = point, self.level.world.size
        beside = -slack <= x <= width + slack and -slack <= y <= height + slack
        inside = {"left": x, "right": width - x, "bottom": y, "top": height - y}
        return next((wall for wall in self.level.world.walls if beside and inside[wall] <= slack), "")

    def within(self, box: Box) -> list[Ref]:
        """What lies wholly inside a box; of a row or a grid, one member is enough."""
        inside = ((self._centres - self._reach >= box[0]) & (self._centres + self._reach <= box[1])).all(
            axis=1
        )
        found = list(dict.fromkeys(self._owners[row] for row in np.flatnonzero(inside).tolist()))
        for ref in refs_of(self.level, "place"):
            low, high = item_of(self.level, ref).area
            found += [ref] * bool(np.all(np.greater_equal(low, box[0]) & np.less_equal(high, box[1])))
        return found

    def centres(self, refs: Iterable[Ref]) -> list[Vector]:
        """Of each table that has a shape; for a row or a grid, of its first member."""
        return [tuple(self._centres[rows[0]].tolist()) for ref in refs if (rows := self.rows_of(ref))]

    def bounds(self, refs: Sequence[Ref]) -> Box:
        """Round parts, zones and the areas of placements, of which there must be one."""
        rows = [row for ref in refs for row in self.rows_of(ref)]
        areas = [np.array(item_of(self.level, ref).area) for ref in refs if ref.table == "place"]
        centres, reach = self._centres[rows], self._reach[rows]
        corners = np.vstack([centres - reach, centres + reach, *areas])
        return tuple(corners.min(axis=0).tolist()), tuple(corners.max(axis=0).tolist())
