"""A zone to stay in bears an hourglass, and a gauge round that fills as the time is served."""

from game.level.model.goals import Goal, Stay
from game.ui.gfx.icons import Icon
from game.ui.goals.progress import GradualView
from game.ui.scene.handles import paint_tag
from game.ui.scene.scene import Scene
from game.ui.scene.views import view_for
from game.ui.theme import Colour, alpha

_GAUGE = 24.0  # canvas units: its radius, clear of the badge
_MOST_GAUGES = 6


@view_for(Stay)
class StayView(GradualView):
    icon = Icon.HOURGLASS

    def paint_progress(self, scene: Scene, goal: Goal, share: float, colour: Colour) -> None:
        canvas = scene.canvas
        for who in scene.roles.named(goal.target)[:_MOST_GAUGES] if share > 0 else ():
            if spot := scene.find(who):
                radius = _GAUGE if spot.half_width or spot.half_height else max(spot.radius + 6, _GAUGE)
                canvas.ring(spot.x, spot.y, radius, alpha(colour, 0.25), 4)
                canvas.arc(spot.x, spot.y, radius, 90, -360 * share, colour, 4)
                if scene.has_text:
                    at = scene.viewport.keep_on_table(spot.x, spot.y + radius + 18, 30, 14)
                    paint_tag(canvas, f"{goal.seconds * (1 - share):.1f} s", at, colour)
