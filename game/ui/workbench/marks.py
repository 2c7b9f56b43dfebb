"""What is drawn over the table: moves, the selection and its grips, problems, and the tool."""

import math
from itertools import pairwise
from typing import Any

from arcade import XYWH, Rect

from game.editor.editing import Editing
from game.editor.grips import Grip
from game.editor.shaping import middle
from game.editor.things import Ref, complaint, item_of, named_by, references_of
from game.editor.transforms import snapped_point
from game.level.model.decor import Decor
from game.level.model.level import ANY_WALL, WALLS, Plan
from game.level.model.parts import Arc, Thing
from game.level.plans.poses import pose_of
from game.ui.gfx.canvas import Canvas
from game.ui.gfx.icons import Icon
from game.ui.gfx.pen import Point
from game.ui.moves.base import move_view
from game.ui.scene import handles
from game.ui.scene.scene import Scene, Spot, spot_of
from game.ui.theme import ACCENT, Colour, Size, alpha, legible
from game.ui.tool import JointTool, Tool
from game.ui.widgets.notes import draw_tooltip
from game.ui.workbench.clicks import Clicks
from game.ui.workbench.table_view import TableView
from game.ui.workbench.tool_controller import ToolController

_MOST_OUTLINES = 240


class Marks:
    """Made for one frame."""

    def __init__(self, canvas: Canvas, view: TableView, document: Editing[Any]) -> None:
        self._canvas, self._view, self._document = canvas, view, document
        self._tags = view.tags()

    @property
    def _accent(self) -> Colour:
        return self._canvas.palette.accent or ACCENT

    def draw(self, controller: ToolController, pointed: object, pointer: Point | None, step: float) -> None:
        """`pointed` is what the mouse is over, on the table or in the list of contents."""
        canvas, selection = self._canvas, self._document.selection
        self._draw_moves()
        if isinstance(pointed, Ref | str) and pointed not in selection:
            self._highlight(pointed, alpha(self._canvas.palette.text, 0.45))
        each = max(2, _MOST_OUTLINES // max(len(selection), 1))
        for ref in selection[:_MOST_OUTLINES]:
            self._highlight(ref, self._canvas.palette.text, each)
        self._draw_problems()
        self._draw_tags()
        if not controller.tool.prompts:
            for grip in self._view.grips():
                self._draw_grip(grip, active=isinstance(pointed, Grip) and pointed.at == grip.at)
        if controller.marquee:
            canvas.fill(controller.marquee, alpha(self._accent, 0.08))
            canvas.box(controller.marquee, alpha(self._accent, 0.8), stroke=1)
        if controller.first is not None:
            self._highlight(controller.first, self._accent)
            for spot in self._spots(controller.first)[:1] if pointer else ():
                canvas.arrow(spot.centre, pointer or spot.centre, self._accent, 2, dash=6)
        if pointer and controller.tool.usual is not None and not controller.busy:
            self._draw_sketch(controller.tool, pointer, step)
        if controller.clicks:
            self._draw_clicks(controller.clicks, pointer)

    def draw_plan(self, plan: Plan) -> None:
        """Where a plan sets its parts down."""
        view = self._view
        placed = {move.body for move in view.level.places if (move.body, "x") in plan}
        frame = view.planned_frame(plan) if placed else view.frame
        for row in view.painter.roles(self._canvas).placed if placed else ():
            if frame.shapes["present"][row]:
                spot = spot_of(frame, row, view.viewport)
                spot.draw(self._canvas, alpha(self._canvas.palette.text, 0.25))
                spot.draw(self._canvas, alpha(self._canvas.palette.text, 0.7), stroke=1.3)

    def draw_complaint(self, pointed: object) -> None:
        """The problem of the part under the mouse, or else of the selected one, beside it."""
        for ref in [pointed, *self._document.selection[:1]]:
            if isinstance(ref, Ref) and (problems := self._document.problems_of(ref)):
                if (rect := self._badge_of(ref)) and self._view.viewport.rect.point_in_rect(rect.center):
                    table, bad = self._view.viewport.rect, self._canvas.palette.bad
                    whole = XYWH(rect.x, rect.y - 20, 18, 58)  # so that from below it clears the part too
                    draw_tooltip(self._canvas, complaint(problems[0]), whole, bad, within=table)
                return

    def _spots(self, target: Ref | str, most: int = _MOST_OUTLINES) -> list[Spot]:
        view = self._view
        if isinstance(target, Ref):
            return view.spots_of(target, most)
        scene = Scene(self._canvas, view.viewport, view.painter.roles(self._canvas), [view.frame])
        return [scene.wall_spot(wall) for wall in WALLS if target in (wall, ANY_WALL)]

    def _outline(self, spots: list[Spot], colour: Colour) -> None:
        for spot in spots:
            spot.draw(self._canvas, alpha(self._canvas.palette.room, colour[3] / 400), 4, stroke=4.2)
            spot.draw(self._canvas, colour, 4, stroke=1.8)

    def _highlight(self, target: Ref | str, colour: Colour, most: int = _MOST_OUTLINES) -> None:
        """A thing is outlined. For a move or a rule, so is all that it names, with arrows from the first."""
        self._outline(self._spots(target, most), colour)
        if isinstance(target, str) or target.is_a(Thing, Decor):
            return
        level, start = self._view.level, None
        for field, name in references_of(level, target):
            named: list[Ref | str] = [*named_by(level, field, name)] or [name]
            spots = [spot for each in named[:24] for spot in self._spots(each, 24)]
            tint = alpha(self._canvas.palette.bad if field.name == "avoid" else self._accent, colour[3] / 255)
            self._outline(spots, tint)
            if spots and start and not field.key.dispensable:
                self._link(start, spots[0], tint)
            start = (
                spots[0] if spots and not field.key.dispensable and (not start or field.key.rival) else start
            )

    def _link(self, start: Spot, end: Spot, colour: Colour) -> None:
        length = math.dist(start.centre, end.centre)
        near, far = start.girth + 8, length - end.girth - 8
        if far - near > 14:
            right, up = (end.x - start.x) / length, (end.y - start.y) / length
            tail, head = ((start.x + right * out, start.y + up * out) for out in (near, far))
            self._canvas.arrow(tail, head, colour, 2, dash=6)

    def _draw_moves(self) -> None:
        canvas, view = self._canvas, self._view
        for ref in self._tags:
            move, active = item_of(view.level, ref), ref in self._document.selection
            move_view(type(move)).paint_in_editor(
                canvas, view.viewport, move, view.body_spot(move.body), active
            )

    def _draw_tags(self) -> None:
        canvas = self._canvas
        for ref, rect in self._tags.items():
            chosen = ref in self._document.selection
            colour = canvas.palette.bad if self._document.problems_of(ref) else self._accent
            canvas.box(rect, colour if chosen else alpha(canvas.palette.room, 0.85), rect.height / 2)
            canvas.box(rect, colour, rect.height / 2, stroke=1)
            ink = legible(canvas.palette.ink, colour) if chosen else legible(colour, canvas.palette.room)
            canvas.text(ref.table, rect.x, rect.y + 1, ink, Size.SMALL, align="centre", bold=True)

    def _badge_of(self, ref: Ref) -> Rect | None:
        if ref in self._tags:
            return self._tags[ref]
        if ref.is_a(Arc) and self._view.chart.rows_of(ref):  # its centre may be far from it
            x, y = self._view.viewport.to_canvas(*middle(pose_of(item_of(self._view.level, ref))))
            return XYWH(*self._view.viewport.keep_on_table(x, y + 20, 10, 10), 18, 18)
        for spot in self._view.spots_of(ref):
            y = spot.y + min(spot.reach[1], spot.girth + 20) + 17
            if ref.is_a(Decor):  # which often reaches beyond the table
                return XYWH(*self._view.viewport.keep_on_table(spot.x, y, 12, 12), 18, 18)
            return XYWH(spot.x, y, 18, 18)
        return None

    def _draw_problems(self) -> None:
        canvas = self._canvas
        for ref in dict.fromkeys(Ref(each.table, each.index) for each in self._document.problems[:40]):
            if ref not in self._tags and (badge := self._badge_of(ref)):
                self._outline(self._view.spots_of(ref, 24), canvas.palette.bad)
                canvas.disc(badge.x, badge.y, 9, canvas.palette.bad)
                canvas.numeral("!", badge.x, badge.y, legible(canvas.palette.ink, canvas.palette.bad), 14)

    def _draw_grip(self, grip: Grip, *, active: bool) -> None:
        canvas, viewport = self._canvas, self._view.viewport
        (x, y), radius, ink = viewport.to_canvas(*grip.at), 5 + 1.5 * active, canvas.palette.room
        if grip.kind == "arrow" and grip.stem:
            canvas.arrow(
                viewport.to_canvas(*grip.stem),
                (x, y),
                self._accent if active else canvas.palette.text,
                3 + active,
            )
            return
        if grip.stem:
            canvas.line(viewport.to_canvas(*grip.stem), (x, y), alpha(canvas.palette.text, 0.5), 1.2, dash=3)
        if grip.kind == "split":
            canvas.disc(x, y, radius + 1, alpha(ink, 0.85))
            canvas.icon(Icon.PLUS, x, y, self._accent if active else canvas.palette.text, 2 * radius + 1)
        elif grip.kind == "size":
            canvas.shape(x, y, radius - 1.5, radius - 1.5, 2.5, ink)
            canvas.shape(
                x, y, radius - 1.5, radius - 1.5, 1.2, self._accent if active else canvas.palette.text
            )
        else:
            radius += 3 * (grip.kind != "point")
            canvas.disc(x, y, radius + 1.5, ink)
            canvas.disc(x, y, radius, self._accent if active else canvas.palette.text)
            if grip.kind != "point":
                canvas.icon(Icon.RETRY if grip.kind == "turn" else Icon.PLUS, x, y, ink, 12)

    def _draw_clicks(self, clicks: Clicks, pointer: Point | None) -> None:
        """The points so far, and where the next would go."""
        canvas, viewport = self._canvas, self._view.viewport
        aimed = [clicks.aim(pointer).at] if pointer else []
        points = [viewport.to_canvas(*at) for at in (*(click.at for click in clicks.points), *aimed)]
        for start, end in pairwise(points):
            canvas.line(start, end, self._accent, 2.5, dash=6 * isinstance(clicks.tool, JointTool))
        if clicks.tool.closed and len(points) > 2:
            canvas.line(points[-1], points[0], alpha(self._accent, 0.6), 1.5, dash=5)
        for point in points:
            canvas.disc(*point, 5.5, canvas.palette.room)
            canvas.disc(*point, 4, self._accent)
        for at in clicks.finishing_points():
            canvas.ring(
                *viewport.to_canvas(*at),
                10,
                canvas.palette.text if at in aimed else alpha(canvas.palette.text, 0.55),
                1.6,
            )
        for at in aimed:
            handles.paint_tag(canvas, "{:.4g}, {:.4g}".format(*at), (points[-1][0], points[-1][1] - 26))

    def _draw_sketch(self, tool: Tool, pointer: Point, step: float) -> None:
        """What a click would put down."""
        viewport, usual = self._view.viewport, tool.usual_in(self._document.settled)
        at = snapped_point(viewport.to_metres(*pointer), step)
        across, up = (side * viewport.scale / 2 for side in usual.get("size", (0, 0)))
        radius = usual.get("radius", 0) * viewport.scale or 3 * (not across)
        spot = Spot(*viewport.to_canvas(*at), across, up, radius)
        if "angle" in usual:
            start, end = usual["angle"]
            self._canvas.arc(spot.x, spot.y, radius + 1.5, start, end - start, self._accent, 3)
        else:
            spot.draw(self._canvas, alpha(self._accent, 0.2))
            spot.draw(self._canvas, self._accent, stroke=1.5)
        if spot.girth > 14:
            tool.draw_glyph(self._canvas, spot.x, spot.y, alpha(self._accent, 0.8))
        handles.paint_tag(self._canvas, "{:g}, {:g}".format(*at), (spot.x, spot.y - spot.reach[1] - 20))
