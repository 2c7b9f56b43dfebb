"""Place: take a part from the tray, set it down in its area, turn it, or put it back."""

import cmath
import math
from collections.abc import Iterator
from typing import Any, ClassVar, Literal

import numpy as np
from arcade import XYWH, Rect

from game.editor.grips import Grip, towards
from game.editor.presets import scale_of
from game.editor.transforms import snapped_point
from game.level.geometry.shapes import shapes_of
from game.level.model.joints import Joint
from game.level.model.level import Level
from game.level.model.moves import Place
from game.level.model.moves.place import period_of
from game.level.model.parts import Part, Vector
from game.player.planner import Values
from game.text.plans import amount
from game.ui.gfx.canvas import Canvas
from game.ui.gfx.icons import Icon
from game.ui.gfx.pen import Point
from game.ui.gfx.viewport import Viewport
from game.ui.moves.base import REACH, Board, Handle, MoveView, span
from game.ui.scene.handles import paint_area, paint_handle
from game.ui.scene.scene import Scene, Spot
from game.ui.scene.tags import nearest_in
from game.ui.scene.views import view_for
from game.ui.sound.synthesis import Cue
from game.ui.theme import ACCENT, Colour, alpha
from game.ui.tool import Tool
from game.ui.widgets.base import grown

_CATCH = 70.0  # canvas units outside its area from which a part still snaps into it
_KNOB_BEYOND = 26.0  # from the part's end to the handle that turns it


class PlaceHandle(Handle[Place]):
    icon, dragged = Icon.PLUS, True
    advice: ClassVar = {
        "place": ("Drag this part into the marked area.", "The arrow keys set this part down, and move it."),
        "turn": ("Drag the handle to turn the part.", "{TURN_LEFT} and {TURN_RIGHT} turn the part."),
    }

    def __init__(self, board: Board, move: Place) -> None:
        super().__init__(board, move)
        self.area = self.viewport.area(*move.area)
        self._shape = shapes_of([self.planner.parts[self.subjects[0]]])
        self._doing: Literal["", "carrying", "turning"] = ""
        self._grip = (0.0, 0.0)  # from the pointer to the part's centre
        self._carried_angle = 0.0
        self._floating: Point | None = None  # where it is carried, while that is outside its area
        part, level = self.planner.parts[self.subjects[0]], self.planner.level
        is_jointed = any(part.id in (joint.body, joint.to) for joint in level.of(Joint))  # so its ends differ
        self._period = period_of(part) if move.angle and not is_jointed else 360.0
        self._facing: float | None = None  # where its knob was last sent, which a symmetric part's stays near

    def knob(self, values: Values) -> Point:
        centre = self.viewport.to_canvas(values["x"], values["y"])
        return towards(centre, self._knob_angle(values["angle"]), self._half_length + _KNOB_BEYOND)

    def distance(self, x: float, y: float, selected: bool) -> float:
        if not self.on_table:  # a click in its area sets it down, if nothing else wants that click
            return REACH - selected - 1 if grown(self.area, 8).point_in_rect((x, y)) else math.inf
        return min(self.distance_to_parts(x, y) + 1, self._distance_to_knob(x, y))

    def press(self, x: float, y: float) -> None:
        self.take()
        if not self.on_table:
            self.drag(x, y)
        elif self._distance_to_knob(x, y) < self.distance_to_parts(x, y):
            self._doing = "turning"
        else:
            centre_x, centre_y = self.centre(self.subjects[0])
            self._grip = centre_x - x, centre_y - y

    def take(self) -> None:
        """Pick it up by its middle, as from the tray."""
        self._doing, self._grip = "carrying", (0.0, 0.0)
        self._carried_angle = self.value("angle") if self.move.angle else 0.0

    def drag(self, x: float, y: float) -> None:
        if self._doing == "turning" and self.values:
            centre_x, centre_y = self.viewport.to_canvas(self.values["x"], self.values["y"])
            self._facing = math.degrees(math.atan2(y - centre_y, x - centre_x))
            self.set(angle=self.dials["angle"].folded(self._facing, self._period))
        elif self._doing == "carrying":
            at = x + self._grip[0], y + self._grip[1]
            if grown(self.area, _CATCH).point_in_rect(at) and y > self.viewport.rect.bottom:
                across, up = self.viewport.to_metres(*at)
                self._floating = None
                self.set(x=across, y=up, angle=self._carried_angle)
            else:
                self._floating = at
                self.planner.clear(self.move)

    def release(self) -> None:
        if self._doing and self._refused:
            self.planner.abandon()
            self.board.app.sounds.play(Cue.REFUSE)
        self._doing, self._floating = "", None

    def nudge(self, name: str, notches: int) -> None:
        """A symmetric part turns on past the end of its angles, if they offer every way that it can lie."""
        dial = self.dials.get(name)
        if dial and name == "angle" and self.values and dial.covers(self._period) and not dial.wraps:
            angle, turn = self.values["angle"], notches * dial.step
            self._facing = self._knob_angle(angle) + turn
            self.set(angle=dial.folded(angle + turn, self._period))
        else:
            if name == "angle" and dial and self.values:
                self._facing = self._knob_angle(self.values["angle"])
            super().nudge(name, notches)

    def arrow(self, right: int, up: int) -> None:
        self.nudge("x", right)
        self.nudge("y", up)

    def turn(self, notches: int) -> None:
        if self.move.angle:
            self.nudge("angle", notches)
            self._carried_angle = self.value("angle")

    def draw(self, canvas: Canvas, selected: bool, hovered: bool) -> None:
        values, clock, bad = self.values, self.board.app.idle_clock, canvas.palette.bad
        if selected or hovered or not values:
            paint_area(canvas, self.area, self.accent, active=selected)
        if not values:
            return
        x, y = self.viewport.to_canvas(values["x"], values["y"])
        if self._refused:
            self._silhouette(canvas, (x, y), values.get("angle"), bad)
        else:
            colour = canvas.palette.text if hovered or selected else alpha(self.accent, 0.8)
            self.board.painter.paint_outline(
                canvas, self.viewport, self.board.timeline.first, self.subjects[0], colour
            )
        if self.move.angle:
            self.board.app.room.keep_clear(XYWH(*self.knob(values), 26, 26))
            canvas.line((x, y), self.knob(values), alpha(self.accent, 0.5), 1.2, dash=3)
            paint_handle(canvas, self.knob(values), self.accent, clock, active=self._doing == "turning")
        if self._refused:
            self.tag(canvas, "No room here", (x, y - self._below(values)), bad)
        elif selected or hovered:
            self.tag(canvas, self._numbers(values), (x, y - self._below(values)))

    def draw_carried(self, canvas: Canvas) -> None:
        """Over everything else, on its way between the tray and its area."""
        if self._floating:
            self._silhouette(
                canvas, self._floating, self._carried_angle if self.move.angle else None, self.accent
            )

    def draw_ghost(self, canvas: Canvas, solution: Values) -> None:
        x, y = self.viewport.to_canvas(solution["x"], solution["y"])
        self._silhouette(canvas, (x, y), solution.get("angle"), alpha(canvas.palette.star, 0.7))
        name = f"{self.name.removeprefix('the ')}: " if len(self.planner.level.places) > 1 else ""
        self.tag(canvas, name + self._numbers(solution), (x, y + self._below(solution)), canvas.palette.star)

    def lessons(self, chip: Rect) -> Iterator[tuple[str, Rect]]:
        if not self.values:
            yield self.verb, chip
        elif self.move.angle:
            yield "turn", XYWH(*self.knob(self.values), 30, 30)

    @property
    def _refused(self) -> bool:
        return self.planner.refused is not None and self.planner.refused[0] is self.move

    @property
    def _half_length(self) -> float:
        return float(self._shape.half_width[0] + self._shape.radius[0]) * self.viewport.scale

    def _knob_angle(self, angle: float) -> float:
        if self._facing is None:
            return angle
        return angle + self._period * round((self._facing - angle) / self._period)

    def _distance_to_knob(self, x: float, y: float) -> float:
        return math.dist(self.knob(self.values), (x, y)) - 6 if self.move.angle else math.inf

    def _axis(self, angle: float | None) -> Point:
        if angle is None:
            return float(self._shape.axis_x[0]), float(self._shape.axis_y[0])
        return math.cos(math.radians(angle)), math.sin(math.radians(angle))

    def _below(self, values: Values) -> float:
        """How far from the part's centre a tag must be to clear it."""
        along, across = map(abs, self._axis(values.get("angle")))
        shape = self._shape
        half = shape.half_width[0] * across + shape.half_height[0] * along + shape.radius[0]
        return float(half) * self.viewport.scale + 24 + (_KNOB_BEYOND * across if self.move.angle else 0)

    def _numbers(self, values: Values) -> str:
        turn = f"   {amount(self.dials['angle'], values['angle'])}" if self.move.angle else ""
        return f"{values['x']:g}, {values['y']:g} m{turn}"

    def _silhouette(self, canvas: Canvas, at: Point, angle: float | None, colour: Colour) -> None:
        spot = self.spot(self.subjects[0])
        spot = spot.moved_to(
            *at, cmath.phase(complex(*self._axis(angle)) / complex(spot.axis_x, spot.axis_y))
        )
        spot.draw(canvas, alpha(colour, 0.35))
        spot.draw(canvas, colour, stroke=2)


def _glyph(canvas: Canvas, x: float, y: float, colour: Colour) -> None:
    canvas.dashed_box(XYWH(x, y, 15, 15), colour, 1.5, dash=3)
    canvas.disc(x, y, 3, colour)


@view_for(Place)
class PlaceView(MoveView):
    handle = PlaceHandle
    _prompts = ("Click the part that the player will set down.",)
    tools = (Tool("place", "D", "The player sets a part down", _glyph, _prompts),)

    def usual(self, level: Level, part: Part) -> dict[str, Any]:
        scale = scale_of(level)
        corners = np.add(np.round(np.divide(part.centre, scale)), ((-2,), (2,))) * scale
        corners = np.clip(corners.round(4), 0, level.world.size).tolist()
        return {"area": corners, **({"angle": (-60, 60)} if part.turnable else {})}

    def note(self, place: Place, chosen: Values, *, ran: bool) -> str:
        if chosen:
            return f"at {chosen['x']:g}, {chosen['y']:g}" + (f", {chosen['angle']:g}°" if place.angle else "")
        return "place" + (f", turn {span(*place.angle)}°" if place.angle else "")

    def paint_offer(self, scene: Scene, place: Place, spot: Spot, chosen: Values, clock: float) -> list[Spot]:
        """Its area, which several may share, is all that marks it."""
        return []

    def paint_in_editor(
        self, canvas: Canvas, viewport: Viewport, place: Place, spot: Spot | None, active: bool
    ) -> None:
        area, accent = viewport.area(*place.area), canvas.palette.accent or ACCENT
        paint_area(canvas, area, accent, active=active)
        if spot and not grown(area, 1).point_in_rect(spot.centre):  # show whose area it is
            canvas.line(spot.centre, nearest_in(area, spot.centre), alpha(accent, 0.35), 1.2, dash=3)

    def grips(self, place: Place, at: Vector, pixel: float) -> Iterator[Grip]:
        for across, up in ((0, 0), (1, 0), (1, 1), (0, 1)):
            x, y = place.area[1 - across][0], place.area[1 - up][1]

            def pull(to: Vector, step: float, x: float = x, y: float = y) -> dict[str, Any]:
                to_x, to_y = snapped_point(to, step)
                return {"area": [(min(x, to_x), min(y, to_y)), (max(x, to_x), max(y, to_y))]}

            yield Grip((place.area[across][0], place.area[up][1]), "size", pull)
