"""Cut: choose when a joint is cut or a part removed. Its pin on the timeline belongs to the scrubber."""

import math
from typing import Any, ClassVar

from arcade import Rect

from game.level.model.level import Level
from game.level.model.moves import Cut
from game.level.model.parts import Part
from game.player.planner import Values
from game.text.plans import amount
from game.ui.gfx.canvas import Canvas
from game.ui.gfx.icons import Icon
from game.ui.gfx.pen import Point
from game.ui.moves.base import Board, MoveView, joint_spots, span
from game.ui.moves.time import PinHandle
from game.ui.scene.handles import paint_halo
from game.ui.scene.scene import Scene, Spot
from game.ui.scene.spot import MeshSpot
from game.ui.scene.views import view_for
from game.ui.theme import Colour, Size
from game.ui.tool import Tool

_BADGE = 12.0  # canvas units: its radius


class CutHandle(PinHandle[Cut]):
    icon, dragged = Icon.SCISSORS, True
    advice: ClassVar = {
        "cut": (
            "Drag this pin to choose when to cut. Or scrub, then click Cut now.",
            "Left and Right choose when to cut. Or press {RELEASE} during a run.",
        )
    }

    def __init__(self, board: Board, move: Cut) -> None:
        super().__init__(board, move)
        self._joints = joint_spots(self.planner.level, move.body, self.viewport)

    @property
    def badges(self) -> list[Point]:
        return [_badge_place(spot) for spot in (*self._joints, *map(self.spot, self.on_table))]

    def distance(self, x: float, y: float, selected: bool) -> float:
        to_badges = (math.dist(badge, (x, y)) - _BADGE for badge in self.badges)
        return min([super().distance(x, y, selected) + 2, *to_badges])

    def press(self, x: float, y: float) -> None:
        self.set()  # an untouched cut takes the time at which its pin rests

    def draw(self, canvas: Canvas, selected: bool, hovered: bool) -> None:
        super().draw(canvas, selected, hovered)
        active, badges = selected or hovered, self.badges
        for badge in badges:
            _paint_badge(canvas, badge, self.accent, made=bool(self.values))
            if active:
                canvas.ring(*badge, _BADGE + 4, canvas.palette.text, 1.5)
        if badges and (head := self.head(canvas)).is_one_of_several:
            head.paint(canvas, (badges[0][0] - _BADGE - 8, badges[0][1]), 8)
        if badges and (active or self.values):
            self._label(canvas, self.values, 1, None if active else canvas.palette.muted)

    def draw_ghost(self, canvas: Canvas, solution: Values) -> None:
        if self.badges:
            self._label(canvas, solution, -1, canvas.palette.star)

    def tag_spots(self, canvas: Canvas) -> list[Spot]:
        across = canvas.measure("cut at 0.00 s", Size.SMALL, bold=True) / 2 + 8
        return [Spot(x, y + _BADGE + 4, across, _BADGE + 16, 0) for x, y in self.badges[:1]]

    def paint_subject(self, canvas: Canvas, rect: Rect) -> None:
        if self.subjects:
            super().paint_subject(canvas, rect)
        else:  # a severed cord
            for end in (-1, 1):
                far = rect.x + end * rect.width / 2, rect.y + end * rect.height / 2
                canvas.line((rect.x + 3 * end, rect.y + 3 * end), far, canvas.palette.line, 2.5)

    def _label(self, canvas: Canvas, values: Values, side: int, colour: Colour | None) -> None:
        (x, y), text = self.badges[0], f"cut at {amount(self.dial, values['cut'])}" if values else "not cut"
        self.tag(canvas, text, (x, y + side * (_BADGE + 20)), colour)


def _badge_place(spot: Spot) -> Point:
    """On a joint or a large part, but at the shoulder of a small one or the end of a shelf, to hide less."""
    if spot.half_width > 4 * _BADGE > 4 * spot.girth and not isinstance(spot, MeshSpot):
        return spot.point(spot.half_width - _BADGE)
    is_small = spot.girth > 0 and max(spot.reach) < 3 * _BADGE
    return (spot.x + spot.reach[0] + _BADGE, spot.y + spot.reach[1] + _BADGE) if is_small else spot.centre


def _paint_badge(canvas: Canvas, at: Point, accent: Colour, *, made: bool) -> None:
    canvas.disc(*at, _BADGE, accent if made else canvas.palette.room)
    canvas.ring(*at, _BADGE, accent, 1.6)
    canvas.icon(Icon.SCISSORS, *at, canvas.palette.ink if made else accent, 16)


@view_for(Cut)
class CutView(MoveView):
    handle = CutHandle
    _prompts = ("Click the joint that the player will cut, or the part to remove.",)
    tools = (Tool("cut", "X", "The player picks when a joint or a part goes", Icon.SCISSORS, _prompts),)

    def usual(self, level: Level, part: Part) -> dict[str, Any]:
        return {"range": (0, 3)}

    def note(self, cut: Cut, chosen: Values, *, ran: bool) -> str:
        if chosen:
            return f"cut at {chosen['cut']:g} s"
        return "not cut" if ran else f"cut at {span(*cut.range)} s"

    def paint_offer(self, scene: Scene, cut: Cut, spot: Spot, chosen: Values, clock: float) -> list[Spot]:
        if max(spot.reach):
            paint_halo(scene.canvas, spot, scene.roles.accent)
        _paint_badge(scene.canvas, at := _badge_place(spot), scene.roles.accent, made=bool(chosen))
        return [Spot(*at, 0, 0, _BADGE)]
