"""A puzzle: plan with time frozen, run, watch, scrub back, adjust."""

from collections.abc import Iterator
from functools import partial

from arcade import LBWH, Rect

from game.components.frame import Frame, Outcome
from game.level.model.level import Plan
from game.player.bindings import Action
from game.player.guide import Guide
from game.player.planner import Planner
from game.player.timeline import Timeline
from game.text.verdict import why_lost
from game.ui.app import App
from game.ui.gfx.canvas import Canvas
from game.ui.gfx.icons import Icon
from game.ui.gfx.viewport import Viewport
from game.ui.keys import ARROWS, KeyPress
from game.ui.moves.base import Board
from game.ui.moves.place import PlaceHandle
from game.ui.play.coach import Coach
from game.ui.play.endings import Banner, WinCard, has_more_room_below
from game.ui.play.layout import BAR, COLUMN, EDGE, GAP, Shelf
from game.ui.play.mode import Mode
from game.ui.play.moves import Moves
from game.ui.play.options import PlayOptions
from game.ui.play.scrubber import Scrubber
from game.ui.play.tray import make_chips, make_dial_panels
from game.ui.scene.paths import Paths
from game.ui.screen import Mouse
from game.ui.sound.synthesis import Cue
from game.ui.widgets import Button, Widget
from game.ui.widgets.dialog import Answer

FLOURISH = 66  # fixed updates of slow motion between a win and its card
_SLOW_MOTION = 0.25
_LOSSES_BEFORE_HELP = 3
_COARSE = 5  # notches to a key press with Shift


class Puzzle(Mode):
    def __init__(self, app: App, options: PlayOptions, viewport: Viewport, planner: Planner) -> None:
        self.planner = planner
        self._planned = planner.plan  # what the timeline is a run of
        simulation = options.simulate(planner.level, planner.plan)
        self.timeline = Timeline(simulation, lambda frame: self._paths.add(frame))
        super().__init__(app, options, viewport, self.timeline)
        board = Board(app, planner, self.timeline, viewport, self.painter)
        self.moves = Moves(board, Guide(self.level, options.simulate))
        self.coach = Coach(app, options.accent)
        self.tools: dict[Action, Button] = {}  # the screen's own buttons, which the coach points at
        self.ghost: Paths | None = None  # of the last attempt
        self._paths = Paths([self.timeline.first])
        self._losses = 0
        self._flourish = 0  # fixed updates left
        self._celebrated = self._recorded = False
        self._loss: tuple[Banner, float] | None = None  # and when it appeared
        self.actions |= {
            Action.UNDO: partial(self._travel, forwards=False),
            Action.REDO: partial(self._travel, forwards=True),
            Action.PUT_BACK: lambda: self.moves.clear(self.moves.selected),
            Action.STEP_BACK: lambda: self.seek(self.timeline.tick - 1),
            Action.LAST_IMPACT: partial(self._seek_impact, -1),
            Action.NEXT_IMPACT: partial(self._seek_impact, 1),
        }
        self._lay_out()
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

    def widgets(self) -> list[Widget]:
        return self._widgets

    def close(self) -> None:
        self.moves.guide.close()
        super().close()

    def remember_plan(self) -> None:
        if self.options.progress_key:
            self.app.progress.remember_plan(self.options.progress_key, self.plan)

    def run_or_pause(self) -> None:
        self._prepare_to_run()
        if self._flourish or (self.verdict and self.verdict.outcome == Outcome.WON and not self._celebrated):
            self._show_win()
        elif self.at_end:
            self.retry()
        else:
            if self.planning:
                self.app.sounds.play(Cue.LAUNCH)
                self.app.progress.learn("run")
            super().run_or_pause()

    def retry(self) -> None:
        if self.timeline.reach:
            self.ghost, self.scrubber.earlier_impacts = self._paths, self.timeline.impact_ticks
        self._flourish, self._celebrated = 0, False
        super().retry()

    def step(self) -> None:
        self._prepare_to_run()
        super().step()

    def seek(self, tick: int) -> None:
        self._prepare_to_run()
        self.app.progress.learn("scrub")
        self._flourish = 0
        self.timeline.seek(tick)

    def fixed_update(self) -> None:
        self._follow_plan()
        was_playing = self.timeline.playing
        slow = self._flourish and not self.app.settings.reduced_motion
        self.advance(_SLOW_MOTION if slow else None)
        verdict = self.verdict
        if was_playing and verdict and verdict.outcome == Outcome.LOST:
            self._losses += 1
        if verdict is None or verdict.outcome != Outcome.WON:
            self._celebrated = False
            return
        if not self._recorded:
            self._recorded = True
            if self.options.progress_key:
                self.app.progress.win(self.options.progress_key, verdict.stars)
            self.options.on_win()
        if self._flourish:
            self._flourish -= 1
            if not self._flourish:
                self._show_win()
        elif was_playing and not self._celebrated:
            self._flourish = FLOURISH

    def update(self, seconds: float) -> None:
        self._follow_plan()
        if self.planning:
            self.moves.guide.work_on(self.plan)
        verdict = self.verdict
        if verdict is None or verdict.outcome != Outcome.LOST:
            self._loss = None
        elif self._loss is None:
            aim = "go back to your plan" if self.plan or not self.chips else "go back, and make a move first"
            advice = f"Click the table or press {self.app.key_for(Action.RETRY)} to {aim}."
            why = why_lost(self.level, self.planner.parts, verdict)
            low = has_more_room_below(verdict, self.viewport)
            self._loss = Banner(why, advice, bad=True, low=low), self.app.time
        ui = self.app.screen.ui
        if ui.focus is None or ui.focus in self.chips:
            ui.give_focus(next((chip for chip in self.chips if chip.handle is self.moves.selected), None))

    @property
    def loss(self) -> str:
        return self._loss[0].text if self._loss else ""

    def draw(self, canvas: Canvas) -> None:
        self.paint_table(canvas, planning=self.planning, ghost=self.ghost)
        if self.planning:
            self.moves.draw(canvas)
        elif self._loss and (verdict := self.verdict):
            if verdict.culprit >= 0:
                with canvas.clip(self.viewport.rect):
                    self.painter.paint_outline(
                        canvas, self.viewport, verdict, verdict.culprit, canvas.palette.bad
                    )
            banner, since = self._loss
            banner.draw(canvas, self.viewport.rect, age=self.app.time - since)

    def draw_over(self, canvas: Canvas) -> None:
        if isinstance(self.moves.held, PlaceHandle):
            self.moves.held.draw_carried(canvas)
        if not (
            self.moves.held or self.app.screen.dialog or self.timeline.playing or self.moves.solution_shown
        ):
            self.coach.draw(canvas, self._lessons(), self.viewport.rect)

    def press(self, x: float, y: float, button: Mouse) -> None:
        if self._flourish:
            self._show_win()
            return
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

    def _follow_plan(self) -> None:
        if self.plan != self._planned:
            self.retry()
            self._planned, self._recorded = self.plan, False
            self.timeline.replan(self.plan)
            self._paths = Paths([self.timeline.first])
            self.remember_plan()

    def _prepare_to_run(self) -> None:
        self.moves.release()
        self.planner.refused = None
        self._follow_plan()

    def _seek_impact(self, direction: int) -> None:
        self.seek(self.timeline.tick)
        self.timeline.seek_impact(direction)

    def _travel(self, *, forwards: bool) -> None:
        self.moves.release()
        (self.planner.redo if forwards else self.planner.undo)()

    def _show_win(self) -> None:
        self._flourish, self._celebrated = 0, True
        assert self.verdict is not None
        answers: list[Answer] = [
            *(self.options.ways_on or [("Done", self.options.on_leave)]),
            ("Watch again", self._watch_again),
            ("Back to the plan", self.retry),
        ]
        self.app.ask(WinCard(self.app, self.level, self.verdict, answers, self.options.accent))

    def _watch_again(self) -> None:
        self.retry()
        self.run_or_pause()

    def _lessons(self) -> Iterator[tuple[str, Rect]]:
        if not self.planning:
            if self.timeline.latest_impact_frame():
                yield "scrub", self.scrubber.rect
                yield "lens", self.tools[Action.LENS].rect
            return
        if self._losses >= _LOSSES_BEFORE_HELP and Action.HINT in self.tools:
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

    def _run_face(self) -> tuple[str, Icon]:
        if self.timeline.playing:
            return "Pause", Icon.PAUSE
        return ("Retry", Icon.RETRY) if self.at_end else ("Run", Icon.PLAY)

    def _lay_out(self) -> None:
        shelf = Shelf()
        self.chips = make_chips(self.moves, shelf, self.retry)
        self.dial_panels = make_dial_panels(self.moves, self.viewport.rect.top, self.retry)
        shelf.left(0)
        self.run_button = Button(
            shelf.left(128),
            self.run_or_pause,
            lambda: self._run_face()[0],
            lambda: self._run_face()[1],
            style="primary",
            tip=self.app.tip_for(Action.RUN),
            focusable=False,
        )
        retry = self.button(shelf.left(44, 44), Action.RETRY, Icon.RETRY)
        retry.enabled = lambda: not self.planning
        speed = self.speed_control(shelf.right(96, 36))
        transport = [
            self.button(shelf.right(32, 40, gap=gap), action, icon, repeats=repeats)
            for action, icon, repeats, gap in (
                (Action.NEXT_IMPACT, Icon.SKIP, False, 0),
                (Action.STEP_ON, Icon.STEP, True, 0),
                (Action.STEP_BACK, Icon.STEP_BACK, True, 0),
                (Action.LAST_IMPACT, Icon.SKIP_BACK, False, GAP),
            )
        ]
        self.scrubber = Scrubber(shelf.rest(), self.moves, self.seek, focusable=False)
        undo = self.button(LBWH(EDGE, BAR.top + GAP, COLUMN / 2, 40), Action.UNDO, Icon.UNDO)
        redo = self.button(undo.rect.move(COLUMN / 2, 0), Action.REDO, Icon.REDO)
        undo.enabled, redo.enabled = lambda: self.planner.can_undo, lambda: self.planner.can_redo
        self._widgets: list[Widget] = [*self.chips, *self.dial_panels, self.run_button, retry, self.scrubber]
        self._widgets += [*transport, speed, undo, redo]
