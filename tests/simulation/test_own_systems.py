"""A system that someone else writes in plain Python is obeyed everywhere."""

from dataclasses import dataclass

import esper
import numpy as np
import pytest
from pytest import approx

from game.components import Collider, Mass, Position, Velocity
from game.level.model.goals import Goal
from game.level.model.moves import Aim
from game.level.model.parts import Zone
from game.simulation import schedule
from game.simulation.batch import Batch
from game.systems import Gravity
from tests.support.table import DOWN, Table, body, level

BOX = ("left", "right", "bottom", "top")


class Wind(esper.Processor):
    def process(self, dt):
        for _, (velocity, _mass) in esper.get_components(Velocity, Mass):
            velocity.x += 2 * dt


@dataclass
class Age:
    steps: int = 0


class Fountain(esper.Processor):
    """Makes a ball every tenth step, and deletes each a while later."""

    def __init__(self):
        self.steps = 0

    def process(self, dt):
        self.steps += 1
        if self.steps % 10 == 0:
            esper.create_entity(
                Position(8, 6), Velocity(self.steps % 3 - 1, -9), Mass(1), Collider(0.1), Age()
            )
        for entity, age in esper.get_component(Age):
            age.steps += 1
            if age.steps > 95:
                esper.delete_entity(entity, immediate=entity % 2)


def add(monkeypatch, system, place):
    monkeypatch.setattr(schedule, "STEP", [*schedule.STEP[:place], system, *schedule.STEP[place:]])


def test_the_solver_obeys_it(monkeypatch):
    things = [body("ball", "cue", (2, 1), 0.2), Zone(id="ring", at=(6, 7), radius=0.3)]
    rules = {"aims": (Aim(body="cue", speed=(3, 3)),), "goals": (Goal(body="cue", enter="ring"),)}
    straight_up = np.array([[90.0, 3.0]])  # in 2 s it rises 6 m, and the wind carries it 4 m
    with Batch(level(things, rules=rules)) as batch:
        assert not batch.run(straight_up)["won"]
    add(monkeypatch, Wind, schedule.STEP.index(Gravity))
    with Batch(level(things, rules=rules)) as batch:
        assert batch.run(straight_up)["won"]


def test_it_does_not_slow_the_solver_in_a_level_that_does_not_need_it(monkeypatch):
    monkeypatch.setattr(Wind, "needs", Age, raising=False)
    add(monkeypatch, Wind, 0)
    with Batch(level([body("ball", "cue", (2, 1), 0.2)])) as batch:
        assert batch.at_once > 1


@pytest.mark.parametrize("place", range(len(schedule.STEP) + 1))
def test_it_may_add_and_delete_entities_anywhere_in_the_step(monkeypatch, place):
    add(monkeypatch, Fountain, place)
    row = [body("ball", f"{n}", (0.3 + 0.5 * n, 0.25), 0.25, bounce=0.3) for n in range(30)]
    with Table(row, gravity=DOWN, walls=BOX) as table:
        table.run(1)
        snapshot, count = table.snapshot(), len(table.frame.shapes)
        assert count == approx(30 + 4 + 9.5, abs=1)
        assert table.run(1).impact_count > 10
        assert table.deepest_overlap() < 0.02
        ending = table.state_hash()
        table.restore(snapshot)
        assert len(table.frame.shapes) == count
        table.run(1)
        assert table.state_hash() == ending
        table.reset()
        table.run(2)
        assert table.state_hash() == ending
