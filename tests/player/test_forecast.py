import math
import re
from contextlib import closing
from pathlib import Path

import numpy as np
import pytest

from game.level import load_level, parse_level
from game.level.model.moves import Cut
from game.player.guide import Guide
from game.simulation import Simulation
from tests.support.move_levels import ROPE, SHELF

# The stone falls 5 m in 1 s, on to a barge that sails at 2 m/s.
BARGE = """
world = { gravity = [0, -10], walls = ["bottom"] }
ball = [{ id = "stone", at = [8, 6.25], radius = 0.25 }]
block = [{ id = "barge", at = [3, 0.5], size = [4, 1], velocity = [2, 0], mass = 500, bounce = 0 }]
time = [{ body = "stone", range = [0, 3], step = 0.01 }]
"""
FLOOR = "\n[[line]]\nfrom = [0, 1]\nto = [9, 1]\n"
STONE, BOAT = 0, 1
SHIPPED = sorted((Path(__file__).parents[2] / "levels").glob("*/*.toml"))
TIMED = [path for path in SHIPPED if re.search(r"^\[\[(time|cut)]]", path.read_text("utf-8"), re.MULTILINE)]


def guide_for(level):
    level = parse_level(level) if isinstance(level, str) else level
    guide = Guide(level)
    guide.watched = next(iter((*level.times, *level.of(Cut))))
    return closing(guide)


def worked_out(guide, plan):
    while not guide.work_on(plan):
        pass
    return guide.forecast


def place(moment, body):
    return tuple(moment.frame.shapes[["x", "y"]][body].tolist())


def test_the_movers_stand_where_they_will_at_the_release_and_at_the_first_impact():
    with guide_for(BARGE) as guide:
        for time in (2.0, 1.23, 0.8):
            forecast = worked_out(guide, {("stone", "time"): time})
            release, meeting = forecast.release, forecast.meeting
            assert place(release, BOAT) == pytest.approx((3 + 2 * time, 0.5), abs=0.01)
            assert place(release, STONE) == (8, 6.25)
            assert meeting.pair == (STONE, BOAT)
            assert meeting.time == pytest.approx(time + 1, abs=1 / 60)  # it is let go at the start of a step
            assert place(meeting, BOAT) == pytest.approx((3 + 2 * meeting.time, 0.5), abs=0.01)
            assert meeting.contact == pytest.approx((8, 1), abs=0.01)


def test_nothing_is_shown_of_what_follows_the_first_impact():
    with guide_for(BARGE.replace(", bounce = 0", ", breaks = 1")) as guide:
        forecast = worked_out(guide, {("stone", "time"): 1.5})
    shapes, heights = forecast.meeting.frame.shapes, [y for _, y in forecast.paths[STONE]]
    assert shapes["present"][BOAT] and shapes["velocity_y"][STONE] < -9
    assert heights == sorted(heights, reverse=True) and heights[-1] == pytest.approx(1.25, abs=0.01)


def test_the_release_keeps_up_with_a_dragged_pin_and_its_impact_follows_within_three_frames():
    with guide_for(BARGE) as guide:
        for _ in range(60):  # a second at rest
            guide.work_on({})
        plan = {("stone", "time"): 2.4}
        assert place(guide.release(plan), BOAT) == pytest.approx((7.8, 0.5), abs=0.01)
        assert any(guide.work_on(plan) for _ in range(3))
        assert guide.forecast.meeting.time == pytest.approx(3.4, abs=1 / 60)


@pytest.mark.parametrize("level", [SHELF, ROPE], ids=["shelf", "rope"])
def test_a_cut_is_followed_to_the_impact_of_what_it_frees(level):
    with guide_for(level.replace("at = [4, 1]", "at = [12, 1]") + FLOOR) as guide:
        untouched = worked_out(guide, {})
        assert untouched.release and not untouched.meeting
        for time in (1.37, 0.5, 3):
            meeting = worked_out(guide, {("hold", "cut"): time}).meeting
            assert meeting.time == pytest.approx(time + 1, abs=0.005)
            assert place(meeting, 0) == pytest.approx((4, 1.25), abs=0.01)


def test_a_flight_with_no_impact_shows_the_planet_at_the_nearest_pass():
    level = """
    world = { attraction = 0.001, walls = [] }
    ball = [
        { id = "probe", at = [4, 4], radius = 0.1, mass = 0.001, velocity = [20, 0] },
        { id = "planet", at = [15, 5], radius = 0.2, mass = 500, velocity = [-1, 0] },
    ]
    time = [{ body = "probe", range = [0, 2] }]
    """
    with guide_for(level) as guide:
        meeting = worked_out(guide, {("probe", "time"): 0.5}).meeting
    assert (meeting.pair, meeting.contact) == ((0, 1), None)
    assert meeting.time == pytest.approx(1, abs=1 / 60)  # 10.5 m, closed at 21 m/s


def test_a_knock_while_it_is_held_does_not_end_a_bodys_guide():
    level = """
    ball = [{ id = "cue", at = [4, 4], radius = 0.25 }, { at = [4, 5], radius = 0.25, velocity = [0, -1] }]
    aim = [{ body = "cue", speed = [4, 8] }]
    time = [{ body = "cue", range = [0, 2] }]
    """
    with guide_for(level) as guide:
        forecast = worked_out(guide, {("cue", "angle"): 0, ("cue", "speed"): 8, ("cue", "time"): 1})
        assert guide.flights[0].points[-1] == pytest.approx((15.75, 4)) == place(forecast.meeting, 0)


@pytest.mark.soak
@pytest.mark.parametrize("path", TIMED, ids=lambda path: path.stem)
def test_every_forecast_is_what_a_plain_run_does(path):
    level = load_level(path)
    with guide_for(level) as guide, Simulation(level) as simulation:
        for guide.watched in (*level.times, *level.of(Cut)):
            (dial,) = guide.watched.dials()
            for time in dial.notches[[-1, 0, len(dial.notches) // 2, 1]].tolist():
                forecast = worked_out(guide, plan := {**level.solution, dial.key: time})
                simulation.reset(plan)
                then = simulation.run(math.floor(time * 60 + 1e-6) / 60).shapes
                assert np.allclose(then["x"], forecast.release.frame.shapes["x"], atol=1e-9)
                impacts = (impact for _ in range(240) for impact in simulation.tick().impacts)
                own = (hit for hit in impacts if {hit["first"], hit["second"]} & forecast.paths.keys())
                if forecast.meeting and forecast.meeting.contact:
                    hit = next(own)
                    assert (hit["time"], (hit["x"], hit["y"])) == (
                        forecast.meeting.time,
                        forecast.meeting.contact,
                    )
