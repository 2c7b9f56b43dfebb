"""Saving, leaving, changes made elsewhere, and crashes."""

import errno
import os

import pytest
from pyglet.window.key import MOD_CTRL

from game.editor.recovery import abandoned_work
from game.level.catalogue import user_levels
from game.ui.launch import rescue
from game.ui.screens.campaign import play
from tests.support.levels import MIRROR, changed

MINE, THEIRS = changed("[2, 2]", "[3, 2]"), changed("0.6", "0.9")


@pytest.fixture
def busy(author):
    author.open(MIRROR)
    author.drag((2, 2), (3, 2))
    return author


def save(desk):
    desk.type("S", modifiers=MOD_CTRL)


def written_elsewhere(author, text):
    author.path.write_bytes(text.encode())
    author.desk.frames(20)


@pytest.mark.parametrize(
    ("answer", "leaves", "on_disk"),
    [("Save", True, MINE), ("Discard", True, MIRROR), ("Keep editing", False, MIRROR)],
)
def test_leaving_asks_about_unsaved_work(busy, desk, answer, leaves, on_disk):
    desk.frames(70)
    desk.click(busy.view.top_bar.back)
    busy.answer(answer)
    assert (desk.screen is busy.outside, busy.path.read_text()) == (leaves, on_disk)
    assert abandoned_work(None) is None


@pytest.mark.parametrize("way", [(), ("Play",), ("Play", "Settings")], ids=["editor", "trial", "settings"])
def test_closing_the_window_asks_too(busy, desk, monkeypatch, way):
    quits = []
    monkeypatch.setattr(desk.app, "quit", lambda: quits.append(True))
    for label in way:
        desk.choose(label)
    desk.app.on_close()
    assert not quits
    busy.answer("Save")
    assert (quits, busy.path.read_text()) == ([True], MINE)


def test_work_done_after_a_quit_that_was_called_off_is_guarded_again(busy, desk):
    desk.app.instead_of_quitting = lambda: None
    desk.app.on_close()
    busy.answer("Discard")
    busy.drag((3, 2), (4, 2))
    desk.app.on_close()
    assert desk.screen.dialog.title == "Save your changes?"


def test_a_change_made_elsewhere_is_picked_up(author, desk):
    author.open(MIRROR)
    written_elsewhere(author, THEIRS)
    assert (author.text, desk.screen.dialog) == (THEIRS, None)
    written_elsewhere(author, changed("0.6", "0,9"))
    desk.draw()
    assert (author.text, author.view.filing.broken.problems[0].line) == (THEIRS, 20)
    written_elsewhere(author, MIRROR)
    assert (author.text, author.view.filing.broken) == (MIRROR, None)


def test_a_conflict_is_put_to_the_author_until_it_is_settled(busy, desk):
    written_elsewhere(busy, THEIRS)
    desk.type("ESCAPE")
    save(desk)
    assert (busy.path.read_text(), busy.text) == (THEIRS, MINE)
    busy.answer("Overwrite it")
    assert busy.path.read_text() == MINE


def test_both_sides_of_a_conflict_can_be_kept(busy):
    written_elsewhere(busy, THEIRS)
    busy.answer("Save mine as a copy")
    busy.answer("Save")
    assert [path.read_text() for path in (busy.path, *user_levels())] == [THEIRS, MINE]


def test_a_full_disk_is_named_and_the_work_stays(busy, desk, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", full)
        for _ in range(2):
            desk.type("P")
            desk.settle()
        assert "Your work was saved" not in rescue(desk.app)
        desk.click(busy.view.top_bar.back)
        busy.answer("Save")
    assert "no space left" in desk.screen.dialog.text
    assert (desk.screen, busy.text, busy.path.read_text()) == (busy.view, MINE, MIRROR)
    busy.answer("Try again")
    assert (desk.screen, busy.path.read_text()) == (busy.outside, MINE)


def test_a_read_only_file_is_named_and_a_copy_offered(busy, desk, monkeypatch):
    monkeypatch.setattr(os, "access", lambda path, mode: False)  # root may write to any file
    save(desk)
    assert "read-only" in desk.screen.dialog.text
    busy.answer("Save in My levels")
    busy.answer("Save")
    assert [path.read_text() for path in (busy.path, *user_levels())] == [MIRROR, MINE]


@pytest.mark.parametrize("playing", [False, True])
def test_an_unexpected_error_keeps_the_work_for_the_next_start(busy, desk, playing):
    desk.click(busy.control("radius"))
    busy.write("0.5")
    if playing:
        desk.click(busy.view.top_bar.play)
        desk.settle()
    assert "Your work was saved" in rescue(desk.app)
    busy.open(MIRROR)
    busy.answer("Recover")
    assert busy.text == changed("0.25", "0.5", MINE)
    save(desk)
    assert (busy.path.read_text(), abandoned_work(None)) == (busy.text, None)


def test_a_shipped_level_is_remixed_as_a_copy(author, desk, campaign):
    shipped = campaign / "a" / "a1.toml"
    before = shipped.read_bytes()
    play(desk.app, shipped, back=author.outside)
    desk.settle()
    author.answer("Remix")
    author.view = desk.screen
    author.drag((2, 2), (3, 2))
    save(desk)
    author.answer("Save")
    (copy,) = user_levels()
    assert (shipped.read_bytes(), copy.read_text()) == (before, author.text)

    play(desk.app, copy, back=author.outside)
    desk.settle()
    author.answer("Edit")
    assert desk.screen.session.file.path == copy
