"""A body passes a gap of its own width, and keeps its speed along it."""

import numpy as np
import pytest
from pytest import approx

from game.level.model.parts import Block
from tests.support.table import DOWN, Chance, G, Table, body, line, seeds


def side(kind, at, along, out, length, **matter):
    """Something fixed whose face runs from `at`, with its bulk on the side `out`."""
    if kind == "line":
        return line(at, at + length * along, **matter)
    if kind == "peg":
        return body("ball", None, at + length / 4 * out, length / 4, fixed=True, **matter)
    angle = float(np.degrees(np.arctan2(along[1], along[0])))
    middle = tuple(map(float, at + length / 2 * along + 0.5 * out))
    return Block(at=middle, size=(length, 1), angle=angle, fixed=True, **matter)


@seeds(30)
def test_a_body_in_line_with_the_gap_goes_through_untouched(seed):
    chance = Chance(seed)
    shape, size, speed = chance.choice(["ball", "ball", "block"]), chance.size(), chance.between(0.5, 50)
    along = chance.direction() if shape == "ball" and seed % 2 else np.array([1.0, 0.0])
    across = np.array([-along[1], along[0]])
    matter = {"bounce": chance.choice([0, 0.5, 1]), "friction": chance.choice([0, 0.5])}
    things = [body(shape, "it", -(2 * size + 0.1) * along, size, velocity=speed * along)] + [
        side(chance.choice(["line", "peg", "block"]), way * size * across, along, way * across, 1, **matter)
        for way in (-1, 1)
    ]
    with Table(things, chance, substeps=chance.substeps()) as table:
        frame = table.run(0.1 + (4 * size + 2) / speed)
        assert table.velocity("it") == approx(speed * along, abs=1e-4 * speed)
        assert (frame.impact_count, frame.strained_steps) == (0, 0)


@seeds(15)
def test_a_ball_funnelled_into_a_chute_falls_freely_down_it(seed):
    chance = Chance(seed)
    size, bounce = chance.choice([0.1, 0.25, 0.5, chance.size()]), chance.choice([0, 0.3, 0.6])
    wide, high = size + chance.uniform(2, 3), chance.uniform(1.5, 4)
    things = [body("ball", "it", (chance.uniform(-1, 1), high + size), size, bounce=bounce)]
    for way in (-1, 1):
        things += [line((way * wide, high), (way * size, 0)), line((way * size, 0), (way * size, -50))]
    with Table(things, chance, gravity=DOWN, substeps=chance.substeps()) as table:
        assert any(table.at("it")[1] < -0.1 for _ in table.ticks(15))
        speed, impacts = table.velocity("it")[1], table.frame.impact_count
        frame = table.run(1)
        assert (*table.velocity("it"), table.at("it")[0]) == approx((0, speed - G, 0), abs=1e-6)
        assert (frame.impact_count, frame.strained_steps) == (impacts, 0)


@seeds(15)
def test_a_ball_that_rattles_into_a_gap_between_pegs_drops_through(seed):
    chance = Chance(seed)
    size, peg = chance.choice([0.1, 0.25, 0.4]), chance.choice([0.1, 0.25, 1])
    pegs = [body("ball", None, (way * (size + peg), 0), peg, fixed=True) for way in (-1, 1)]
    start = chance.uniform(-0.3, 0.3) * (size + peg), size + peg + 0.01
    ball = body("ball", "it", start, size, bounce=chance.choice([0, 0.4, 0.8]))
    with Table([ball, *pegs], chance, gravity=DOWN, substeps=chance.substeps()) as table:
        frame = table.run(8)
        assert table.at("it")[1] < -5
        assert frame.strained_steps == 0
        assert frame.impact_count < 100


@seeds(15)
def test_an_elastic_ball_comes_out_of_a_throat_as_fast_as_it_went_in(seed):
    chance = Chance(seed)
    size, peg, speed = chance.size(), chance.size(), chance.between(1, 50)
    pegs = [body("ball", None, (0, way * (size + peg)), peg, fixed=True) for way in (-1, 1)]
    start = -2 * (size + peg), chance.uniform(-0.1, 0.1) * (size + peg)
    with Table([body("ball", "it", start, size, velocity=(speed, 0)), *pegs], chance) as table:
        frame = table.run(20 * (size + peg) / speed + 0.1)
        assert np.hypot(*table.velocity("it")) == approx(speed, rel=1e-5)
        assert frame.strained_steps == 0


@pytest.mark.parametrize("short", [1e-6, 1e-3, 0.05])
@pytest.mark.parametrize("kind", ["peg", "line"])
def test_a_gap_that_is_too_narrow_still_stops_it(kind, short):
    down, right = np.array([0.0, -1.0]), np.array([1.0, 0.0])
    sides = [side(kind, way * (0.25 - short / 2) * right, down, way * right, 1) for way in (-1, 1)]
    with Table([body("ball", "it", (0, 1), 0.25, bounce=0), *sides], gravity=DOWN) as table:
        table.run(3)
        assert table.at("it")[1] > 0
