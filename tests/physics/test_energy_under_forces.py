"""An elastic bounce keeps its energy under any force that varies with place."""

import math

import esper
import numpy as np
import pytest
from pytest import approx

from game.components import Acceleration, Position
from game.systems import Stage
from tests.support.energy import energy_of
from tests.support.table import Chance, Table, body, line, seeds

BOX = ("left", "right", "bottom", "top")


def check_energy(table, energy, bounces=100):
    """Within 0.1% at every tick, and on average no different in the last quarter than in the first."""
    start, errors = energy(), []
    while table.frame.impact_count < bounces:
        assert table.tick().time < 600, "it has stopped bouncing"
        errors.append((energy() - start) / abs(start))
    quarter = len(errors) // 4
    assert np.abs(errors).max() < 1e-3
    assert np.mean(errors[-quarter:]) == approx(np.mean(errors[:quarter]), abs=2e-4)


@seeds(4, soak=40)
@pytest.mark.parametrize("fixed", [True, False])
def test_a_ball_bouncing_on_a_planet(seed, fixed):
    """From a plain drop to a skim that would just miss if it were a tenth faster."""
    chance = Chance(seed)
    radius, small, mass = chance.uniform(0.4, 1.5), chance.uniform(0.05, 0.4), chance.uniform(10, 60)
    touch, strength = radius + small, 5 * (mass + (not fixed))
    far, up = touch * chance.uniform(1.5, 4), chance.direction()
    skim = math.sqrt(2 * strength * touch / (far * (far + touch)))
    velocity = np.array([-up[1], up[0]]) * skim * chance.choice([0, chance.uniform(0, 0.9), 0.9])
    things = [
        body("ball", "ball", far * up, small, velocity=velocity, mass=1),
        body("ball", "planet", (0, 0), radius, mass=mass, fixed=fixed),
    ]
    with Table(things, chance, attraction=5, substeps=chance.choice([1, 2, 3, 4])) as table:
        check_energy(table, lambda: energy_of(table))
        if not fixed:
            assert table.velocity("ball") + mass * table.velocity("planet") == approx(velocity, abs=1e-9)


@seeds(3, soak=40)
def test_a_crowd_that_attracts_itself(seed):
    chance = Chance(seed)
    across = chance.choice([2, 3, 5])
    balls = [
        body(
            "ball",
            f"{n}",
            (1.5 * (n % across) + 1, 1.5 * (n // across) + 1),
            chance.uniform(0.15, 0.5),
            velocity=chance.direction(),
            mass=chance.between(1, 10),
        )
        for n in range(across * across)
    ]
    world = {"size": (1.5 * across + 1,) * 2, "walls": chance.choice([(), BOX])}
    with Table(balls, chance, attraction=1, substeps=chance.substeps(), **world) as table:
        check_energy(table, lambda: energy_of(table), bounces=100 if world["walls"] else 30)


@seeds(1, soak=12)
@pytest.mark.parametrize("power", [2, 4])
def test_a_force_of_the_users_own(seed, power):
    """A well with the potential `k·r^power`, cut by a wall."""
    chance = Chance(seed)
    k = chance.uniform(3, 15) / power

    class Well(esper.Processor):
        stage = Stage.FORCES

        def process(self, dt):
            for _, (at, acceleration) in esper.get_components(Position, Acceleration):
                pull = k * power * math.hypot(at.x, at.y) ** (power - 2)
                acceleration.x -= pull * at.x
                acceleration.y -= pull * at.y

    floor = chance.uniform(-0.5, 0.3)
    ball = body("ball", "ball", (0.2, 1.5), 0.1, velocity=(chance.uniform(0, 1), 0), mass=1)
    things = [ball, line((-9, floor), (9, floor))]
    with Table(things, substeps=chance.choice([2, 3, 4]), systems=[Well]) as table:
        check_energy(table, lambda: energy_of(table) + k * np.hypot(*table.at("ball")) ** power)


@seeds(3, soak=40)
def test_a_dull_clump_does_not_drive_itself(seed):
    """Its bodies rest on each other while others strike them."""
    chance = Chance(seed)
    balls = [
        body("ball", f"{n}", (n % 3, n // 3), 0.25, velocity=chance.direction(), mass=2 + n % 3, bounce=0.3)
        for n in range(9)
    ]
    momentum = sum(ball.mass * np.array(ball.velocity) for ball in balls)
    with Table(balls, chance, attraction=1, substeps=chance.substeps()) as table:
        table.run(6)
        assert sum(ball.mass * table.velocity(ball.id) for ball in balls) == approx(momentum, abs=1e-6)
