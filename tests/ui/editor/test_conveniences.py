"""The clipboard's keys, locks, chains of lines, presets, the brief, hidden answers and quick drags."""

import pytest
from pyglet.window.key import MOD_CTRL, MOD_SHIFT

from game.editor.things import Ref
from game.level import parse_level
from game.level.catalogue import find_level
from game.player.library import entry_for
from game.ui.editor.opening import edit
from tests.support.levels import MIRROR


def test_cut_and_paste_go_through_the_clipboard_to_another_level(author, desk):
    author.open(MIRROR)
    cue = author.level.balls[0]
    author.click(*cue.at)
    desk.type("X", modifiers=MOD_CTRL)
    assert not author.level.balls and desk.window.get_clipboard_text().startswith("[[ball]]")
    author.open()
    author.answer("Discard")
    desk.type("V", modifiers=MOD_CTRL)
    assert (author.level.balls, author.level.aims[0].body, author.level.goals) == ((cue,), cue.id, ())


def test_a_locked_part_is_not_picked_up_moved_or_deleted_until_it_is_unlocked(author, desk):
    author.open("[[block]]\nat = [8, 4]\nsize = [2, 2]\n")
    author.click(8, 4)
    desk.type("L", modifiers=MOD_CTRL)
    desk.type("LEFT", "DELETE")
    desk.type("F", modifiers=MOD_CTRL)
    author.drag((8, 4), (12, 7))
    author.drag((5, 1), (12, 7))
    desk.draw()
    assert (author.text, author.document.selection) == (
        "[[block]]\nat = [8, 4]\nsize = [2, 2]\nlocked = true\n",
        (),
    )
    desk.type("BRACKETRIGHT")
    desk.type("L", modifiers=MOD_CTRL)
    author.drag((8, 4), (12, 7))
    assert author.text == "[[block]]\nat = [12, 7]\nsize = [2, 2]\n"


def test_lines_are_drawn_point_by_point_and_their_shared_ends_move_together(author, desk):
    def ends():
        return [line.path for line in parse_level(author.text).lines]

    author.open()
    author.use("line", (2, 6), (5, 3), (9, 3), (9, 3))
    assert ends() == [((2, 6), (5, 3)), ((5, 3), (9, 3))]
    author.click(7, 3)
    author.drag((5, 3), (4, 2))
    assert ends() == [((2, 6), (4, 2)), ((4, 2), (9, 3))]
    desk.hold("LSHIFT")
    author.drag((4, 2), (6, 1))
    desk.let_go("LSHIFT")
    assert ends() == [((2, 6), (4, 2)), ((6, 1), (9, 3))]


def test_the_two_views_set_the_forces(author, desk):
    author.open()
    desk.choose("Side view")
    assert (author.level.world.gravity, author.level.world.drag) == ((0, -10), 0)
    desk.choose("Table view")
    assert (author.level.world.gravity, author.level.world.drag) == ((0, 0), 0.4)


@pytest.mark.parametrize("scale", [0.1, 100])
def test_the_grid_and_new_parts_suit_the_table(author, scale):
    author.open(f"[world]\nsize = [{16 * scale}, {9 * scale}]\n")
    author.use("ball", (2.3 * scale, 2 * scale))
    author.use("aim", (2.25 * scale, 2 * scale))
    (ball,), (aim,) = author.level.balls, author.level.aims
    assert (*ball.at, ball.radius, *aim.speed) == pytest.approx(
        [scale * each for each in (2.25, 2, 0.25, 4, 12)]
    )
    assert len(aim.dials()[1].notches) == 17


def test_a_brief_takes_several_lines(author, desk):
    author.open()
    desk.click(author.control("brief"))
    author.write("One")
    desk.type("ENTER", modifiers=MOD_SHIFT)
    author.write("Three and a line that is long enough to be wrapped")
    desk.draw()
    desk.type("UP", "UP", "END")
    author.write(", two")
    desk.type("ENTER")
    assert parse_level(author.text).brief == "One, two\nThree and a line that is long enough to be wrapped"


def test_a_remix_shows_an_unsolved_puzzles_answer_only_when_asked(author, desk):
    def shows_answer():
        view = desk.screen
        desk.frames(3)
        desk.draw()
        signs = view.outlook.level, "hints" in view.inspector.controls, Ref("solution") in view.outline._refs
        assert len(set(map(bool, signs))) == 1
        return bool(signs[0])

    edit(desk.app, path := find_level("box/mirror-image"))
    desk.settle()
    assert not shows_answer() and not author.surveyor.questions
    desk.choose("Show the answer")
    assert shows_answer()
    desk.app.progress.win(entry_for(path).key, 1)
    edit(desk.app, path)
    desk.settle()
    assert shows_answer()


def test_a_drag_and_a_nudge_read_no_text_and_a_rest_shows_the_problems(author, desk, monkeypatch):
    author.open("[[ball]]\nat = [2, 2]\nradius = 0.5\n[[ball]]\nat = [6, 2]\nradius = 0.5\n")
    author.click(2, 2)
    with monkeypatch.context() as patch:
        patch.setattr("game.level.source.parse_document", pytest.fail)
        desk.press(*author.at(2, 2))
        for x in (3, 4, 5.5):
            desk.pull(*author.at(x, 2))
            desk.draw()
            assert author.view.table_view.spots_of(Ref("ball"))[0].centre == pytest.approx(author.at(x, 2))
        assert not author.document.problems
        desk.frames(12)
        desk.draw()
        assert "overlapping" in author.document.problems[0].message
        desk.release(*author.at(4, 2))
        desk.type("UP", "UP")
        desk.draw()
    assert parse_level(author.text).balls[0].at == (4, 2.5) and not author.document.problems
