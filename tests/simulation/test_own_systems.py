"""A system that someone else writes in plain Python is obeyed everywhere."""

import math
from dataclasses import dataclass

import esper
import numpy as np
import pytest
from pytest import approx

from game.components import Acceleration, Collider, Column, Component, Mass, Outcome, Position, Velocity
from game.level.model.goals import Goal
from game.level.model.moves import Aim
from game.level.model.parts import Zone
from game.mechanics.registry import SYSTEMS, Slot
from game.simulation import Simulation
from game.simulation.batch import Batch
from game.systems import Stage, impacts
from tests.support.table import DOWN, Table, body, level, line

BOX = ("left", "right", "bottom", "top")
CUE = body("ball", "cue", (2, 1), 0.2)


def force(newtons):
    """A system for a force that is a function of a body's position and velocity."""

    class Force(esper.Processor):
        stage = Stage.FORCES

        def process(self, dt):
            for _, (at, going, acceleration, mass) in esper.get_components(
                Position, Velocity, Acceleration, Mass
            ):
                x, y = newtons(at, going)
                acceleration.x += x / mass.kg
                acceleration.y += y / mass.kg

    return Force


WIND = force(lambda at, going: (2, 0))


@dataclass
class Age:
    steps: int = 0


class Fountain(esper.Processor):
    """Makes a ball every tenth step, and deletes each a while later."""

    def __init__(self):
        self.steps = 0

    def process(self, dt):
        if not dt:  # as a force, it is being asked again
            return
        self.steps += 1
        if self.steps % 10 == 0:
            esper.create_entity(
                Position(8, 6), Velocity(self.steps % 3 - 1, -9), Mass(1), Collider(0.1), Age()
            )
        for entity, age in esper.get_component(Age):
            age.steps += 1
            if age.steps > 95:
                esper.delete_entity(entity, immediate=entity % 2)


def test_each_stage_runs_in_its_place():
    seen = []

    def witness(stage):
        def process(self, dt):
            ((_, (at, acceleration)),) = esper.get_components(Position, Acceleration)
            seen.append((stage, dt, at.y < 1, acceleration.y))

        return type(stage.name, (esper.Processor,), {"stage": stage, "process": process})

    with Table(
        [CUE], gravity=DOWN, substeps=1, systems=[witness(stage) for stage in reversed(Stage)]
    ) as table:
        table.tick()
    assert seen == [
        (Stage.CONTROL, 1 / 60, False, 0),
        (Stage.FORCES, 1 / 60, False, -10),
        (Stage.FORCES, 0, True, -10),  # half way
        (Stage.FORCES, 0, True, -10),
        (Stage.REACT, 1 / 60, True, -10),
    ]


def test_a_steady_force_gives_an_exact_parabola():
    with Table([CUE], gravity=DOWN, systems=[WIND]) as table:
        table.run(2)
        assert (*table.at("cue"), *table.velocity("cue")) == approx((6, -19, 4, -20), rel=1e-12)


@pytest.mark.parametrize("substeps", [2, 3, 8])
@pytest.mark.parametrize("velocity", [(0, 0), (0, 3)])
def test_a_spring_keeps_its_energy_and_its_period(substeps, velocity):
    spring = force(lambda at, going: (-40 * at.x, -40 * at.y))
    with Table(
        [body("ball", "cue", (1, 0), 0.1, velocity=velocity)], substeps=substeps, systems=[spring]
    ) as table:
        start = 20 + table.energy()
        for frame in table.ticks(20):
            assert 20 * np.sum(table.at("cue") ** 2) + table.energy() == approx(start, rel=1e-3)
            assert table.at("cue")[0] == approx(math.cos(math.sqrt(40) * frame.time), abs=0.02)


def test_a_force_that_depends_on_the_velocity_is_right_to_second_order():
    air = force(lambda at, going: (-2 * going.x, 0))
    with Table([body("ball", "cue", (0, 0), 0.1, velocity=(10, 0))], systems=[air]) as table:
        table.run(1)
        assert table.velocity("cue")[0] == approx(10 * math.exp(-2), rel=2e-4)


def test_a_force_that_keeps_its_own_time_sees_each_second_once():
    class Burn(esper.Processor):
        stage, seconds = Stage.FORCES, 0.0

        def process(self, dt):
            self.seconds += dt

    with Table([CUE], systems=[burn := Burn()]) as table:
        table.run(2)
        assert burn.seconds == approx(2)
        table.reset()
        assert burn.seconds == 0


@pytest.mark.parametrize(("gravity", "speed"), [(0, 0), (-4, 0), (2, 1)])
def test_drag_works_against_the_sum_of_the_forces(gravity, speed):
    with Table([CUE], gravity=(gravity, 0), drag=3, systems=[WIND]) as table:
        table.run(1)
        assert table.velocity("cue") == approx([speed, 0], abs=0.02)
        assert (table.at("cue")[0] == 2) == (speed == 0)


@pytest.mark.parametrize("drag", [0, 3])
def test_a_body_rests_against_the_force(drag):
    things = [CUE, Zone(id="home", at=(2, 1), radius=1), *([] if drag else [line((2.2, 0), (2.2, 2))])]
    rules = {"goals": (Goal(body="cue", rest="home"),)}
    with Table(things, rules=rules, drag=drag, systems=[WIND]) as table:
        assert table.run().outcome == Outcome.WON
        assert (*table.at("cue"), table.frame.impact_count) == approx((2, 1, 0))


def test_a_ball_that_is_being_blown_back_has_not_left_the_table():
    things = [body("ball", "cue", (2, 1), 0.2, velocity=(-6, 0)), Zone(id="home", at=(5, 1), radius=1)]
    rules = {"goals": (Goal(body="cue", enter="home"),)}
    for systems, outcome in (([], Outcome.LOST), ([WIND], Outcome.WON)):
        with Table(things, rules=rules, systems=systems) as table:
            assert table.run().outcome == outcome


@pytest.mark.parametrize("stage", [Stage.CONTROL, Stage.REACT])
def test_a_system_sees_each_impact_once_and_scrubbing_changes_nothing(stage):
    class Listen(esper.Processor):
        def __init__(self):
            self.stage, self.heard = stage, []

        def process(self, dt):
            self.heard += impacts()

    ball = body("ball", "cue", (8, 1), 0.5, velocity=(15.1, 0), mass=2)
    with Table([ball], walls=BOX, substeps=3, systems=[listen := Listen()]) as table:
        table.run(0.5)  # the first impact is in its very last step
        snapshot = table.snapshot()
        for _ in range(2):
            table.run(2.4)
            walls = [table.entity(name) for name in ("right", "left", "right")]
            assert [(each.first, each.second) for each in listen.heard] == [
                (table.entity("cue"), wall) for wall in walls
            ]
            assert [each.time for each in listen.heard] == approx(np.array([7.5, 22.5, 37.5]) / 15.1)
            table.restore(snapshot)


class Heat(Component):
    joules = Column(float)


class Warm(esper.Processor):
    stage, needs = Stage.REACT, Heat

    def process(self, dt):
        for _, heat in esper.get_component(Heat):
            heat.joules += dt


def test_what_setup_adds_outlives_reset_and_is_scrubbed():
    calls, heat = [], Heat(joules=5)

    def setup(simulation):
        calls.append(len(simulation.frame.shapes))
        esper.add_component(simulation.entity("cue"), heat)
        esper.create_entity(Position(9, 9), Mass(1))

    with Table([CUE], systems=[Warm, WIND], setup=setup) as table:
        for _ in range(2):
            assert (heat.joules, table.frame.shapes["x"].tolist()) == (5, [2, 9])
            table.run(1)
            assert (heat.joules, *table.frame.shapes["x"]) == approx((6, 3, 10))
            table.reset()
    assert calls == [1]


def test_a_system_may_hold_on_to_a_component_and_to_its_simulation():
    class Brake(esper.Processor):
        stage = Stage.CONTROL

        def process(self, dt):
            self.velocity.y = self.simulation.level.world.size[1]

    def setup(simulation):
        brake.simulation = simulation
        brake.velocity = esper.component_for_entity(simulation.entity("cue"), Velocity)

    with Table([CUE], systems=[brake := Brake()], setup=setup) as table:
        table.reset()
        table.run(1)
        assert table.at("cue") == approx([2, 10])


def test_the_plan_reaches_its_body_when_setup_deletes_another():
    rules, plan = {"aims": (Aim(body="cue", speed=(3, 3)),)}, {("cue", "angle"): 90, ("cue", "speed"): 3}
    both = level([body("ball", "other", (5, 5), 0.2), CUE], rules=rules)
    with Simulation(
        both, plan, setup=lambda simulation: esper.delete_entity(simulation.entity("other"))
    ) as simulation:
        assert simulation.frame.shapes[["part", "velocity_y"]].tolist() == [(1, 3)]


def test_entities_by_id():
    pegs = body("ball", "peg", (5, 5), 0.2, repeat=2, spacing=(1, 0))
    with Table([CUE, pegs, Zone(id="ring", at=(1, 1), radius=1)], walls=BOX) as table, table.world:
        places = [
            esper.component_for_entity(table.entity(name), Position).x for name in ("cue", "peg#2", "left")
        ]
        assert places == [2, 6, -0.5]
        assert esper.entity_exists(table.entity("ring"))
        with pytest.raises(KeyError, match='did you mean "cue"'):
            table.entity("cuw")
        with pytest.raises(KeyError, match="peg#1"):
            table.entity("peg")


@pytest.mark.parametrize(
    ("systems", "cause"),
    [
        ([Fountain], "Fountain needs a stage"),
        ([print], "esper.Processor"),
        (Warm, "a list"),
        ([Warm] * 2, "twice"),
    ],
)
def test_what_cannot_join_a_step_is_refused_and_leaves_no_world_behind(systems, cause):
    worlds = esper.list_worlds()
    with pytest.raises((TypeError, ValueError), match=cause):
        Table([CUE], systems=systems)
    assert esper.list_worlds() == worlds


def test_the_solver_obeys_a_mechanic_in_plain_python(monkeypatch):
    things = [CUE, Zone(id="ring", at=(6, 7), radius=0.3)]
    rules = {"aims": (Aim(body="cue", speed=(3, 3)),), "goals": (Goal(body="cue", enter="ring"),)}
    straight_up = np.array([[90.0, 3.0]])  # in 2 s it rises 6 m, and the wind carries it 4 m
    with Batch(level(things, rules=rules)) as batch:
        assert not batch.run(straight_up)["won"]
    monkeypatch.setitem(SYSTEMS, WIND, Slot(Stage.FORCES, 50, steady=False))
    with Batch(level(things, rules=rules)) as batch:
        assert batch.run(straight_up)["won"]


def test_it_does_not_slow_the_solver_in_a_level_that_does_not_need_it(monkeypatch):
    monkeypatch.setitem(SYSTEMS, Warm, Slot(Stage.REACT, 50, steady=False))
    with Batch(level([CUE])) as batch:
        assert batch.at_once > 1


@pytest.mark.parametrize("stage", Stage)
def test_it_may_add_and_delete_entities_in_any_stage(stage):
    fountain = Fountain()
    fountain.stage = stage
    row = [body("ball", f"{n}", (0.3 + 0.5 * n, 0.25), 0.25, bounce=0.3) for n in range(30)]
    with Table(row, gravity=DOWN, walls=BOX, systems=[fountain]) as table:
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
