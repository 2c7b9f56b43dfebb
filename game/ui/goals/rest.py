"""A zone to rest in is marked as a parking bay."""

from game.level.model.goals import Rest
from game.ui.gfx.icons import Icon
from game.ui.scene.scene import Scene, Spot
from game.ui.scene.views import ObjectiveView, view_for
from game.ui.theme import Colour, alpha


@view_for(Rest)
class RestView(ObjectiveView):
    icon = Icon.REST

    def paint_target(self, scene: Scene, spot: Spot, colour: Colour) -> None:
        if spot.girth > 16:
            spot.draw_dashes(scene.canvas, alpha(colour, 0.5), 1.4, 0.5, 9, -5)
