"""Which record of progress each level's file has."""

import json
import shutil

import pytest

from game.level.catalogue import find_level
from game.player.library import entry_for
from game.player.progress import Progress
from tests.support.packs import pack_files, shot, write_folder, write_zip


def stars_of(*paths):
    """In a fresh launch."""
    progress = Progress(pytest.fail)
    stars = [progress.stars(entry_for(path, progress).key) for path in paths]
    progress.save()
    return stars


def win(path, stars=1):
    progress = Progress(pytest.fail)
    progress.win(entry_for(path, progress).key, stars)


def test_levels_with_one_file_name_never_share_stars_even_if_they_are_alike(user_data, tmp_path):
    folders = [user_data / "levels", user_data / "levels/energy", tmp_path / "a", tmp_path / "b"]
    paths = [write_folder(folder, {"first.toml": shot("Last")}) / "first.toml" for folder in folders]
    paths += [write_zip(folders[0] / name, pack_files()) / "first.toml" for name in ("a.zip", "b.zip")]
    for number, path in enumerate(paths, start=1):
        win(path)
        assert stars_of(*paths) == [1] * number + [0] * (len(paths) - number)


def test_nothing_passes_between_a_shipped_level_and_its_copy(tmp_path):
    first, second = find_level("box/mirror-image"), find_level("box/screensaver")
    copies = [tmp_path / path.name for path in (first, second)]
    for path, copy in zip((first, second), copies, strict=True):
        shutil.copy(path, copy)
    win(copies[0])
    win(second)
    copies[0].unlink()
    assert stars_of(first, copies[1]) == [0, 0]


def test_a_level_that_is_moved_keeps_its_stars_and_only_one_heir_gets_them(user_data, tmp_path):
    old = write_folder(tmp_path, {"a.toml": shot("A")}) / "a.toml"
    win(old, 2)
    mine = write_folder(user_data / "levels", {"b.toml": shot("A"), "c.toml": shot("A")})
    old.unlink()
    assert stars_of(mine / "b.toml", mine / "c.toml") == [2, 0]


def test_format_1_progress_stays_with_every_file_that_showed_it_and_then_parts(user_data, tmp_path):
    mine = write_folder(user_data / "levels", {"energy/q1.toml": shot("E"), "momentum/q1.toml": shot("M")})
    paths = [
        mine / "energy/q1.toml",
        mine / "momentum/q1.toml",
        write_folder(tmp_path, {"q1.toml": shot("X")}) / "q1.toml",
    ]
    record = {"stars": 2, "hints": 1, "digest": "0123456789abcdef", "plan": [["cue", "angle", 3.0]]}
    (user_data / "progress.json").write_text(
        json.dumps({"format": 1, "levels": {"my/q1": record}, "taught": []})
    )
    assert stars_of(paths[0]) == [2]
    win(paths[0], 3)
    assert stars_of(*paths) == [3, 2, 2]
    progress = Progress(pytest.fail)
    key = entry_for(paths[1]).key
    assert (progress.hints_seen(key), progress.plan(key)) == (1, {("cue", "angle"): 3})
    assert stars_of(write_folder(mine, {"later/q1.toml": shot("L")}) / "later/q1.toml") == [0]
