"""The points that a polygon, a track or a joint is being drawn through."""

import math
from collections.abc import Callable

from game.editor.editing import Command
from game.editor.joining import Fastening
from game.level.model.parts import Vector
from game.ui.gfx.pen import Point
from game.ui.tool import JointTool, PointsTool
from game.ui.workbench.bench import Bench
from game.ui.workbench.table_view import TableView

_REACH = 9.0  # canvas units within which a click is on an earlier point


class Clicks:
    """The mouse's points are on the canvas. `finish` is given the edit, which may be refused."""

    def __init__(
        self, bench: Bench, view: TableView, tool: PointsTool, finish: Callable[[Command], object]
    ) -> None:
        self._bench, self._view, self.tool, self._finish = bench, view, tool, finish
        self.points: list[Fastening] = []
        self._is_done = False  # the button is down on the point that ends it

    @property
    def prompt(self) -> str:
        return self.tool.prompts[min(len(self.points), len(self.tool.prompts) - 1)]

    def aim(self, point: Point) -> Fastening:
        """Where a click there would land."""
        viewport = self._view.viewport
        for at in self.finishing_points():
            if math.dist(viewport.to_canvas(*at), point) <= _REACH:
                return Fastening(at, [])
        return self.tool.aim(
            self._view.chart, viewport.to_metres(*point), self._bench.step, 1 / viewport.scale
        )

    def finishing_points(self) -> list[Vector]:
        """The last point, and the first once there is an outline to close."""
        if isinstance(self.tool, JointTool) or len(self.points) < self.tool.least:
            return []
        return [self.points[-1].at, *[self.points[0].at] * (len(self.points) > 2)]

    def press(self, point: Point) -> None:
        click = self.aim(point)
        self._is_done = click.at in self.finishing_points()
        is_repeat = self.points and (click.at == self.points[-1].at or (self._is_done and self.tool.closed))
        if not is_repeat:
            self.points.append(click)

    def drop(self, point: Point) -> None:
        """The end of a drag is one more click."""
        if not self._is_done and len(self.points) < self.tool.most:
            is_first = len(self.points) == 1
            self.press(point)
            self._is_done |= self.tool.drags and is_first and len(self.points) == 2
        self.lift()

    def lift(self) -> None:
        enough = self.tool.least if isinstance(self.tool, JointTool) else self.tool.most
        if self._is_done or len(self.points) >= enough:
            self._make()

    def enter(self, centre: Vector) -> None:
        """Finish with the points so far or, if there are none, draw the tool's sample round a point."""
        if not self.points:
            scale = self._bench.scale
            places = ((centre[0] + right * scale, centre[1] + up * scale) for right, up in self.tool.sample)
            self.points = [self.aim(self._view.viewport.to_canvas(*at)) for at in places]
        if len(self.points) >= self.tool.least:
            self._make()

    def follow(self) -> None:
        """After a change to the level, which may have taken away the parts that were clicked."""
        if any(point.parts for point in self.points):
            self.points = []

    def _make(self) -> None:
        points, self.points, self._is_done = self.points, [], False
        self._finish(lambda source: self.tool.make(source, points))
