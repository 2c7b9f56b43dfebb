"""What the mouse does on the table with each tool: select, drag, draw, join and pan."""

import math
from collections.abc import Callable

from arcade import LRBT, Rect

from game.editor import creating
from game.editor.editing import Command
from game.editor.grips import Grip
from game.editor.things import EditError, Ref
from game.level.model.level import Plan
from game.level.model.moves import Move
from game.level.model.parts import Thing
from game.level.model.registry import TABLES, tables_of
from game.ui.gfx.pen import Point
from game.ui.moves.base import move_view
from game.ui.screen import Mouse
from game.ui.sound.synthesis import Cue
from game.ui.tool import SELECT, JointTool, PointsTool, Tool
from game.ui.workbench.bench import Bench
from game.ui.workbench.clicks import Clicks
from game.ui.workbench.gestures import (
    TREMBLE,
    Gesture,
    begin_move,
    begin_pull,
    keeps_selection,
    reshape,
)
from game.ui.workbench.table_view import TableView


class ToolController:
    """Points are on the canvas. `plan_at` finds a winning plan drawn on the table, and `play` plays it."""

    def __init__(
        self,
        bench: Bench,
        view: TableView,
        plan_at: Callable[[Point], Plan | None],
        play: Callable[[Plan], object],
    ) -> None:
        self._bench, self._view, self._plan_at, self._play = bench, view, plan_at, play
        self.tool = SELECT
        self.first: Ref | str | None = None  # what a tool that takes two clicks has so far
        self.clicks: Clicks | None = None  # while the tool is one that takes points
        self.marquee: Rect | None = None
        self._gesture: Gesture | None = None

    @property
    def busy(self) -> bool:
        return self._gesture is not None

    @property
    def prompt(self) -> str:
        if self.clicks:
            return self.clicks.prompt
        return self.tool.prompts[self.first is not None] if self.tool.prompts else ""

    def choose(self, tool: Tool) -> None:
        self._bench.app.interrupt()
        self._take(tool)

    def _take(self, tool: Tool) -> None:
        self.tool, self.first = tool, None
        self.clicks = (
            Clicks(self._bench, self._view, tool, self._finish) if isinstance(tool, PointsTool) else None
        )

    def aimed_at(self, point: Point) -> Grip | Ref | str | Plan | None:
        """What a click there would take."""
        view = self._view
        if not self._view.viewport.rect.point_in_rect(point) or self.tool.usual is not None:
            return None
        if self.clicks:
            return next(iter(self.clicks.aim(point).parts), None)
        if self.tool is not SELECT:
            return view.target_at(point)
        refs = view.refs_at(point)
        solid = next((ref for ref in refs if ref.table not in ("zone", "decor")), None)
        return view.grip_at(point) or solid or self._plan_at(point) or next(iter(refs), None)

    def press(self, point: Point, button: Mouse) -> None:
        if not self._view.viewport.rect.point_in_rect(point):
            return
        self._gesture = gesture = Gesture(point)
        target = self.aimed_at(point)
        if button != Mouse.LEFT:
            self._begin_pan(gesture, target)
        elif clicks := self.clicks:
            gesture.drop, gesture.click = clicks.drop, clicks.lift
            clicks.press(point)
        elif self.tool.usual is not None:
            self._begin_shape(gesture)
        elif self.tool is not SELECT:
            gesture.drop = lambda end: self.use_on(self._view.target_at(end) if self.first else None)
            self.use_on(self._view.target_at(point))
        elif isinstance(target, Grip):
            begin_pull(self._bench, self._view, gesture, target)
        elif isinstance(target, Ref) and not self._is_backdrop(point, target):
            begin_move(self._bench, self._view, gesture, target)
        else:
            self._begin_marquee(gesture, target if isinstance(target, Ref) else None)
        self._view.last_press = point

    def drag(self, point: Point) -> None:
        if gesture := self._gesture:
            gesture.moving = gesture.moving or math.dist(point, gesture.start) > TREMBLE
            gesture.pending = point if gesture.moving else None

    def update(self) -> None:
        if (gesture := self._gesture) and (point := gesture.pending):
            gesture.pending = None
            gesture.drag(point)

    def release(self, point: Point) -> None:
        self.drag(point)
        self.update()
        gesture, self._gesture, self.marquee = self._gesture, None, None
        if gesture is None:
            return
        self._view.end_drag(keep=True)
        if self._bench.document.commit(gesture.label):
            self._bench.app.sounds.play(Cue.PRESS)
        if gesture.moving:
            gesture.drop(point)
        else:
            gesture.click()

    def cancel(self) -> None:
        if self._gesture and self.clicks and isinstance(self.tool, JointTool):
            self.clicks.points.clear()
        self._gesture = self.marquee = None
        self._view.end_drag(keep=False)
        self._bench.document.cancel()

    def use_by_key(self) -> None:
        """Enter: a shape goes in the middle of the view, and any other tool is used on the selection."""
        selection = [ref for ref in self._bench.document.selection if ref.is_a(Thing)]
        middle = self._view.viewport.to_metres(*self._view.viewport.rect.center)
        if self.clicks:
            held = self._view.chart.centres(selection) if isinstance(self.tool, JointTool) else []
            self.clicks.enter(held[0] if held else middle)
        elif self.tool.usual is not None:
            self._finish(lambda source: self.tool.draw(source, middle, middle, self._bench.snap))
        elif self.tool is not SELECT:
            self.use_on(selection[0] if selection else None)

    def use_on(self, target: Ref | str | None) -> None:
        """One click of a tool that makes a move or a rule."""
        name, first = self.tool.table, self.first
        if target is None or target == first:
            return
        if name == "supply" and isinstance(target, Ref):
            self._finish(lambda source: creating.add_supply(source, target))
        elif first is not None:
            self._finish(lambda source: creating.add_rule(source, name, first, target))
        elif refusal := creating.why_not_first(self._view.level, name, target):
            self._bench.refuse(refusal)
        elif name in tables_of(Move) and isinstance(target, Ref):
            self._finish(
                lambda source: creating.add_move(source, name, target, move_view(TABLES[name].model).usual)
            )
        elif name == "match" and isinstance(target, Ref):
            self._finish(lambda source: creating.add_match(source, target))
        else:
            self.first = target

    def remove(self, pointed: object) -> bool:
        """Take out the last point drawn, or else the one pointed at. Says whether there was one."""
        if self.clicks and self.clicks.points:
            self.clicks.points.pop()
        elif isinstance(pointed, Grip) and (values := pointed.removal):
            reshape(self._bench, "removing a point", values)
        else:
            return False
        return True

    def _finish(self, command: Command) -> None:
        if self._bench.edit(f"adding the {self.tool.name}", command):
            self._bench.app.sounds.play(Cue.PRESS)
            self._take(self.tool if self.clicks and self._bench.app.keyboard.shift else SELECT)

    def _begin_pan(self, gesture: Gesture, target: object) -> None:
        view, viewport, (x, y) = self._view, self._view.viewport, gesture.start

        def drag(point: Point) -> None:
            view.viewport = viewport.panned(point[0] - x, point[1] - y)

        def click() -> None:
            if not self.remove(target):
                self.choose(SELECT)

        gesture.drag, gesture.click = drag, click

    def _begin_shape(self, gesture: Gesture) -> None:
        bench, tool, start = self._bench, self.tool, self._view.viewport.to_metres(*gesture.start)

        def drawing(point: Point) -> Command:
            end = self._view.viewport.to_metres(*point)
            return lambda source: tool.redraw(source, drawn, usual, start, end, bench.step)

        def done(point: Point | None = None) -> None:
            if not bench.app.keyboard.shift:
                self.tool = SELECT

        try:
            bench.document.preview(lambda source: tool.draw(source, start, start, bench.step))
        except EditError as error:
            bench.refuse(str(error))
            return
        drawn, usual = bench.document.selection, tool.usual_in(bench.document.settled)
        gesture.label, gesture.drop, gesture.click = f"adding the {tool.name}", done, done
        gesture.drag = lambda point: self._view.drag(drawing(point))

    def _is_backdrop(self, point: Point, target: Ref) -> bool:
        """Scenery moves only once it is selected, so that a box can be dragged out over it."""
        is_held = target in self._bench.document.selection or keeps_selection(
            self._bench, self._view, point, target
        )
        return target.table == "decor" and not is_held

    def _begin_marquee(self, gesture: Gesture, scenery: Ref | None) -> None:
        document, view, (x, y) = self._bench.document, self._view, gesture.start
        kept = document.selection if self._bench.app.keyboard.shift else ()
        plan = self._plan_at(gesture.start)

        def drag(point: Point) -> None:
            self.marquee = box = LRBT(min(x, point[0]), max(x, point[0]), min(y, point[1]), max(y, point[1]))
            corners = view.viewport.to_metres(*box.bottom_left), view.viewport.to_metres(*box.top_right)
            document.select([*kept, *view.unlocked(view.chart.within(corners))])

        gesture.drag = drag
        gesture.click = lambda: (
            self._play(plan) if plan else document.select([*kept, scenery] if scenery else kept)
        )
