import pytest

from game.player.watcher import FileWatcher


def reports_in_half_a_second(watcher):
    return sum(watcher.changed(1 / 60) for _ in range(30))


@pytest.fixture
def watcher(tmp_path):
    (tmp_path / "level.toml").write_text("first")
    return FileWatcher(tmp_path / "level.toml")


def test_an_untouched_file_is_not_reported(watcher):
    assert reports_in_half_a_second(watcher) == 0


def test_a_save_in_place_is_reported_once(watcher):
    watcher.path.write_text("the second")
    assert reports_in_half_a_second(watcher) == 1


def test_a_save_by_rename_is_reported_once_though_the_file_is_briefly_gone(watcher):
    watcher.path.rename(watcher.path.with_suffix(".bak"))
    assert not watcher.changed(1)
    watcher.path.write_text("other")
    assert reports_in_half_a_second(watcher) == 1
