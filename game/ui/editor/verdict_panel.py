"""The panel under the table: the verdict, its five checks and the map; or what stands in their way."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from itertools import combinations, islice

from arcade import LBWH

from game.editor.advice import first_steps
from game.editor.commands import store_solution
from game.editor.things import Ref, complaint, sentence
from game.level.model.level import Plan
from game.level.model.moves import Dial
from game.level.plans.machines import is_commission
from game.level.strings import counted
from game.search.checks import Check
from game.search.live import Verdict
from game.text.plans import describe_plan, dial_name, percent
from game.ui.editor.commission_panel import CommissionPanel
from game.ui.editor.controls import Picker
from game.ui.editor.dialogs import Menu
from game.ui.editor.layout import VERDICT
from game.ui.editor.map_plot import MapPlot
from game.ui.editor.outlook import Outlook
from game.ui.editor.session import Session
from game.ui.editor.verdict_rows import (
    HEADING_Y,
    LEFT,
    MIDDLE,
    ROW,
    SIDE,
    CheckRow,
    draw_heading,
    draw_item,
    row_rect,
)
from game.ui.gfx.canvas import Canvas
from game.ui.theme import Size
from game.ui.widgets import Button, Pressable, Widget
from game.ui.widgets.base import Live, draw_panel, now

_MOST_PROBLEMS = 5
_MEANINGS = {
    Check.NEEDS_PLAYER: "The untouched level must lose.",
    Check.SOLVABLE: "Some plan must win, with every star.",
    Check.NO_SPARE_MOVES: "Undoing any one move of the solution must lose, or cost a star.",
    Check.NOT_FIDDLY: "One notch off the solution must still win.",
    Check.NOT_LUCK: "Under 10% of random plans may win.",
}


@dataclass(eq=False)
class _ProblemRow(Pressable):
    message: Live[str]

    def draw(self, canvas: Canvas) -> None:
        draw_item(canvas, self.rect, now(self.message), False, self.accent if self.hovered else None)


class VerdictPanel:
    def __init__(self, session: Session, outlook: Outlook, play: Callable[[Plan], object]) -> None:
        self._session, self._outlook = session, outlook
        self.plot = MapPlot(MIDDLE, session.app, outlook, play, visible=self._judging, focusable=False)
        self.axes = Picker(
            LBWH(self.plot.plot.left - 1, HEADING_Y - 13, self.plot.plot.width + 2, 26),
            self._choose_axes,
            lambda: _axes_in_words(outlook.map.dials) if outlook.map else "",
            "Solution map",
            tip=lambda: f"Choose what the map shows, across and up. {self.held_values()}",
            visible=self._judging,
            enabled=lambda: bool(outlook.free_dials),
        )
        self.store_button = Button(
            LBWH(SIDE.left, SIDE.bottom, SIDE.width, 36),
            self._store,
            lambda: "Store solution" if session.document.level.solution is None else "Replace solution",
            size=Size.SMALL,
            tip="Write the best plan found into the level, as its proof and its last hint",
            visible=self._judging,
            enabled=lambda: outlook.found is not None and outlook.found != session.document.level.solution,
        )
        self.commission = CommissionPanel(session, outlook, play)
        self.widgets: list[Widget] = [self.plot, self.axes, self.store_button, *self.commission.widgets]
        self.widgets.append(
            Button(
                LBWH(LEFT, SIDE.bottom, 220, 36),
                session.show_answer,
                "Show the answer",
                size=Size.SMALL,
                visible=lambda: session.hides_answer and not session.document.problems,
            )
        )
        self.widgets += [self._check_row(number, check) for number, check in enumerate(Check)]
        self.widgets += [self._problem_row(number) for number in range(_MOST_PROBLEMS)]

    def advice(self) -> str:
        """What most needs doing about the verdict, if anything."""
        survey = self._outlook.survey
        if not self._outlook.fresh or survey.error:
            return f"The solver stopped: {survey.error}" if self._outlook.fresh else ""
        if self._outlook.is_commission:
            return self.commission.advice()
        if survey.verdict is Verdict.NO_SOLUTION and survey.findings:
            tried = (
                "No plan wins: all were tried."
                if survey.findings.exhaustive
                else "No plan tried so far wins."
            )
            return f"{tried} Clear a way, widen a move, or loosen a goal."
        if self._faults(Check.NOT_LUCK) and not self._faults(Check.NEEDS_PLAYER):
            return 'Too many plans win. Give the goal "max_impacts", add a hazard, or take away a wall.'
        return next((sentence(fault) for check in Check for fault in self._faults(check) or ()), "")

    def held_values(self) -> str:
        return f"It is drawn for {describe_plan(held)}." if (held := self._held()) else ""

    def legend(self) -> str:
        """How to read the map."""
        colours = ("Blue plans win", ", teal ones with two stars", ", gold with three")
        key = "".join(colours[: 1 + len(self._session.document.level.stars)])
        if len(self._held()) > 2:
            return f"{key}. The values that the map leaves out are those of the ringed plan."
        return f"{key}. {self.held_values() or 'Point at one to see its path, and click to play it.'}"

    def draw(self, canvas: Canvas) -> None:
        document, palette = self._session.document, canvas.palette
        draw_panel(canvas, VERDICT)
        if document.problems:
            heading = f"{counted(len(document.problems), 'problem')} to mend before it can be played"
            canvas.text(heading, LEFT, HEADING_Y, palette.bad, bold=True, display=True)
        elif self._session.hides_answer:
            canvas.text("The answer is hidden", LEFT, HEADING_Y, bold=True, display=True)
            note = "You have not solved this level, so its map, its stored plan and its hints are put away."
            canvas.paragraph(note, LEFT, HEADING_Y - 20, VERDICT.width - 32, palette.muted, Size.SMALL)
        elif self._judging():
            self._draw_verdict(canvas)
        elif self._outlook.is_commission:
            self.commission.draw(canvas)
        elif document.level.match:
            canvas.text("A live match", LEFT, HEADING_Y, bold=True, display=True)
            note = 'There is nothing to solve. The key "control" says who moves each paddle.'
            canvas.paragraph(note, LEFT, HEADING_Y - 20, VERDICT.width - 32, palette.muted, Size.SMALL)
        else:
            self._draw_steps(canvas)

    def _draw_steps(self, canvas: Canvas) -> None:
        kind = "commission" if is_commission(self._session.document.level) else "puzzle"
        canvas.text(f"Four steps to a {kind}", LEFT, HEADING_Y, bold=True, display=True)
        steps = first_steps(self._session.document.level)
        due = next((words for _, words, done in steps if not done), "")
        for number, (_, words, done) in enumerate(steps):
            ink = canvas.palette.text if words == due else None
            draw_item(canvas, row_rect(number, 400).move(0, -4 * number - 2), words, done or None, ink)
        note = "A map of the winning plans then appears here, and follows each change."
        note += "\nA level with no goal or move is a scene to play with."
        if kind == "commission":
            note = "The checks and each machine's scores then appear here."
            note += "\nA level with a Supply and no goal is a sandbox."
        canvas.paragraph(
            note,
            VERDICT.x + 20,
            VERDICT.top - 42,
            VERDICT.width / 2 - 36,
            canvas.palette.muted,
            Size.SMALL,
            max_lines=4,
        )

    def _draw_verdict(self, canvas: Canvas) -> None:
        palette, outlook = canvas.palette, self._outlook
        draw_heading(canvas, outlook, self._session.app.time)
        report = outlook.survey.report if outlook.fresh else None
        if report and report.random_win_rate is not None:
            share = (
                percent(report.random_win_rate) + " of"
                if report.random_win_rate
                else f"0 of {report.random_plans:,}"
            )
            canvas.text(share, SIDE.left, HEADING_Y, bold=True)
            canvas.text(
                "random plans win",
                SIDE.left,
                HEADING_Y - 24,
                palette.muted,
                Size.SMALL,
                width=SIDE.width + 8,
            )
        words, passed = self.stored_state()
        draw_item(canvas, LBWH(SIDE.left, SIDE.bottom + 44, SIDE.width + 10, ROW), words, passed)

    def stored_state(self) -> tuple[str, bool | None]:
        level, stored = self._session.document.level, self._outlook.stored
        if level.solution is None:
            return "None stored yet", None
        if stored is None:
            return "Stored plan…", None
        if 0 < stored.stars <= len(level.stars):
            return f"Stored: {stored.stars} of {len(level.stars) + 1} stars", False
        return ("Stored plan wins", True) if stored.stars else ("Stored plan loses", False)

    def _held(self) -> Plan:
        """The values that the map leaves out, where the player has a choice of them."""
        held = self._outlook.map.held if self._outlook.map else {}
        return {key: value for key, value in held.items() if key in self._outlook.free_dials}

    def _judging(self) -> bool:
        return self._outlook.level is not None and not self._outlook.is_commission

    def _faults(self, check: Check) -> list[str] | None:
        report = self._outlook.survey.report
        return report.faults.get(check) if report and self._outlook.verdict is not Verdict.SEARCHING else None

    def _check_row(self, number: int, check: Check) -> Widget:
        def tip() -> str:
            return " ".join([_MEANINGS[check], *map(sentence, (self._faults(check) or [])[:2])])

        faults = partial(self._faults, check)
        return CheckRow(
            row_rect(number, 200), check.value, faults, tip=tip, visible=self._judging, focusable=False
        )

    def _problem_row(self, number: int) -> Widget:
        def message() -> str:
            return complaint(self._session.document.problems[number])

        def select() -> None:
            problem = self._session.document.problems[number]
            self._session.document.select([Ref(problem.table, problem.index)])

        def visible() -> bool:
            return number < len(self._session.document.problems)

        return _ProblemRow(
            row_rect(number, VERDICT.width - 32), select, message, tip=message, visible=visible
        )

    def _store(self) -> None:
        if (plan := self._outlook.found) is not None:
            self._session.edit("storing the solution", partial(store_solution, plan=plan))

    def _choose_axes(self) -> None:
        free = list(self._outlook.free_dials.values())
        pairs: list[tuple[Dial, ...]]
        pairs = sorted(islice(combinations(free, 2), 200), key=lambda pair: pair[0].move != pair[1].move)
        answers = [
            (_axes_in_words(axes), partial(self._outlook.choose_axes, tuple(map(dial_name, axes))))
            for axes in pairs or [tuple(free)]
        ]
        self._session.app.ask(Menu(self._session.app.canvas, self.axes.rect, answers, now(self.axes.value)))


def _axes_in_words(dials: tuple[Dial, ...]) -> str:
    """Such as "cue: angle (°) by speed (m/s)"."""
    words = [dial.name + (f" ({dial.unit})" if dial.unit else "") for dial in dials]
    bodies = [f"{dial.move.body}: " for dial in dials]
    return " by ".join(
        body * (not at or body != bodies[0]) + word
        for at, (body, word) in enumerate(zip(bodies, words, strict=True))
    )
