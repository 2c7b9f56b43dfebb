"""Every shipped level, through the real play view. A solution that wins here lies on reachable notches."""

import pytest
from pyglet.window import key

from game.level import load_level
from game.level.catalogue import chapters, find_level, lab_levels, level_name
from game.level.plans.codes import encode
from game.level.plans.dials import fitting_part_of
from game.level.plans.machines import is_commission, machine_in
from game.level.plans.poses import ends_of
from game.ui.screen import Screen
from game.ui.screens.campaign import play
from tests.support.builder import Hand

CAMPAIGN = [path for chapter in chapters() for path in chapter.levels]
COMMISSIONS = [path for path in CAMPAIGN if is_commission(load_level(path))]
PUZZLES = [path for path in CAMPAIGN if path not in COMMISSIONS]
SCENES = [path for path in lab_levels() if not is_commission(load_level(path))]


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
@pytest.mark.proof
def test_the_stored_solution_wins_by_mouse(desk, path):
    win_every_star(desk, path, desk.set_by_mouse)


@pytest.mark.soak
@pytest.mark.parametrize("path", PUZZLES, ids=level_name)
def test_the_stored_solution_wins_by_keyboard(desk, path):
    win_every_star(desk, path, desk.set_by_keys)


@pytest.mark.parametrize("path", COMMISSIONS, ids=level_name)
def test_a_commissions_first_machine_is_built_by_mouse_and_wins(desk, path):
    """It is the easy answer, so no part of it needs turning or sizing, or a place off the grid."""
    level, hand = load_level(path), Hand(desk)
    enter(desk, path)
    for stock, pose in machine_in(level, level.solution).values():
        if "x" in pose:
            hand.carry(stock.name, (pose["x"], pose["y"]))
        else:
            hand.draw(stock.name, *ends_of(pose))
    assert hand.parts.keys() == machine_in(level, level.solution).keys()
    desk.type("EQUAL", "EQUAL")
    desk.choose("Run")
    assert desk.wait_for_win().stars == 1 + len(level.stars)
    desk.draw()


@pytest.mark.soak
@pytest.mark.parametrize("path", COMMISSIONS, ids=level_name)
def test_every_stored_machine_wins_when_its_code_is_pasted(desk, path):
    level = load_level(path)
    for plan in level.solutions:
        enter(desk, path)
        desk.window.set_clipboard_text(encode(level, plan))
        desk.type("V", modifiers=key.MOD_CTRL)
        desk.wait_for_win()
        assert desk.mode.plan == plan


def test_a_ball_that_is_built_in_the_sandbox_rolls_down_a_ramp(desk):
    enter(desk, find_level("lab/sandbox"))
    hand = Hand(desk)
    hand.draw("ramp", (2, 6), (6, 4))
    hand.carry("ball", (3, 7))
    desk.choose("Run")
    desk.wait_until(lambda: desk.mode.playback.frame.time > 1.5)
    desk.draw()
    shapes = desk.mode.playback.frame.shapes
    [ball] = shapes[shapes["radius"] == 0.25]
    assert ball["x"] > 4
    assert ball["velocity_x"] > 0 > ball["velocity_y"]


@pytest.mark.parametrize("path", SCENES, ids=level_name)
def test_a_lab_scene_runs(desk, path):
    enter(desk, path)
    start = desk.mode.playback.frame
    desk.click(desk.mode.viewport.table)  # a match waits for a click
    desk.frames(20)
    desk.draw()
    assert desk.mode.playback.frame.shapes[["x", "y"]].tolist() != start.shapes[["x", "y"]].tolist()
