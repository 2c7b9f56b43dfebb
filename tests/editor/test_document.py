import codecs
import contextlib
from functools import partial

import pytest
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st

from game.editor.commands import set_key
from game.editor.creating import BLANK_LEVEL
from game.editor.document import Document
from game.editor.things import EditError, Ref
from game.editor.transforms import moved
from game.level import LevelError
from game.level.starter import starter_level
from tests.support.editing import EVERY_KEY, TURNING, add_shape, any_edit, do, document_of
from tests.support.levels import MIRROR, changed

CUE = Ref("ball", 0)
FILES = [
    BLANK_LEVEL,
    EVERY_KEY,
    TURNING,
    starter_level("First"),
    codecs.BOM_UTF16_LE + MIRROR.replace("\n", "\r\n").encode("utf-16-le"),
    b'world.size = [16, 9]\nBall = [{ ID = "cue", at = [2, 2], radius = 1 }, { at = [5, 2], radius = 0 }]',
]


def check_any_run_of_edits(original, data):
    document, states = Document(original), [original]
    for _ in range(data.draw(st.integers(1, 10))):
        with contextlib.suppress(EditError):
            if document.apply("an edit", any_edit(data.draw, document.level)):
                states.append(document.data)
        assert document.data == states[-1]
        assert Document(document.data).level == document.level
    for state in states[-2::-1]:
        document.undo()
        assert document.data == state
    assert (document.data, document.undo_label) == (original, "")
    for state in states[1:]:
        document.redo()
        assert document.data == state


@given(st.sampled_from(FILES), st.data())
@settings(max_examples=30, deadline=None, derandomize=True, suppress_health_check=list(HealthCheck))
def test_any_run_of_edits_can_be_undone_to_the_original_bytes(original, data):
    check_any_run_of_edits(original, data)


@pytest.mark.soak
@given(st.sampled_from(FILES), st.data())
@settings(max_examples=1000, deadline=None, suppress_health_check=list(HealthCheck))
def test_many_more_runs_of_edits_can_be_undone(original, data):
    check_any_run_of_edits(original, data)


def test_a_drag_is_one_step_and_each_preview_starts_afresh():
    document = document_of()
    for distance in (1, 2, 3):
        document.preview(partial(moved, refs=[CUE], by=(distance, 0)))
    assert (document.level.balls[0].at, document.data) == ((5, 2), MIRROR.encode())
    document.commit("moving")
    assert document.data.decode() == changed("[2, 2]", "[5, 2]")
    document.undo()
    assert (document.data, document.undo_label, document.redo_label) == (MIRROR.encode(), "", "moving")


def test_a_cancelled_preview_leaves_no_trace():
    document = document_of()
    document.select([CUE])
    document.preview(partial(add_shape, shape="block", start=(5, 5), end=(5, 5), step=0.25))
    assert document.selection == (Ref("block", 0),)
    document.cancel()
    assert (document.level.blocks, document.selection, document.undo_label) == ((), (CUE,), "")


def test_undo_and_redo_bring_back_the_selection():
    document = document_of()
    document.select([CUE])
    do(document, add_shape, shape="block", start=(5, 5), end=(5, 5), step=0.25)
    document.undo()
    assert document.selection == (CUE,)
    document.redo()
    assert document.selection == (Ref("block", 0),)


def test_a_held_key_is_one_step_and_a_new_edit_ends_redo():
    document = document_of()
    for repeat in (False, True, True):
        document.apply("nudging", partial(moved, refs=[CUE], by=(1, 0)), merge=repeat)
    document.undo()
    assert document.data == MIRROR.encode()
    do(document, moved, refs=[CUE], by=(0, 1))
    assert not document.redo_label


def test_an_edit_that_changes_nothing_is_no_step():
    document = document_of(changed("0.25", "0.250"))
    assert do(document, set_key, refs=[CUE], key="radius", value=0.25) == changed("0.25", "0.250")
    assert not document.undo_label


def test_an_edit_past_a_limit_is_refused():
    document = document_of()
    with pytest.raises(EditError, match="the limit is 20,000"):
        do(document, set_key, refs=[CUE], key="repeat", value=(2000, 2000))
    assert document.data == MIRROR.encode()


def test_a_problem_belongs_to_its_part_and_goes_when_mended():
    document = document_of()
    do(document, moved, refs=[CUE], by=(6, 0))
    assert "overlapping" in document.problems_of(CUE)[0].message
    do(document, moved, refs=[CUE], by=(1, 0))
    assert not document.problems


def test_text_that_is_not_toml_is_not_opened():
    with pytest.raises(LevelError, match="decimal comma"):
        document_of(changed("0.25", "0,25"))
