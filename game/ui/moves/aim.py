"""Aim: drag out a direction and a speed."""

import math
from collections.abc import Iterator

from arcade import LRBT, XYWH, Rect

from game.level.model.moves import Aim
from game.player.planner import Values
from game.text.plans import amount
from game.ui.gfx.canvas import Canvas
from game.ui.gfx.pen import Point
from game.ui.moves.base import Board, Handle
from game.ui.scene.handles import aim_at, aim_tip, paint_aim
from game.ui.theme import Colour, alpha

_DEAD_ZONE = 14.0  # canvas units from the body's centre, within which a drag has no direction
_GHOST_RING = 13.0
_LABEL_REACH = 50.0  # about half its width


class AimHandle(Handle[Aim]):
    verb = "aim"

    def __init__(self, board: Board, move: Aim) -> None:
        super().__init__(board, move)
        self._held = self.subjects[0]
        self._grip = (0.0, 0.0)  # from the pointer to the handle, so that taking it does not move it
        self._pointing = False  # the drag began on the bare table, and leaves the speed alone

    def tip(self, index: int, values: Values) -> Point:
        return aim_tip(self.move, self.centre(index), self.radius(index), values["angle"], values["speed"])

    def distance(self, x: float, y: float, selected: bool) -> float:
        tips = [math.dist(self.tip(index, self.values), (x, y)) for index in self.on_table if self.values]
        return min([max(self.distance_to_parts(x, y) - 8, 2), *(tip - 6 for tip in tips)])

    def press(self, x: float, y: float) -> None:
        spots = [(self.centre(index), index, False) for index in self.on_table]
        spots += [(self.tip(index, self.values), index, True) for index in self.on_table if self.values]
        (spot_x, spot_y), self._held, at_tip = min(spots, key=lambda spot: math.dist(spot[0], (x, y)))
        self._grip = (spot_x - x, spot_y - y) if at_tip else (0.0, 0.0)
        self._pointing = False

    def point_at(self, x: float, y: float) -> None:
        self._held = self._held if self._held in self.on_table else self.on_table[0]
        self._grip, self._pointing = (0.0, 0.0), True
        self.drag(x, y)

    def drag(self, x: float, y: float) -> None:
        centre, tip = self.centre(self._held), (x + self._grip[0], y + self._grip[1])
        if self.solution and math.dist(tip, self.tip(self._held, self.solution)) < _GHOST_RING:
            self.set(**self.solution)  # a notch is about a pixel wide there: too fine to hit by eye
        elif math.dist(centre, tip) > _DEAD_ZONE:
            angle, speed = aim_at(self.move, centre, self.radius(self._held), tip)
            self.set(angle=angle, speed=self.value("speed") if self._pointing else speed)

    def arrow(self, right: int, up: int) -> None:
        self.nudge("angle", -right)
        self.nudge("speed", up)

    def lessons(self, chip: Rect) -> Iterator[tuple[str, Rect]]:
        yield from super().lessons(chip)
        if self.values and self.on_table and len(self.dials["speed"].notches) > 1:
            handle = XYWH(*self.tip(self.on_table[0], self.values), 30, 30)
            bottom = min(handle.bottom, self.extent(self.on_table[0]).bottom)  # clear of all the arrow
            yield "speed", LRBT(handle.left, handle.right, bottom, handle.top)

    def draw(self, canvas: Canvas, selected: bool, hovered: bool) -> None:
        values, clock = self.values, self.board.app.time
        choice = (values["angle"], values["speed"]) if values else None
        active = hovered or (selected and self.board.app.using_keys)
        for index in self.on_table:
            paint_aim(
                canvas,
                self.move,
                self.centre(index),
                self.radius(index),
                self.accent,
                choice,
                clock,
                active=active,
            )
        if values and self.on_table and (selected or hovered):
            self._label(
                canvas, self._held if self._held in self.on_table else self.on_table[0], values, 1, None
            )

    def draw_ghost(self, canvas: Canvas, solution: Values) -> None:
        colour = canvas.palette.star
        for index in self.on_table:
            tip = self.tip(index, solution)
            canvas.line(self.centre(index), tip, alpha(colour, 0.7), 2, dash=5)
            canvas.ring(*tip, _GHOST_RING, colour)
        if self.on_table:
            self._label(canvas, self.on_table[0], solution, -1, colour)

    def _label(self, canvas: Canvas, index: int, values: Values, side: int, colour: Colour | None) -> None:
        """Beside the handle, clear of the guide that runs on from it."""
        (x, y), turn = self.tip(index, values), math.radians(values["angle"])
        side *= 1 if math.cos(turn) >= 0 else -1
        text = "   ".join(amount(dial, values[name]) for name, dial in self.dials.items())
        right, up, area = -side * 78 * math.sin(turn), side * 32 * math.cos(turn), self.viewport.rect
        if abs(right) > 40 and not area.left + _LABEL_REACH < x + right < area.right - _LABEL_REACH:
            right = -right  # or, pushed in from the edge, it would cover the handle
        self.tag(canvas, text, (x + right, y + up), colour)
