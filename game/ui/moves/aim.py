"""Aim: drag out a direction and a speed."""

import math
from collections.abc import Iterator
from typing import Any, ClassVar

import numpy as np
from arcade import LRBT, XYWH, Rect

from game.editor.grips import ARM, Grip, bearing, towards
from game.editor.presets import scaled
from game.level.model.level import Level
from game.level.model.moves import Aim
from game.level.model.parts import Part, Vector
from game.player.planner import Values
from game.text.plans import amount, follow_in_words
from game.ui.gfx.canvas import Canvas
from game.ui.gfx.icons import Icon
from game.ui.gfx.pen import Point
from game.ui.gfx.viewport import Viewport
from game.ui.moves.base import Board, Handle, MoveView, span
from game.ui.moves.components import STEP, components_of, next_notches
from game.ui.moves.follow import FACE, face_place, follow_at, paint_face, paint_wanted
from game.ui.scene.handles import HANDLE_RADIUS, components_text, paint_halo, paint_handle, pulse
from game.ui.scene.scene import Scene, Spot
from game.ui.scene.views import view_for
from game.ui.theme import ACCENT, Colour, alpha
from game.ui.tool import Tool

_DEAD_ZONE = 14.0  # canvas units from the body's centre, within which a drag has no direction
_SHORTEST_AIM, _LONGEST_AIM = 44.0, 150.0  # beyond the body's edge, at the least and the greatest speed
_GHOST_RING = 13.0
_LABEL_REACH = 66.0  # about half its width


class AimHandle(Handle[Aim]):
    icon, dragged = Icon.NEXT, True
    advice: ClassVar = {
        "aim": ("Drag from here to aim, or click where it should head.", "Left and Right turn the aim."),
        "speed": ("Drag the handle further out for more speed.", "Up and Down set its speed."),
        "follow": (
            "Strike it high to follow through, or low to draw back.",
            "{TURN_RIGHT} strikes it high, to follow through, and {TURN_LEFT} low, to draw back.",
        ),
    }

    def __init__(self, board: Board, move: Aim) -> None:
        super().__init__(board, move)
        self._held = self.subjects[0]
        self._grip = (0.0, 0.0)  # from the pointer to the handle, so that taking it does not move it
        self._pointing = False  # the drag began on the bare table, and leaves the speed alone
        self._on_face = False  # the drag sets the follow
        self._asked: tuple[Values, Point] | None = None  # the notches last set by components, and those asked

    def renumber(self) -> None:
        super().renumber()
        self._held = self.subjects[0]

    @property
    def components(self) -> Point:
        """The speeds across and up that its notches give, in m/s."""
        return components_of(self.value("angle"), self.value("speed"))

    def nudge_component(self, axis: int, steps: int) -> None:
        """Across (0) or up (1). The other is held to what it was at the first step, so it cannot drift."""
        if not self.values:
            self.set()
            return
        now = self.components
        wanted = list(self._asked[1] if self._asked and self._asked[0] == self.values else now)
        wanted[axis] = (round(now[axis] / STEP) + steps) * STEP
        asked = wanted[0], wanted[1]
        if notches := next_notches(self.dials["angle"], self.dials["speed"], now, asked, axis):
            self.set(angle=notches[0], speed=notches[1])
            asked = (self.components[0], asked[1]) if axis == 0 else (asked[0], self.components[1])
            self._asked = self.values, asked

    @property
    def face(self) -> Point | None:
        """Where the follow is set, once there is an aim to set it for."""
        if not (self.move.follow and self.values and self.on_table):
            return None
        index = self.on_table[0]
        return face_place(self.centre(index), self.radius(index), self.values["angle"], self.viewport.rect)

    def tip(self, index: int, values: Values) -> Point:
        return aim_tip(self.move, self.centre(index), self.radius(index), values["angle"], values["speed"])

    def distance(self, x: float, y: float, selected: bool) -> float:
        if self._is_on_face(x, y):
            return 0
        tips = [math.dist(self.tip(index, self.values), (x, y)) for index in self.on_table if self.values]
        return min([max(self.distance_to_parts(x, y) - 8, 2), *(tip - 6 for tip in tips)])

    def press(self, x: float, y: float) -> None:
        self._on_face = self._is_on_face(x, y)
        if self._on_face:
            self.drag(x, y)
            return
        spots = [(self.centre(index), index, False) for index in self.on_table]
        spots += [(self.tip(index, self.values), index, True) for index in self.on_table if self.values]
        (spot_x, spot_y), self._held, at_tip = min(spots, key=lambda spot: math.dist(spot[0], (x, y)))
        self._grip = (spot_x - x, spot_y - y) if at_tip else (0.0, 0.0)
        self._pointing = False

    def point_at(self, x: float, y: float) -> None:
        self._held = self._held if self._held in self.on_table else self.on_table[0]
        self._grip, self._pointing, self._on_face = (0.0, 0.0), True, False
        self.drag(x, y)

    def drag(self, x: float, y: float) -> None:
        centre, tip = self.centre(self._held), (x + self._grip[0], y + self._grip[1])
        if self._on_face and (face := self.face):
            self.set(follow=follow_at(face, y))
        elif self.solution and math.dist(tip, self.tip(self._held, self.solution)) < _GHOST_RING:
            # A notch is about a pixel wide there: too fine to hit by eye.
            self.set(angle=self.solution["angle"], speed=self.solution["speed"])
        elif math.dist(centre, tip) > _DEAD_ZONE:
            angle, speed = aim_at(self.move, centre, self.radius(self._held), tip)
            self.set(angle=angle, speed=self.value("speed") if self._pointing else speed)

    def arrow(self, right: int, up: int) -> None:
        if self.board.app.keyboard.ctrl:
            self.nudge_component(int(not right), right or up)
        else:
            self.nudge("angle", -right)
            self.nudge("speed", up)

    def turn(self, notches: int) -> None:
        """The arrows turn the aim too, so where there is a follow these keys set that."""
        self.nudge(*(("follow", -notches) if self.move.follow else ("angle", notches)))

    def wheel(self, notches: int) -> None:
        self.nudge("follow" if self._is_on_face(*self.board.app.pointer) else "angle", notches)

    def lessons(self, chip: Rect) -> Iterator[tuple[str, Rect]]:
        if len(self.dials["angle"].notches) > 1 or not self.board.app.using_keys:
            yield from super().lessons(chip)
        if self.values and self.on_table and len(self.dials["speed"].notches) > 1:
            handle = XYWH(*self.tip(self.on_table[0], self.values), 30, 30)
            bottom = min(handle.bottom, self.extent(self.on_table[0]).bottom)  # clear of all the arrow
            yield "speed", LRBT(handle.left, handle.right, bottom, handle.top)
        if (face := self.face) and len(self.dials["follow"].notches) > 1:
            yield "follow", XYWH(*face, 2 * FACE + 8, 2 * FACE + 8)

    def draw(self, canvas: Canvas, selected: bool, hovered: bool) -> None:
        values, clock = self.values, self.board.app.idle_clock
        choice = (values["angle"], values["speed"]) if values else None
        active = hovered or (selected and self.board.app.using_keys)
        room = self.board.app.room
        for index in self.on_table:
            if values:
                tip = self.tip(index, values)
                room.keep_line_clear(self.centre(index), tip, 12)
                room.keep_clear(XYWH(*tip, 26, 26))
                if selected or hovered:
                    _paint_components(canvas, self.centre(index), tip, self.radius(index), self.accent)
            paint_aim(
                canvas,
                self.move,
                self.centre(index),
                self.radius(index),
                self.accent,
                choice,
                clock,
                active=active,
                halo=index not in self.board.painter.roles(canvas).tuned or len(self.on_table) == 1,
            )
        if self.move.follow and (face := self.face):
            room.keep_clear(XYWH(*face, 2 * FACE + 12, 2 * FACE + 12))
            paint_face(canvas, face, self.move.follow, values["follow"], self.accent)
            if selected or hovered:
                below = face[1] < self.centre(self.on_table[0])[1] + FACE
                at = face[0], face[1] + (FACE + 22) * (-1 if below else 1)
                self.tag(canvas, follow_in_words(values["follow"]), at)
        if values and self.on_table and (selected or hovered):
            self._label(
                canvas, self._held if self._held in self.on_table else self.on_table[0], values, 1, None
            )

    def draw_ghost(self, canvas: Canvas, solution: Values) -> None:
        colour = canvas.palette.star
        for index in self.on_table:
            tip = self.tip(index, solution)
            canvas.line(self.centre(index), tip, alpha(colour, 0.7), 2, dash=5)
            self.board.app.room.keep_clear(XYWH(*tip, 2 * _GHOST_RING, 2 * _GHOST_RING))
            canvas.ring(*tip, _GHOST_RING, colour)
        if self.on_table:
            self._label(canvas, self.on_table[0], solution, -1, colour)
        if (face := self.face) and "follow" in solution:
            paint_wanted(canvas, face, solution["follow"])

    def _is_on_face(self, x: float, y: float) -> bool:
        return (face := self.face) is not None and math.dist(face, (x, y)) <= FACE + 3

    def _label(self, canvas: Canvas, index: int, values: Values, side: int, colour: Colour | None) -> None:
        """Beside the handle, clear of the guide that runs on from it."""
        (x, y), turn = self.tip(index, values), math.radians(values["angle"])
        side *= 1 if math.cos(turn) >= 0 else -1
        text = "   ".join(amount(dial, values[name]) for name, dial in self.dials.items() if dial.unit)
        text += "\n" + components_text(*components_of(values["angle"], values["speed"]))
        right, up, area = -side * 92 * math.sin(turn), side * 44 * math.cos(turn), self.viewport.rect
        if abs(right) > 40 and not area.left + _LABEL_REACH < x + right < area.right - _LABEL_REACH:
            right = -right  # or, pushed in from the edge, it would cover the handle
        self.tag(canvas, text, (x + right, y + up), colour)


def _paint_components(canvas: Canvas, centre: Point, tip: Point, radius: float, accent: Colour) -> None:
    """The two sides of which the aim is the diagonal."""
    across, up = tip[0] - centre[0], tip[1] - centre[1]
    if min(abs(across), abs(up)) > HANDLE_RADIUS + 6:
        corner, colour = (tip[0], centre[1]), alpha(accent, 0.6)
        if abs(across) > radius + 8:
            canvas.arrow(
                (centre[0] + math.copysign(radius + 5, across), centre[1]), corner, colour, 1.4, dash=3
            )
        canvas.arrow(corner, (tip[0], tip[1] - math.copysign(HANDLE_RADIUS + 3, up)), colour, 1.4, dash=3)


def _glyph(canvas: Canvas, x: float, y: float, colour: Colour) -> None:
    canvas.disc(x - 5, y - 5, 3.4, colour)
    canvas.arrow((x - 2, y - 2), (x + 8, y + 8), colour, 1.6)


@view_for(Aim)
class AimView(MoveView):
    handle = AimHandle
    tools = (
        Tool(
            "aim", "A", "The player launches a body", _glyph, ("Click the body that the player will launch.",)
        ),
    )

    def usual(self, level: Level, part: Part) -> dict[str, Any]:
        return scaled(level, "aim", {"speed": (4, 12)})

    def note(self, aim: Aim, chosen: Values, *, ran: bool) -> str:
        if chosen:
            follow = f", {follow_in_words(chosen['follow'])}" if "follow" in chosen else ""
            return f"{chosen['angle']:g}° at {chosen['speed']:g} m/s{follow}"
        follow = f", follow {span(*aim.follow)}" if aim.follow else ""
        return (f"{span(*aim.angle)}° at " if aim.angle else "") + f"{span(*aim.speed)} m/s{follow}"

    def paint_offer(self, scene: Scene, aim: Aim, spot: Spot, chosen: Values, clock: float) -> list[Spot]:
        at, radius = spot.centre, max(spot.reach)
        choice = (chosen["angle"], chosen["speed"]) if chosen else None
        paint_aim(scene.canvas, aim, at, radius, scene.roles.accent, choice, clock)
        if choice:
            return [Spot(x, y, 0, 0, 9) for x, y in np.linspace(at, aim_tip(aim, at, radius, *choice), 10)]
        angles = np.linspace(*aim.angle, 10) if aim.angle else ()
        return [Spot(*aim_tip(aim, at, radius - 16, angle, aim.speed[0]), 0, 0, 9) for angle in angles]

    def paint_in_editor(
        self, canvas: Canvas, viewport: Viewport, aim: Aim, spot: Spot | None, active: bool
    ) -> None:
        if spot:
            paint_aim(canvas, aim, spot.centre, max(spot.reach), canvas.palette.accent or ACCENT, None)

    def grips(self, aim: Aim, at: Vector, pixel: float) -> Iterator[Grip]:
        if not aim.angle:
            return
        least, most = aim.angle

        def first(to: Vector, step: float) -> dict[str, Any]:
            return {"angle": (most - (most - bearing(at, to, step)) % 360, most)}

        def last(to: Vector, step: float) -> dict[str, Any]:
            return {"angle": (least, least + (bearing(at, to, step) - least) % 360)}

        yield Grip(towards(at, least, 3 * ARM * pixel), "turn", first, at)
        yield Grip(towards(at, most, 3 * ARM * pixel), "turn", last, at)


def aim_tip(aim: Aim, at: Point, radius: float, angle: float, speed: float) -> Point:
    """Where the handle of an aim lies, for a body of this radius on the canvas."""
    least, most = aim.speed
    share = (speed - least) / (most - least) if most > least else 0.6
    return towards(at, angle, radius + _SHORTEST_AIM + share * (_LONGEST_AIM - _SHORTEST_AIM))


def aim_at(aim: Aim, at: Point, radius: float, tip: Point) -> tuple[float, float]:
    """The reverse of `aim_tip`: the angle and the speed, yet to be snapped, that put the handle there."""
    least, most = aim.speed
    share = (math.dist(at, tip) - radius - _SHORTEST_AIM) / (_LONGEST_AIM - _SHORTEST_AIM)
    angle = math.degrees(math.atan2(tip[1] - at[1], tip[0] - at[0])) % 360
    return angle, least + min(max(share, 0), 1) * (most - least)


def paint_aim(
    canvas: Canvas,
    aim: Aim,
    at: Point,
    radius: float,
    accent: Colour,
    choice: tuple[float, float] | None,
    clock: float = 0,
    *,
    active: bool = False,
    halo: bool = True,  # not in a group whose members are outlined already
) -> None:
    """The directions on offer, and an arrow with a handle for the chosen angle and speed, if there is one."""
    if aim.angle and (sweep := aim.angle[1] - aim.angle[0]) < 360:
        reach = radius + _SHORTEST_AIM - 8
        canvas.arc(*at, reach, aim.angle[0], sweep, alpha(accent, 0.13), reach - radius - 10)
        canvas.arc(*at, reach, aim.angle[0], sweep, alpha(accent, 0.7), 1.5)
    if choice is None:
        if halo:
            canvas.ring(*at, radius + 12, alpha(accent, 0.06 + 0.14 * pulse(canvas, clock)), 11)
            paint_halo(canvas, Spot(*at, 0, 0, radius), accent, clock, active=active)
        return
    tip = aim_tip(aim, at, radius, *choice)
    point = towards(tip, choice[0], -HANDLE_RADIUS - 3)
    for colour, width in ((alpha(canvas.palette.room, 0.55), 5.2), (accent, 3.2)):  # seen on any scenery
        canvas.arrow(towards(at, choice[0], radius + 5), point, colour, width)
    paint_handle(canvas, tip, accent, clock, active=active)
