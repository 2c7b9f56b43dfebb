"""A commission or a sandbox: a puzzle whose plan is a machine that the player builds."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

from arcade import LBWH, LRBT, Rect

from game.components.frame import Frame, Outcome
from game.desktop import CTRL
from game.level.model.level import Plan
from game.level.plans.machines import is_sandbox
from game.player.bindings import Action
from game.player.planner import Planner
from game.simulation.scores import scores_of
from game.text.scores import score_in_words, scores_in_words
from game.ui.app import App
from game.ui.building.bin import make_bin, make_part_buttons
from game.ui.building.builder import Builder
from game.ui.building.guidance import advice_for, draw_guidance
from game.ui.building.keys import TURN, build_by_key, is_for_building
from game.ui.building.panels import PANEL_HEIGHT, ScorePanel, SliderPanel
from game.ui.building.tracing import paint_tracing
from game.ui.gfx.canvas import Canvas
from game.ui.gfx.icons import Icon
from game.ui.gfx.viewport import Viewport
from game.ui.keys import KeyPress
from game.ui.play.band import Notice
from game.ui.play.keeper import Keeper
from game.ui.play.layout import GAP, KEY, Shelf
from game.ui.play.options import PlayOptions
from game.ui.play.puzzle import Puzzle
from game.ui.play.win_column import Reading
from game.ui.scene.still import make_moves
from game.ui.screen import Mouse
from game.ui.sound.synthesis import Cue
from game.ui.theme import Size
from game.ui.widgets import Button, Stepper, Widget


class Commission(Puzzle):
    """Any moves that the level also has keep their handles. While one is selected, its dials hide the bin."""

    def __init__(
        self, app: App, options: PlayOptions, viewport: Viewport, work: Rect, planner: Planner
    ) -> None:
        self.builder = Builder(app, planner, viewport.rect, options.accent)
        self.builder.view.viewport = viewport
        self.keeper = Keeper(app, options, planner.level, self._open_machine)
        self._readings: list[Reading] = []
        super().__init__(app, options, viewport, work, planner)
        self.moves.selected, self.painter = None, self.builder.view.painter
        self.actions[Action.MACHINES] = self.show_machines
        panel = LBWH(work.left, work.bottom, work.width, PANEL_HEIGHT)
        self.bin = make_bin(self.builder, LRBT(work.left, work.right, panel.top + GAP, work.top), self.retry)
        self.panel = self._make_panel(panel.align_top(self.bin[-1].rect.bottom - GAP))
        for widget in (*self.bin, self.panel):
            widget.visible = lambda: self.moves.selected is None
        self.margins.give_way(*self.bin, self.panel)

    @property
    def advice(self) -> str:
        return advice_for(self.builder) if self.planning else ""

    def make_tray(self, shelf: Shelf) -> list[Widget]:
        app, bench, is_roomy = self.app, self.builder.bench, not self.planner.level.moves
        self.machines_button = Button(
            shelf.left(128 if is_roomy else KEY, KEY),
            self.show_machines,
            "Machines" * is_roomy,
            Icon.FOLDER,
            size=Size.SMALL,
            tip=app.tip_for(Action.MACHINES),
            focusable=False,
        )
        take = partial(shelf.left, KEY if is_roomy else 28, KEY, gap=2)
        self.part_buttons = make_part_buttons(self.builder, take, lambda: self.planning)
        widgets: list[Widget] = [self.machines_button, *self.part_buttons]
        shelf.left(0, gap=GAP - 2)
        if is_roomy:
            tip = f"The grid that parts snap to. Hold {CTRL} to leave it"
            widgets.append(
                Stepper(shelf.left(126, KEY), lambda: f"{bench.snap:g} m", bench.change_snap, tip=tip)
            )
        return [*widgets, *super().make_tray(shelf)]

    def widgets(self) -> list[Widget]:
        return [*self.bin, self.panel, *super().widgets()]

    def close(self) -> None:
        self.keeper.par.close()
        super().close()

    def show_machines(self) -> None:
        """The designer's are there once the level is won, or its solution has been asked for."""
        self.timeline.pause()
        is_won = self.keeper.best() is not None or not self.level.goals
        codes = ("Copy code", self.copy_code), ("Paste a code", self.paste_code)
        self.keeper.show(self.plan, *codes, with_stored=is_won or self.moves.solution_shown)

    def take_up(self, plan: Plan) -> None:
        super().take_up(plan)
        self.builder.document.follow()
        self.level, self.painter = self.timeline.simulation.level, self.builder.view.painter
        self.moves.renumber(self.painter)

    def may_run(self) -> bool:
        if self.builder.busy:
            self.app.interrupt()
        if fault := self.builder.show_fault():
            self.app.sounds.play(Cue.REFUSE)
            self.margins.band.say(Notice(fault, "Mend it or put it back, and then run."))
        return not fault

    def record_win(self, win: Frame, *, aided: bool) -> None:
        super().record_win(win, aided=aided)
        self._readings = self.keeper.record(self.plan, scores_of(self.level, self.plan, win), aided=aided)

    def readings(self, win: Frame) -> Sequence[Reading]:
        return self._readings

    def scores_in_words(self, verdict: Frame) -> str:
        scores = scores_of(self.level, self.plan, verdict)
        if verdict.outcome == Outcome.WON:
            return scores_in_words(scores)
        return score_in_words("cost", scores.cost) * bool(scores.cost)

    def shown(self, count: int) -> tuple[list[Frame], float]:
        """Before a run it is the machine in hand, which may be in mid-drag or have a loose joint."""
        if not self.planning:
            return super().shown(count)
        view = self.builder.view
        frame = replace(view.frame, goals=self.timeline.first.goals)
        return [make_moves(view.level, view.chart.parts, frame, self.plan)], 1.0

    def update(self, seconds: float) -> None:
        self.builder.controller.update()
        super().update(seconds)
        self.painter = self.builder.view.painter
        if not self.builder.busy:
            self.keeper.par.work()

    def draw(self, canvas: Canvas) -> None:
        self.painter = self.builder.view.painter
        super().draw(canvas)
        if self.planning:
            if self.moves.solution_shown and (solution := self.level.solution):
                paint_tracing(canvas, self.viewport, self.level, solution)
            draw_guidance(canvas, self.builder)

    def press(self, x: float, y: float, button: Mouse) -> None:
        builder = self.builder
        if not self.viewport.rect.point_in_rect((x, y)):
            return
        self.retry()
        if self.moves.at(x, y) and not builder.controller.prompt:
            builder.document.select(())
            super().press(x, y, button)
            return
        self.moves.selected, self.margins.attempts.open = None, False
        self.app.screen.ui.give_focus(None)
        if button == Mouse.LEFT:
            builder.press((x, y))
        elif button == Mouse.RIGHT:
            builder.put_back((x, y))

    def drag(self, x: float, y: float) -> None:
        self.builder.controller.drag((x, y))
        super().drag(x, y)

    def release(self, x: float, y: float) -> None:
        self.builder.release((x, y))
        super().release(x, y)

    def cancel(self) -> None:
        self.builder.cancel()
        super().cancel()

    def scroll(self, x: float, y: float, notches: float) -> None:
        if self.planning and self.builder.selected:
            self.builder.turn(TURN if notches > 0 else -TURN, merge=True)
        else:
            super().scroll(x, y, notches)

    def key(self, key: KeyPress) -> bool:
        if self.builder.busy:
            return True
        if key.ctrl and key.name == "S":
            self.keeper.save(self.plan)
        elif key.name == "ESCAPE" and self.planning and self.moves.selected:
            self.moves.selected = None
        elif self.moves.selected or self.margins.has_focus or self.margins.attempts.open:
            return super().key(key)
        else:
            if is_for_building(key) and (self.builder.selected or key.name not in ("UP", "DOWN")):
                self.retry()
            if not (self.planning and build_by_key(self.builder, key)):
                return super().key(key)
            self.app.using_keys = True
            self.app.screen.ui.give_focus(None)
            self.follow_plan()
        return True

    def lessons(self) -> Iterator[tuple[str, Rect]]:
        if self.builder.busy or self.builder.document.problems:
            return
        if self.planning and self.moves.selected is None:
            if self.builder.document.source.parts:
                self.app.progress.learn("bin")
            yield "bin", self.bin[0].rect | self.bin[-1].rect
        yield from super().lessons()

    def _make_panel(self, rect: Rect) -> Widget:
        level, keeper, document = self.planner.level, self.keeper, self.builder.document
        if is_sandbox(level):
            return SliderPanel(rect, self.planner, focusable=False)
        tip = "Less is better in all three. Par is the best that the designer's machines score."
        return ScorePanel(
            rect,
            lambda: sum(stock.supply.cost for stock, _ in document.source.parts.values()),
            keeper.best,
            keeper.par,
            tip=tip,
            focusable=False,
        )

    def _open_machine(self, plan: Plan, is_own: bool) -> None:
        self.load(plan)
        if not is_own:
            self.logbook.note_help(self.plan)
