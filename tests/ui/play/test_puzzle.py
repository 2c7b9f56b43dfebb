import time

import pytest
from PIL import Image
from pyglet.window import key, mouse

from game.components.frame import Outcome
from game.level import parse_level
from game.player.playback import SPEEDS
from game.ui.play.gif import running_saver
from tests.support.sample_levels import ALL_FOUR, MIRROR

FOUR = parse_level(ALL_FOUR)
SOLVED = {("cue", "angle"): 48, ("cue", "speed"): 8}
BACKWARDS = {("cue", "angle"): 180, ("cue", "speed"): 12}


def test_a_level_is_won_by_dragging_an_aim_and_clicking_run(desk):
    wins = []
    mode = desk.open(MIRROR, on_win=lambda: wins.append((mode.plan, mode.verdict.stars)))
    (aim,) = mode.moves.handles
    desk.drag(mode.viewport.to_canvas(2, 2), aim.tip(0, {"angle": 48, "speed": 8}))
    desk.draw()
    desk.choose("Run")
    strip = desk.wait_for_win()
    desk.draw()
    assert wins == [(SOLVED, 2)]
    assert strip.lesson == desk.screen.level.lesson


def test_all_four_moves_by_mouse_alone(desk):
    desk.open(FOUR)
    desk.set_by_mouse(FOUR.solution)
    desk.draw()
    desk.choose("Run")
    assert desk.wait_for_win().stars == 1


def test_all_four_moves_by_keyboard_alone(desk):
    left = []
    desk.open(FOUR, on_leave=lambda: left.append(True))
    desk.set_by_keys(FOUR.solution)
    desk.draw()
    desk.type("SPACE")
    desk.wait_for_win()
    desk.type("ENTER")
    assert left


def test_a_loss_says_why_and_a_retry_keeps_the_plan_with_a_ghost(desk):
    mode = desk.open(MIRROR, BACKWARDS)
    desk.type("SPACE")
    desk.wait_until(lambda: mode.loss)
    desk.draw()
    assert mode.loss == "The cue hit the wall at the bottom: that made 2 impacts, and the limit is 1."
    desk.wait_until(lambda: mode.at_end)
    desk.choose("Retry")
    desk.draw()
    assert mode.planning and mode.ghost and not mode.loss
    assert mode.plan == BACKWARDS


def test_a_drag_undoes_as_one_step_and_redoes(desk):
    mode = desk.open(MIRROR, SOLVED)
    desk.drag(mode.viewport.to_canvas(2, 2), mode.viewport.to_canvas(2, 8))
    dragged = mode.plan
    assert dragged == {("cue", "angle"): 90, ("cue", "speed"): 12}
    desk.type("Z")
    assert mode.plan == SOLVED
    desk.type("Z", modifiers=key.MOD_CTRL | key.MOD_SHIFT)
    assert mode.plan == dragged


def test_a_part_goes_back_to_the_tray_by_a_right_click_or_a_drag_away(desk):
    mode = desk.open(FOUR)
    spot = mode.viewport.to_canvas(7, 2)
    for put_back in (lambda: desk.click(spot, mouse.RIGHT), lambda: desk.drag(spot, mode.chips[0])):
        desk.drag(mode.chips[0], spot)
        assert (mode.plan["ramp", "x"], mode.plan["ramp", "y"]) == (7, 2)
        put_back()
        assert mode.plan == {}


def test_a_part_dropped_on_another_is_refused(desk):
    mode = desk.open(FOUR)
    desk.drag(mode.chips[0], mode.viewport.to_canvas(10.5, 2))
    assert mode.plan == {}


def test_speed_frame_rate_and_scrubbing_do_not_change_the_result(desk):
    verdicts = set()
    for speed, frame_seconds in ((0.25, 1 / 21), (1, 1 / 144), (4, 1 / 60)):
        mode = desk.open(FOUR, FOUR.solution)
        desk.type(*["MINUS"] * 2, *["EQUAL"] * SPEEDS.index(speed))
        assert mode.timeline.speed == speed
        desk.drag(
            (mode.scrubber.x_of(1.2), mode.scrubber.y), (mode.scrubber.x_of(speed / 8), mode.scrubber.y)
        )
        desk.type("SPACE")
        while not mode.strip:
            desk.frames(1, frame_seconds)
        verdict = mode.timeline.verdict
        verdicts.add((verdict.outcome, verdict.tick, tuple(verdict.shapes[["x", "y"]].tolist())))
    ((outcome, _, _),) = verdicts
    assert outcome == Outcome.WON


def test_the_keys_jump_to_an_impact_and_step_round_it(desk):
    mode = desk.open(MIRROR, {("cue", "angle"): 90, ("cue", "speed"): 4})
    desk.type("BRACKETRIGHT", "L")
    desk.draw()
    assert mode.timeline.tick == 102  # 6.75 m at 4 m/s is 101.25 ticks
    desk.type("COMMA", "COMMA", "PERIOD")
    assert mode.timeline.tick == 101
    desk.type("BRACKETLEFT")
    assert mode.planning


def test_hints_come_one_at_a_time_and_then_the_solution_as_a_ghost(desk):
    mode = desk.open(MIRROR, progress_key="mirror")
    nudge, idea = desk.screen.level.hints
    desk.choose("Hint")
    assert nudge in desk.screen.hints.words and idea not in desk.screen.hints.words
    desk.choose("Another hint")
    assert idea in desk.screen.hints.words
    assert not mode.moves.handles[0].solution
    desk.choose("Show the solution")
    desk.draw()
    assert mode.moves.handles[0].solution == {"angle": 48, "speed": 8}
    assert mode.plan == {}
    assert desk.app.progress.hints_seen("mirror") == 2


@pytest.mark.parametrize("leave_at_once", [False, True])
def test_a_win_is_kept_even_if_the_player_leaves_at_once(desk, leave_at_once):
    mode = desk.open(MIRROR, SOLVED, progress_key="mirror")
    desk.type("SPACE")
    desk.wait_until(lambda: mode.verdict if leave_at_once else mode.at_end)
    desk.restart()
    assert (desk.app.progress.stars("mirror"), desk.app.progress.plan("mirror")) == (2, SOLVED)


def test_the_coach_teaches_each_control_until_it_is_used(desk):
    mode, taught = desk.open(MIRROR), []
    for keys in ((), ("LEFT",), ("UP",), ("SPACE", "R")):
        desk.type(*keys)
        desk.draw()
        taught.append(mode.coach.control)
    assert taught == ["aim", "speed", "run", ""]


def test_a_click_on_the_bare_table_points_the_aim_unless_it_ends_a_run(desk):
    mode = desk.open(MIRROR, SOLVED)
    spot = mode.viewport.to_canvas(14, 8)
    desk.type("SPACE")
    desk.click(spot)
    assert mode.planning and mode.plan == SOLVED
    desk.click(spot)
    assert mode.plan == {("cue", "angle"): 27, ("cue", "speed"): 8}  # atan(6 / 12)


def test_the_win_strip_names_the_challenge_that_was_missed(desk):
    desk.open(MIRROR, {**SOLVED, ("cue", "speed"): 5})  # 17.5 m at 5 m/s
    desk.type("SPACE")
    strip = desk.wait_for_win()
    desk.draw()
    assert strip.stars == 1
    assert ["2.5 s" in words for words in strip.missed] == [True]


@pytest.mark.soak
def test_one_key_saves_a_gif_while_the_game_plays_on(desk, user_data):
    mode = desk.open(MIRROR.replace("at = [14, 2]", "at = [3, 3]"), SOLVED)
    desk.type("G", "SPACE")
    assert running_saver(desk.app) and mode.timeline.playing
    while running_saver(desk.app):
        time.sleep(0.05)
        desk.frames(1)
    (file,) = (user_data / "gifs").iterdir()
    assert desk.app.toasts.texts[-1] == f"Saved {file}"
    with Image.open(file) as gif:
        assert gif.n_frames > 5


@pytest.mark.parametrize(("towards", "angle"), [((1, 1), 45), ((1, -1), 135), ((-1, -1), 45), ((-1, 1), 135)])
def test_a_part_turns_to_the_pointer_whichever_end_its_range_allows(desk, towards, angle):
    level = """
        ball = [{ id = "cue", at = [2, 2], radius = 0.2 }]
        line = [{ id = "mirror", from = [7, 4], to = [9, 4] }]
        place = [{ body = "mirror", area = [[6, 3], [10, 6]], angle = [0, 175] }]
        goal = [{ body = "cue", touch = "top" }]
    """
    mode = desk.open(level, {("mirror", "x"): 8, ("mirror", "y"): 4, ("mirror", "angle"): 0})
    handle = mode.moves.selected
    desk.drag(handle.knob(handle.values), mode.viewport.to_canvas(8 + 2 * towards[0], 4 + 2 * towards[1]))
    assert mode.plan["mirror", "angle"] == angle
