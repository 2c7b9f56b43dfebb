import math
import random
from contextlib import closing

import pytest

from game.components.frame import TICK, Outcome
from game.level import parse_level
from game.player.guide import Guide
from game.player.playback import SPEEDS
from game.player.timeline import AFTERMATH, Timeline
from game.simulation import Simulation
from tests.support.sample_levels import MIRROR, gas

LEVEL = parse_level(MIRROR)
# From x = 2, at 3 m/s, between x = 0.25 and 15.75.
SHUTTLE = parse_level("ball = [{ at = [2, 2], radius = 0.25, velocity = [3, 0] }]")


def state(frame):
    return frame.tick, frame.shapes[["x", "y", "velocity_x", "velocity_y"]].tolist()


def straight_run(level, plan, ticks):
    with Simulation(level, plan) as simulation:
        return [state(simulation.frame)] + [state(simulation.tick()) for _ in range(ticks)]


@pytest.mark.parametrize("speed", SPEEDS)
def test_every_speed_reaches_the_same_frames_once_each(speed):
    with Simulation(LEVEL, LEVEL.solution) as simulation:
        timeline = Timeline(simulation)
        timeline.speed, timeline.playing = speed, True
        reached, updates = [], 0
        while timeline.playing:
            reached += timeline.update()
            updates += 1
    assert timeline.verdict.outcome == Outcome.WON
    assert len(reached) == timeline.verdict.tick + AFTERMATH
    assert updates == math.ceil(len(reached) / speed)
    assert [state(frame) for frame in reached] == straight_run(LEVEL, LEVEL.solution, len(reached))[1:]


def test_scrubbing_in_little_memory_gives_the_frames_of_a_straight_run():
    level, chance = parse_level(gas(49)), random.Random(0)
    expected = straight_run(level, None, 600)
    with Simulation(level) as simulation:
        budget = 4 * (simulation.snapshot().nbytes + simulation.frame.shapes.nbytes)
        timeline = Timeline(simulation, frame_budget=100_000, keyframe_budget=budget)
        for _ in range(40):
            timeline.seek(chance.randrange(598))
            assert state(timeline.frame) == expected[timeline.tick]
            timeline.step()
            assert state(timeline.frame) == expected[timeline.tick]
            assert timeline.nbytes <= 100_000 + budget
        assert timeline.reach > 500


def test_it_jumps_between_impacts():
    first, second = math.ceil(13.75 / 3 / TICK - 1e-6), math.ceil((13.75 + 15.5) / 3 / TICK - 1e-6)
    with Simulation(SHUTTLE) as simulation:
        timeline = Timeline(simulation)
        stops = []
        for direction in (1, 1, -1, -1):
            timeline.seek_impact(direction)
            stops.append(timeline.tick)
    assert stops == pytest.approx([first, second, first, 0], abs=1)  # both fall on a tick's very end


def test_a_lost_run_can_be_watched_to_its_time_limit():
    plan = {("cue", "angle"): 180, ("cue", "speed"): 12}
    with Simulation(LEVEL, plan) as simulation:
        timeline = Timeline(simulation)
        timeline.seek(10_000)
        assert timeline.verdict.time == pytest.approx((1.75 + 7.5) / 12, abs=TICK)  # its second impact
        assert timeline.frame.outcome == Outcome.LOST
        assert timeline.frame.time == pytest.approx(LEVEL.world.time_limit)
        assert timeline.step() == []
        assert state(timeline.frame) == straight_run(LEVEL, plan, timeline.tick)[-1]


def test_a_lost_run_ends_soon_after_the_last_body_stops():
    level = parse_level("""
        world = { drag = 1 }
        ball = [{ id = "cue", at = [2, 2], radius = 0.25, velocity = [4, 0] }]
        goal = [{ body = "cue", touch = "top", within = 0.5 }]
    """)
    with Simulation(level) as simulation:
        timeline = Timeline(simulation)
        timeline.seek(10_000)
    assert timeline.verdict.time < 0.6
    assert 4 < timeline.frame.time < 5  # 4 m/s less 1 m/s each second


def test_frames_are_blended_between_updates():
    with Simulation(SHUTTLE) as simulation:
        timeline = Timeline(simulation)
        timeline.speed, timeline.playing = 0.25, True
        for _ in range(6):
            timeline.update()
        frames, share = timeline.shown(0.5, 60)
    assert ([frame.tick for frame in frames], share) == ([0, 1, 2], 0.375)


def test_the_guide_ends_at_the_first_impact():
    with closing(Guide(LEVEL)) as guide:
        while not guide.work_on({("cue", "angle"): 60, ("cue", "speed"): 4}):
            assert guide.flights == []
        (flight,) = guide.flights
    assert flight.struck
    assert flight.points[0] == (2, 2)
    assert flight.points[-1] == pytest.approx((2 + 6.75 / math.sqrt(3), 8.75))
