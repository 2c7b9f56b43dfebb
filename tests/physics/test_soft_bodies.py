"""Soft bodies come to rest, have friction, and gain no energy."""

import numpy as np
from pytest import approx

from game.level.model.parts import Block
from tests.support.energy import energy_of, stiffest
from tests.support.table import DOWN, Chance, G, Table, body, line, seeds

BOX = ("left", "right", "bottom", "top")


@seeds(10)
def test_a_ball_dropped_on_a_soft_one_rests_where_the_spring_bears_its_weight(seed):
    chance = Chance(seed)
    mass, substeps = chance.between(0.3, 1), chance.choice([2, 3, 4])
    stiffness = chance.between(150, stiffest(mass, 3, substeps))
    bounce, shape = chance.choice([0, 0.5, 0.8]), chance.choice(["ball", "block"])
    things = [
        body(shape, "top", (0, 1.25 + chance.uniform(0, 0.5)), 0.25, mass=mass, bounce=bounce),
        body(shape, "soft", (0, 0.5), 0.5, mass=3, soft=stiffness, bounce=bounce),
        line((-5, 0), (5, 0), bounce=0),
    ]
    with Table(things, chance, gravity=DOWN, substeps=substeps) as table:
        table.run(10)
        assert max(table.fastest() for _ in table.ticks(1)) < 1e-3
        force = stiffness * (1.25 - table.at("top")[1])  # pressed in; on the way out it is e² of this
        assert bounce**4 * force * 0.99 <= mass * G <= force * 1.01


@seeds(10)
def test_a_block_slides_as_far_on_a_soft_one_as_on_a_rigid_one(seed):
    chance = Chance(seed)
    friction, speed, stiffness = (
        chance.uniform(0.2, 1),
        chance.uniform(1, 5),
        chance.between(500, stiffest(1, 50, 2)),
    )
    top = (-4, 1.25 - G / stiffness)  # already sunk as far as its weight takes it
    things = [
        body("block", "top", top, 0.25, velocity=(speed, 0), mass=1, friction=friction, bounce=0),
        Block(at=(0, 0.5), size=(14, 1), mass=50, soft=stiffness, bounce=0),
        line((-9, 0), (9, 0), bounce=0, friction=1),
    ]
    with Table(things, chance, gravity=DOWN, substeps=chance.choice([2, 3, 4])) as table:
        table.run(4)
        assert table.at("top")[0] + 4 == approx(speed**2 / (2 * friction * G), rel=0.02)
        assert table.fastest() < 1e-3


@seeds(8)
def test_an_elastic_gas_of_soft_bodies_keeps_its_energy(seed):
    chance = Chance(seed)
    stiffness, speed = chance.choice([150, 2000, 1e6]), chance.between(1, 10)
    balls = [
        body(
            "ball",
            f"{n}",
            (n % 5 + 0.5, n // 5 + 0.5),
            chance.uniform(0.15, 0.35),
            velocity=speed * chance.direction(),
            mass=chance.between(0.5, 5),
            soft=stiffness,
        )
        for n in range(20)
    ]
    with Table(balls, chance, size=(5, 4), walls=BOX, substeps=chance.substeps()) as table:
        start = energy_of(table)
        energies = np.array([energy_of(table) for _ in table.ticks(20)])
        assert energies == approx(start, rel=0.01)  # what one step gets wrong, the next ones give back
        assert np.median(energies[-300:]) == approx(start, rel=1e-5)
