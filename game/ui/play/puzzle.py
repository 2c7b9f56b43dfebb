"""A puzzle: plan with time frozen, run, watch, scrub back, adjust."""

from collections.abc import Sequence

from arcade import Rect

from game.components.frame import Frame, Outcome
from game.level.model.level import Plan
from game.level.plans.dials import fitting_part_of
from game.player.bindings import Action
from game.player.planner import Planner
from game.text.case import Case
from game.ui.app import App
from game.ui.gfx.canvas import Canvas
from game.ui.gfx.viewport import Viewport
from game.ui.keys import KeyPress
from game.ui.overlays.miss import paint_miss
from game.ui.play.band import Notice
from game.ui.play.gif import running_saver
from game.ui.play.logbook import Attempt, logbook_for
from game.ui.play.margins import Margins
from game.ui.play.options import PlayOptions, Way
from game.ui.play.planning import Planning
from game.ui.play.run_record import RunRecord
from game.ui.play.sharing import copy_code, pasted_plan
from game.ui.play.win_band import WinBand
from game.ui.play.win_column import Reading
from game.ui.scene.paths import Paths
from game.ui.screen import Mouse
from game.ui.widgets import Widget

FLOURISH = 66  # fixed updates of slow motion after a win
_SLOW_MOTION = 0.25


class Puzzle(Planning):
    """Adds what becomes of a run: its ending is told, recorded and kept, and its plan can be shared.

    A subclass may override `take_up`, `record_win` and `readings`, and `make_tray`.
    """

    def __init__(
        self, app: App, options: PlayOptions, viewport: Viewport, work: Rect, planner: Planner
    ) -> None:
        super().__init__(app, options, viewport, work, planner)
        self.ghost: Paths | None = None  # of the last attempt
        self.logbook = logbook_for(app, planner.level, options)
        self.record = RunRecord(self.timeline, self.plan)
        self._told = False  # the playhead has reached the verdict since the last retry
        self._win: WinBand | None = None  # of this plan
        self._flourish = 0  # fixed updates left
        self._helped: Plan | None = None  # the latest plan held with the solution in view
        self.margins = Margins(self, work, planner, self.logbook, self._ways(), self.recall, self.paste_code)
        self.margins.give_way(*self.dial_panels)
        self.actions[Action.ATTEMPTS] = self.toggle_attempts

    @property
    def loss(self) -> str:
        """Why the run was lost, while that is being told."""
        return self.record.why_lost if self._told and not self.planning else ""

    @property
    def strip(self) -> WinBand | None:
        """The win, while it is being told."""
        return self._win if self._told and not self.planning else None

    def widgets(self) -> list[Widget]:
        return [*super().widgets(), *self.margins.widgets]

    def witness(self, frame: Frame) -> None:
        self.record.witness(frame)

    def take_up(self, plan: Plan) -> None:
        super().take_up(plan)
        self.record, self._win = RunRecord(self.timeline, plan), None
        self.margins.attempts.open = False
        self.margins.band.dismiss()  # it was about the last plan

    def record_win(self, win: Frame, *, aided: bool) -> None:
        """Called once for each new win, before `readings`."""
        if self.options.progress_key:
            self.app.progress.win(self.options.progress_key, win.stars, aided=aided)
        self.options.on_win()

    def readings(self, win: Frame) -> Sequence[Reading]:
        """Scores for the win strip, which has room for three."""
        return ()

    def scores_in_words(self, verdict: Frame) -> str:
        """For the list of attempts."""
        return ""

    def retry(self) -> None:
        if self.timeline.reach:
            self.ghost, self.scrubber.earlier_impacts = self.record.paths, self.timeline.impact_ticks
        self._flourish, self._told = 0, False
        super().retry()

    def seek(self, tick: int) -> None:
        self._flourish = 0
        super().seek(tick)

    def watch_again(self) -> None:
        """From the start, with the ending still told."""
        self._flourish = 0
        self.timeline.restart()
        self.run_or_pause()

    def toggle_solution(self) -> None:
        self.moves.show_solution(not self.moves.solution_shown)
        self.retry()
        if self.moves.solution_shown:
            self.app.toasts.show("The solution is shown in gold. Match it, and run.")

    def toggle_attempts(self) -> None:
        """By its key, so the list opens with the latest attempt chosen."""
        self.app.using_keys = True
        self.margins.attempts.toggle()
        if not self.logbook.attempts:
            self.app.toasts.show("Each run that ends is kept as an attempt. There are none yet.")

    def recall(self, attempt: Attempt) -> None:
        self.load(attempt.plan)
        self.ghost, self.margins.attempts.open = attempt.paths.faint(), False

    def copy_code(self) -> None:
        copy_code(self.app, self.margins.band, self.planner.level, self.plan)

    def paste_code(self) -> None:
        if (plan := pasted_plan(self.app, self.margins.band, self.planner.level)) is not None:
            self.load(plan)
            self.logbook.note_help(self.plan)
            self.margins.band.dismiss()
            self.run_or_pause()

    def fixed_update(self) -> None:
        self.follow_plan()
        self._note_help()
        slow = self._flourish and not self.app.settings.reduced_motion
        self._flourish -= bool(self._flourish and self.timeline.playing)
        self.advance(_SLOW_MOTION if slow else None)
        if not self._told and (verdict := self.verdict):
            self._tell(verdict)

    def update(self, seconds: float) -> None:
        self.follow_plan()
        self.record.reword()
        self.margins.update(seconds, self.strip or self._loss_notice())
        super().update(seconds)

    def draw(self, canvas: Canvas) -> None:
        attempt = self.margins.attempts.shown or (self.record.attempt if self.strip or self.loss else None)
        ink = None if attempt or self.planning else self.record.paths
        self.paint_table(
            canvas, planning=self.planning, ghost=attempt.paths if attempt else self.ghost, ink=ink
        )
        if self.planning:
            self.moves.draw(canvas)
        elif self.loss and (verdict := self.timeline.verdict):
            if verdict.culprit >= 0 and self.timeline.tick == verdict.tick:
                with canvas.clip(self.viewport.rect):
                    self.painter.paint_outline(
                        canvas, self.viewport, verdict, verdict.culprit, canvas.palette.bad
                    )
            paint_miss(self.scene(), Case(self.record.level, self.record.parts, verdict), self.app.room)

    def draw_over(self, canvas: Canvas) -> None:
        self.margins.band.draw(canvas)
        if not (self.strip or self.margins.attempts.open):
            super().draw_over(canvas)

    def press(self, x: float, y: float, button: Mouse) -> None:
        self.margins.attempts.open = False
        super().press(x, y, button)

    def key(self, key: KeyPress) -> bool:
        if key.ctrl and key.name in ("C", "V"):
            (self.copy_code if key.name == "C" else self.paste_code)()
        elif key.name == "ESCAPE" and self.margins.attempts.open:
            self.toggle_attempts()
        elif key.name in ("UP", "DOWN") and self.margins.has_focus:
            self.margins.column.move_focus(self.app.screen.ui, 1 if key.name == "DOWN" else -1)
        else:
            return super().key(key)
        return True

    def _note_help(self) -> None:
        if self.moves.solution_shown and self._helped != self.plan:
            level, self._helped = self.planner.level, self.plan
            self.logbook.note_help(self.plan)
            if level.solution:
                self.logbook.note_help(fitting_part_of(level, level.solution))

    def _tell(self, verdict: Frame) -> None:
        self._told = True
        attempt = self.record.attempt or self.record.finish(verdict, aided=self.logbook.is_aided(self.plan))
        attempt.scores = self.scores_in_words(verdict)
        self.logbook.keep(attempt)
        if verdict.outcome == Outcome.LOST:
            self.losses += 1
            return
        self._flourish = FLOURISH * self.timeline.playing
        if self._win is None:
            self.record_win(verdict, aided=attempt.aided)
            self._win = WinBand.of(self.app, self.options, self.record, verdict, aided=attempt.aided)
            self.margins.prepare_strip(self._win, self.readings(verdict))

    def _loss_notice(self) -> Notice | None:
        if not self.loss:
            return None
        aim = "go back to your plan" if self.plan or not self.chips else "make a move first"
        how = "Press" if self.app.prefers_keys else "Click the table or press"
        return Notice(self.loss, f"{how} {self.app.key_for(Action.RETRY)} to {aim}.")

    def _ways(self) -> list[Way]:
        return [
            *(self.options.ways_on or [("Done", self.options.on_leave)]),
            ("Watch again", self.watch_again),
            ("Back to the plan", self.retry),
            (self._gif_label, lambda: self.tools[Action.GIF].action()),
            ("Copy code", self.copy_code),
        ]

    def _gif_label(self) -> str:
        saver = running_saver(self.app)
        return f"GIF {saver.job.progress:.0%}" if saver else "Save GIF"
