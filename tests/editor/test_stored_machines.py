from functools import partial

import pytest

from game.editor.advice import next_tool
from game.editor.commands import delete, set_key
from game.editor.document import Document
from game.editor.things import Ref, contents_of, title_of
from game.level.plans.machines import machine_in
from tests.support.commissions import JOB, SLIDE, WHOLE_BIN, at, commission
from tests.support.jobs import job_file

WEIGHT, RAMP = ("weight", at(14, 4)), Ref("line")


@pytest.fixture
def document(tmp_path):
    return Document(job_file(tmp_path, [SLIDE], [WEIGHT], [SLIDE, WEIGHT], text=WHOLE_BIN).read_bytes())


def stored(document):
    assert not document.problems
    return [list(machine_in(document.level, plan)) for plan in document.level.solutions]


def test_each_machine_is_listed_and_deleted_by_itself(document):
    titles = [title_of(document.level, ref) for ref in contents_of(document.level) if ref.is_stored]
    assert titles == ["Machine 1: 1 part", "Machine 2: 1 part", "Machine 3: 2 parts"]
    document.apply("", partial(delete, refs=[Ref("solution", 1)]))
    assert stored(document) == [["ramp#1"], ["ramp#1", "weight#1"]]


def test_the_machines_follow_a_renamed_part(document):
    document.apply("", partial(set_key, refs=[RAMP], key="id", value="chute"))
    assert stored(document) == [["chute#1"], ["weight#1"], ["chute#1", "weight#1"]]
    assert machine_in(document.level, document.level.solution)["chute#1"].pose == SLIDE[1]


@pytest.mark.parametrize("ref", [RAMP, Ref("supply")])
def test_a_part_that_leaves_the_bin_leaves_the_machines(document, ref):
    before = document.data
    document.apply("", partial(delete, refs=[ref]))
    assert stored(document) == [["weight#1"]]
    document.undo()
    assert document.data == before


def test_the_machines_go_with_the_last_of_the_bin(tmp_path):
    document = Document(job_file(tmp_path, [SLIDE], [SLIDE, SLIDE]).read_bytes())
    document.apply("", partial(delete, refs=[Ref("supply")]))
    assert stored(document) == []


def test_a_supply_is_the_players_move():
    assert next_tool(commission(JOB)) == ""
    assert next_tool(commission(JOB.partition("[[supply]]")[0])) == "aim"
