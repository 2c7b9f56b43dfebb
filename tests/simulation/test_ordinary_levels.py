"""Seeded levels such as authors write: round numbers on a grid, with every kind of rule and matter mixed."""

from dataclasses import replace

import numpy as np
from pytest import approx

from game.level.model.parts import Block, Zone
from game.level.model.rules import Switch
from tests.support.energy import energies_of, energy_of
from tests.support.table import DOWN, Chance, Table, body, line, seeds

BOX = ("left", "right", "bottom", "top")
RIGID = ["ball", "ball", "ball", "pegs", "bricks", "ramp", "gate", "plate", "pocket", "planet"]


def ordinary_level(chance, kinds, bounces):
    """One kind of thing in each square of 2 m. Balls are 0.5 m wide, as is the gap between two pegs."""
    things, kinds = [], ["ball", "gate", "plate", *(chance.choice(kinds) for _ in range(17))]
    chance.shuffle(kinds)
    for n, kind in enumerate(kinds):
        x, y, bounce = 2 * (n % 5) + 1, 2 * (n // 5) + 1, chance.choice(bounces)
        if kind in ("ball", "soft"):
            velocity = chance.choice([(0, 0), (0, -4), (3, 0), chance.direction() * chance.uniform(1, 8)])
            matter = {"mass": chance.choice([1, 2, 5]), "soft": 500 * (kind == "soft"), "bounce": bounce}
            things.append(body("ball", None, (x, y), 0.25, velocity=velocity, **matter))
        elif kind == "pegs":
            things += [body("ball", None, (x + way, y), 0.25, fixed=True) for way in (-0.5, 0.5)]
        elif kind == "bricks":
            brick = {"size": (0.5, 0.5), "fixed": True, "breaks": chance.choice([1, 2]), "bounce": bounce}
            things += [Block(at=(x + way, y), **brick) for way in (-0.25, 0.25)]
        elif kind in ("ramp", "gate"):
            tilt, names = chance.choice([0, 0.01, -0.5]), (kind,)
            things.append(line((x - 0.75, y - tilt), (x + 0.75, y + tilt), tags=names, bounce=bounce))
        elif kind == "planet":
            things.append(body("ball", None, (x, y), 0.5, fixed=True, mass=10, bounce=bounce))
        else:
            things.append(Zone(at=(x, y), radius=0.5, pocket=kind == "pocket", tags=(kind,)))
    things = [replace(thing, id=f"thing{n}") for n, thing in enumerate(things)]
    return things, {"switches": (Switch(enter="plate", opens="gate"),)}


def on_table(table):
    shapes = table.frame.shapes
    return int(np.sum(shapes["present"] & (shapes["mass"] > 0)))


def overlap_of_balls(table):
    balls = table.frame.shapes[table.frame.shapes["present"] & (table.frame.shapes["mass"] > 0)]
    apart = np.hypot(balls["x"][:, None] - balls["x"], balls["y"][:, None] - balls["y"])
    return 0.5 - apart[np.triu_indices(len(balls), 1)].min(initial=0.5)


def attraction_on_balls(table):
    """Its sum in N, and the most on one ball in m/s², as if all pulled the same way."""
    shapes = table.frame.shapes[table.frame.shapes["present"] & (table.frame.shapes["part"] >= 0)]
    masses = np.array([getattr(table.parts[row], "mass", 0) or 0 for row in shapes["part"]])
    balls = shapes[shapes["mass"] > 0]
    squared = (balls["x"][:, None] - shapes["x"]) ** 2 + (balls["y"][:, None] - shapes["y"]) ** 2
    pulls = table.level.world.attraction * (masses / np.where(squared > 0, squared, np.inf)).sum(axis=1)
    return balls["mass"] @ pulls, pulls.max(initial=0)


@seeds(16)
def test_energy_never_rises(seed):
    """Beyond the stated limits: 0.1% of the most that has been in play, or 1% with soft balls, and a lift out
    of the deepest overlap in a heap and a step's fall."""
    chance = Chance(seed)
    attraction = chance.choice([0, 1])
    things, rules = ordinary_level(chance, RIGID + ["soft"] * 3 * (not attraction), [0, 0.5, 0.9, 1])
    world = {"gravity": chance.choice([DOWN, (0, 0)]), "drag": chance.choice([0, 0, 0.5])}
    world |= {
        "attraction": attraction,
        "friction": chance.choice([0, 0.3]),
        "substeps": chance.choice([2, 4]),
    }
    with Table(things, chance, rules, size=(10, 8), walls=BOX, **world) as table:
        lowest, count, in_play = energy_of(table), on_table(table), 0.0
        share, deepest = 0.01 if any(ball.soft for ball in table.level.balls) else 0.001, 0.0
        for _ in table.ticks(8):
            energies = energies_of(table)
            in_play = max(in_play, np.abs(energies).sum())
            deepest = max(deepest, overlap_of_balls(table))
            weight, strongest = attraction_on_balls(table)
            lift = weight * (deepest + strongest / (60 * world["substeps"]) ** 2)
            if on_table(table) == count:  # a body that has gone no longer attracts
                assert energies.sum() <= lowest + share * in_play + lift
            lowest = min(lowest, energies.sum()) if on_table(table) == count else energies.sum()
            count = on_table(table)
        assert table.frame.strained_steps == 0


@seeds(8)
def test_an_elastic_level_with_attraction_keeps_its_energy(seed):
    chance = Chance(seed)
    things, rules = ordinary_level(chance, [kind for kind in RIGID if kind != "pocket"], [1])
    with Table(things, chance, rules, size=(10, 8), walls=BOX, attraction=1, substeps=4) as table:
        start = energies_of(table)
        for _ in table.ticks(10):
            assert energy_of(table) == approx(start.sum(), abs=1e-3 * np.abs(start).sum())


@seeds(12)
def test_with_no_force_the_run_does_not_depend_on_the_substeps_or_the_file_order(seed):
    things, rules = ordinary_level(Chance(seed), RIGID, [0.9, 1])
    endings = []
    for substeps in (1, 2, 5):
        with Table(things, Chance(substeps), rules, size=(10, 8), walls=BOX, substeps=substeps) as table:
            shapes = table.run(2).shapes
            rows = [table.row[thing.id] for thing in things if not isinstance(thing, Zone)]
            endings.append(np.array(shapes[rows][["x", "y", "present", "hits_left"]].tolist(), dtype=float))
    assert endings[1] == approx(endings[0], abs=1e-5)
    assert endings[2] == approx(endings[0], abs=1e-5)
