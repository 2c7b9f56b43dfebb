import math

import pytest

from game.level import parse_level
from game.player.settings import TEXT_SCALES
from game.simulation import Simulation
from game.ui.play.gauges import Gauges, readings
from tests.support.sample_levels import LAB, PONG


def body(mode, name):
    index = next(index for index, part in enumerate(mode.simulation.parts) if part.id == name)
    return mode.playback.frame.shapes[index]


def test_a_flung_ball_keeps_the_speed_of_the_hand(desk):
    mode = desk.open(LAB)
    desk.press(*mode.viewport.to_canvas(8, 4.5))
    for tick in range(1, 41):  # leftwards at 6 m/s
        desk.pull(*mode.viewport.to_canvas(8 - tick / 10, 4.5))
    desk.draw()
    desk.release(*mode.viewport.to_canvas(4, 4.5))
    desk.frames(5)
    ball = body(mode, "still")
    assert (ball["velocity_x"], ball["velocity_y"]) == pytest.approx((-6, 0), abs=1)


def test_a_ball_is_carried_by_keyboard_alone(desk):
    mode = desk.open(LAB)
    desk.type("ENTER")
    desk.hold("DOWN")
    desk.frames(10)
    desk.let_go("DOWN")
    desk.frames(60)
    ball = body(mode, "still")
    assert mode.hand[1] < 3.5
    assert math.dist((ball["x"], ball["y"]), mode.hand) < 0.1


@pytest.mark.parametrize(
    ("point", "held"), [((4.5, 5), True), ((6, 5), False), ((12, 6.5), True), ((13.5, 5), False)]
)
def test_a_body_is_grabbed_where_it_really_is(point, held):
    level = parse_level(
        "polygon = [{ points = [[4, 2], [8, 2], [8, 6], [7, 6], [7, 3], [5, 3], [5, 6], [4, 6]] }]\n"
        "block = [{ at = [12, 5], size = [4, 0.2], angle = 90, turns = true }]"
    )
    with Simulation(level) as simulation:
        assert simulation.grab(*point) == held


@pytest.mark.parametrize(("to", "degrees"), [((10.3, 5.5), 23.5), ((15, 0.5), -29.7)])
def test_a_seesaw_that_is_held_by_its_end_points_at_the_hand(to, degrees):
    level = parse_level(
        "block = [{ id = 'plank', at = [8, 4.5], size = [6, 0.2], turns = true }]\n"
        "hinge = [{ body = 'plank', at = [8, 4.5] }]"
    )
    with Simulation(level) as simulation:
        simulation.grab(10.5, 4.5)
        simulation.point_at(*to)
        plank = [simulation.tick() for _ in range(90)][-1].shapes[0]
    assert (plank["x"], plank["y"], math.degrees(plank["angle"])) == pytest.approx((8, 4.5, degrees), abs=0.2)


def test_retry_sets_the_scene_up_again(desk):
    mode = desk.open(LAB)
    desk.drag(mode.viewport.to_canvas(8, 4.5), mode.viewport.to_canvas(3, 3))
    assert body(mode, "still")["x"] < 8
    desk.type("R")
    assert (body(mode, "still")["x"], body(mode, "still")["velocity_x"]) == (8, 0)


def test_the_paddle_follows_the_mouse_and_stays_on_court(desk):
    mode = desk.open(PONG)
    desk.click(mode.viewport.to_canvas(5, 2))
    desk.frames(15)
    assert (body(mode, "you")["x"], body(mode, "you")["y"]) == pytest.approx((1, 2), abs=0.03)
    desk.move(640, 719)
    desk.frames(20)
    assert body(mode, "you")["y"] == pytest.approx(9 - 1.8 / 2, abs=0.03)


def test_a_match_waits_for_the_player_is_played_to_its_score_and_starts_again(desk):
    mode = desk.open(PONG)
    desk.frames(5)
    desk.draw()
    assert mode.playback.tick == 0
    desk.click(mode.viewport.to_canvas(1, 0.1))
    desk.wait_until(lambda: desk.screen.dialog, 120)
    desk.draw()
    assert (desk.screen.dialog.title, mode.playback.frame.score) == ("You lose", (0, 2))
    desk.choose("Play again")
    assert mode.playback.playing and mode.playback.frame.score == (0, 0)


def test_a_match_pauses_when_the_window_loses_the_focus(desk):
    mode = desk.open(PONG)
    desk.type("SPACE")
    desk.frames(5)
    desk.send("on_deactivate")
    tick = mode.playback.tick
    desk.frames(30)
    assert mode.playback.tick == tick > 0


def test_the_gauges_read_the_energy_and_the_momentum(desk):
    desk.open(LAB.replace("velocity = [3, 0]", "velocity = [3, -4], mass = 2"))
    (gauges,) = (widget for widget in desk.screen.ui.widgets if isinstance(widget, Gauges))
    desk.frames(15)
    assert tuple(gauges.readings.values()) == ("0 s", "0", "25.0 J", "10.0 N·s")


def test_the_gauges_count_spin_and_springs():
    level = parse_level(
        "block = [{ id = 'it', at = [4, 4], size = [3, 4], mass = 6, turns = true, spin = 114.5916 }]\n"
        "spring = [{ body = 'it', at = [5, 4], to = [8, 8], length = 3, stiffness = 7 }]"
    )
    with Simulation(level) as simulation:
        read = readings(simulation.frame)
    assert (read["kinetic"], read["in springs"]) == (
        "25.0 J",
        "14.0 J",
    )  # 12.5 kg·m² at 2 rad/s; 2 m stretched


@pytest.mark.parametrize(("scene", "runs_on"), [(LAB, True), (PONG, False)], ids=["lab", "match"])
def test_a_scene_is_where_it_was_after_a_visit_to_the_settings(desk, scene, runs_on):
    mode = desk.open(scene)
    mode.playback.playing = True
    desk.frames(30)
    desk.choose("Settings")
    tick, state = mode.playback.tick, mode.simulation.state_hash()
    desk.app.change_settings(text_scale=TEXT_SCALES[-1])
    desk.frames(30)
    desk.type("ESCAPE")
    desk.wait_until(lambda: not desk.app.changing_screen)
    assert (desk.mode.playback.tick, desk.mode.simulation.state_hash()) == (tick, state) and tick >= 30
    assert desk.mode.playback.playing == runs_on
    desk.type("PERIOD")
    desk.draw()
    assert desk.mode.playback.tick == tick + 1
