"""From the title to the ending, and back."""

import pytest

from game import paths
from game.player.library import Library, Milestones, entry_for
from game.ui.play.screen import PlayScreen
from game.ui.screen import Screen
from game.ui.screens.campaign import play_screen
from game.ui.screens.ending import EndingScreen
from game.ui.screens.select import SelectScreen
from game.ui.screens.title import TitleScreen
from tests.support.commissions import JOB
from tests.support.sample_levels import MIRROR

pytestmark = pytest.mark.usefixtures("campaign")


def solve(desk):
    desk.set_by_mouse(desk.screen.level.solution)
    desk.choose("Run")
    desk.wait_for_win()


def open_shelf(desk, title):
    desk.show_title()
    desk.choose("Levels")
    desk.click(next(tab for tab in desk.screen.tabs if tab.shelf.title == title))
    desk.draw()
    return desk.screen.cards


def test_a_player_wins_goes_on_and_finds_it_all_there_after_a_restart(desk):
    desk.show_title()
    desk.draw()
    desk.choose("Play")
    assert desk.screen.options.path.stem == "a1"
    solve(desk)
    desk.choose("Next level")
    assert desk.screen.options.path.stem == "a2"
    desk.drag(desk.mode.chips[0], desk.mode.viewport.to_canvas(7, 2))
    begun = desk.mode.plan

    desk.restart()
    desk.choose("Continue")
    assert (desk.screen.options.path.stem, desk.mode.plan) == ("a2", begun) and begun
    assert desk.app.progress.stars("a1") == 2


def test_a_locked_puzzle_says_how_it_opens_and_a_win_opens_it(desk):
    cards = open_shelf(desk, "A")
    assert [card.locked for card in cards] == [False, False, False, True, True]
    desk.click(cards[3])
    desk.settle()
    assert isinstance(desk.screen, SelectScreen) and "Solve" in desk.app.toasts.texts[0]
    desk.click(cards[2])
    desk.settle()
    solve(desk)
    desk.type("ESCAPE")
    desk.settle()
    assert [card.locked for card in desk.screen.cards] == [False, False, False, False, True]


def test_the_last_puzzle_leads_to_the_ending_and_a_way_back(desk):
    for key in ("b1", "b2"):
        desk.app.progress.win(key, 1)
    desk.click(open_shelf(desk, "B")[-1])
    desk.settle()
    solve(desk)
    desk.choose("Finish")
    desk.draw()
    assert isinstance(desk.screen, EndingScreen)
    desk.choose("Back to the levels")
    assert isinstance(desk.screen, SelectScreen)


def test_the_keys_alone_lead_from_the_title_to_the_lab_and_back(desk):
    desk.show_title()
    for keys in (("DOWN", "ENTER"), ("DOWN", "DOWN", "RIGHT", "RIGHT", "UP", "RIGHT", "ENTER")):
        desk.type(*keys)
        desk.settle()
    assert desk.screen.level.title == "Pong"
    for _ in range(2):
        desk.type("ESCAPE")
        desk.settle()
    assert isinstance(desk.screen, TitleScreen)


def test_the_arrows_walk_from_a_chapters_last_level_to_the_next_chapter_and_back(desk):
    desk.show_title()
    desk.choose("Levels")
    desk.type(*["RIGHT"] * 5)
    assert (desk.screen.shelf.title, desk.screen.ui.focus.path.stem) == ("B", "b1")
    desk.type("LEFT")
    assert (desk.screen.shelf.title, desk.screen.ui.focus.path.stem) == ("A", "a5")


def test_a_finished_chapter_lights_its_souvenir_which_leads_to_a_chapters_levels(desk):
    for key in ("a1", "a2", "a3", "a4", "a5", "b1"):
        desk.app.progress.win(key, 1)
    desk.show_title()
    desk.draw()
    assert [each.finished for each in desk.screen.souvenirs] == [True, False]
    desk.click(desk.screen.souvenirs[0])
    desk.settle()
    assert desk.screen.shelf.title == "A"


def test_one_broken_file_in_my_levels_hides_no_other(desk):
    folder = paths.user_levels()
    folder.mkdir(parents=True)
    (folder / "1 broken.toml").write_text("[[ball]]\nat = [1, 1]\nradius = -1")
    (folder / "2 binary.toml").write_bytes(bytes(range(256)))
    (folder / "3 斜面.toml").write_text(MIRROR, encoding="utf-8")
    broken, _, good = open_shelf(desk, "My levels")
    desk.click(broken)
    desk.draw()
    assert "Line 3" in desk.screen.dialog.text
    desk.type("ESCAPE")
    desk.click(good)
    desk.settle()
    assert isinstance(desk.screen, PlayScreen) and desk.screen.level.title == "Mirror image"


def test_my_levels_leads_to_the_editor(desk):
    assert open_shelf(desk, "My levels") == []
    desk.choose("New level")
    assert type(desk.screen).__name__ == "EditorScreen"


def test_a_chapters_last_puzzle_names_the_chapter_that_follows(desk):
    for key in ("a1", "a2"):
        desk.app.progress.win(key, 1)
    desk.click(open_shelf(desk, "A")[-1])
    desk.settle()
    solve(desk)
    desk.choose("Next chapter: B")
    assert desk.screen.options.path.stem == "b1"


def test_a_chapters_last_unsolved_puzzle_is_an_occasion_once(desk):
    for key in ("a1", "a2", "a4", "a5"):
        desk.app.progress.win(key, 1, aided=key == "a4")
    desk.click(open_shelf(desk, "A")[2])
    desk.settle()
    solve(desk)
    assert desk.mode.strip.title == "Chapter complete"
    desk.choose("Finish the chapter")
    desk.draw()
    rows = desk.screen.rows
    assert [row.entry.key for row in rows] == ["a1", "a2", "a3", "a4", "a5"] and desk.button("On to B")
    desk.click(rows[2])
    desk.settle()
    desk.type("EQUAL", "EQUAL", "SPACE")
    assert desk.wait_for_win().title == "Perfect" and desk.button("Next level")
    assert [bool(card.tip()) for card in open_shelf(desk, "A")] == [False, False, False, True, False]


def test_the_way_on_names_where_it_leads_past_what_is_locked(desk, campaign, monkeypatch):
    monkeypatch.setattr("game.player.progress.OPEN_CHAPTERS", 1)
    desk.app.show(play_screen(desk.app, entry_for(campaign / "a/a5.toml"), Screen()))
    solve(desk)
    desk.choose("Still to solve: Mirror image")
    assert desk.screen.options.path.stem == "a1"


def test_a_commission_won_early_opens_no_chapter_and_leads_to_an_open_puzzle(desk, campaign, monkeypatch):
    monkeypatch.setattr("game.player.progress.OPEN_CHAPTERS", 1)
    (path := campaign / "b/b1.toml").write_text(JOB)
    library = Library(desk.app.progress)
    milestones = Milestones(library, library.chapters[1])
    desk.app.progress.win(entry_for(path).key, 1)
    milestones.note_win()
    assert milestones.opened == [] and library.after(entry_for(path)).key == "a1"
