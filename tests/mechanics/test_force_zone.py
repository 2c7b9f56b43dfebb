"""Fans and sand, against the closed forms."""

import numpy as np
import pytest
from pytest import approx

from game.components import Outcome
from game.level.model.goals import Goal
from game.level.model.parts import Zone
from tests.support.table import DOWN, Chance, Table, body, seeds


@seeds(8)
def test_a_push_is_a_force_in_newtons(seed):
    chance = Chance(seed)
    mass, push = chance.between(0.5, 50), chance.between(0.1, 10) * chance.direction()
    fan = Zone(at=(0, 0), radius=100, push=tuple(push))
    things = [fan, body("ball", "in", (0, 0), 0.2, mass=mass), body("ball", "out", (0, 200), 0.2)]
    with Table(things, gravity=DOWN, substeps=chance.substeps()) as table:
        table.run(2)
        assert table.at("in") == approx(2 * (push / mass + DOWN), rel=1e-12)
        assert table.at("out") == approx([0, 180])


@seeds(8)
@pytest.mark.parametrize("shape", [{"radius": 0.5}, {"size": (1, 9)}])
def test_a_body_that_crosses_a_fan_is_pushed_for_just_the_time_that_it_is_inside(seed, shape):
    chance = Chance(seed)
    speed = chance.between(5, 500)  # the fastest cross within one step
    ball = body("ball", "cue", (-chance.uniform(1, 2), 0), 0.1, velocity=(speed, 0))
    with Table([Zone(at=(0, 0), push=(0, 0.01), **shape), ball], substeps=chance.substeps()) as table:
        table.run(1)
        assert table.velocity("cue") == approx([speed, 0.01 / speed], rel=1e-6)


@pytest.mark.parametrize("substeps", [1, 2, 4])
def test_a_ball_that_bobs_on_a_fan_keeps_its_energy(substeps):
    fan = Zone(at=(0, -5), size=(4, 10), push=(0, 20))
    with Table([fan, body("ball", "cue", (0, 2), 0.1)], gravity=DOWN, substeps=substeps) as table:
        states = np.array([(table.at("cue")[1], table.velocity("cue")[1]) for _ in table.ticks(30)])
    energy = 10 * np.abs(states[:, 0]) + states[:, 1] ** 2 / 2
    assert energy == approx(20, rel=1e-6)


@seeds(8)
def test_sand_adds_to_the_tables_drag(seed):
    chance = Chance(seed)
    speed, cloth, sand = chance.uniform(3, 6), chance.choice([0, 0.5]), chance.uniform(2, 8)
    pit = Zone(at=(10, 0), size=(20, 2), drag=sand)
    with Table([pit, body("ball", "cue", (-1, 0), 0.1, velocity=(speed, 0), mass=7)], drag=cloth) as table:
        table.run(5)
        assert tuple(table.velocity("cue")) == (0, 0)
        assert table.at("cue")[0] == approx((speed**2 - 2 * cloth) / (2 * (cloth + sand)), abs=5e-4)


@pytest.mark.parametrize(("push", "moves"), [(2.9, False), (3.1, True)])
def test_sand_and_cloth_together_hold_a_body_against_a_weaker_fan(push, moves):
    things = [Zone(at=(0, 0), radius=5, push=(push, 0)), Zone(at=(0, 0), radius=5, drag=2)]
    with Table([*things, body("ball", "cue", (0, 0), 0.1)], drag=1) as table:
        table.run(3)
        assert (table.at("cue")[0] > 0) == moves


def test_a_ball_that_a_fan_is_blowing_back_has_not_left_the_table():
    fan = Zone(at=(20, 4), size=(8, 4), push=(-8, 0))
    things = [fan, Zone(id="home", at=(2, 4), radius=1), body("ball", "cue", (8, 4), 0.2, velocity=(6, 0))]
    with Table(things, rules={"goals": (Goal(body="cue", enter="home"),)}) as table:
        frame = table.run()
        assert frame.outcome == Outcome.WON
        assert frame.time == approx(8 / 6 + 2 * 6 / 8 + 13 / 6, abs=0.02)
