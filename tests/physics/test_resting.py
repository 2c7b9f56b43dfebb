"""Falling, sliding and coming to rest."""

import math
from itertools import pairwise

import numpy as np
import pytest
from pytest import approx

from game.level.model.parts import Block, Paddle
from tests.support import scenes
from tests.support.table import DOWN, Chance, G, Table, body, line, seeds

SHAPES = pytest.mark.parametrize("shape", ["ball", "block"])
BOX = ("left", "right", "bottom", "top")


def apexes(table, name, seconds):
    """How high each bounce carries the body, from the speed at which it leaves."""
    for frame in table.ticks(seconds):
        for impact in frame.impacts:
            yield (
                impact["first_after"][1] ** 2 / (2 * G) + impact["first_centre"][1] - table.parts[0].at[1] + 5
            )
    assert table.parts[0].id == name


@seeds(3)
@SHAPES
def test_an_elastic_body_still_rises_five_metres_after_a_hundred_bounces(seed, shape):
    chance = Chance(seed)
    size = chance.size()
    dropped = body(shape, "dropped", (8, 5 + size), size, mass=chance.between(0.1, 100))
    with Table([dropped], gravity=DOWN, walls=("bottom",), substeps=chance.substeps()) as table:
        table.run(200)  # a bounce takes exactly 2 s
        assert table.frame.impact_count == 100
        assert table.at("dropped")[1] - size == approx(5, abs=1e-6)


@seeds(4)
@SHAPES
def test_a_dull_body_loses_a_share_at_each_bounce_and_is_still_by_9_1_s(seed, shape):
    chance = Chance(seed)
    size = chance.size()
    dropped = body(shape, "dropped", (8, 5 + size), size, bounce=0.8)
    with Table([dropped], gravity=DOWN, walls=("bottom",), substeps=seed % 4 + 1) as table:
        heights = list(apexes(table, "dropped", 9.1))
        assert heights[:10] == approx([5 * 0.64**n for n in range(1, 11)], abs=1e-6)
        assert table.fastest() < 1e-9
        assert table.at("dropped")[1] == approx(size, abs=1e-6)


@seeds(4)
@SHAPES
def test_a_light_body_on_a_heavy_one_rises_nearly_ninefold(seed, shape):
    chance = Chance(seed)
    large, small, drop = chance.size(), chance.size(), chance.uniform(1, 5)
    start = drop + 2 * large + 0.001 + small
    heavy, light = (
        body(shape, "heavy", (8, drop + large), large, mass=100),
        body(shape, "light", (8, start), small),
    )
    with Table([heavy, light], chance, gravity=DOWN, walls=("bottom",), substeps=chance.substeps()) as table:
        highest = max(table.at("light")[1] for _ in table.ticks(4.2 * math.sqrt(2 * drop / G)))
        assert (highest - (start - drop)) / drop == approx((299 / 101) ** 2, rel=0.01)


@seeds(16)
@SHAPES
@pytest.mark.parametrize("floor", ["lines", "blocks"])
def test_seams_are_as_one_surface(seed, shape, floor):
    chance = Chance(seed)
    size = chance.choice([0, chance.size(), chance.size()]) if shape == "ball" else chance.size()
    degrees = chance.choice([0, chance.uniform(-30, 30)])
    along = np.array([math.cos(math.radians(degrees)), math.sin(math.radians(degrees))])
    up = np.array([-along[1], along[0]])
    surface = {"bounce": chance.choice([1, 0.6, 0]), "friction": chance.choice([0, 0.1])}

    def pieces(cuts):
        if floor == "lines":
            return [line(along * start, along * end, **surface) for start, end in pairwise(cuts)]
        return [
            Block(
                at=tuple(along * (a + b) / 2 - up / 2), size=(b - a, 1), angle=degrees, fixed=True, **surface
            )
            for a, b in pairwise(cuts)
        ]

    height = size * (abs(up).sum() if shape == "block" else 1) + chance.choice([1e-9, chance.uniform(0, 0.5)])
    speed, substeps = chance.between(0.3, 50), chance.substeps()
    mover = body(shape, "mover", up * height, size, velocity=along * speed)
    pitch = chance.choice([0.25, chance.uniform(0.1, 1)]) * max(1, speed / 5)
    ends = []
    for cuts in ([-40, 140], [-40, *np.arange(-10, 110, pitch), 140]):
        with Table([mover, *pieces(cuts)], chance, gravity=DOWN, substeps=substeps) as table:
            table.run(2)
            ends.append([*table.at("mover"), *table.velocity("mover"), table.frame.impact_count])
    assert ends[1] == approx(ends[0], abs=1e-6)


@seeds(16)
@SHAPES
def test_a_slope_holds_a_body_below_the_angle_of_friction_and_else_lets_it_slide(seed, shape):
    chance = Chance(seed)
    size, friction = chance.size(), chance.choice([0, *(chance.uniform(0.05, 1.2) for _ in range(4))])
    angle = math.atan(friction) + chance.choice([-1, 1]) * chance.uniform(0.005, 0.04 if friction else 1)
    down, up = np.array([math.cos(angle), -math.sin(angle)]), np.array([math.sin(angle), math.cos(angle)])
    start = up * size * (abs(up).sum() if shape == "block" else 1)
    slider = body(shape, "slider", start, size, mass=chance.between(0.1, 100), bounce=chance.random())
    with Table(
        [slider, line(-50 * down, 50 * down, friction=friction)], gravity=DOWN, substeps=chance.substeps()
    ) as table:
        table.run(2)
        pull = G * math.copysign(max(abs(math.sin(angle)) - friction * math.cos(angle), 0), angle)
        assert table.velocity("slider") == approx(2 * pull * down, abs=1e-8)
        assert table.at("slider") - start == approx(2 * pull * down, abs=1e-8)


def assert_settled(table, seconds):
    table.run(seconds)
    for _ in table.ticks(0.5):
        assert table.fastest() < 0.01
    assert table.deepest_overlap() < 0.001


@seeds(12)
def test_a_stack_of_ten_blocks_stands_still(seed):
    chance = Chance(seed)
    blocks, height, gap = [], 0.0, chance.choice([0, 0.02])
    bounce, friction = chance.uniform(0, 0.7) if gap else chance.choice([1, 0.5, 0]), chance.choice([0, 0.5])
    for n in range(10):
        size, mass = chance.size(), chance.choice([1, 100, chance.between(1, 100)])
        blocks.append(
            body("block", f"{n}", (8, height + gap + size), size, mass=mass, bounce=bounce, friction=friction)
        )
        height += gap + 2 * size
    with Table(blocks, chance, gravity=DOWN, walls=("bottom",), substeps=4) as table:
        assert_settled(table, 4 if gap else 0.5)


@seeds(8)
@SHAPES
def test_a_heavy_body_rests_on_one_a_hundred_times_lighter(seed, shape):
    chance = Chance(seed)
    small, large, drop = chance.size(), chance.size(), chance.choice([0, chance.uniform(0, 2)])
    bounce = chance.uniform(0, 0.7)
    light = body(shape, "light", (8, small), small, bounce=bounce)
    heavy = body(shape, "heavy", (8, 2 * small + large + drop), large, mass=100, bounce=bounce)
    with Table([light, heavy], chance, gravity=DOWN, walls=("bottom",), substeps=4) as table:
        assert_settled(table, 5)
        assert table.at("heavy")[1] == approx(2 * small + large, abs=0.001)


@seeds(16)
@SHAPES
def test_a_body_comes_to_rest_in_a_wedge(seed, shape):
    chance = Chance(seed)
    size, half_angle = chance.size(), math.radians(chance.uniform(3, 60))
    sides = [line((0, 0), (side * 90 * math.sin(half_angle), 90 * math.cos(half_angle))) for side in (1, -1)]
    seat = size / math.sin(half_angle) if shape == "ball" else size / math.tan(half_angle) + size
    start = (chance.uniform(-0.5, 0.5) * math.tan(half_angle), seat + 1)
    with Table(
        [body(shape, "wedged", start, size, bounce=chance.uniform(0, 0.5)), *sides],
        chance,
        gravity=DOWN,
        substeps=4,
    ) as table:
        assert_settled(table, 8)
        assert table.at("wedged") == approx([0, seat], abs=0.001)


@pytest.mark.parametrize("seed", [1, *(pytest.param(seed, marks=pytest.mark.soak) for seed in range(2, 10))])
@pytest.mark.soak
def test_a_pile_of_a_thousand_balls_settles(seed):
    scene = scenes.pile(1000, seed)
    balls = scenes.level_of(scene).balls
    with Table(
        balls, Chance(seed) if seed % 2 == 0 else None, size=scene.size, gravity=DOWN, walls=BOX, substeps=4
    ) as table:
        assert_settled(table, 20)  # with no friction, it sways and slips for up to 16 s
        assert table.frame.strained_steps == 0


@seeds(6)
def test_a_heap_of_mixed_sizes_masses_and_shapes_settles(seed):
    chance = Chance(seed)
    cell, friction = chance.between(0.3, 2), chance.choice([0, 0.3])
    bodies = [
        body(
            chance.choice(["ball", "ball", "block"]),
            f"{n}",
            ((n % 6 + 0.5) * cell, (n // 6 + 0.5) * cell),
            cell * chance.uniform(0.2, 0.49),
            velocity=chance.direction(),
            mass=chance.between(1, 100),
            bounce=0.3,
            friction=friction,
        )
        for n in range(36)
    ]
    with Table(
        bodies, chance, size=(6 * cell, 7 * cell), gravity=DOWN, walls=BOX, substeps=4, friction=0.3
    ) as table:
        table.run(15)
        assert table.deepest_overlap() < 0.001
        assert table.fastest() < 0.01 or not friction  # with none, a body may slide on a level block for ever


@seeds(16)
@SHAPES
def test_a_squeezed_body_stays_on_its_own_side_at_a_bounded_speed(seed, shape):
    chance = Chance(seed)
    size, speed, bounce = chance.size(), chance.between(0.5, 50), chance.choice([1, 0, chance.random()])
    paddle = Paddle(
        id="paddle", at=(2 * size + 2, 10), size=(0.4, 19), control="mouse", axis="x", speed=speed
    )
    squeezed = body(
        shape, "squeezed", (size + 0.5, 10), size, bounce=bounce, friction=chance.choice([0, 0.3])
    )
    gravity = chance.choice([(0.0, 0.0), (-G, 0.0), (G, 0.0)])
    with Table(
        [paddle, squeezed], size=(20, 20), walls=BOX, gravity=gravity, substeps=chance.substeps()
    ) as table:
        table.point_at(0, 10)
        for _ in table.ticks(6):
            assert size - 1e-6 <= table.at("squeezed")[0] <= table.at("paddle")[0] - 0.2 - size + 1e-6
            assert abs(table.velocity("squeezed")[0]) < 40 + 4 * speed
        assert table.at("paddle")[0] < 2 * size + 1.2


@seeds(12)
@SHAPES
def test_a_paddle_cannot_push_one_body_of_a_row_through_the_next(seed, shape):
    chance = Chance(seed)
    size, speed, bounce = chance.size(), chance.between(0.05, 50), chance.choice([1, 0, chance.random()])
    names = [f"{n}" for n in range(chance.randint(2, 4))]
    row = [
        body(shape, name, (size + 0.05 + 2 * size * n, 10), size, bounce=bounce, mass=chance.between(1, 100))
        for n, name in enumerate(names)
    ]
    at = (2 * size * len(row) + 0.25, 10)
    paddle = Paddle(id="paddle", at=at, size=(0.4, 19), control="mouse", axis="x", speed=speed)
    gravity = chance.choice([(0.0, 0.0), (-G, 0.0), (G, 0.0)])
    with Table(
        [paddle, *row], size=(40, 20), walls=BOX, gravity=gravity, substeps=chance.substeps()
    ) as table:
        table.point_at(0, 10)
        for _ in table.ticks(3):
            assert np.diff([table.at(name)[0] for name in names]).min() > 1.5 * size


@seeds(6)
def test_coming_to_rest_is_not_an_impact(seed):
    chance = Chance(seed)
    dropped = body("ball", "dropped", (8, chance.uniform(0.3, 1)), 0.2, bounce=chance.uniform(0.3, 0.8))
    with Table([dropped], gravity=DOWN, walls=("bottom",), substeps=2) as table:
        speeds = [impact["speed"] for frame in table.ticks(5) for impact in frame.impacts]
        assert min(speeds) >= 2 * G / 120


@seeds(4)
def test_drag_stops_a_ball_after_v_squared_over_2a(seed):
    chance = Chance(seed)
    speed, drag, way = chance.uniform(1, 10), chance.uniform(1, 5), chance.direction()
    with Table([body("ball", "ball", (0, 0), 0.2, velocity=speed * way)], drag=drag) as table:
        table.run(speed / drag + 0.1)
        assert table.at("ball") == approx(way * speed**2 / (2 * drag), abs=1e-4)
        assert table.fastest() == 0
