"""Every shipped level, through the real play view. A solution that wins here lies on reachable notches."""

import pytest

from game.level import load_level
from game.level.catalogue import chapters, lab_levels, level_name
from game.level.plans.dials import fitting_part_of
from game.ui.screen import Screen
from game.ui.screens.campaign import play

PUZZLES = [path for chapter in chapters() for path in chapter.levels]


def enter(desk, path):
    play(desk.app, path, back=Screen())
    desk.settle()


def win_every_star(desk, path, make_moves):
    level = load_level(path)
    enter(desk, path)
    make_moves(level.solution)
    assert desk.mode.plan == fitting_part_of(level, level.solution)
    desk.draw()
    desk.type("EQUAL", "EQUAL")
    desk.choose("Run")
    assert desk.wait_for_win().stars == 1 + len(level.stars)
    desk.draw()


@pytest.mark.parametrize("path", PUZZLES, ids=level_name)
def test_the_stored_solution_wins_by_mouse(desk, path):
    win_every_star(desk, path, desk.set_by_mouse)


@pytest.mark.soak
@pytest.mark.parametrize("path", PUZZLES, ids=level_name)
def test_the_stored_solution_wins_by_keyboard(desk, path):
    win_every_star(desk, path, desk.set_by_keys)


@pytest.mark.parametrize("path", lab_levels(), ids=level_name)
def test_a_lab_scene_runs(desk, path):
    enter(desk, path)
    start = desk.mode.playback.frame
    desk.click(desk.mode.viewport.table)  # a match waits for a click
    desk.frames(20)
    desk.draw()
    assert desk.mode.playback.frame.shapes[["x", "y"]].tolist() != start.shapes[["x", "y"]].tolist()
