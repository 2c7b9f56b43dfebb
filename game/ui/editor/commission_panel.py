"""The verdict on a commission: its checks, each stored machine's scores, the par, and a machine found."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from arcade import LBWH, Rect

from game.editor.commands import store_solution
from game.editor.things import Ref, sentence, stored_plan_of
from game.level.model.level import Plan
from game.level.schema.tables import SOLUTION
from game.search.machines.checks import MachineCheck, MachineReport
from game.simulation.scores import Scores
from game.ui.editor.outlook import Outlook
from game.ui.editor.session import Session
from game.ui.editor.verdict_rows import (
    HEADING_Y,
    MIDDLE,
    ROW,
    SIDE,
    CheckRow,
    draw_heading,
    draw_item,
    row_rect,
)
from game.ui.gfx.canvas import Canvas
from game.ui.gfx.icons import Icon
from game.ui.theme import Colour, Size, alpha, mix
from game.ui.widgets import Button, Pressable, Widget

_LISTED = 4  # machines in sight at once, above the par
_COLUMNS = (0.52, 0.76, 1.0)  # where each score ends, as a share of the list's width
_MEANINGS = {
    MachineCheck.NEEDS_PLAYER: "With nothing built, the level must lose.",
    MachineCheck.SOLVABLE: "Each stored machine must be legal, and win.",
    MachineCheck.EVERY_STAR: "Some stored machine must earn every star.",
    MachineCheck.NOT_FIDDLY: "Each stored machine must still win with any one part 1 cm out.",
    MachineCheck.NO_LONE_PART: "No one part of the bin may win alone.",
}


def _list_row(number: int) -> Rect:
    return LBWH(MIDDLE.left, row_rect(number, 0).bottom, MIDDLE.width, ROW)


def _draw_columns(canvas: Canvas, y: float, texts: Sequence[str], inks: Sequence[Colour]) -> None:
    size = min(Size.SMALL, 17 / canvas.look.text_scale)
    for share, text, ink in zip(_COLUMNS, texts, inks, strict=False):
        canvas.text(text, MIDDLE.left + MIDDLE.width * share - 6, y, ink, size, align="right")


def _in_figures(scores: Scores) -> list[str]:
    return [f"£{scores.cost:,}", f"{scores.time:.2f} s", f"{scores.impacts:,}"]


@dataclass(eq=False)
class _MachineRow(Pressable):
    paint: Callable[[Canvas, "_MachineRow"], None]

    def draw(self, canvas: Canvas) -> None:
        self.paint(canvas, self)


class CommissionPanel:
    def __init__(self, session: Session, outlook: Outlook, play: Callable[[Plan], object]) -> None:
        self._session, self._outlook = session, outlook
        self.play_button = Button(
            LBWH(SIDE.left, SIDE.bottom, 40, 36),
            lambda: outlook.found is not None and play(outlook.found),
            icon=Icon.PLAY,
            tip="Play the machine that the search found",
            visible=lambda: outlook.is_commission,
            enabled=lambda: outlook.found is not None,
        )
        self.store_button = Button(
            LBWH(SIDE.left + 46, SIDE.bottom, SIDE.width - 46, 36),
            self._store,
            "Store it",
            size=Size.SMALL,
            tip="Add the machine that the search found to the stored ones",
            visible=lambda: outlook.is_commission,
            enabled=lambda: outlook.found is not None and outlook.found not in self._stored,
        )
        self.rows = [self._machine_row(place) for place in range(_LISTED)]
        checks = [self._check_row(number, check) for number, check in enumerate(MachineCheck)]
        self.widgets: list[Widget] = [self.play_button, self.store_button, *self.rows, *checks]

    @property
    def report(self) -> MachineReport | None:
        return self._outlook.survey.commission if self._outlook.fresh else None

    def on_show(self, pointed: Ref | None) -> Plan | None:
        """The machine under the mouse, here or as `pointed` in the outline; or else the one selected."""
        document, keys = self._session.document, self._session.app.using_keys
        if any(each.focused if keys else each.hovered for each in (self.play_button, self.store_button)):
            return self._outlook.found
        for place, row in enumerate(self.rows):
            if row.hovered and self._first + place < len(self._stored):
                return self._stored[self._first + place]
        refs = [pointed] if pointed and pointed.is_stored else document.selection
        return stored_plan_of(document.level, refs)

    def advice(self) -> str:
        """The selected machine's fault, or else the first."""
        faults = [fault for check in MachineCheck for fault in self._faults(check) or ()]
        if self.report and not self._stored:  # the list says that already, so any other fault comes first
            faults = [fault for fault in faults if fault not in self.report.faults[MachineCheck.SOLVABLE]]
            if not faults:
                return "Store a machine to prove it: press Play and build one, or take the search's."
        own = [fault for number in self._selected[:1] for fault in self._faults_of(number)]
        return next((sentence(fault.removesuffix(".")) for fault in (*own, *faults)), "")

    def draw(self, canvas: Canvas) -> None:
        palette, report, count = canvas.palette, self.report, len(self._stored)
        draw_heading(canvas, self._outlook, self._session.app.time)
        if count:
            _draw_columns(canvas, HEADING_Y, ("Cost", "Time", "Impacts"), [palette.muted] * 3)
        else:
            note = "No machine is stored yet. The stored ones prove the level, and set its par."
            canvas.paragraph(
                note, MIDDLE.left + 8, HEADING_Y + 10, MIDDLE.width - 16, palette.muted, Size.SMALL
            )
        if report and report.par:
            rect = _list_row(min(count, _LISTED))
            canvas.line((rect.left, rect.top), (rect.right, rect.top), palette.border, 1)
            words = "Par" if count <= _LISTED else f"Par of {count}"
            canvas.text(words, rect.left + 28, rect.y, palette.star, Size.SMALL, bold=True)
            _draw_columns(canvas, rect.y, _in_figures(report.par), [palette.star] * 3)
        self._draw_invention(canvas)

    def _draw_invention(self, canvas: Canvas) -> None:
        survey, fresh, muted = self._outlook.survey, self._outlook.fresh, canvas.palette.muted
        if not (fresh and (found := survey.invention)):
            note = "The search found no machine." if fresh and survey.done else "Looking for a machine…"
            canvas.paragraph(note, SIDE.left, HEADING_Y + 10, SIDE.width, muted, Size.SMALL)
            return
        cost, time, impacts = _in_figures(found.scores)
        size = min(Size.SMALL, 17 / canvas.look.text_scale)
        canvas.text(
            "The search found", SIDE.left, HEADING_Y, size=size, bold=True, display=True, width=SIDE.width
        )
        lines = f"{cost}, {time}", f"{impacts} impact{'s' * (found.scores.impacts != 1)}"
        for number, line in enumerate(lines):
            canvas.text(line, SIDE.left, row_rect(number, 0).y + 6, muted, size, width=SIDE.width)
        rect = LBWH(SIDE.left, row_rect(2, 0).bottom + 6, SIDE.width + 10, ROW)
        draw_item(canvas, rect, "Not fiddly" if found.steady else "Fiddly", found.steady)

    @property
    def _stored(self) -> tuple[Plan, ...]:
        return self._session.document.level.solutions

    @property
    def _selected(self) -> list[int]:
        return [ref.number for ref in self._session.document.selection if ref.is_stored]

    @property
    def _first(self) -> int:
        """The list goes by pages, and shows the one that holds the selected machine."""
        page = next(iter(self._selected), 0) // _LISTED
        return page * _LISTED

    def _faults(self, check: MachineCheck) -> list[str] | None:
        return self.report.faults.get(check) if self.report else None

    def _faults_of(self, number: int) -> list[str]:
        return self.report.machines[number].faults if self.report else []

    def _check_row(self, number: int, check: MachineCheck) -> Widget:
        def tip() -> str:
            notes = [sentence(fault.removesuffix(".")) for fault in (self._faults(check) or [])[:2]]
            if check is MachineCheck.NO_LONE_PART and self.report and self._faults(check) == []:
                notes = [f"None did, in {sum(self.report.lone_poses.values()):,} tries."]
            return " ".join([_MEANINGS[check], *notes])

        def visible() -> bool:
            return self._outlook.is_commission

        faults = partial(self._faults, check)
        return CheckRow(row_rect(number, 200), check.value, faults, tip=tip, visible=visible, focusable=False)

    def _machine_row(self, place: int) -> _MachineRow:
        def select() -> None:
            self._session.document.select([Ref(SOLUTION, self._first + place)])

        def visible() -> bool:
            return self._outlook.is_commission and self._first + place < len(self._stored)

        def tip() -> str:
            faults = self._faults_of(self._first + place) if visible() else []
            return " ".join(sentence(fault.removesuffix(".")) for fault in faults[:2])

        paint = partial(self._paint_row, place)
        return _MachineRow(_list_row(place), select, paint, tip=tip, visible=visible, focusable=False)

    def _paint_row(self, place: int, canvas: Canvas, row: _MachineRow) -> None:
        palette, report, number = canvas.palette, self.report, self._first + place
        if number in self._selected:
            canvas.box(row.rect, mix(palette.raised, row.accent, 0.2), 6)
        elif row.hovered:
            canvas.box(row.rect, alpha(palette.raised, 0.8), 6)
        machine = report.machines[number] if report else None
        passed = not machine.faults if machine and (machine.faults or machine.slips is not None) else None
        name = f"Machine {number + 1}" if canvas.look.text_scale < 1.2 else f"No. {number + 1}"
        draw_item(canvas, row.rect.move(4, 0), name, passed, palette.text)
        if machine and machine.scores:
            _draw_columns(canvas, row.rect.y, _in_figures(machine.scores), [palette.text] * 3)
        elif machine:
            canvas.text(
                "does not win", row.rect.right - 6, row.rect.y, palette.bad, Size.SMALL, align="right"
            )

    def _store(self) -> None:
        if (plan := self._outlook.found) is not None:
            self._session.edit("storing the machine", partial(store_solution, plan=plan))
