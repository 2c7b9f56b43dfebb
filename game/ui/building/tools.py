"""The bin's parts as tools of the workbench."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from game.editor import shaping
from game.editor.chart import Chart
from game.editor.joining import Fastening, fastening_at
from game.editor.things import Edit, Ref
from game.level.model.joints import Hinge, Joint
from game.level.model.parts import Vector
from game.level.plans.machines import Built, Stock
from game.ui.building.view import BuildView
from game.ui.gfx.icons import Icon
from game.ui.tool import JointTool, Tool

_LEAST_DRAG = 0.2  # m: anything shorter is a click


@dataclass(eq=False, kw_only=True)
class PartTool(Tool):
    stock: Stock
    view: BuildView

    def usual_in(self, source: Any) -> dict[str, Any]:
        return dict(self.usual or {})

    def redraw(
        self,
        source: Any,
        drawn: Sequence[Ref],
        usual: Mapping[str, Any],
        start: Vector,
        end: Vector,
        step: float,
    ) -> Edit:
        """The builder's drags each begin from the machine as it was."""
        return self.draw(source, start, end, step)

    def draw(self, source: Any, start: Vector, end: Vector, step: float) -> Edit:
        stock, view, is_drag = self.stock, self.view, math.dist(start, end) > _LEAST_DRAG
        if is_drag and shaping.has_ends(stock):
            pose = shaping.drawn(stock, view.landing(start), view.landing(end))
        else:
            pose = view.carried(stock, end)
        edit: Edit = source.add(Built(stock, pose))
        return edit


@dataclass(eq=False, kw_only=True)
class FasteningTool(JointTool):
    stock: Stock
    view: BuildView

    def aim(self, chart: Chart, point: Vector, step: float, pixel: float) -> Fastening:
        """On a moving body it goes where the editor's would, and elsewhere as the end of any part does."""
        fastening = fastening_at(chart, point, step, pixel)
        if any(chart.parts[row].movable for ref in fastening.parts for row in chart.rows_of(ref)[:1]):
            return fastening
        return Fastening(self.view.landing(point, joining=True), [])

    def make(self, source: Any, clicks: Sequence[Fastening]) -> Edit:
        stock, first, last = self.stock, clicks[0].at, clicks[-1].at
        pose = shaping.drawn(stock, first, last) if shaping.has_ends(stock) else shaping.set_down(stock, last)
        edit: Edit = source.add(Built(stock, pose))
        return edit


def tool_for(stock: Stock, view: BuildView) -> PartTool | FasteningTool:
    noun, pose, face = stock.noun, stock.pose, (stock.noun, "", "", Icon.PLUS)
    if isinstance(stock.pattern, Hinge):
        prompt = f"Click where the {noun} goes, on a body that can turn."
        return FasteningTool(*face, (prompt,), least=1, stock=stock, view=view)
    if isinstance(stock.pattern, Joint):
        prompts = f"Drag from a body to where the {noun} is tied.", f"Now click where the {noun} ends."
        return FasteningTool(*face, prompts, stock=stock, view=view)
    if shaping.has_ends(stock):
        prompt = f"Drag from one end of the {noun} to the other."
        return PartTool(*face, (prompt,), usual={}, stock=stock, view=view)
    usual = (
        {"size": (pose["width"], pose["height"])} if "width" in pose else {"radius": pose.get("radius", 0)}
    )
    return PartTool(*face, (f"Click where the {noun} goes.",), usual=usual, stock=stock, view=view)
