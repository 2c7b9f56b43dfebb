import re
import tomllib

import pytest

from game import paths
from game.level import Level, LevelError, load_level
from game.level.catalogue import (
    chapters,
    find_level,
    lab_levels,
    level_name,
    progress_key,
    shipped_levels,
    user_levels,
)


@pytest.mark.parametrize("path", shipped_levels(), ids=level_name)
def test_a_shipped_level_opens_and_is_found_by_its_name(path):
    assert load_level(path).title
    assert find_level(level_name(path)) == path


def test_every_shipped_file_is_offered_once_with_its_own_progress():
    assert sorted(shipped_levels()) == sorted(
        set(paths.LEVELS.rglob("*.toml")) - {paths.LEVELS / "campaign.toml"}
    )
    keys = [progress_key(path, load_level(path)) for path in shipped_levels()]
    assert len(set(keys)) == len(keys)


def test_the_campaign_lists_only_files_that_exist():
    entries = tomllib.loads((paths.LEVELS / "campaign.toml").read_text("utf-8"))["chapter"]
    for entry, chapter in zip(entries, chapters(), strict=False):
        assert [path.stem for path in chapter.levels][: len(entry["levels"])] == entry["levels"]
        assert re.fullmatch("#[0-9a-f]{6}", chapter.accent)


@pytest.fixture
def folder(tmp_path, monkeypatch, user_data):
    levels = tmp_path / "shipped"
    shipped = "box/b box/z box/a10 box/a2 box/.draft drop/b wind/gust loose lab/drop lab/box lab/art"
    files = [levels / f"{name}.toml" for name in shipped.split()]
    for path in [*files, user_data / "levels" / "z.toml", user_data / "levels" / "私 の.TOML"]:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text('title = "A level"')
    (levels / "campaign.toml").write_text(
        '[[chapter]]\nid = "drop"\n[[chapter]]\nid = "box"\nlevels = ["z", "b"]'
    )
    monkeypatch.setattr(paths, "LEVELS", levels)
    return levels


def test_order(folder):
    assert [(chapter.id, [path.stem for path in chapter.levels]) for chapter in chapters()] == [
        ("drop", ["b"]),
        ("box", ["z", "b", "a2", "a10"]),
        ("wind", ["gust"]),
        ("more", ["loose"]),
    ]
    assert list(map(level_name, lab_levels())) == ["lab/drop", "lab/box", "lab/art"]
    assert list(map(level_name, user_levels())) == ["my/z", "my/私 の"]


@pytest.mark.parametrize(
    ("name", "found"),
    [("box/b", "box/b"), ("GUST", "wind/gust"), ("z", "box/z"), ("my/z", "my/z"), ("box\\a2.toml", "box/a2")],
)
def test_finding(folder, name, found):
    assert level_name(find_level(name)) == found


@pytest.mark.parametrize(
    ("name", "cause"),
    [("gsut", 'did you mean "wind/gust"'), ("b", '"drop/b" or "box/b"'), ("q" * 5000, "no such file")],
    ids=range(3),
)
def test_not_finding(folder, name, cause):
    with pytest.raises(LevelError, match=cause):
        find_level(name)


def test_progress_follows_a_level_about(folder, user_data):
    key = progress_key(folder / "box" / "z.toml", Level(title="Old"))
    assert progress_key(folder / "drop" / "z.toml", Level(title="New")) == key
    assert progress_key(folder / "box" / "renamed.toml", Level(id="z")) == key
    assert progress_key(user_data / "levels" / "z.toml", Level()) != key
