"""A body to turn wears an arrow round it as long as the turn, which fills as it goes."""

import math

from game.level.model.goals import Goal, Turn
from game.ui.gfx.canvas import Canvas
from game.ui.gfx.pen import Point
from game.ui.goals.progress import GradualView
from game.ui.scene.handles import paint_tag
from game.ui.scene.scene import Scene
from game.ui.scene.views import view_for
from game.ui.theme import Colour, alpha

_MOST_ARROWS = 3  # of the bodies that share a tag: the first, the middle and the last
_LONGEST = 330.0  # degrees: a longer turn is drawn this long, with a count of its turns
_REACH = (20.0, 60.0)  # canvas units: the least and the greatest radius
_TOP = 90.0  # degrees: where each arrow starts


@view_for(Turn)
class TurnView(GradualView):
    def paint_progress(self, scene: Scene, goal: Goal, share: float, colour: Colour) -> None:
        roles, canvas = scene.roles, scene.canvas
        named = sorted(roles.parts_named(goal.body))
        for index in named if len(named) <= _MOST_ARROWS else (named[0], named[len(named) // 2], named[-1]):
            if (row := scene.row_of(index)) is None or not scene.shown[row]:
                continue
            spot, start = scene.spot(row), getattr(roles.parts[index], "angle", 0.0)
            wanted, turned = goal.turn - start, math.degrees(scene.shapes["angle"][row]) - start
            sweep = math.copysign(min(abs(wanted), _LONGEST), wanted)
            reach = math.hypot(spot.half_width, spot.half_height) + spot.radius + 9
            radius = min(max(reach, _REACH[0]), _REACH[1] if spot.half_width else reach + _REACH[0])
            done = min(max(turned / wanted, -goal.either_way), 1) if wanted else 0
            for way in (1, -1)[: 1 + goal.either_way]:
                length = way * math.copysign(min(abs(sweep), _LONGEST / (1 + goal.either_way)), sweep)
                _paint_arrow(canvas, spot.centre, radius, length, max(way * done, 0), colour)
            if abs(wanted) >= 360 and scene.has_text:
                at = scene.viewport.keep_on_table(spot.x, spot.y + radius + 18, 50, 14)
                paint_tag(
                    canvas, f"{abs(done * wanted) / 360:.1f} of {abs(wanted) / 360:.3g} turns", at, colour
                )


def _paint_arrow(canvas: Canvas, at: Point, radius: float, sweep: float, done: float, colour: Colour) -> None:
    canvas.arc(*at, radius + 1, _TOP, sweep, alpha(colour, 0.55), 2)
    canvas.arc(*at, radius + 2, _TOP, sweep * done, colour, 4)
    end, way = math.radians(_TOP + sweep), math.copysign(1, sweep)
    x, y = at[0] + radius * math.cos(end), at[1] + radius * math.sin(end)
    right, up = -way * math.sin(end), way * math.cos(end)
    canvas.wedge((x - 3 * right, y - 3 * up), (x + 7 * right, y + 7 * up), colour, 10)
