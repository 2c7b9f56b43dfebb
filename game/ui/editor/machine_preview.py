"""A commission's table with one machine set up on it, shown in place of the table with the bin's patterns."""

from game.components.frame import Frame
from game.level.model.level import Level, Plan
from game.level.plans.assembly import assemble
from game.ui.painter import Painter
from game.ui.scene.still import still_frame


class MachinePreview:
    def __init__(self) -> None:
        self.plan: Plan | None = None
        self.picture: tuple[Painter, Frame] | None = None
        self._level: Level | None = None

    def show(self, level: Level, plan: Plan | None) -> None:
        """The level must have no problems, unless there is no plan."""
        if level is not self._level or plan != self.plan:
            self._level, self.plan = level, plan
            self.picture = (
                None if plan is None else (Painter(assemble(level, plan)), still_frame(level, plan))
            )
