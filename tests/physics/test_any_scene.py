"""What must hold in any scene at all."""

import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from game.level.model.parts import Block, Car, Paddle
from tests.support.table import Chance, Table, body, line

BOX = ("left", "right", "bottom", "top")
any_seed = given(seed=st.integers(0, 2**32))


def quick(examples):
    return settings(max_examples=examples, derandomize=True, deadline=None, database=None)


def wild_scene(seed, driven=False, soft=False):
    """A box cut in two by a slanted line, with fixed and free things of all sizes, masses and speeds."""
    chance = Chance(seed)
    across, cell = chance.choice([2, 4, 7]), chance.between(0.05, 5)
    top_speed, heaviest = chance.choice([0.1, 5, 50, 1e4]), chance.choice([1, 100, 1e6])
    bounces = chance.choice([[1], [0], [0.3], [0, 0.2, 0.9, 1]])
    frictions = chance.choice([[0], [0, 0.3, 2]])
    side = across * cell
    things = [
        line((side - 0.2 * cell, 0), (side + 0.2 * cell, side), id="fence", bounce=chance.choice(bounces))
    ]
    for n in range(2 * across * across):
        column, row = divmod(n, across)
        at = np.array([column + 0.5 + 0.25 * (column >= across), row + 0.5]) * cell
        size = cell * chance.choice([0, 0.5, chance.uniform(0.02, 0.5), chance.uniform(0.3, 0.5)])
        size = min(size, 0.28 * cell) if column in (across - 1, across) else size
        matter = {"bounce": chance.choice(bounces), "friction": chance.choice(frictions)}
        kind = chance.choice(["ball", "ball", "ball", "block", "block", "line", "rock", "none"])
        if kind == "line" and size:
            reach = chance.direction() * size
            things.append(line(at - reach, at + reach, **matter))
        elif kind == "rock" and size:
            things.append(
                Block(at=tuple(at), size=(size, size), angle=chance.uniform(0, 90), fixed=True, **matter)
            )
        elif driven and kind == "none" and size:
            things.append(Car(id=f"{n}", at=tuple(at), radius=size, wander=200, soft=chance.choice([0, 150])))
        elif kind in ("ball", "block"):
            velocity = chance.direction() * top_speed * chance.choice([0, 1, chance.random()])
            softness = chance.choice([0, 50, 1e6]) if soft else 0
            mass = chance.between(1, heaviest)
            things.append(
                body(
                    kind if size else "ball",
                    f"{n}",
                    at,
                    size,
                    velocity=velocity,
                    mass=mass,
                    soft=softness,
                    **matter,
                )
            )
    width = 2 * side + 0.25 * cell
    if driven:
        width += cell
        things.append(
            Paddle(at=(width - cell / 2, side / 2), size=(cell / 2, side / 2), control="mouse", axis="x")
        )
    world = {
        "size": (width, side),
        "walls": BOX,
        "gravity": chance.choice([(0.0, 0.0), (0.0, -10.0), (3.0, -10.0)]),
        "drag": chance.choice([0, 0, 1]),
        "substeps": chance.substeps(),
        "bounce": chance.choice(bounces),
    }
    return things, world


def sides_of_fence(table):
    fence, shapes = table.frame.shapes[table.row["fence"]], table.frame.shapes
    start, end = (
        np.array(point) for point in (table.parts[fence["part"]].start, table.parts[fence["part"]].end)
    )
    along = end - start
    return np.sign((shapes["y"] - start[1]) * along[0] - (shapes["x"] - start[0]) * along[1])[
        shapes["mass"] > 0
    ]


def check_fixed_geometry_holds(seed):
    things, world = wild_scene(seed, driven=seed % 2, soft=seed % 3 == 0)
    with Table(things, **world) as table:
        table.point_at(0, 0)
        sides = sides_of_fence(table)
        for frame in table.ticks(1.5):
            moving = frame.shapes[frame.shapes["mass"] > 0]
            assert all(np.isfinite(moving[name]).all() for name in ("x", "y", "velocity_x", "velocity_y"))
            for axis, half, side in zip("xy", ("half_width", "half_height"), world["size"], strict=True):
                reach = (moving["radius"] + moving[half]).astype(float) * (1 - 1e-6) - 1e-6
                assert ((moving[axis] >= reach) & (moving[axis] <= side - reach)).all()
            assert (sides_of_fence(table) == sides).all()


def check_energy_never_rises(seed):
    """Beyond the error of resting contact: a lift out of the deepest overlap, and a step's fall.

    Past the promised mass ratio of 100, heavy bodies sink into light ones and are lifted out again. They then
    get back energy that they had lost, but never more than they began with.
    """
    things, world = wild_scene(seed)
    with Table(things, **world) as table:
        gravity, dt = np.hypot(*world["gravity"]), 1 / 60 / world["substeps"]
        masses = table.frame.shapes["mass"].astype(float)
        lowest, deepest = table.energy(), 8e-4
        rounding = 1e-9 * abs(lowest) + 1e-12
        for _ in table.ticks(1.5):
            assert (
                table.energy() <= lowest + masses.sum() * gravity * (deepest + gravity * dt * dt) + rounding
            )
            if masses.max() <= 100 or not gravity:
                lowest, deepest = min(lowest, table.energy()), max(deepest, table.deepest_overlap())


def check_runs_repeat(seed):
    things, world = wild_scene(seed, driven=True, soft=True)
    with Table(things, **world) as table, Table(things, **world) as twin:
        table.run(0.3)
        snapshot = table.snapshot()
        table.run(0.3)
        twin.run(0.6)
        assert table.state_hash() == twin.state_hash()
        table.restore(snapshot)
        table.run(0.3)
        assert table.state_hash() == twin.state_hash()


CHECKS = [check_fixed_geometry_holds, check_energy_never_rises, check_runs_repeat]


@pytest.mark.parametrize("check", CHECKS)
@quick(25)
@any_seed
@example(seed=1064)  # a jam in which the impulses all but cancel
@example(seed=22444)  # a heap with no gravity
def test_any_scene(check, seed):
    check(seed)


@pytest.mark.soak
@pytest.mark.parametrize("check", CHECKS)
@quick(600)
@any_seed
def test_many_more_scenes(check, seed):
    check(seed)


def test_a_step_that_runs_out_of_budget_says_so_and_loses_nothing_through_the_walls():
    chance = Chance(1)
    balls = [
        body(
            "ball",
            f"{n}",
            (n % 20 * 0.1 + 0.05, n // 20 * 0.1 + 0.05),
            0.045,
            velocity=1e4 * chance.direction(),
        )
        for n in range(400)
    ]
    with Table(balls, size=(2, 2), walls=BOX, substeps=1) as table:
        before = table.energy()
        frame = table.run(0.05)
        assert frame.strained_steps > 0
        assert frame.impact_count < 3 * 100_000  # exactly, each step would take some ten million
        assert all((np.abs(frame.shapes[axis][:400] - 1) < 0.9551).all() for axis in "xy")
        assert table.energy() <= before * (1 + 1e-9)
