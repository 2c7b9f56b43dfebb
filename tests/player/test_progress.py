import errno
import random
import shutil
import subprocess
import sys
import time
from pathlib import Path

import pytest

from game.player import json_file as store
from game.player.progress import Progress

FIXTURES = Path(__file__).parent / "fixtures"
AIM = {("cue", "angle"): 48.0, ("cue", "speed"): 8.0}


def opened():
    """Progress that is expected to have nothing to complain of."""
    return Progress(tell=pytest.fail)


def test_everything_is_there_after_a_restart():
    progress = opened()
    progress.win("a", 2)
    progress.see_hints("a", 1)
    progress.remember_plan("a", AIM)
    progress.learn("aim")
    progress.save()
    again = opened()
    assert (again.stars("a"), again.hints_seen("a"), again.plan("a")) == (2, 1, AIM)
    assert again.knows("aim") and not again.knows("place")
    assert (again.stars("b"), again.hints_seen("b"), again.plan("b")) == (0, 0, {})


def test_a_worse_win_takes_no_star_away():
    progress = opened()
    progress.win("a", 3)
    progress.win("a", 1)
    assert opened().stars("a") == 3


def test_a_format_1_file_opens(user_data):
    user_data.mkdir()
    shutil.copy(FIXTURES / "progress-1.json", user_data / "progress.json")
    progress = opened()
    assert (progress.stars("mirror-image"), progress.stars("斜面")) == (3, 1)
    assert progress.plan("mirror-image") == AIM
    assert progress.knows("run")


def test_two_running_copies_lose_nothing():
    one, other = opened(), opened()
    one.remember_plan("a", AIM)
    one.win("a", 3)
    other.win("a", 1)
    other.win("b", 2)
    one.win("c", 1)
    merged = opened()
    assert [merged.stars(key) for key in "abc"] == [3, 2, 1]
    assert merged.plan("a") == AIM


@pytest.mark.parametrize(
    ("contents", "cause"),
    [
        (b"", "damaged"),
        (b'{"format": 1, "levels": {"a": {"st', "damaged"),
        (b"\xff\xfe\x00\x81", "damaged"),
        (b"[]", "damaged"),
        (b"[" * 100_000, "damaged"),
        (b'{"format": 1, "levels": {"a": {"stars": "3"}}, "taught": []}', "damaged"),
        (b'{"format": 1, "levels": {"a": 3}, "taught": []}', "damaged"),
        (b'{"format": 4, "worlds": []}', "newer"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_an_unreadable_file_is_set_aside(user_data, contents, cause):
    user_data.mkdir()
    (user_data / "progress-set-aside-1.json").write_text("an earlier one")
    (user_data / "progress.json").write_bytes(contents)
    said = []
    Progress(said.append).win("b", 1)
    assert (user_data / "progress-set-aside-1.json").read_text() == "an earlier one"
    assert (user_data / "progress-set-aside-2.json").read_bytes() == contents
    assert len(said) == 1 and cause in said[0] and "progress-set-aside-2.json" in said[0]
    assert opened().stars("b") == 1


def test_a_full_disk_is_said_once_and_the_stars_are_saved_when_there_is_room(monkeypatch):
    def full(path, contents):
        raise OSError(errno.ENOSPC, "No space left on device")

    said = []
    progress = Progress(said.append)
    with monkeypatch.context() as patch:
        patch.setattr(store, "write_atomically", full)
        progress.win("a", 1)
        progress.win("b", 2)
    assert len(said) == 1 and "No space left" in said[0]
    progress.save()
    assert (opened().stars("a"), opened().stars("b")) == (1, 2)


def test_play_goes_on_when_the_folder_cannot_be_made(user_data):
    user_data.write_text("a file stands where the folder should be")
    said = []
    progress = Progress(said.append)
    progress.win("a", 2)
    progress.win("b", 1)
    assert progress.stars("a") == 2
    assert len(said) == 1


CHAPTERS = [[f"{chapter}{number}" for number in range(6)] for chapter in "abcde"]


def test_three_puzzles_of_three_chapters_are_open_at_first():
    assert opened().open_levels(CHAPTERS) == {f"{c}{n}" for c in "abc" for n in range(3)}


def test_two_wins_open_the_next_chapter():
    progress = opened()
    progress.win("c0", 1)
    assert "d0" not in progress.open_levels(CHAPTERS)
    progress.win("c2", 1)
    assert {"c1", "c3", "c4", "d0", "d1", "d2"} <= progress.open_levels(CHAPTERS)
    assert not {"c5", "e0"} & progress.open_levels(CHAPTERS)


@pytest.mark.parametrize("seed", range(3))
def test_several_puzzles_stay_open_in_any_order_of_play(seed):
    progress, chance = opened(), random.Random(seed)
    for left in range(30, 0, -1):
        choices = sorted(key for key in progress.open_levels(CHAPTERS) if not progress.stars(key))
        assert len(choices) >= min(3, left)
        progress.win(chance.choice(choices), 1)


WINNER = """
import itertools, sys, time
from game.player.progress import Progress
progress = Progress(lambda complaint: None)
for number in itertools.count():
    progress.win(f"{sys.argv[1]}-{number}", 1)
    while not progress.save():  # the other copy has kept the lock busy
        pass
    sys.stdout.write(f"{number}\\n")
    sys.stdout.flush()
    time.sleep(0.002)
"""


@pytest.mark.parametrize("trials", [2, pytest.param(200, marks=pytest.mark.soak)])
def test_copies_killed_while_saving_lose_no_star(trials):
    chance = random.Random(1)
    for trial in range(trials):
        names = [f"{trial}{copy}" for copy in "ab"]
        games = [
            subprocess.Popen([sys.executable, "-c", WINNER, name], stdout=subprocess.PIPE) for name in names
        ]
        earned = [[game.stdout.readline()] for game in games]
        time.sleep(chance.uniform(0, 0.02))
        for game in games:
            game.kill()
        for game, lines in zip(games, earned, strict=True):
            lines += game.communicate()[0].split()
        progress = opened()
        for name, lines in zip(names, earned, strict=True):
            assert all(progress.stars(f"{name}-{int(line)}") == 1 for line in lines)
