"""The player's hands on a puzzle: making the plan, running it, and moving through the run."""

from collections.abc import Iterator
from functools import partial

from arcade import Rect

from game.components.frame import Frame
from game.level.model.level import Plan
from game.player.bindings import Action
from game.player.guide import Guide
from game.player.planner import Planner
from game.player.timeline import Timeline
from game.ui.app import App
from game.ui.gfx.canvas import Canvas
from game.ui.gfx.viewport import Viewport
from game.ui.keys import ARROWS, KeyPress
from game.ui.moves.base import Board
from game.ui.moves.place import PlaceHandle
from game.ui.play.bar import Bar
from game.ui.play.coach import Coach
from game.ui.play.layout import Shelf
from game.ui.play.mode import Mode
from game.ui.play.moves import Moves
from game.ui.play.options import PlayOptions
from game.ui.play.tray import make_chips, make_dial_panels
from game.ui.screen import Mouse
from game.ui.sound.synthesis import Cue
from game.ui.widgets import Button, Widget

_LOSSES_BEFORE_HELP = 3
_COARSE = 5  # notches to a key press with Shift


class Planning(Mode):
    """The half of `Puzzle` that takes no notice of how a run ends."""

    def __init__(
        self, app: App, options: PlayOptions, viewport: Viewport, work: Rect, planner: Planner
    ) -> None:
        """`work` is the room in the column for the moves' dials."""
        self.planner, self._work = planner, work
        self._planned = planner.plan  # what the timeline is a run of
        simulation = options.simulate(planner.level, planner.plan)
        self.timeline = Timeline(simulation, self.witness)
        super().__init__(app, options, viewport, self.timeline)
        planner.parts = simulation.parts
        board = Board(app, planner, self.timeline, viewport, self.painter)
        self.moves = Moves(board, Guide(self.level, options.simulate))
        self.coach = Coach(app, options.accent)
        self.tools: dict[Action, Button] = {}  # the screen's own buttons, which the coach points at
        self.losses = 0
        self.actions |= {
            Action.UNDO: partial(self._travel, forwards=False),
            Action.REDO: partial(self._travel, forwards=True),
            Action.PUT_BACK: lambda: self.moves.clear(self.moves.selected),
            Action.STEP_BACK: lambda: self.seek(self.timeline.tick - 1),
            Action.LAST_IMPACT: partial(self._seek_impact, -1),
            Action.NEXT_IMPACT: partial(self._seek_impact, 1),
        }
        shelf = Shelf()
        tray = self.make_tray(shelf)
        bar = Bar(self, self.moves, shelf, self.seek)
        self.run_button, self.scrubber, self._widgets = bar.run_button, bar.scrubber, [*tray, *bar.widgets]
        self.actions |= self.scrubber.actions

    @property
    def plan(self) -> Plan:
        return self.planner.plan

    @property
    def planning(self) -> bool:
        return self.timeline.tick == 0 and not self.timeline.playing

    @property
    def verdict(self) -> Frame | None:
        """The frame that decided the run, if the playhead has reached it."""
        verdict = self.timeline.verdict
        return verdict if verdict and self.timeline.tick >= verdict.tick else None

    @property
    def at_end(self) -> bool:
        return self.timeline.tick >= self.timeline.end

    def make_tray(self, shelf: Shelf) -> list[Widget]:
        """The widgets of the moves. Those on the shelf take its left end, and the bar has the rest."""
        self.chips = make_chips(self.moves, shelf, self.retry)
        self.dial_panels = make_dial_panels(self.moves, self._work, self.retry)
        return [*self.chips, *self.dial_panels]

    def widgets(self) -> list[Widget]:
        return self._widgets

    def close(self) -> None:
        self.moves.guide.close()
        super().close()

    def remember_plan(self) -> None:
        if self.options.progress_key:
            self.app.progress.remember_plan(self.options.progress_key, self.plan)

    def run_or_pause(self) -> None:
        if not self._prepare_to_run():
            return
        if self.at_end:
            self.retry()
        else:
            if self.planning:
                self.app.sounds.play(Cue.LAUNCH)
                self.app.progress.learn("run")
            super().run_or_pause()

    def witness(self, frame: Frame) -> None:
        """Given each new frame of the run once, in order, until the run is decided."""

    def follow_plan(self) -> None:
        if self.plan != self._planned:
            self.retry()
            self._planned = self.plan
            self.take_up(self.plan)

    def take_up(self, plan: Plan) -> None:
        """The plan has changed, and the playhead is back at the start."""
        self.timeline.replan(plan)
        self.planner.parts = self.timeline.simulation.parts
        self.remember_plan()

    def load(self, plan: Plan) -> None:
        """Go back to planning with another plan, as one step of undo."""
        self.moves.release()
        self.retry()
        self.planner.load(plan)
        self.follow_plan()

    def step(self) -> None:
        if self._prepare_to_run():
            super().step()

    def seek(self, tick: int) -> None:
        if not self._prepare_to_run():
            return
        self.app.progress.learn("scrub")
        self.timeline.seek(tick)

    def update(self, seconds: float) -> None:
        self.follow_plan()
        if self.planning:
            self.moves.guide.work_on(self.plan)
        ui = self.app.screen.ui
        if ui.focus is None or ui.focus in self.chips:
            ui.give_focus(next((chip for chip in self.chips if chip.handle is self.moves.selected), None))

    def draw_over(self, canvas: Canvas) -> None:
        if isinstance(self.moves.held, PlaceHandle):
            self.moves.held.draw_carried(canvas)
        if not (
            self.moves.held or self.app.screen.dialog or self.timeline.playing or self.moves.solution_shown
        ):
            self.coach.draw(canvas, self.lessons(), self.viewport.rect)

    def press(self, x: float, y: float, button: Mouse) -> None:
        was_planning = self.planning
        if not was_planning and self.viewport.rect.point_in_rect((x, y)):
            self.retry()
        if self.planning and button == Mouse.LEFT:
            self.moves.press(x, y, may_point=was_planning and self.viewport.table.point_in_rect((x, y)))
        elif self.planning and button == Mouse.RIGHT:
            self.moves.clear(self.moves.at(x, y))

    def drag(self, x: float, y: float) -> None:
        self.moves.drag(x, y)

    def release(self, x: float, y: float) -> None:
        self.moves.release()

    def cancel(self) -> None:
        self.moves.cancel()

    def hover(self, x: float, y: float) -> None:
        if self.planning:
            self.moves.hover(x, y)

    def scroll(self, x: float, y: float, notches: float) -> None:
        if not self.planning:
            self.scrubber.scroll(notches)
        elif self.moves.selected:
            self.moves.selected.wheel(1 if notches > 0 else -1)
            self.moves.settle()

    def key(self, key: KeyPress) -> bool:
        handle, notches = self.moves.selected, _COARSE if key.shift else 1
        turn = {Action.TURN_LEFT: 1, Action.TURN_RIGHT: -1}.get(key.action) if key.action else None
        if handle and (turn or key.name in ARROWS):
            self.retry()
            if turn:
                handle.turn(turn * notches)
            else:
                handle.arrow(*(step * notches for step in ARROWS[key.name]))
            self.moves.settle()
        elif key.action is Action.UNDO and key.shift:
            self._travel(forwards=True)
        elif key.name == "ENTER":
            self.run_or_pause()
        else:
            return super().key(key)
        return True

    def may_run(self) -> bool:
        """If not, it says why."""
        return True

    def _prepare_to_run(self) -> bool:
        self.moves.release()
        self.planner.refused = None
        self.follow_plan()
        return self.may_run()

    def _seek_impact(self, direction: int) -> None:
        if self._prepare_to_run():
            self.seek(self.timeline.tick)
            self.timeline.seek_impact(direction)

    def _travel(self, *, forwards: bool) -> None:
        self.moves.release()
        (self.planner.redo if forwards else self.planner.undo)()

    def lessons(self) -> Iterator[tuple[str, Rect]]:
        if not self.planning:
            if self.timeline.latest_impact_frame():
                yield "scrub", self.scrubber.rect
                yield "lens", self.tools[Action.LENS].rect
            return
        if self.losses >= _LOSSES_BEFORE_HELP and Action.HINT in self.tools:
            yield "hint", self.tools[Action.HINT].rect
        for chip in self.chips:
            if chip.handle is self.moves.selected:
                yield from chip.handle.lessons(chip.rect)
        for pin in self.scrubber.pins:
            if pin is self.moves.selected:
                yield pin.verb, self.scrubber.pin_rect(pin)
        if self.plan and len(self.chips) > 1:
            yield "choose", self.chips[0].rect | self.chips[-1].rect
        if self.plan:
            yield "run", self.run_button.rect
