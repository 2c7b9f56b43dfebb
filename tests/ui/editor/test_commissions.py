"""Proving a commission in the editor."""

import pytest

from game.editor.things import Ref
from game.search.live import Verdict
from game.search.machines.checks import MachineCheck
from game.ui.editor.trial import TrialScreen
from tests.support.commissions import SLIDE
from tests.support.jobs import BACK, TWO_MARBLES, job_file


def opened(author, tmp_path, *machines):
    author.open(job_file(tmp_path, *machines, text=TWO_MARBLES).read_text())
    return author.view


def test_a_stored_machine_is_shown_played_and_deleted(author, desk, tmp_path):
    editor = opened(author, tmp_path, [SLIDE], [SLIDE, BACK])
    first, second = author.level.solutions
    desk.click(editor.panel.commission.rows[1])
    assert author.document.selection == (Ref("solution", 1),)
    author.wait_for_solver(lambda: editor.outlook.shown)
    desk.draw()
    assert (editor.outlook.shown.plan, editor.outlook.shown.stars, editor.outlook.map) == (second, 1, None)
    assert [line.id for line in editor.preview.picture[0].level.lines] == ["ramp#1", "ramp#2"]
    desk.type("DELETE")
    desk.frames(1)
    desk.draw()
    assert author.level.solutions == author.surveyor.questions[-1].solutions == (first,)
    author.document.select([Ref("solution")])
    desk.type("ENTER")
    desk.settle()
    assert isinstance(desk.screen, TrialScreen) and desk.screen.planner.plan == first


@pytest.mark.soak
def test_a_commission_is_proved_with_a_machine_that_the_search_finds(solving_author, desk, tmp_path):
    editor = opened(author := solving_author, tmp_path, [SLIDE])
    panel = editor.panel.commission
    author.wait_for_solver(lambda: editor.outlook.found and editor.outlook.survey.invention.steady)
    desk.draw()
    assert editor.outlook.verdict is Verdict.UNPROVED and editor.prompt()[0].startswith("Machine 1 loses")
    scores = editor.outlook.survey.invention.scores
    desk.click(panel.store_button)
    desk.click(panel.rows[0])
    desk.type("DELETE")
    author.wait_for_solver(lambda: panel.report and MachineCheck.NO_LONE_PART in panel.report.faults)
    desk.draw()
    assert (editor.outlook.verdict, panel.report.par) == (Verdict.FAIR, scores)


def test_a_machine_that_wins_its_trial_is_stored(author, desk, tmp_path):
    opened(author, tmp_path, [SLIDE, BACK])
    [plan] = author.level.solutions
    author.document.select([Ref("solution")])
    desk.type("DELETE")
    assert author.level.solutions == ()
    author.view.play(plan)
    desk.settle()
    desk.wait_for_win()
    author.answer("Store machine")
    assert author.level.solutions == (plan,)
