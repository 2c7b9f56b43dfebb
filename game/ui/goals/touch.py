"""A touch is celebrated where it happened."""

from game.level.model.goals import Touch
from game.ui.scene.views import ObjectiveView, view_for


@view_for(Touch)
class TouchView(ObjectiveView):
    ends_in_impact = True
