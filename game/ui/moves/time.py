"""Time: choose when a body is let go. Its pin on the timeline belongs to the scrubber."""

import math
from collections.abc import Iterator
from typing import Any, ClassVar, TypeVar

from arcade import XYWH, Rect

from game.level.model.level import Level
from game.level.model.moves import Cut, Dial, Time
from game.level.model.parts import Part
from game.player.planner import Values
from game.text.plans import amount
from game.ui.gfx.canvas import Canvas
from game.ui.gfx.icons import Icon
from game.ui.gfx.pen import Point
from game.ui.moves.base import Handle, MoveView, span
from game.ui.moves.heads import Head, heads_of
from game.ui.scene.roles import Roles
from game.ui.scene.spot import Spot
from game.ui.scene.views import view_for
from game.ui.theme import Colour, Size
from game.ui.tool import Tool
from game.ui.widgets.base import grown

Timed = TypeVar("Timed", bound=Time | Cut, covariant=True)


class PinHandle(Handle[Timed]):
    """A move whose one dial is a moment, which the scrubber shows as a pin."""

    _head: tuple[Roles, Head] | None = None

    @property
    def dial(self) -> Dial:
        return next(iter(self.dials.values()))

    def lessons(self, chip: Rect) -> Iterator[tuple[str, Rect]]:
        return iter(())

    def head(self, canvas: Canvas) -> Head:
        roles = self.board.painter.roles(canvas)
        if self._head is None or self._head[0] is not roles:
            self._head = roles, heads_of(roles)[self.move]
        return self._head[1]

    def paint_sample(self, canvas: Canvas, rect: Rect) -> None:
        self.paint_subject(canvas, rect)
        if (head := self.head(canvas)).is_one_of_several:
            head.paint(canvas, (rect.left + 1, rect.bottom + 1), 8)

    def paint_subject(self, canvas: Canvas, rect: Rect) -> None:
        super().paint_sample(canvas, rect)


class TimeHandle(PinHandle[Time]):
    icon = Icon.CLOCK
    advice: ClassVar = {
        "time": (
            "Drag this pin to choose when it is let go. Or scrub, then click Release now.",
            "Left and Right choose when it is let go. Or press {RELEASE} during a run.",
        )
    }

    def draw(self, canvas: Canvas, selected: bool, hovered: bool) -> None:
        super().draw(canvas, selected, hovered)
        active = hovered or selected
        if (head := self.head(canvas)).is_one_of_several and not head.is_worn and self.on_table:
            spot = self.spot(self.on_table[0])
            shoulder = spot.x - spot.reach[0] * 0.75 - 7, spot.y + spot.reach[1] * 0.75 + 7
            head.paint(canvas, shoulder, 8)
            self.board.app.room.keep_clear(XYWH(*shoulder, 18, 18))
        if active or not self._is_crowded():
            self._label(canvas, self.value("time"), 0, None if active else canvas.palette.muted)

    def draw_ghost(self, canvas: Canvas, solution: Values) -> None:
        row = 1 + (self.subjects[0] % 3 if self._is_crowded() else 0)
        self._label(canvas, solution["time"], row, canvas.palette.star)

    def tag_spots(self, canvas: Canvas) -> list[Spot]:
        half = canvas.measure("at 0.00 s", Size.SMALL, bold=True) / 2 + 8, canvas.line_height(Size.SMALL) / 2
        return [Spot(*self._label_place(0), *half, 0)] if self.on_table else []

    def _is_crowded(self, at: Point | None = None, reach: float = 64) -> bool:
        """Whether another timed body is so near to this one, or to a point, that a tag would cover it."""
        others = (self.planner.subjects(move)[0] for move in self.planner.level.times if move != self.move)
        return any(
            math.dist(at or self.centre(self.subjects[0]), self.centre(other)) < reach for other in others
        )

    def _label(self, canvas: Canvas, time: float, row: int, colour: Colour | None) -> None:
        if self.on_table:
            self.tag(canvas, f"at {amount(self.dials['time'], time)}", self._label_place(row), colour)

    def _label_place(self, row: int) -> Point:
        """On a side that has room, and away from an aim's arrow."""
        (x, y), radius = self.centre(self.on_table[0]), self.radius(self.on_table[0])
        upright, sideways, step = radius + 26, radius + 62, 28 * row
        sides = {
            90: (x, y + upright + step),
            270: (x, y - upright - step),
            180: (x - sideways, y - step),
            0: (x + sideways, y - step),
        }
        aim, area = self.planner.plan.get((self.move.body, "angle")), grown(self.viewport.rect, -20)
        free = (
            spot
            for angle, spot in sides.items()
            if area.point_in_rect(spot)
            and not self._is_crowded(spot, 26)
            and (aim is None or math.cos(math.radians(angle - aim)) < 0.3)
        )
        return next(free, sides[90])


@view_for(Time)
class TimeView(MoveView):
    handle = TimeHandle
    _prompts = ("Click the body that will be held back.",)
    tools = (Tool("time", "T", "The player picks when a body is let go", Icon.CLOCK, _prompts),)

    def usual(self, level: Level, part: Part) -> dict[str, Any]:
        return {"range": (0, 3)}

    def note(self, time: Time, chosen: Values, *, ran: bool) -> str:
        return (
            f"go at {chosen.get('time', time.range[0]):g} s"
            if ran or chosen
            else f"go at {span(*time.range)} s"
        )
