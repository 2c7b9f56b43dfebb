"""Lets each objective that takes time show how far it has got."""

from game.components.frame import Progress
from game.level.model.goals import Goal
from game.ui.scene.scene import Scene
from game.ui.scene.steps import Step
from game.ui.scene.views import KindView, ObjectiveView, objective_view, view_for
from game.ui.theme import Colour


class GradualView(ObjectiveView):
    def paint_progress(self, scene: Scene, goal: Goal, share: float, colour: Colour) -> None:
        """In every frame while the goal is pending. `share` runs from 0 to 1."""


@view_for(Goal)
class GoalView(KindView):
    def paint_effects(self, scene: Scene, steps: list[Step]) -> None:
        roles, states = scene.roles, scene.frame.goals
        for row, goal in enumerate(roles.goals[: len(states)]):
            view = objective_view(goal)
            if isinstance(view, GradualView) and states["progress"][row] == Progress.PENDING:
                colour = roles.accent if row < len(roles.level.goals) else scene.palette.star
                view.paint_progress(scene, goal, float(states["share"][row]), colour)
