import pytest

from tests.support.sample_levels import LAB, MIRROR

HALF_A_SECOND = 30  # frames
AIMED = {("cue", "angle"): 48, ("cue", "speed"): 8}


@pytest.fixture
def file(desk, tmp_path):
    path = tmp_path / "мой уровень.toml"
    path.write_text(MIRROR, encoding="utf-8")
    desk.open(MIRROR, AIMED, path=path)
    return path


def save_by_rename(desk, file, text):
    draft = file.with_suffix(".new")
    draft.write_text(text, encoding="utf-8")
    draft.replace(file)
    desk.frames(HALF_A_SECOND)
    desk.draw()


def test_a_save_shows_the_new_level_and_keeps_the_plan(desk, file):
    desk.type("SPACE")
    save_by_rename(desk, file, MIRROR.replace("at = [2, 2]", "at = [3, 2]"))
    assert desk.mode.planning and desk.mode.timeline.frame.shapes["x"][0] == 3
    assert desk.mode.plan == AIMED


def test_a_move_that_no_longer_fits_is_dropped(desk, file):
    save_by_rename(desk, file, MIRROR.replace("[4, 12]", "[9, 12]").replace("speed = 8", "speed = 9"))
    assert desk.mode.plan == {}


def test_a_broken_save_shows_its_errors_over_the_last_good_level_until_the_next(desk, file):
    good = desk.screen.level
    save_by_rename(desk, file, MIRROR.replace("radius = 0.25", "raduis = 0.25"))
    assert desk.screen.level is good
    assert any("raduis" in problem.message for problem in desk.screen.problems.problems)
    save_by_rename(desk, file, MIRROR.replace("Mirror image", "Mended"))
    assert (desk.screen.problems, desk.screen.level.title, desk.mode.plan) == (None, "Mended", AIMED)


def test_a_deleted_file_is_reported_and_the_level_plays_on(desk, file):
    file.unlink()
    desk.frames(HALF_A_SECOND)
    assert desk.screen.problems
    desk.type("SPACE")
    desk.wait_for_win()


def test_a_puzzle_can_become_a_live_scene_in_the_middle_of_a_drag(desk, file):
    desk.press(*desk.mode.viewport.to_canvas(2, 2))
    desk.pull(600, 400)
    save_by_rename(desk, file, LAB)
    desk.pull(620, 400)
    desk.release(620, 400)
    assert desk.mode.playback.playing and not desk.mode.holding
