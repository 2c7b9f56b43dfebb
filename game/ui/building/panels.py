"""Under the bin: a commission's scores to beat, or a sandbox's sliders."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from arcade import LBWH, Rect

from game.level.model.level import Level, Plan
from game.level.plans.machines import SLIDERS, WORLD
from game.player.par import Par
from game.player.planner import Planner
from game.simulation.scores import Scores
from game.text.scores import score_in_words
from game.ui.gfx.canvas import Canvas
from game.ui.keys import KeyPress
from game.ui.widgets import Slider, Widget
from game.ui.widgets.base import draw_panel

PANEL_HEIGHT = 126
_LETTERS = 14  # there is no room for them to grow with the player's setting
_INSET = 12


@dataclass(eq=False)
class ScorePanel(Widget):
    """The machine's cost so far, and for each score the player's best and the par."""

    cost: Callable[[], int]
    best: Callable[[], Scores | None]
    par: Par

    def draw(self, canvas: Canvas) -> None:
        face = self.cost(), self.best(), self.par.scores, self.par.is_known
        canvas.replay(("scores", self.rect, *face), lambda: self._paint(canvas, *face))

    def _paint(
        self, canvas: Canvas, cost: int, best: Scores | None, par: Scores | None, is_known: bool
    ) -> None:
        palette, rect, size = canvas.palette, self.rect, _LETTERS / canvas.look.text_scale
        left, right, y = rect.left + _INSET, rect.right - _INSET, rect.top - 18
        draw_panel(canvas, rect)
        canvas.text("Spent", left, y, palette.muted, size)
        canvas.text(
            score_in_words("cost", cost), right, y, palette.star, size * 1.3, align="right", bold=True
        )
        canvas.line((left, y - 14), (right, y - 14), palette.border, 1)
        for heading, x in (("best", right - 44), ("par", right)):
            canvas.text(heading, x, y - 27, palette.muted, size, align="right")
        for row, name in enumerate(Scores._fields):
            y = rect.top - 66 - 21 * row
            canvas.text(name.capitalize(), left, y, palette.muted, size)
            for scores, x, blank in ((best, right - 44, "–"), (par, right, "–" if is_known else "…")):
                words = (
                    blank if scores is None else f"{scores[row]:.2f}" if name == "time" else str(scores[row])
                )
                is_met = scores is best and best and par and best[row] <= par[row]
                ink = palette.good if is_met else palette.text
                canvas.text(words, x, y, ink, size, align="right", bold=bool(is_met), width=43)


@dataclass(eq=False)
class WorldSlider(Slider):
    """A whole drag is one step of undo."""

    settle: Callable[[], None] = lambda: None

    def release(self, x: float, y: float) -> None:
        self.settle()

    def cancel(self) -> None:
        self.settle()

    def key(self, key: KeyPress) -> bool:
        used = super().key(key)
        self.settle()
        return used


@dataclass(eq=False)
class SliderPanel(Widget):
    planner: Planner

    def __post_init__(self) -> None:
        self.sliders = {
            name: WorldSlider(
                self._row(row),
                partial(self._share, name),
                partial(self._set, name),
                self.planner.commit,
                notches=round((most - least) / step),
            )
            for row, (name, (least, most, step)) in enumerate(SLIDERS.items())
        }

    @property
    def children(self) -> Sequence[Widget]:
        return list(self.sliders.values())

    def draw(self, canvas: Canvas) -> None:
        draw_panel(canvas, self.rect)
        size = _LETTERS / canvas.look.text_scale
        for name, slider in self.sliders.items():
            value, y = _value(self.planner.level, self.planner.plan, name), slider.rect.top + 7
            canvas.text(name, self.rect.left + _INSET, y, canvas.palette.muted, size)
            canvas.text(f"{value:g}", self.rect.right - _INSET, y, size=size, align="right", bold=True)
            slider.draw(canvas)

    def _row(self, row: int) -> Rect:
        return LBWH(self.rect.left + 5, self.rect.top - 41 - 40 * row, self.rect.width - 10, 22)

    def _share(self, name: str) -> float:
        least, most, _ = SLIDERS[name]
        return min((_value(self.planner.level, self.planner.plan, name) - least) / (most - least), 1.0)

    def _set(self, name: str, share: float) -> None:
        least, most, _ = SLIDERS[name]
        self.planner.plan = {**self.planner.plan, (WORLD, name): round(least + share * (most - least), 3)}


def _value(level: Level, plan: Plan, name: str) -> float:
    """Untouched, as the level has it: for bounce, that of its first ball."""
    bounce = next((ball.bounce for ball in level.balls), 1.0)
    own = {"gravity": max(-level.world.gravity[1], 0.0), "bounce": bounce, "drag": level.world.drag}
    return plan.get((WORLD, name), own[name])
