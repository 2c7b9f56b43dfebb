"""Single and simultaneous impacts, against their closed forms."""

import math

import numpy as np
import pytest
from pytest import approx

from game.level.model.parts import Block
from game.simulation import Simulation
from tests.support import scenes
from tests.support.table import DOWN, Chance, Table, body, line, seeds

SHAPES = pytest.mark.parametrize("shape", ["ball", "block"])
BOX = ("left", "right", "bottom", "top")


def after_impact(masses, velocities, normal, bounce):
    impulse = (1 + bounce) * (velocities[0] - velocities[1]) @ normal / (1 / masses[0] + 1 / masses[1])
    return velocities[0] - impulse * normal / masses[0], velocities[1] + impulse * normal / masses[1]


@seeds(20)
@pytest.mark.parametrize("shapes", [("ball", "ball"), ("ball", "block"), ("block", "block")])
def test_two_bodies_part_as_the_closed_form_says(seed, shapes):
    chance = Chance(seed)
    sizes, masses = (chance.size(), chance.size()), (1.0, chance.between(1e-4, 1e4))
    bounces = (chance.choice([1, chance.random()]), chance.choice([1, 0, chance.random()]))
    normal = chance.direction() if shapes[1] == "ball" else np.array(chance.choice([(1.0, 0), (0, -1.0)]))
    across = np.array([-normal[1], normal[0]])
    speed, slant = chance.between(0.01, 50), chance.choice([0, chance.uniform(-0.8, 0.8)])
    shared = chance.direction() * speed * chance.random()
    velocities = (shared + speed * (normal + slant * across), shared)
    time = chance.uniform(0.01, 0.4)
    offset = across * sizes[1] * chance.uniform(-0.9, 0.9) * (shapes[1] == "block")
    places = (offset - normal * sum(sizes) - velocities[0] * time, -velocities[1] * time)
    gravity = chance.choice([(0.0, 0.0), DOWN])  # both fall alike, so it only adds to both velocities
    bodies = [
        body(
            shapes[n], "ab"[n], places[n], sizes[n], velocity=velocities[n], mass=masses[n], bounce=bounces[n]
        )
        for n in (0, 1)
    ]
    with Table(bodies, chance, gravity=gravity, substeps=chance.substeps()) as table:
        table.run(0.5)
        expected = after_impact(masses, velocities, normal, bounces[0] * bounces[1])
        for name, velocity in zip("ab", expected, strict=True):
            assert table.velocity(name) - 0.5 * np.array(gravity) == approx(velocity, abs=1e-9)
        assert table.frame.impact_count == 1


@seeds(20)
@pytest.mark.parametrize("where", ["side", "end"])
def test_a_slanted_line_keeps_the_parallel_part_and_reverses_the_normal_part(seed, where):
    chance = Chance(seed)
    along, length, bounce = chance.direction(), chance.uniform(1, 8), chance.uniform(0.05, 1)
    radius = chance.size() if where == "end" else chance.choice([0, chance.size()])
    across = np.array([-along[1], along[0]]) * chance.choice([-1, 1])
    lean = chance.uniform(0.1, 1.5) if where == "end" else 0
    normal = across * math.cos(lean) + along * math.sin(lean)
    contact = along * length * (1 if where == "end" else chance.uniform(0.1, 0.9))
    parallel = np.array([-normal[1], normal[0]]) * chance.uniform(-0.05, 0.05 if where == "end" else 3)
    speed, time = chance.between(0.01, 50), chance.uniform(0.01, 0.4)
    velocity = speed * (parallel - normal)
    ball = body("ball", "ball", contact + radius * normal - velocity * time, radius, velocity=velocity)
    with Table([ball, line((0, 0), along * length, bounce=bounce)], substeps=chance.substeps()) as table:
        table.run(0.5)
        assert table.velocity("ball") == approx(speed * (parallel + bounce * normal), abs=1e-9)


def test_two_points_that_meet_swap_their_velocities():
    points = [
        body("ball", "a", (4, 4), 0, velocity=(2, -1.5)),
        body("ball", "b", (10, 1), 0, velocity=(-4, 1.5)),
    ]
    with Table(points) as table:
        table.run(1.3)
        assert [*table.velocity("a"), *table.velocity("b")] == approx([-4, 1.5, 2, -1.5], abs=1e-9)


@seeds(12)
@SHAPES
def test_a_touching_row_struck_by_k_bodies_lets_exactly_k_go(seed, shape):
    chance = Chance(seed)
    size, speed = chance.size(), chance.between(0.5, 50)
    struck, strikers = chance.randint(1, 9), chance.randint(1, 4)
    way = chance.direction() if shape == "ball" and seed % 2 else np.array([1.0, 0.0])
    start = np.array([3.7, size])
    count = strikers + struck
    bodies = [
        body(
            shape,
            f"{n}",
            start + way * (2 * size * n - 0.11 * speed * (n < strikers)),
            size,
            velocity=way * speed * (n < strikers),
        )
        for n in range(count)
    ]
    on_floor = {"gravity": DOWN} if seed % 4 == 0 else {}
    floor = [line((-100, 0), (100, 0))] if on_floor else []
    with Table(bodies + floor, chance, substeps=chance.substeps(), **on_floor) as table:
        table.run(0.3)
        for n in range(count):
            assert table.velocity(f"{n}") == approx(way * speed * (n >= struck), abs=1e-9)


@seeds(20)
def test_one_ball_meets_two_at_once_symmetrically(seed):
    chance = Chance(seed)
    radius, other, mass, speed = (
        chance.size(),
        chance.size(),
        chance.between(0.01, 100),
        chance.between(0.1, 50),
    )
    angle = chance.uniform(math.asin(other / (radius + other)), 1.5)
    bounce, way = chance.choice([1, chance.uniform(0.2, 1)]), chance.direction()
    across = np.array([-way[1], way[0]])
    normals = [way * math.cos(angle) + side * across * math.sin(angle) for side in (1, -1)]
    bodies = [body("ball", "cue", -0.1 * speed * way, radius, velocity=speed * way, bounce=bounce)]
    bodies += [body("ball", f"{n}", normals[n] * (radius + other), other, mass=mass) for n in (0, 1)]
    impulse = (1 + bounce) * speed * math.cos(angle) / (2 * math.cos(angle) ** 2 + 1 / mass)
    with Table(bodies, chance, substeps=chance.substeps()) as table:
        table.run(0.2)
        assert table.velocity("cue") == approx(way * (speed - 2 * impulse * math.cos(angle)), abs=1e-9)
        for n in (0, 1):
            assert table.velocity(f"{n}") == approx(normals[n] * impulse / mass, abs=1e-9)


@seeds(6)
def test_one_block_meets_two_at_once_symmetrically(seed):
    chance = Chance(seed)
    size, mass, speed = chance.size(), chance.between(0.01, 100), chance.between(0.1, 50)
    bodies = [body("block", "cue", (-0.1 * speed, 0), size, velocity=(speed, 0))]
    bodies += [body("block", f"{side}", (2 * size, side * size), size, mass=mass) for side in (1, -1)]
    with Table(bodies, chance) as table:
        table.run(0.2)
        assert table.velocity("cue") == approx([speed * (1 - 2 * mass) / (1 + 2 * mass), 0], abs=1e-9)
        for side in (1, -1):
            assert table.velocity(f"{side}") == approx([2 * speed / (1 + 2 * mass), 0], abs=1e-9)


@pytest.mark.parametrize("count", [3, 10, 30])
@pytest.mark.parametrize("mass", [0.01, 1, 100])
def test_a_plank_meets_a_row_of_balls_as_one_body(count, mass):
    balls = [body("ball", f"{n}", (0.5 * n, 0), 0.2, mass=mass) for n in range(count)]
    with Table([*balls, Block(at=(7, 0.72), size=(16, 1), velocity=(0, -3))]) as table:
        table.run(0.05)
        for n in range(count):
            assert table.velocity(f"{n}") == approx([0, -6 / (1 + count * mass)], abs=1e-9)


@seeds(8)
def test_a_tight_rack_breaks_symmetrically_in_any_file_order(seed):
    chance = Chance(seed)
    radius, speed = chance.size(), chance.between(1, 50)
    spots = [(column, 2 * row - column) for column in range(5) for row in range(column + 1)]
    rack = [body("ball", f"{c},{r}", (c * math.sqrt(3) * radius, r * radius), radius) for c, r in spots]
    cue = body("ball", "cue", (-2 * radius - 0.05 * speed, 0), radius, velocity=(speed, 0))
    with Table([cue, *rack], chance) as table:
        table.run(0.1)
        for column, row in spots:
            mirrored = table.velocity(f"{column},{-row}") * (1, -1)
            assert table.velocity(f"{column},{row}") == approx(mirrored, abs=1e-9 * speed)
        assert table.energy() == approx(speed**2 / 2, rel=1e-9)


@seeds(4)
@SHAPES
@pytest.mark.parametrize(("ratio", "impacts"), [(1, 3), (100, 31), (10_000, 314)])
def test_two_bodies_and_a_wall_count_the_digits_of_pi(seed, shape, ratio, impacts):
    chance = Chance(seed)
    size, speed = chance.size(), chance.between(2, 50)
    light = body(shape, "light", (size + 0.3, size), size)
    heavy = body(shape, "heavy", (3 * size + 0.8, size), size, mass=ratio, velocity=(-speed, 0))
    world = {"gravity": DOWN, "walls": ("left", "bottom")} if seed % 2 else {"walls": ("left",)}
    with Table([light, heavy], chance, size=(5000, 9), substeps=chance.substeps(), **world) as table:
        before = table.energy()
        table.run(12)
        assert (table.frame.impact_count, table.frame.strained_steps) == (impacts, 0)
        assert table.energy() == approx(before, rel=1e-9)


@seeds(2, soak=12)
def test_an_elastic_gas_keeps_its_energy_and_its_distance(seed):
    chance = Chance(seed)
    cell = chance.size() * 2.5
    bodies = [
        body(
            "block" if seed % 2 and n % 3 == 0 else "ball",
            f"{n}",
            ((n % 20 + 0.5) * cell, (n // 20 + 0.5) * cell),
            cell * chance.uniform(0.1, 0.3),
            velocity=chance.direction() * min(10 * cell, 50) * chance.random(),
            mass=chance.between(1, 100),
        )
        for n in range(200)
    ]
    gravity = DOWN if seed % 4 == 3 and cell > 1 else (0.0, 0.0)
    with Table(bodies, chance, size=(20 * cell, 10 * cell), walls=BOX, substeps=1, gravity=gravity) as table:
        before = table.energy()
        for _ in range(60):
            table.run(1)
            assert table.deepest_overlap() < 1e-6  # the frame's sizes have only single precision
        shapes = table.frame.shapes[:200]
        assert ((shapes["x"] > 0) & (shapes["x"] < 20 * cell) & (shapes["y"] > 0)).all()
        assert (shapes["y"] < 10 * cell).all()
        assert table.frame.impact_count > 10_000
        assert table.energy() == approx(before, rel=1e-3 if any(gravity) else 1e-9)


@pytest.mark.parametrize("scene", [scenes.gas_with_giants(400), scenes.gas_with_lines(300, lines=200)])
def test_mixed_sizes_keep_their_energy(scene):
    with Simulation(scenes.level_of(scene)) as simulation:
        before = simulation.energy()
        simulation.run(5)
        assert simulation.energy() == approx(before, rel=1e-9)


@seeds(15)
@pytest.mark.parametrize("target", ["line", "corner", "ball"])
def test_nothing_passes_through_at_ten_kilometres_a_second(seed, target):
    chance = Chance(seed)
    way, radius = chance.direction(), chance.choice([0, 0.05, chance.size()])
    across, speed = np.array([-way[1], way[0]]), chance.choice([1e4, chance.between(100, 1e4)])
    obstacles = {
        "line": [line(-3 * across, 3 * across)],
        "corner": [line((0, 0), 9 * (side * across - way)) for side in (1, -1)],
        "ball": [body("ball", "target", (0, 0), chance.size(), mass=100)],
    }
    shape = "block" if radius and target == "line" and seed % 2 else "ball"
    shot = body(shape, "shot", -way * chance.uniform(5, 20), radius, velocity=way * speed)
    with Table([shot, *obstacles[target]], substeps=chance.substeps()) as table:
        table.run(0.25)
        assert table.at("shot") @ way < 0
        assert table.velocity("shot") @ way < -0.97 * speed


@seeds(8)
def test_a_body_that_is_struck_meets_what_lay_far_outside_its_bounds(seed):
    chance = Chance(seed)
    crowd = [body("ball", f"{n}", (n, 50), 0.1) for n in range(40 * (seed % 2))]  # enough to need the grid
    row = [body("ball", name, (x, 0), 0.1) for name, x in (("near", 1), ("far", 5), ("farther", 9))]
    striker = body("ball", "striker", (0, 0), 0.1, mass=1e9, velocity=(600, 0))
    wall = Block(at=(11, 0), size=(0.01, 1), fixed=True, bounce=0)
    with Table([striker, *row, wall, *crowd], chance, substeps=1) as table:
        table.tick()
        places = [table.at(name)[0] for name in ("striker", "near", "far", "farther")]
        assert np.diff([*places, 11]).min() > 0.1


@seeds(10)
@SHAPES
def test_dull_bodies_collapse_into_one_and_keep_their_momentum(seed, shape):
    chance = Chance(seed)
    size, speed, count = chance.size(), chance.between(0.5, 50), chance.randint(3, 12)
    masses = [chance.between(1, 100) for _ in range(count)]
    bodies = [
        body(
            shape,
            f"{n}",
            (n * 2 * size * (1 + 0.01 * (seed % 2)), 0),
            size,
            mass=masses[n],
            bounce=0,
            velocity=(speed * (n == 0), 0),
        )
        for n in range(count)
    ]
    with Table(bodies, chance, substeps=chance.substeps()) as table:
        table.run(3 + 2 * size * sum(masses) / (masses[0] * speed) * 0.2)
        shared = speed * masses[0] / sum(masses)
        for n in range(count):
            assert table.velocity(f"{n}") == approx([shared, 0], abs=1e-5 * speed)
        assert table.deepest_overlap() < 1e-3
        assert table.frame.strained_steps == 0
