"""Where everything lies on the table, for picking it with the mouse. All is in metres."""

from collections.abc import Iterable, Sequence
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from game.editor.things import Ref, item_of, refs_of
from game.level.geometry.piece_depths import true_depth
from game.level.geometry.pieces import Kind, Pieces, pieces_of, tight_shapes
from game.level.geometry.shapes import TOLERANCE, Shapes, shapes_of
from game.level.model.decor import Decor
from game.level.model.joints import Joint, Link
from game.level.model.layout import lay_out, parts_by_id
from game.level.model.level import Level
from game.level.model.parts import Ball, Line, Part, Thing, Vector
from game.level.model.registry import each_table

Box = tuple[Vector, Vector]  # bottom left, top right


class Chart:
    """A row for each laid-out part, as in a frame, and then one for each other thing.

    Nothing is worked out until it is asked for.
    """

    def __init__(self, level: Level) -> None:
        self.level = level

    @cached_property
    def parts(self) -> tuple[Part, ...]:
        return lay_out(self.level)

    def rows_of(self, ref: Ref) -> range:
        """None for a table that has no shape."""
        return self._rows.get(ref, range(0))

    def at(self, point: Vector, slack: float) -> list[Ref]:
        """What lies within `slack` of a point: the thinnest first, but links and then zones last."""
        pieces, pointer = self._pieces, pieces_of([Ball(at=point, radius=slack + 2 * TOLERANCE)])
        hits = pieces.pick(true_depth(pieces, pointer) >= 2 * TOLERANCE - 1e-12)
        boxes = hits.boxes
        girths = (np.minimum(boxes.half_width, boxes.half_height) + boxes.radius) * (hits.kind != Kind.BEND)

        def rank(hit: tuple[int, float]) -> tuple[bool, bool, float, int]:
            ref = self._owners[hit[0]]
            return ref.table == "zone", ref.is_a(Link), hit[1], -hit[0]

        ranked = sorted(zip(hits.owner.tolist(), girths.tolist(), strict=True), key=rank)
        return list(dict.fromkeys(self._owners[row] for row, _ in ranked))

    def wall_at(self, point: Vector, slack: float) -> str:
        (x, y), (width, height) = point, self.level.world.size
        beside = -slack <= x <= width + slack and -slack <= y <= height + slack
        inside = {"left": x, "right": width - x, "bottom": y, "top": height - y}
        return next((wall for wall in self.level.world.walls if beside and inside[wall] <= slack), "")

    def within(self, box: Box) -> list[Ref]:
        """What lies wholly inside a box; of a row or a grid, one member is enough.

        Scenery is taken only by a box that holds nothing else.
        """
        middles, reach = self._boxes
        inside = ((middles - reach >= box[0]) & (middles + reach <= box[1])).all(axis=1)
        found = list(dict.fromkeys(self._owners[row] for row in np.flatnonzero(inside).tolist()))
        for ref in refs_of(self.level, "place"):
            low, high = item_of(self.level, ref).area
            found += [ref] * bool(np.all(np.greater_equal(low, box[0]) & np.less_equal(high, box[1])))
        return found or [ref for ref in refs_of(self.level, Decor) if self._is_inside(ref, box)]

    def centres(self, refs: Iterable[Ref]) -> list[Vector]:
        """Of each table that has a shape; for a row, a grid or a ring, of its first member."""
        items = (item_of(self.level, ref) for ref in refs if ref.is_a(Thing, Decor))
        return [item.box[0] if isinstance(item, Decor) else self._standing(item).centre for item in items]

    def bounds(self, refs: Sequence[Ref]) -> Box:
        """Round parts, zones, scenery and the areas of placements, of which there must be one."""
        rows = [row for ref in refs for row in self.rows_of(ref)]
        areas = [np.array(item_of(self.level, ref).area) for ref in refs if ref.table == "place"]
        areas += [self._outlines(ref).reshape(-1, 2) for ref in refs if ref.is_a(Decor)]
        centres, reach = (each[rows] for each in self._boxes)
        corners = np.vstack([centres - reach, centres + reach, *areas])
        return tuple(corners.min(axis=0).tolist()), tuple(corners.max(axis=0).tolist())

    def _outlines(self, ref: Ref) -> NDArray[np.float64]:
        """Of each copy of some scenery: [copies, points, 2]."""
        return np.array([each.outline for each in item_of(self.level, ref).copies()])

    def _is_inside(self, ref: Ref, box: Box) -> bool:
        outlines = self._outlines(ref)
        return bool(((outlines >= box[0]) & (outlines <= box[1])).all(axis=(1, 2)).any())

    def _standing(self, thing: Thing) -> Thing:
        """A joint lies between the bodies that it holds."""
        if not isinstance(thing, Joint):
            return thing
        start, end = thing.ends(self.parts_by_id)
        return Line(start=start, end=end)

    @cached_property
    def parts_by_id(self) -> dict[str, Part]:
        return parts_by_id(self.level)

    @cached_property
    def _rows(self) -> dict[Ref, range]:
        rows, count = {}, 0
        for table, number, thing in each_table(self.level, Thing):
            rows[Ref(table, number)] = range(count, count := count + thing.members)
        return rows

    @cached_property
    def _owners(self) -> list[Ref]:
        return [ref for ref, rows in self._rows.items() for _ in rows]

    @cached_property
    def _things(self) -> list[Thing]:
        return [*self.parts, *self.level.single_zones, *map(self._standing, self.level.of(Joint))]

    @cached_property
    def shapes(self) -> Shapes:
        return shapes_of(self._things)

    @cached_property
    def _boxes(self) -> tuple[NDArray[np.float64], NDArray[np.float64]]:
        """The middle of the upright box round each, and how far that reaches."""
        shapes = tight_shapes(self._things, self.shapes)
        reach = np.array([shapes.reach(1, 0), shapes.reach(0, 1)]).T + shapes.radius[:, None]
        return np.array([shapes.x, shapes.y]).T, reach

    @cached_property
    def _pieces(self) -> Pieces:
        return pieces_of(self._things, self.shapes)
