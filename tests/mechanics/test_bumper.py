"""A bumper adds its kick to the rebound, along the normal and at the instant of the impact."""

import numpy as np
import pytest
from pytest import approx

from game.level.model.parts import Bumper
from tests.support.table import DOWN, Chance, Table, body, line, seeds


def table_of(bumpers, *things, **world):
    return Table(things, rules={"others": tuple(bumpers)}, **world)


@seeds(12)
def test_the_rebound_is_the_bounce_plus_the_kick(seed):
    chance = Chance(seed)
    radius, size, kick, bounce = chance.size(), chance.size(), chance.uniform(0, 20), chance.random()
    normal, closing, sliding = chance.direction(), chance.between(0.01, 20), chance.uniform(-5, 5)
    tangent, when, mass = normal[::-1] * (1, -1), chance.uniform(0.1, 0.9), chance.between(0.1, 100)
    before, touch = sliding * tangent - closing * normal, normal * (radius + size)
    ball = body("ball", "cue", touch - when * before, size, velocity=before, mass=mass)
    bumper = Bumper(at=(0, 0), radius=radius, kick=kick, bounce=bounce)
    with table_of([bumper], ball, substeps=chance.substeps()) as table:
        (impact,) = (impact for frame in table.ticks(1) for impact in frame.impacts)
        after = sliding * tangent + (bounce * closing + kick) * normal
        assert table.velocity("cue") == approx(after, abs=1e-6)
        assert table.at("cue") == approx(touch + (1 - when) * after, abs=1e-6)
        assert impact["impulse"] == approx(mass * ((1 + bounce) * closing + kick))


@pytest.mark.parametrize("drop", [0, 1e-4, 1])
def test_a_ball_on_a_dead_bumper_is_thrown_to_the_same_height_every_time(drop):
    bumper = Bumper(at=(0, 0), radius=1, kick=4, bounce=0)
    with table_of([bumper], body("ball", "cue", (0, 1.5 + drop), 0.5), gravity=DOWN) as table:
        table.run(3)
        assert table.energy() == approx(10 * 1.5 + 4**2 / 2)
        assert table.frame.impact_count == 4


def test_two_bumpers_never_take_a_ball_past_fifty_metres_a_second():
    bumpers = [Bumper(at=(x, 0), radius=0.5, kick=7) for x in (-1, 1)]
    with table_of(bumpers, body("ball", "cue", (0, 0), 0.2, velocity=(1, 0))) as table:
        assert table.run(5).strained_steps == 0
        assert np.abs(table.velocity("cue")) == approx([50, 0])


@pytest.mark.parametrize("bounce", [0, 1])
def test_a_ball_that_is_jammed_against_a_bumper_stays_where_it_is(bounce):
    things = body("ball", "cue", (0, 1.5), 0.5, bounce=bounce), line((-1, 2), (1, 2))
    with table_of([Bumper(at=(0, 0), radius=1)], *things, gravity=DOWN) as table:
        table.run(0.2)
        assert table.at("cue") == approx([0, 1.5], abs=1e-3)
