"""The solution map as a chart with labelled axes. A click plays the plan under the mouse."""

from collections.abc import Callable
from dataclasses import dataclass, field

import numpy as np
from arcade import LRBT, Rect
from arcade.gl import Texture2D
from PIL import Image

from game.level.model.level import Plan
from game.level.strings import numeral
from game.search.maps import ILLEGAL, SolutionMap
from game.ui.app import App
from game.ui.editor.outlook import Outlook
from game.ui.export.map_picture import axes_of, cell_colours
from game.ui.gfx.canvas import Canvas
from game.ui.gfx.pen import Point
from game.ui.theme import WHITE, Size, alpha
from game.ui.widgets import Widget
from game.ui.widgets.base import grown

_TICK_SIZE = 12
_AIM_ASSIST = 4  # canvas units by which the mouse may miss a win


@dataclass(eq=False)
class MapPlot(Widget):
    app: App
    outlook: Outlook
    play: Callable[[Plan], object]
    _picture: tuple[SolutionMap, Texture2D] | None = field(default=None, init=False)

    @property
    def plot(self) -> Rect:
        return LRBT(self.rect.left + 30, self.rect.right, self.rect.bottom + 18, self.rect.top)

    @property
    def pointed(self) -> Plan | None:
        return self.plan_at(self.app.pointer) if self.hovered else None

    def plan_at(self, point: Point) -> Plan | None:
        """The legal plan there; or a winning one, if there is one very near."""
        solution_map, plot = self.outlook.map, self.plot
        if not (solution_map and self.outlook.fresh and plot.point_in_rect(point)):
            return None
        rows, columns = solution_map.stars.shape
        width, height = plot.width / columns, plot.height / rows
        across = np.abs(plot.left + (np.arange(columns) + 0.5) * width - point[0]) - width / 2
        up = np.abs(plot.bottom + (np.arange(rows) + 0.5) * height - point[1]) - height / 2
        distances = np.hypot(np.maximum(across, 0), np.maximum(up, 0)[:, None])
        nearest = (distances - _AIM_ASSIST * (solution_map.stars > 0)).argmin()
        row, column = divmod(int(nearest), columns)
        return None if solution_map.stars[row, column] == ILLEGAL else solution_map.plan_at(column, row)

    def point_of(self, plan: Plan) -> Point | None:
        solution_map, plot = self.outlook.map, self.plot
        if not (solution_map and all(dial.key in plan for dial in solution_map.dials)):
            return None
        across, *up = (axis.share(plan[axis.dial.key]) for axis in axes_of(solution_map))
        return plot.left + across * plot.width, plot.bottom + (up[0] if up else 0.5) * plot.height

    def release(self, x: float, y: float) -> None:
        if plan := self.plan_at((x, y)):
            self.play(plan)

    def draw(self, canvas: Canvas) -> None:
        solution_map, plot = self.outlook.map, self.plot
        canvas.box(grown(plot, 1), canvas.palette.border, 2)
        if solution_map is None:
            canvas.fill(plot, canvas.palette.table)
            if not self.outlook.survey.done:
                words = "Trying the first plans…"
                canvas.text(words, plot.x, plot.y, canvas.palette.faint, Size.SMALL, align="centre")
            return
        if self._picture is None or self._picture[0] is not solution_map:
            colours = cell_colours(solution_map.stars, solution_map.progress)
            colours[solution_map.stars == ILLEGAL] = canvas.palette.room[:3]
            self._picture = solution_map, canvas.texture(Image.fromarray(colours[::-1]), smooth=False)
        canvas.image(self._picture[1], plot)
        if not self.outlook.fresh:
            canvas.fill(plot, alpha(canvas.palette.table, 0.5))
        tried = tuple((dial.key, values.tobytes()) for dial, values in axes_of(solution_map))
        canvas.replay(("map axes", tried), lambda: self._draw_ticks(canvas, solution_map))
        plan = self.pointed or (self.outlook.shown.plan if self.outlook.shown else None)
        if plan and (point := self.point_of(plan)):
            canvas.ring(*point, 8, canvas.palette.ink, 4)
            canvas.ring(*point, 7, WHITE, 1.8)

    def _draw_ticks(self, canvas: Canvas, solution_map: SolutionMap) -> None:
        plot, colour, size = self.plot, canvas.palette.muted, _TICK_SIZE / canvas.look.text_scale
        across, *ups = axes_of(solution_map)
        ticks = across.ticks()
        for value in ticks[:: 1 + len(ticks) // 9]:
            x = plot.left + plot.width * across.share(value)
            canvas.line((x, plot.bottom - 1), (x, plot.bottom - 4), canvas.palette.faint, 1)
            canvas.text(numeral(value), x, plot.bottom - 12, colour, size, align="centre")
        for up in ups:
            ticks = up.ticks()
            for value in ticks[:: 1 + (len(ticks) - 1) // 5]:
                y = plot.bottom + plot.height * up.share(value)
                canvas.text(numeral(value), plot.left - 6, y, colour, size, align="right", width=34)
