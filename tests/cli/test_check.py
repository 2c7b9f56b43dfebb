import json

import pytest

from game import paths
from game.cli import main
from tests.support.puzzles import SOLVED_SHOT, STRAIGHT_SHOT

EASY = SOLVED_SHOT.replace("speed = [6, 8]", "speed = [6, 8]\nangle = [-5, 5]")  # 5 of its 11 angles win
FIDDLY = SOLVED_SHOT.replace("radius = 0.5", "radius = 0.1")  # within 0.57°


def write(folder, **levels):
    folder.mkdir(parents=True, exist_ok=True)
    for name, text in levels.items():
        (folder / f"{name}.toml").write_text(text)
    return folder


def checked(capsys, *arguments):
    status = main(["check", *map(str, arguments), "--json"])
    return status, json.loads(capsys.readouterr().out)


def test_a_fair_level_passes(tmp_path, capsys):
    path = write(tmp_path, shot=SOLVED_SHOT) / "shot.toml"
    status, [result] = checked(capsys, path)
    assert (status, result["path"], result["ok"], result["problems"]) == (0, str(path), True, [])
    assert result["robustness"] == 1
    assert result["random_win_rate"] == pytest.approx(5 / 360, abs=0.018)


def test_an_author_gets_advice_on_the_last_three_checks(tmp_path, capsys):
    status, (easy, fiddly) = checked(capsys, write(tmp_path, easy=EASY, fiddly=FIDDLY))
    assert status == 0
    assert easy["random_win_rate"] == 5 / 11 and easy["advice"][0].startswith("Not luck")
    assert fiddly["robustness"] == 0.5 and fiddly["advice"][0].startswith("Not fiddly: cue.angle")


def test_shipped_levels_must_pass_all_five_but_a_chapters_first_may_be_easier(tmp_path, monkeypatch, capsys):
    monkeypatch.setattr(paths, "LEVELS", write(tmp_path, campaign=""))
    write(tmp_path / "one", a=EASY, b=EASY)
    write(tmp_path / "two", a=FIDDLY, b=SOLVED_SHOT)
    for arguments in ([], [tmp_path], sorted(tmp_path.iterdir())):
        status, results = checked(capsys, *arguments)
        assert (status, [result["ok"] for result in results]) == (1, [True, False, False, True])


@pytest.mark.parametrize(
    ("text", "words"),
    [
        (STRAIGHT_SHOT, "--write"),
        (SOLVED_SHOT.replace("angle = 0", "angle = 90"), "the solution loses"),
        (SOLVED_SHOT.replace("angle = 0", "angle = 0.3"), "not on a notch"),
        (SOLVED_SHOT.replace("radius = 0.25", "radius = 0.25\nvelocity = [7, 0]"), "won with no move"),
        (SOLVED_SHOT + '[[star]]\ntouch = "top"\n', "1 of the 2 stars"),
    ],
)
def test_the_first_two_checks_fail_any_level(tmp_path, capsys, text, words):
    status, [result] = checked(capsys, write(tmp_path, level=text))
    assert (status, result["ok"]) == (1, False)
    assert words in result["problems"][0]


def test_a_bad_file_hides_no_other_and_a_scene_only_has_to_run(tmp_path, capsys):
    write(tmp_path, bad="format = 1\n[[bal]]\n", **{"scene [red]": STRAIGHT_SHOT.split("[[aim]]")[0]})
    assert main(["check", str(tmp_path), str(tmp_path / "absent.toml")]) == 1
    out, err = capsys.readouterr()
    assert f"{tmp_path / 'bad.toml'}:2: " in err and "absent.toml" in err
    assert "scene [red]" in out and "runs" in out and "3 levels checked, 2 failed." in out


def test_an_empty_folder_is_no_pass(tmp_path, capsys):
    status, [result] = checked(capsys, tmp_path)
    assert status == 1 and "no level files" in result["problems"][0]
