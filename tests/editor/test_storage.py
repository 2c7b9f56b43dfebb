"""The file on disk, and the copy of unsaved work."""

import errno
import os
import subprocess
import sys

import pytest

from game.editor.commands import set_key
from game.editor.recovery import Recovery, abandoned_work
from game.editor.storage import ConflictError, LevelFile
from game.editor.things import TOP, Ref
from game.editor.transforms import moved
from game.level import LevelError, load_level
from game.level.catalogue import level_name, shipped_levels, user_levels
from tests.support.editing import do
from tests.support.levels import MIRROR, changed

MINE, THEIRS = changed("[2, 2]", "[3, 2]"), changed("0.6", "0.9")


@pytest.fixture
def path(tmp_path):
    (tmp_path / "mirror.toml").write_bytes(MIRROR.encode())
    return tmp_path / "mirror.toml"


def edited(path):
    file = LevelFile.open(path)
    do(file.document, moved, refs=[Ref("ball")], by=(1, 0))
    return file


@pytest.mark.parametrize("shipped", shipped_levels(), ids=level_name)
def test_a_shipped_level_is_saved_byte_for_byte(shipped):
    file = LevelFile.open(shipped)
    file.save_copy()
    assert file.path != shipped
    assert file.path.read_bytes() == shipped.read_bytes()


def test_saving(path):
    file = edited(path)
    assert file.unsaved
    file.save()
    assert (path.read_bytes(), file.unsaved) == (MINE.encode(), False)
    file.document.undo()
    assert file.unsaved


def test_a_change_on_disk_is_never_overwritten_unasked(path):
    file = edited(path)
    path.write_bytes(THEIRS.encode())
    with pytest.raises(ConflictError):
        file.save()
    assert (path.read_bytes(), file.document.data) == (THEIRS.encode(), MINE.encode())


def test_taking_the_change_on_disk_can_be_undone(path):
    file = edited(path)
    path.write_bytes(THEIRS.encode())
    file.take(file.news())
    assert (file.document.level.zones[0].radius, file.unsaved, file.news()) == (0.9, False, None)
    file.document.undo()
    assert file.document.data == MINE.encode()


def test_a_broken_file_on_disk_is_not_taken(path):
    file = LevelFile.open(path)
    path.write_text(changed("0.6", "0,6"))
    with pytest.raises(LevelError, match=r"mirror\.toml:20: .*decimal comma"):
        file.take(file.news())
    assert file.document.data == MIRROR.encode()


def test_a_deleted_file_is_written_again(path):
    file = LevelFile.open(path)
    path.unlink()
    file.save()
    assert path.read_bytes() == MIRROR.encode()


def test_a_full_disk_loses_nothing(path, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    file = edited(path)
    monkeypatch.setattr(os, "fsync", full)
    with pytest.raises(OSError, match="No space"):
        file.save()
    assert (path.read_bytes(), file.document.data, file.unsaved) == (MIRROR.encode(), MINE.encode(), True)
    assert list(path.parent.iterdir()) == [path]


def test_a_remix_is_a_copy_among_the_authors_own_levels(path):
    path.write_bytes(b'id = "mirror"\n' + MIRROR.encode())
    for _ in range(2):
        LevelFile.remix(path).save()
    assert {each.name for each in user_levels()} == {"mirror-image-remix.toml", "mirror-image-remix-2.toml"}
    assert user_levels()[0].read_bytes() == changed("Mirror image", "Mirror image remix").encode()


@pytest.mark.parametrize(
    ("title", "stem"),
    [("../Up: a/b?", "up-a-b"), ("球 の 道", "球-の-道"), ("...", "level"), ("Campaign", "campaign-level")],
)
def test_any_title_makes_a_file_that_is_listed(title, stem):
    file = LevelFile.blank()
    do(file.document, set_key, refs=[TOP], key="title", value=title)
    file.save()
    assert [(each.stem, load_level(each).title) for each in user_levels()] == [(stem, title)]


def test_work_is_recovered_after_the_process_is_ended_without_warning(path):
    crash = f"""
import os, pathlib
from game.editor.recovery import Recovery
from tests.editor.test_storage import edited
recovery = Recovery()
recovery.keep(edited(pathlib.Path({str(path)!r})))
os._exit(9)
"""
    assert (
        subprocess.run(
            [sys.executable, "-c", crash], env=os.environ | {"PYTHONPATH": os.pathsep.join(sys.path)}
        ).returncode
        == 9
    )
    recovery, file = abandoned_work(None)
    assert (file.path, file.document.data, file.unsaved) == (path, MINE.encode(), True)
    file.save()
    recovery.keep(file)
    assert (path.read_bytes(), list(recovery.path.parent.iterdir())) == (MINE.encode(), [])


def test_work_that_another_editor_holds_is_not_offered(path):
    recovery = Recovery()
    recovery.keep(edited(path))
    assert abandoned_work(path) is None
    recovery.release()
    assert abandoned_work(path.with_name("another.toml")) is None
    assert abandoned_work(path)


def test_a_copy_that_was_let_go_is_still_dropped_by_a_save(path):
    recovery, file = Recovery(), edited(path)
    recovery.keep(file)
    recovery.release()
    file.save()
    recovery.keep(file)
    assert abandoned_work(None) is None


def test_recovered_work_still_notices_a_change_on_disk(path):
    recovery = Recovery()
    recovery.keep(edited(path))
    recovery.release()
    path.write_bytes(THEIRS.encode())
    with pytest.raises(ConflictError):
        abandoned_work(path)[1].save()


def test_a_damaged_copy_is_left_alone(user_data):
    (user_data / "recovery").mkdir(parents=True)
    (damaged := user_data / "recovery" / "a.json").write_text('{"format": 1, "known"')
    assert (abandoned_work(None), damaged.exists()) == (None, True)
