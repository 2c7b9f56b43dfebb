"""Orbits and soft bodies."""

import math

import numpy as np
import pytest
from pytest import approx

from tests.support.table import Chance, Table, body, seeds


@seeds(1, soak=24)
def test_an_orbit_keeps_its_energy_and_momentum_for_a_hundred_periods(seed):
    chance = Chance(seed)
    period, eccentricity = (5, 0.5) if seed == 0 else (chance.uniform(5, 8), chance.uniform(0, 0.5))
    masses, axis = np.array([1, chance.between(1, 100)]), chance.uniform(2, 6)
    attraction = 4 * math.pi**2 * axis**3 / (period**2 * masses.sum())  # Kepler's third law
    apart = axis * (1 + eccentricity)
    speed = math.sqrt(attraction * masses.sum() * (1 - eccentricity) / apart)
    shares = masses[::-1] / masses.sum() * (1, -1)
    pair = [
        body("ball", f"{n}", (apart * shares[n], 0), 0.1, velocity=(0, speed * shares[n]), mass=masses[n])
        for n in (0, 1)
    ]
    with Table(pair, chance, attraction=attraction, substeps=2 + seed % 3) as table:
        exact = -attraction * masses.prod() / (2 * axis)
        assert table.energy() == approx(exact, rel=1e-12)
        errors = []
        while table.frame.time < 100 * period:
            table.run(7 / 60)
            errors.append(table.energy() / exact - 1)
        assert np.abs(errors).max() < 1e-3
        tenth = len(errors) // 10
        assert abs(np.mean(errors[-tenth:]) - np.mean(errors[:tenth])) < 2e-5
        assert masses @ [table.velocity("0"), table.velocity("1")] == approx([0, 0], abs=1e-9)


def test_a_fixed_ball_attracts_only_if_it_is_given_a_mass():
    for mass, pull in ((None, 0), (50, 2 * 50 / 10**2)):
        sun = body("ball", "sun", (10, 0), 1, fixed=True, mass=mass)
        with Table([sun, body("ball", "moon", (0, 0), 0.1)], attraction=2) as table:
            table.run(0.1)
            assert table.velocity("moon") == approx([0.1 * pull, 0], rel=1e-3)
            assert tuple(table.at("sun")) == (10, 0)


@seeds(6)
@pytest.mark.parametrize("shape", ["ball", "block"])
def test_soft_bodies_push_back_in_proportion_to_their_overlap(seed, shape):
    chance = Chance(seed)
    size, stiffness, mass = chance.size(), chance.uniform(20, 200), chance.between(1, 100)
    for depth in (0.1 * size, 0.2 * size, 0.4 * size):
        pair = [
            body(shape, "light", (0, 0), size, soft=stiffness),
            body(shape, "heavy", (2 * size - depth, 0), size, mass=mass),
        ]
        with Table(pair, chance, substeps=4) as table:
            table.tick()
            rate = math.sqrt(stiffness * (1 + 1 / mass))
            parting = depth * rate * math.sin(rate / 60)  # a spring let go from rest
            assert table.velocity("light") == approx([-parting * mass / (1 + mass), 0], rel=0.01)
            assert table.velocity("light") + mass * table.velocity("heavy") == approx([0, 0], abs=1e-12)


@pytest.mark.parametrize("bounce", [1, 0.5])
def test_soft_bodies_part_with_their_bounce(bounce):
    pair = [
        body("ball", "striker", (0, 0), 0.5, soft=100, velocity=(2, 0), bounce=bounce),
        body("ball", "struck", (2, 0), 0.5, soft=100),
    ]
    with Table(pair, substeps=4) as table:
        table.run(2)
        assert table.velocity("struck")[0] - table.velocity("striker")[0] == approx(2 * bounce, rel=0.01)
        assert table.frame.impact_count == 1
