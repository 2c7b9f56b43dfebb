"""The table while a machine is built on it: only the player's parts can be picked, and they snap."""

import math
from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any

from arcade import Rect

from game.editor import shaping
from game.editor.grips import ARM, Grip, bearing, towards
from game.editor.snapping import Magnets
from game.editor.things import Ref, item_of
from game.editor.transforms import snapped_point
from game.level.model.joints import Joint
from game.level.model.layout import lay_out
from game.level.model.parts import Part, Vector, Zone
from game.level.model.registry import TABLES
from game.level.plans.machines import Built, Stock
from game.level.plans.poses import ENDS, Pose, posed, shifted
from game.ui.building.bench import BuildBench
from game.ui.gfx.pen import Point
from game.ui.theme import Colour
from game.ui.workbench.table_view import TableView

_REACH = 10.0  # canvas units within which an end draws another to it
_EXACT = 0.001  # m: the step of a point that a magnet has taken
_SHAPE_KEYS = ("at", "radius", "size", "angle", "points", "push", "heading", "velocity")


class BuildView(TableView):
    picks_decor = False

    def __init__(self, bench: BuildBench, rect: Rect, accent: Colour) -> None:
        self.accent, self._editing = accent, bench.document
        self.snapped_to: Vector | None = None  # the end or the surface that the drag has caught on
        self._magnets: tuple[object, Magnets] | None = None
        super().__init__(bench, rect)

    def follow(self) -> None:
        painter, count = self.painter, len(self.chart.parts)
        super().follow()
        if len(self.chart.parts) == count and self._editing.source is not self._editing.settled:
            self.painter.continue_drag(painter)

    def tags(self) -> dict[Ref, Rect]:
        return {}

    def things_at(self, point: Point) -> list[Ref]:
        return [ref for ref in super().things_at(point) if ref in self._editing.source.parts]

    def refs_at(self, point: Point) -> list[Ref]:
        return self.things_at(point)

    def grips(self) -> list[Grip]:
        """The editor's, less those that would change more than a pose. Long parts are held by their ends."""
        if len(self._editing.selection) != 1:
            return []
        (ref,) = self._editing.selection
        built = stock, pose = self._editing.source.parts[ref]
        if shaping.has_ends(stock) and ENDS[0] not in pose:
            return list(_end_grips(built))
        is_sized = any(least < most for least, most in stock.limits.values())
        wanted = {"point"} if ENDS[0] in pose else {"size"} if is_sized else set()
        grips = [grip for grip in super().grips() if grip.kind in wanted]
        if "angle" in pose:
            centre, spot = (pose["x"], pose["y"]), self.spots_of(ref)[0]
            way = pose["angle"] + 90 * (not isinstance(stock.pattern, Zone))
            at = towards(centre, way, (min(spot.reach) + ARM) / self.viewport.scale)
            grips.append(Grip(at, "turn", partial(_turn, built, way), centre))
        return grips

    def aimed(self, grip: Grip, point: Point) -> tuple[Vector, float]:
        to, step = super().aimed(grip, point)
        if grip.kind != "point":
            return to, step
        (ref,) = self._editing.selection
        return self.landing(to, joining=ref.is_a(Joint), without=[ref]), _EXACT

    def clamped(self, point: Vector) -> Vector:
        """The nearest point of the table, in metres."""
        width, height = self.level.world.size
        return min(max(point[0], 0), width), min(max(point[1], 0), height)

    def landing(self, point: Vector, *, joining: bool = False, without: Sequence[Ref] = ()) -> Vector:
        """Where the end of a part goes, for a point in metres. It stays on the table."""
        point, step = self.clamped(point), self._bench.step
        self.snapped_to = self._magnets_without(without).point_near(point, self._reach, step, joining=joining)
        return self.snapped_to or snapped_point(point, step)

    def shift(self, refs: Sequence[Ref], by: Vector, on_grid: Vector) -> Vector:
        parts = self._editing.settled.parts
        return self._caught([parts[ref] for ref in refs], by, on_grid, self._magnets_without(refs))

    def carried(self, stock: Stock, point: Vector) -> Pose:
        """For a part that is brought from the bin to a point in metres."""
        on_grid = snapped_point(point, self._bench.step)
        pose, by = shaping.set_down(stock, on_grid), (point[0] - on_grid[0], point[1] - on_grid[1])
        return shifted(pose, *self._caught([Built(stock, pose)], by, (0, 0), self._magnets_without(())))

    @property
    def _reach(self) -> float:
        """In metres. Ctrl sets the magnets aside with the grid."""
        return 0.0 if self._bench.app.keyboard.ctrl else _REACH / self.viewport.scale

    def _caught(self, parts: Sequence[Built], by: Vector, on_grid: Vector, magnets: Magnets) -> Vector:
        """An end catches on another end, and a pin or a link on a centre too. A body comes to rest."""
        self.snapped_to = None
        for stock, pose in parts:
            joining = isinstance(stock.pattern, Joint)
            for x, y in shaping.tips(pose) if shaping.has_ends(stock) else [shaping.middle(pose)] * joining:
                if not getattr(stock.pattern, "movable", False) and (
                    end := magnets.end_near((x + by[0], y + by[1]), self._reach, joining=joining)
                ):
                    self.snapped_to = end
                    return end[0] - x, end[1] - y
        body = posed(parts[0].stock.pattern, parts[0].pose)
        if len(parts) == 1 and isinstance(body, Part) and body.movable and self._reach:
            return magnets.lift(body, on_grid, 1.2 * self._reach)
        return on_grid

    def _magnets_without(self, refs: Sequence[Ref]) -> Magnets:
        settled = self._editing.settled
        if self._magnets is None or self._magnets[0] != (settled, *refs):
            moving = {item_of(settled.level, ref).id for ref in refs}
            parts = [part for part in lay_out(settled.level) if part.id not in moving]
            self._magnets = (settled, *refs), Magnets(settled.level.world, parts)
        return self._magnets[1]


def _keys_of(stock: Stock, pose: Pose) -> dict[str, Any]:
    """What a grip gives to put a part in a pose."""
    thing = posed(stock.pattern, pose)
    return {name: getattr(thing, name) or None for name in _SHAPE_KEYS if name in TABLES[stock.table].fields}


def _end_grips(built: Built) -> Iterator[Grip]:
    stock, pose = built
    first, last = shaping.tips(pose)

    def pull(moved: int, to: Vector, step: float) -> dict[str, Any]:
        ends = (first, snapped_point(to, step)) if moved else (snapped_point(to, step), last)
        return _keys_of(stock, shaping.between(stock, pose, *ends, moved=moved))

    def bend(to: Vector, step: float) -> dict[str, Any]:
        return _keys_of(stock, shaping.bent(stock, pose, to, 5 if step > 0.01 else 1))

    yield Grip(first, "point", partial(pull, 0))
    yield Grip(last, "point", partial(pull, 1))
    if "sweep" in pose:  # it stands off the arc, whose middle is for dragging
        way, on_arc = pose["angle"] + pose["sweep"] / 2, shaping.middle(pose)
        at = towards(on_arc, way, math.dist(first, last) / 10)
        yield Grip(
            at, "size", lambda to, step: bend(towards(to, way + 180, math.dist(at, on_arc)), step), on_arc
        )


def _turn(built: Built, way: float, to: Vector, step: float) -> dict[str, Any]:
    stock, pose = built
    angle = bearing((pose["x"], pose["y"]), to, step) - way + pose["angle"]
    return _keys_of(stock, {**pose, "angle": angle % 360})
