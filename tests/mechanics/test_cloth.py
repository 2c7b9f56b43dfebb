"""The cloth, against a sphere's closed forms: a slide ends at (5v + 2s)/7, after 2|v - s|/7μ seconds."""

import math

import numpy as np
import pytest
from pytest import approx

from game.level import parse_level
from game.level.model.level import World
from game.level.model.moves import Aim
from game.level.model.parts import Zone
from game.level.plans.dials import fitting_part_of
from game.simulation import Simulation
from game.simulation.batch import Batch
from tests.support.levels import changed, only_problem
from tests.support.move_levels import BILLIARDS
from tests.support.table import Chance, Table, body, line, seeds

RADIUS = 0.25
AIM = {"aims": (Aim(body="cue", speed=(0, 20), follow=(-1, 1)),)}


def ball(name, at, **more):
    return body("ball", name, at, RADIUS, turns=True, **more)


def struck(speed, follow, *others, angle=0, **world):
    plan = {("cue", "angle"): angle, ("cue", "speed"): speed, ("cue", "follow"): follow}
    return Table([ball("cue", (0, 0)), *others], rules=AIM, plan=plan, **world)


def roll(table, name="cue"):
    shape = table.frame.shapes[table.row[name]]
    return np.array([shape["roll_x"], shape["roll_y"]])


def slide(at, velocity, rolling, cloth, time):
    """Where a ball is after so long, its velocity, and its rolling velocity."""
    slip = velocity - rolling
    friction = -cloth * slip / (np.hypot(*slip) or 1)
    sliding = min(time, 2 * np.hypot(*slip) / (7 * cloth))
    last = velocity + friction * sliding
    place = at + (velocity + last) / 2 * sliding + last * (time - sliding)
    return place, last, rolling - 2.5 * friction * sliding


@seeds(2)
@pytest.mark.parametrize("follow", [-1, 0, 0.5, 1])
def test_draw_stun_and_follow(seed, follow):
    chance = Chance(seed)
    speed, cloth, angle = chance.uniform(1, 6), chance.uniform(2, 4), chance.uniform(0, 360)
    velocity = speed * np.array([math.cos(math.radians(angle)), math.sin(math.radians(angle))])
    with struck(speed, follow, angle=angle, cloth=cloth, substeps=chance.substeps()) as table:
        for seconds in (0.05, 1.95):
            time = table.run(seconds).time
            place, now, rolling = slide(0, velocity, follow * velocity, cloth, time)
            assert table.velocity("cue") == approx(now, abs=1e-11)
            assert roll(table) == approx(rolling, abs=1e-5)  # a frame may hold it in single precision
            assert table.at("cue") == approx(place, abs=cloth / 3600 / 8)  # the step in which the slide ends
        assert table.energy() == approx(0.7 * (speed * (5 + 2 * follow) / 7) ** 2)


@pytest.mark.parametrize("follow", [-1, 0.25, 1])
@pytest.mark.parametrize("cut", [0, 30])
def test_after_a_collision_it_draws_back_follows_through_or_curves(follow, cut):
    speed, cloth, contact = 5.0, 2.0, 0.2037  # m/s, m/s² and s
    launch = np.array([speed, 0])
    place, velocity, rolling = slide(0, launch, follow * launch, cloth, contact)
    normal = np.array([math.cos(math.radians(cut)), math.sin(math.radians(cut))])
    given = (velocity @ normal) * normal
    with struck(speed, follow, ball("red", place + 2 * RADIUS * normal), cloth=cloth, substeps=4) as table:
        time = table.run(2).time - contact
        expected = {
            "cue": slide(place, velocity - given, rolling, cloth, time),
            "red": slide(place + 2 * RADIUS * normal, given, np.zeros(2), cloth, time),
        }
        for name, (at, now, _) in expected.items():
            # Friction is split about each step, so an impact within one is out by half a step of it at most.
            assert table.velocity(name) == approx(now, abs=cloth / 480)
            assert table.at(name) == approx(at, abs=2 * cloth / 480)
        assert table.frame.impact_count == 1


def test_follow_presses_a_ball_on_a_dead_cushion_in_one_impact():
    with struck(4, 1, line((1, -1), (1, 1), bounce=0), cloth=2) as table:
        table.run(0.6)
        assert roll(table) == approx([4 - 5 * (0.6 - 0.75 / 4), 0], abs=5 / 240)  # half a step, as above
        table.run(1)
        assert (table.frame.impact_count, table.energy()) == (1, approx(0, abs=1e-12))


def test_follow_pushes_a_dull_ball_along_in_one_impact():
    """The pair ends up rolling, with the angular momentum about the cloth that it had."""
    with struck(4, 1, ball("red", (1, 0), bounce=0), cloth=2) as table:
        table.run(2)
        assert table.velocity("cue")[0] + table.velocity("red")[0] == approx(4)
        assert table.frame.impact_count == 1


@pytest.mark.parametrize("sand", [0, 0.5])
def test_a_rolling_ball_goes_on_rolling_and_slows_by_just_the_drag(sand):
    with struck(2, 1, Zone(at=(0, 0), radius=50, drag=sand), drag=0.5) as table:
        table.run(1)
        assert table.velocity("cue") == approx([1.5 - sand, 0], abs=1e-12)
        assert roll(table) == approx([1.5 - sand, 0])
        table.run(3.5)
        assert (table.energy(), table.at("cue")[0]) == (0, approx(2 / (0.5 + sand), abs=1e-4))


@pytest.mark.parametrize(("shape", "gyration"), [("ball", 0.5**2 / 2), ("block", 2 / 12)])
@pytest.mark.parametrize("way", [1, -1])
def test_drag_stops_a_spin(shape, gyration, way):
    slowing = 2 / math.sqrt(gyration)
    with Table([body(shape, "top", (0, 0), 0.5, turns=True, spin=way * math.degrees(6))], drag=2) as table:
        assert table.run(0.5).shapes["spin"][0] == approx(way * (6 - slowing / 2))
        last = table.run(1).shapes[0]
        assert (last["spin"], last["angle"]) == (0, approx(way * 36 / (2 * slowing), abs=1e-4))


@pytest.mark.parametrize(
    ("keys", "grip"),
    [
        ({}, 0),
        ({"drag": 1}, 2),
        ({"drag": 1, "gravity": (0, -1)}, 0),
        ({"drag": 1, "cloth": 0}, 0),
        ({"cloth": 3}, 3),
    ],
)
def test_a_table_has_a_cloth_if_it_has_drag_and_no_gravity(keys, grip):
    assert World(**keys).grip == grip


def test_a_plan_from_before_there_was_follow_is_a_stun():
    level, plan = parse_level(BILLIARDS), {("cue", "angle"): 48, ("cue", "speed"): 8}
    assert level.solution == fitting_part_of(level, plan) == plan | {("cue", "follow"): 0}
    with Simulation(level, plan) as short, Simulation(level, level.solution) as whole:
        assert short.run(1).shapes.tolist() == whole.run(1).shapes.tolist()


def test_a_batch_gives_each_copy_its_own_roll():
    level, follows = parse_level(changed("drag = 0.1", "drag = 0.1\ntime_limit = 1", BILLIARDS)), (-1, 0, 1)
    with Batch(level) as batch:
        _, hashes = batch.run_hashed(np.array([(48.0, 8.0, follow) for follow in follows]))
    assert len(set(hashes)) == 3
    with Simulation(level, level.solution | {("cue", "follow"): 1}) as simulation:
        simulation.run()
        assert simulation.state_hash() == hashes[2]


@pytest.mark.parametrize(
    ("gone", "words"), [("turns = true", "give it turns = true"), ("drag = 0.1", "needs a cloth")]
)
def test_follow_is_refused_where_it_would_do_nothing(gone, words):
    text = changed(gone, "", BILLIARDS)
    problem = only_problem(text)
    assert words in problem.message
    assert text.splitlines()[problem.line - 1].startswith("follow")
