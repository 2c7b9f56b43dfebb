import json
import zipfile
from functools import partial

import pytest
from pyglet.window.key import MOD_CTRL

from game.level import load_level
from game.level.packs import open_pack
from game.player.library import Entry, entry_for
from game.ui.screens.campaign import play_screen
from game.ui.screens.dropping import take_dropped
from game.ui.screens.select import SelectScreen
from tests.support.packs import pack_files, shot, write_folder, write_zip


@pytest.fixture
def mine(desk, campaign, user_data):
    """The folder, with the title on show."""
    desk.app.take_files = partial(take_dropped, desk.app)
    desk.show_title()
    return user_data / "levels"


def drop(desk, *paths):
    desk.send("on_file_drop", 10, 10, list(map(str, paths)))
    desk.frames(1)


def titles(desk):
    desk.draw()
    return [card.title for card in desk.screen.cards]


def from_menu(desk, place, label):
    widgets = desk.screen.ui.widgets
    desk.click(widgets[widgets.index(desk.screen.cards[place]) + 1])
    desk.choose(label)


def test_a_dropped_pack_has_its_own_heading_order_and_next_button(desk, mine, tmp_path):
    drop(desk, write_zip(tmp_path / "homework.zip", pack_files()))
    assert titles(desk) == ["Homework"]
    desk.type("ENTER")
    assert (desk.screen.shelf.title, desk.screen.shelf.blurb) == ("Homework", "A pack by Class 9")
    assert titles(desk) == ["Opening", "Last"]
    desk.type("ENTER")
    for title, way_on in (("Opening", "Next level"), ("Last", "Back to the pack")):
        desk.wait_until(lambda: hasattr(desk.screen, "mode") and not desk.app.changing_screen)
        assert desk.screen.level.title == title
        desk.set_by_keys(desk.screen.level.solution)
        desk.type("SPACE")
        desk.wait_for_win()
        desk.choose(way_on)
    assert [desk.app.progress.stars(card.entry.key) for card in desk.screen.cards] == [1, 1]
    desk.type("ESCAPE")
    assert titles(desk) == ["Homework"]


def test_a_drop_never_overwrites_and_says_why_it_refuses(desk, mine, tmp_path):
    files = {"a/q.toml": shot("A"), "b/q.toml": shot("B"), "r.toml.txt": shot("R"), "bad.toml": "[[ring]]"}
    write_folder(tmp_path / "in", files)
    drop(desk, *(tmp_path / "in" / name for name in ("a/q.toml", "a/q.toml", "b/q.toml", "r.toml.txt")))
    desk.choose("Keep both")
    assert sorted(path.name for path in mine.iterdir()) == ["q-2.toml", "q.toml", "r.toml"]
    drop(desk, tmp_path / "in/bad.toml")
    assert "Cannot add bad.toml. Line 1: unknown table" in desk.app.toasts.texts[-1]
    drop(desk, tmp_path / "in/b")
    assert titles(desk) == ["B", "B", "A", "R"] and open_pack(mine / "b").levels == (mine / "b/q.toml",)


def test_new_files_are_noticed_and_a_misnamed_one_is_explained_and_mended(desk, mine):
    desk.app.show(SelectScreen(desk.app, desk.screen))
    desk.click(desk.screen.tabs[-1])
    write_folder(mine, {"new.toml": shot("New"), "level.toml.txt": shot("Mended")})
    desk.frames(40)
    assert titles(desk) == ["New", "level.toml.txt"]
    desk.click(desk.screen.cards[1])
    assert "must end in .toml" in desk.screen.dialog.text
    desk.choose("Rename it")
    assert titles(desk) == ["Mended", "New"]


def test_rename_delete_bring_back_export_and_open_folder(desk, mine, user_data, tmp_path, monkeypatch):
    opened = []
    monkeypatch.setattr("webbrowser.open", lambda address: opened.append(address) or True)
    drop(desk, write_folder(tmp_path, {"one.toml": shot("One")}) / "one.toml")
    desk.app.progress.win(entry_for(mine / "one.toml").key, 1)
    from_menu(desk, 0, "Rename  (F2)")
    desk.send("on_text", "Ω: two/2")
    desk.type("ENTER")
    (path,) = mine.iterdir()
    assert (path.name, load_level(path).title) == ("ω-two-2.toml", "Ω: two/2")
    assert desk.app.progress.stars(desk.screen.cards[0].entry.key) == 1

    data = path.read_bytes()
    desk.type("DELETE")
    assert titles(desk) == [] == list(mine.iterdir())
    desk.restart()
    desk.app.show(SelectScreen(desk.app, desk.screen))
    desk.click(desk.screen.tabs[-1])
    desk.type("Z", modifiers=MOD_CTRL)
    assert path.read_bytes() == data and titles(desk) == ["Ω: two/2"]

    from_menu(desk, 0, "Export")
    desk.choose("Open its folder")
    assert (user_data / "exports" / path.name).read_bytes() == data
    assert opened == [(user_data / "exports").as_uri()]
    desk.click(next(each for each in desk.screen.ui.widgets if each.tip == "Export these levels as a pack"))
    desk.type("TAB")
    desk.send("on_text", 'The "A" team')
    desk.choose("Export")
    pack = open_pack(user_data / "exports/my-pack.zip")
    assert (pack.author, pack.faults, zipfile.ZipFile(pack.path).read(path.name)) == (
        'The "A" team',
        None,
        data,
    )


def test_a_file_that_is_played_from_the_command_line_has_its_format_1_progress(desk, user_data, tmp_path):
    path = write_folder(tmp_path, {"q1.toml": shot("Q")}) / "q1.toml"
    desk.close()
    saved = {"format": 1, "levels": {"my/q1": {"stars": 1, "hints": 0, "plan": []}}, "taught": []}
    write_folder(user_data, {"progress.json": json.dumps(saved)})
    desk.__init__(desk.window, desk.app.canvas)
    screen = play_screen(desk.app, Entry.of(path, load_level(path)), desk.screen)
    assert desk.app.progress.stars(screen.options.progress_key) == 1
