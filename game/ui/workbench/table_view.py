"""The level as it lies on the canvas while it is edited, and what is under the mouse."""

import contextlib
from collections.abc import Sequence
from itertools import islice

from arcade import LBWH, XYWH, Rect

from game.components.frame import Frame
from game.editor.chart import Chart
from game.editor.editing import Command
from game.editor.grips import Grip
from game.editor.things import EditError, Ref, item_of, named_by, refs_of
from game.editor.transforms import Changes
from game.level import Level
from game.level.limits import MAX_DECOR
from game.level.model.decor import Decor
from game.level.model.joints import Joint
from game.level.model.level import Plan
from game.level.model.moves import Move
from game.level.model.parts import Part, Thing, Vector
from game.level.model.registry import TABLES
from game.ui.gfx.pen import Point
from game.ui.gfx.viewport import Viewport
from game.ui.looks.themes import viewport_for
from game.ui.painter import Painter
from game.ui.scene.decor import Placing, spots_of_decor
from game.ui.scene.scene import Spot, link_spot, spot_of
from game.ui.scene.spot import depths_in
from game.ui.scene.still import frame_of, still_frame
from game.ui.scene.views import grips_of
from game.ui.theme import ACCENT, Colour, Size
from game.ui.widgets.base import grown
from game.ui.workbench.bench import Bench

_SLACK = 6.0  # canvas units by which the mouse may miss
_GRIP_REACH = 9.0


class TableView:
    """`follow` must be called after each change to the document."""

    level: Level
    accent: Colour = ACCENT
    picks_decor = True
    last_press: Point | None = None  # of the mouse: a second in the same place goes beneath the first
    _frame: Frame | None
    _planned: tuple[Plan, Frame] | None
    _decor: tuple[Viewport, dict[Ref, list[Spot]]] | None  # where each copy lies

    def __init__(self, bench: Bench, rect: Rect) -> None:
        self._bench = bench
        self.viewport = viewport_for(bench.document.level, rect)
        self._take(bench.document.level)

    def follow(self) -> None:
        if (level := self._bench.document.level) is not self.level:
            self._take(level)

    @property
    def frame(self) -> Frame:
        """A part for the tray stands where the file has it."""
        if self._frame is None and self.level.places:
            self._frame = frame_of(self.level, self.chart.parts)
        return self._frame or self.painter.roles(self._bench.app.canvas).start

    def drag(self, command: Command) -> None:
        """Show what a drag has come to, in place of what it showed before."""
        with contextlib.suppress(EditError):  # past a limit, the drag stays where it last was allowed
            self._bench.document.preview(command)

    def end_drag(self, *, keep: bool) -> None:
        """Called before its edit is committed or called off."""

    def fit(self) -> None:
        self.viewport = viewport_for(self.level, self.viewport.rect)

    def planned_frame(self, plan: Plan) -> Frame:
        if self._planned is None or self._planned[0] != plan:
            self._planned = plan, still_frame(self.level, plan)
        return self._planned[1]

    def spots_of(self, ref: Ref, most: int = 1) -> list[Spot]:
        """Where a part's members or a zone are drawn: of more than `most`, the first few and the last."""
        if ref.is_a(Decor):
            decor, table, scale = item_of(self.level, ref), self.viewport.table, self.viewport.scale
            return spots_of_decor(decor, Placing(table.left, table.bottom, scale))[:most]
        if ref.is_a(Joint):
            near, far = (
                self.viewport.to_canvas(*at) for at in item_of(self.level, ref).ends(self.chart.parts_by_id)
            )
            return [link_spot(complex(*near), complex(*far), 6 if ref.table == "spring" else 2)]
        if ref.is_a(Thing) and not ref.is_a(Part):
            shapes = (each.shape() for each in islice(item_of(self.level, ref).copies(), most))
            return [
                Spot(*self.viewport.to_canvas(x, y), *(size * self.viewport.scale for size in sizes))
                for x, y, _, _, *sizes in shapes
            ]
        frame, rows = self._rows_of(ref)
        shown = rows if len(rows) <= most else [*rows[: most - 1], rows[-1 if most > 1 else 0]]
        return [spot_of(frame, row, self.viewport) for row in shown]

    def body_spot(self, name: str) -> Spot | None:
        """Of the first part that a move names."""
        if name not in self._bodies:
            self._bodies[name] = named_by(self.level, TABLES["aim"].fields["body"], name)[:1]
        return next((spot for ref in self._bodies[name] for spot in self.spots_of(ref)), None)

    def tags(self) -> dict[Ref, Rect]:
        """The small label by which each move is seen and picked."""
        canvas = self._bench.app.canvas
        height = canvas.line_height(Size.SMALL)
        tags: dict[Ref, Rect] = {}
        for ref in refs_of(self.level, Move):
            move, width = item_of(self.level, ref), canvas.measure(ref.table, Size.SMALL, bold=True) + 14
            if ref.table == "place":
                area = self.viewport.area(*move.area)
                rect = LBWH(area.left + 12, area.top + 4, width, height)
            elif spot := self.body_spot(move.body):
                rect = XYWH(
                    spot.x, spot.y + min(spot.reach[1], spot.girth + 20) + 12 + height / 2, width, height
                )
            else:
                continue
            if rect.top > (top := self.viewport.rect.top) > rect.bottom - 40:
                rect = rect.align_top(top - 2).move(0 if ref.table == "place" else width / 2 + 20, 0)
            while clash := next((other for other in tags.values() if other.overlaps(rect)), None):
                rect = rect.align_left(clash.right + 3)
            tags[ref] = rect
        return tags

    def grips(self) -> list[Grip]:
        selection = self._bench.document.selection
        return grips_of(self.chart, selection[0], 1 / self.viewport.scale) if len(selection) == 1 else []

    def grip_at(self, point: Point) -> Grip | None:
        def distance(grip: Grip) -> float:
            x, y = self.viewport.to_canvas(*grip.at)
            return max(abs(x - point[0]), abs(y - point[1]))

        return min(
            (grip for grip in self.grips() if distance(grip) <= _GRIP_REACH), key=distance, default=None
        )

    def aimed(self, grip: Grip, point: Point) -> tuple[Vector, float]:
        """Where a grip is being pulled to, in metres, and the step that it should snap to there."""
        return self.viewport.to_metres(*point), self._bench.step

    def pulled(self, ref: Ref, grip: Grip, point: Point) -> Changes:
        """What changes when a grip is pulled to a point."""
        return {ref: grip.pull(*self.aimed(grip, point))}

    def unlocked(self, refs: Sequence[Ref]) -> list[Ref]:
        """Those that may be picked up."""
        return list(refs)

    def shift(self, refs: Sequence[Ref], by: Vector, on_grid: Vector) -> Vector:
        """How far some things go when the mouse drags them so far, given what the grid makes of that."""
        return on_grid

    def things_at(self, point: Point) -> list[Ref]:
        """Parts, then zones."""
        return self.chart.at(self.viewport.to_metres(*point), _SLACK / self.viewport.scale)

    def refs_at(self, point: Point) -> list[Ref]:
        """All that a click could select, the likeliest first. An area is picked by its edge."""
        things = self.things_at(point)
        tags = [ref for ref, rect in self.tags().items() if rect.point_in_rect(point)]
        areas = {
            ref: self.viewport.area(*item_of(self.level, ref).area) for ref in refs_of(self.level, "place")
        }
        edges = [ref for ref, area in areas.items() if _on_edge(area, point)]
        return sorted([*tags, *things, *edges], key=lambda ref: ref.table == "zone") + self._decor_at(point)

    def target_at(self, point: Point) -> Ref | str | None:
        """What a rule could name there: a part, a zone, or a wall by its name."""
        wall = self.chart.wall_at(self.viewport.to_metres(*point), _SLACK / self.viewport.scale)
        return next(iter(self.things_at(point)), wall or None)

    def _rows_of(self, ref: Ref) -> tuple[Frame, range]:
        """Where a part's shapes are to be found."""
        return self.frame, self.chart.rows_of(ref)

    def _decor_at(self, point: Point) -> list[Ref]:
        """The topmost first. What is only an outline is picked by that."""

        def is_on(decor: Decor, spot: Spot) -> bool:
            (across, up), (x, y) = spot.reach, point
            if abs(x - spot.x) > across + _SLACK or abs(y - spot.y) > up + _SLACK:
                return False
            if decor.width and not (decor.points or decor.drawing or decor.text):
                return abs(float(depths_in(spot, point))) <= _SLACK + decor.width * self.viewport.scale / 2
            return spot.distance(x, y) <= _SLACK / 2

        if not self.picks_decor:
            return []
        if self._decor is None or self._decor[0] != self.viewport:
            self._decor = (
                self.viewport,
                {ref: self.spots_of(ref, MAX_DECOR) for ref in refs_of(self.level, Decor)},
            )
        decor = self.level.of(Decor)
        found = [
            ref
            for ref, spots in self._decor[1].items()
            if any(is_on(decor[ref.number], each) for each in spots)
        ]
        return sorted(
            found,
            key=lambda ref: (decor[ref.number].front, bool(decor[ref.number].text), ref.number),
            reverse=True,
        )

    def _take(self, level: Level) -> None:
        self.level, self.chart, self.painter = level, Chart(level), Painter(level, self.accent)
        self._planned = self._decor = self._frame = None
        self._bodies: dict[str, list[Ref]] = {}
        fitted = viewport_for(level, self.viewport.rect)
        old = self.viewport
        if (fitted.size, fitted.walled, fitted.rail) != (old.size, old.walled, old.rail):
            self.viewport = fitted


def _on_edge(area: Rect, point: Point) -> bool:
    inside = min(area.width, area.height) > 2 * _SLACK and grown(area, -_SLACK).point_in_rect(point)
    return grown(area, _SLACK).point_in_rect(point) and not inside
