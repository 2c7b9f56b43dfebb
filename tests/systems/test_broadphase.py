import itertools
import random

import esper
from hypothesis import given, settings
from hypothesis import strategies as st

from game.components import Acceleration, Collider, Mass, Position, Velocity
from game.systems import Broadphase, Integrate
from game.testing import isolated_world, pairs


def test_it_pairs_what_could_meet_and_nothing_else():
    wall = esper.create_entity(Position(5, 0), Collider.line(0, 4))
    esper.create_entity(Position(5, 0), Collider(1))  # fixed things never pair with each other
    esper.create_entity(Position(0, 9), Collider(0.5), Mass(1))
    ball = esper.create_entity(Position(0, 1.8), Velocity(10, 0), Collider(0.1), Mass(1))
    Integrate().process(1)
    Broadphase().process(1)
    assert pairs() == [(ball, wall)]


def test_it_pairs_a_body_with_what_only_the_top_of_its_arc_reaches():
    lid = esper.create_entity(Position(0, 1.5), Mass(1), Collider(0.2))
    ball = esper.create_entity(Position(0, 0), Velocity(0, 5), Acceleration(0, -10), Collider(0.1))
    Integrate().process(1)
    Broadphase().process(1)
    assert pairs() == [(lid, ball)]


@settings(max_examples=40, derandomize=True, deadline=None, database=None)
@given(st.integers(0, 2**32))
def test_it_finds_every_pair_that_brute_force_finds_once(seed):
    chance = random.Random(seed)
    spread, largest = chance.choice([5, 50, 5000]), chance.choice([-1, 0.5, 2.5])
    boxes, free = {}, set()
    with isolated_world():
        for _ in range(chance.choice([10, 60, 170])):
            x, y = (chance.uniform(-1, 1) * chance.choice([3, spread]) for _ in "xy")
            width, height = (10 ** chance.uniform(-2, largest) for _ in "xy")
            right, up = (chance.uniform(-1, 1) * chance.choice([0, 0.1, 0.1, 9]) for _ in "xy")
            entity = esper.create_entity(Position(x, y), Velocity(right, up), Collider.block(width, height))
            if chance.random() < 0.8:
                esper.add_component(entity, Mass(1))
                free.add(entity)
            boxes[entity] = (x + right / 2, y + up / 2, width + abs(right), height + abs(up))
        Integrate().process(1)
        Broadphase().process(1)
        found = pairs()

    def brute_force(margin):
        return {
            frozenset((a, b))
            for a, b in itertools.combinations(boxes, 2)
            if {a, b} & free
            and all(
                abs(boxes[a][n] - boxes[b][n]) <= (boxes[a][n + 2] + boxes[b][n + 2]) / 2 + margin
                for n in (0, 1)
            )
        }

    assert found == sorted(found)
    assert len(found) == len({*map(frozenset, found)})
    assert brute_force(0) <= {*map(frozenset, found)} <= brute_force(0.05)
