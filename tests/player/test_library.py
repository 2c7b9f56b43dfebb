import json

import pytest

from game.player.first_campaign import FIRST_CAMPAIGN
from game.player.library import Library, entry_for
from game.player.progress import Progress
from tests.support.commissions import WHOLE_BIN
from tests.support.sample_levels import MIRROR, write_campaign


@pytest.fixture
def folder(tmp_path, monkeypatch):
    return write_campaign(tmp_path, monkeypatch)


@pytest.fixture
def progress():
    return Progress(pytest.fail)


def test_play_carries_on_after_the_furthest_win(folder, progress):
    assert Library(progress).suggestion().key == "a1"
    progress.win("b2", 1)
    assert Library(progress).suggestion().key == "b3"


def test_a_win_leads_to_the_next_open_puzzle_and_the_last_to_the_ending(folder, progress):
    library = Library(progress)
    by_key = {entry.key: entry for entry in library.puzzles}
    progress.win("a3", 1)
    assert library.after(by_key["a3"]).key == "a4"
    assert library.after(by_key["a5"]).key == "b1"
    assert library.after(by_key["b5"]) is None


def test_moving_and_retitling_a_level_keeps_its_stars(folder, progress):
    progress.win(entry_for(folder / "a" / "a1.toml").key, 2)
    moved = (folder / "a" / "a1.toml").rename(folder / "b" / "a1.toml")
    moved.write_text(moved.read_text().replace("Mirror image", "Another name"))
    assert Library(progress).stars([entry_for(moved)]) == (2, 2)


def test_renaming_a_file_keeps_its_stars_after_a_restart(folder, progress):
    progress.win(entry_for(folder / "a" / "a1.toml", progress).key, 2)
    (folder / "a" / "a1.toml").rename(folder / "b" / "новое имя.toml")
    restarted = Progress(pytest.fail)
    library = Library(restarted)
    assert [entry.path.stem for entry in library.puzzles if restarted.stars(entry.key)] == ["новое имя"]
    assert library.stars(library.puzzles)[0] == 2


def test_a_commission_opens_with_its_chapter_and_is_not_needed_to_finish_it(folder, progress):
    for chapter in "abcd":
        (folder / chapter).mkdir(exist_ok=True)
        (folder / chapter / f"{chapter}9.toml").write_text(f"# {chapter}\n{WHOLE_BIN}")
        (folder / chapter / f"{chapter}1.toml").write_text(f"# {chapter}\n{MIRROR}")
    (folder / "campaign.toml").write_text("".join(f'[[chapter]]\nid = "{each}"\n' for each in "abcd"))
    library = Library(progress)
    assert {path.stem for path in library.locked()} == {"a4", "a5", "b4", "b5", "d1", "d9"}
    progress.win("c9", 1)
    assert not library.is_complete(library.chapters[2]) and folder / "d" / "d9.toml" in library.locked()
    progress.win("c1", 1)
    progress.win("d1", 1)
    assert library.is_complete(library.chapters[3]) and folder / "d" / "d9.toml" not in library.locked()


def test_nothing_that_a_format_1_save_had_opened_is_closed(user_data):
    """Two solved in each chapter up to Traffic opened three more in each, and three of Remix."""
    record = {"stars": 1, "hints": 0, "plan": []}
    solved = {key: record for keys in FIRST_CAMPAIGN[:-1] for key in keys[1:3]}
    user_data.mkdir()
    (user_data / "progress.json").write_text(json.dumps({"format": 1, "levels": solved, "taught": []}))
    was_open = {key for keys in FIRST_CAMPAIGN[:-1] for key in keys[:5]} | set(FIRST_CAMPAIGN[-1][:3])
    for _ in range(2):  # as it is migrated, and as it is then saved
        library = Library(progress := Progress(pytest.fail))
        locked = library.locked()
        assert was_open <= {entry.key for entry in library.puzzles if entry.path not in locked}
        assert library.chapters[-1] not in library.closed_chapters()
        progress.learn("aim")
        assert progress.save()


def test_a_level_stays_open_when_its_chapter_is_put_in_another_order():
    progress = Progress(pytest.fail)
    progress.open_levels([["a", "b", "c", "d", "e"]])
    progress.win("b", 1)
    assert Progress(pytest.fail).open_levels([["e", "d", "x", "y", "c", "b", "a"]]) == set("abcdex")
