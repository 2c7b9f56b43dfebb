"""Rules act at their instant among the impacts, whatever the substeps and the order of the file."""

import math

import numpy as np
import pytest
from pytest import approx

from game.components import Outcome
from game.level.model.goals import Goal
from game.level.model.parts import Block, Zone
from game.level.model.rules import Switch
from tests.support.table import DOWN, Chance, G, Table, body, line, seeds

either_way = pytest.mark.parametrize("in_time", [True, False])


def shot(seed, in_time=True):
    """A ball at the origin flying along x, and two places on its way that it passes within one step."""
    chance = Chance(seed)
    size, speed, place = chance.between(0.05, 0.5), chance.between(2, 50), chance.uniform(1.5, 3)
    lead = chance.between(1e-5, speed / 480) * (1 if in_time else -1)
    return chance, body("ball", "cue", (0, 0), size, velocity=(speed, 0), mass=1), place, place - lead


def entered_at(x, **more):
    return Zone(at=(x + 0.5, 0), size=(1, 1), **more)


def upright(x, **more):
    return line((x, -1), (x, 1), **more)


def present(table, name):
    return bool(table.frame.shapes["present"][table.row[name]])


@seeds(6)
@either_way
def test_a_pocketed_ball_hits_nothing(seed, in_time):
    chance, cue, hit, drop = shot(seed, in_time)
    far = body("ball", "far", (hit + cue.radius + 0.2, 0), 0.2, mass=1)
    with Table([cue, far, entered_at(drop, pocket=True)], chance, substeps=chance.substeps()) as table:
        table.run(2)
        assert present(table, "cue") != in_time
        assert table.frame.impact_count == (not in_time)
        assert table.at("cue")[0] == approx(min(hit, drop))


@seeds(6)
@either_way
@pytest.mark.parametrize("action", ["opens", "closes"])
def test_a_gate_moves_at_the_instant_of_its_switch(seed, in_time, action):
    chance, cue, hit, press = shot(seed, in_time)
    gate = upright(hit + cue.radius, id="gate", open=action == "closes")
    things = [cue, gate, entered_at(press, id="plate")]
    rules = {"switches": (Switch(enter="plate", **{action: "gate"}),)}
    if action == "closes" and not in_time:
        things[2] = entered_at(hit + 2 * cue.radius + (press - hit), id="plate")  # just clear of it
    with Table(things, chance, rules, substeps=chance.substeps()) as table:
        frame, speed = table.run(3), cue.velocity[0]
        passes = in_time == (action == "opens")
        assert table.at("cue")[0] == approx(speed * frame.time if passes else 2 * hit - speed * frame.time)


@seeds(6)
@either_way
def test_a_gate_springs_back_at_its_instant(seed, in_time):
    chance, cue, hit, shut = shot(seed, in_time)
    speed, shut = cue.velocity[0], shut if in_time else shut + 2 * cue.radius
    things = [cue, upright(hit + cue.radius, id="gate"), Zone(id="plate", at=(0.6, 0), radius=0.1)]
    rules = {"switches": (Switch(enter="plate", opens="gate", seconds=(shut - 0.5) / speed),)}
    with Table(things, chance, rules, substeps=chance.substeps()) as table:
        times = [time for frame in table.ticks(3) for time in frame.impacts["time"]]
        assert times == approx([hit / speed] * in_time)


@seeds(6)
def test_a_stack_falls_from_the_instant_that_its_floor_opens(seed):
    chance, cue, _, press = shot(seed)
    stack = [body("block", f"{n}", (-5, 0.25 + 0.5 * n), 0.25, bounce=0) for n in range(3)]
    floor, plate = line((-6, 0), (-4, 0), id="floor"), Zone(id="plate", at=(press + 0.5, 0), size=(1, 99))
    rules = {"switches": (Switch(enter="plate", opens="floor"),)}
    with Table([cue, *stack, floor, plate], chance, rules, gravity=DOWN, substeps=chance.substeps()) as table:
        fallen = table.run(2).time - press / cue.velocity[0]
        assert [table.velocity(f"{n}")[1] for n in range(3)] == approx([-G * fallen] * 3, abs=1e-6)


@seeds(6)
def test_a_broken_brick_does_not_stop_the_next_ball(seed):
    chance, cue, hit, behind = shot(seed)
    second = body("ball", "second", (behind - hit, 1.5), cue.radius, velocity=cue.velocity)
    brick = Block(at=(hit + cue.radius + 0.5, 0), size=(1, 5), fixed=True, breaks=1)
    with Table([cue, second, brick], chance, substeps=chance.substeps()) as table:
        table.run(2)
        assert (table.velocity("cue")[0], table.velocity("second")[0]) == (-cue.velocity[0], cue.velocity[0])


@seeds(6)
@either_way
def test_a_goal_is_met_only_if_it_comes_before_the_pocket(seed, in_time):
    chance, cue, drop, win = shot(seed, in_time)
    things = [cue, entered_at(drop, pocket=True), entered_at(win, id="home")]
    rules = {"goals": (Goal(body="cue", enter="home"),)}
    with Table(things, chance, rules, substeps=chance.substeps()) as table:
        assert table.run().outcome == (Outcome.WON if in_time else Outcome.LOST)


@seeds(12)
@pytest.mark.parametrize("wanted", ["left", "right"])
def test_two_bricks_met_at_their_seam_both_break_and_both_count_as_touched(seed, wanted):
    chance = Chance(seed)
    shape, size, speed = chance.choice(["ball", "block"]), chance.size(), chance.between(1, 50)
    slant = chance.choice([0, chance.uniform(-1, 1)])
    cue = body(shape, "cue", (-slant, -size - 1), size, velocity=(slant * speed, speed), breaks=2)
    lines = chance.random() < 0.5
    bricks = [
        line((0, 0), (3 * way, 0), id=name, breaks=1)
        if lines
        else Block(id=name, at=(1.5 * way, 0.5), size=(3, 1), fixed=True, breaks=1)
        for name, way in (("left", -1), ("right", 1))
    ]
    rules = {"goals": (Goal(body="cue", touch=wanted),)}
    with Table([cue, *bricks], chance, rules, substeps=chance.substeps()) as table:
        assert table.run().outcome == Outcome.WON
        assert [present(table, name) for name in ("left", "right", "cue")] == [False, False, True]
        assert table.velocity("cue") == approx((slant * speed, -speed))


def slope(chance, pull):
    """A line through the middle of the table that gives this pull downhill, and a ball lying on it."""
    size, sine = chance.between(0.05, 0.5), pull / G
    down = np.array([chance.choice([-1, 1]) * math.sqrt(1 - sine * sine), -sine])
    up, middle = np.array([sine * np.sign(down[0]), abs(down[0])]), np.array([8, 4.5])
    ball = body("ball", "cue", middle + size * up, size, bounce=0)
    return ball, line(middle - 4 * down, middle + 4 * down)


@seeds(10)
@pytest.mark.parametrize(("goal", "outcome"), [("rest", Outcome.LOST), ("enter", Outcome.WON)])
def test_a_body_that_speeds_up_on_a_gentle_slope_is_not_at_rest(seed, goal, outcome):
    chance = Chance(seed)
    ball, ramp = slope(chance, chance.between(0.005, 0.1))
    ahead = np.sign(ramp.end[0] - ramp.start[0]) * (goal == "enter")
    zone = Zone(id="home", at=(ball.at[0] + 0.6 * ahead, ball.at[1]), radius=0.4)
    rules = {"goals": (Goal(body="cue", **{goal: "home"}),)}
    with Table([ball, ramp, zone], chance, rules, gravity=DOWN, substeps=chance.substeps()) as table:
        assert table.run().outcome == outcome


@seeds(10)
@pytest.mark.parametrize("share", [0.3, 0.99, 1.2])
def test_drag_holds_a_body_against_any_smaller_pull_along_its_support(seed, share):
    chance = Chance(seed)
    drag = chance.between(0.2, 5)
    ball, ramp = slope(chance, share * drag)
    with Table([ball, ramp], chance, gravity=DOWN, drag=drag, substeps=chance.substeps()) as table:
        table.run(2)
        head_start = drag / 120 / table.level.world.substeps * (share > 1)  # m/s: half a step's drag
        slid = math.dist(table.at("cue"), ball.at)
        assert slid == approx(max(share - 1, 0) * drag * 2**2 / 2, abs=1e-9 + 2.001 * head_start)
