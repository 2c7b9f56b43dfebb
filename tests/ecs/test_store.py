"""Components are views onto tables, and must behave as plain ones would while entities come and go."""

import subprocess
import sys

import esper
import pytest

from game.components import (
    Acceleration,
    Bounce,
    Collider,
    Column,
    Component,
    Field,
    Mass,
    Position,
    Soft,
    Velocity,
)
from game.ecs.store import current_store
from game.systems import Gravity, Integrate
from game.testing import isolated_world


@pytest.fixture(autouse=True)
def world():
    with isolated_world():
        yield


def test_a_write_to_a_component_reaches_the_kernel():
    esper.create_entity(position := Position(0, 0), velocity := Velocity(1, 0))
    Integrate().process(1)
    velocity.x += 9
    Integrate().process(1)
    assert position.x == 11
    assert repr(position) == "Position(x=11.0, y=0.0)"


def test_state_survives_entities_coming_and_going():
    first = esper.create_entity(gone := Position(0, 0), Velocity(1, 0))
    esper.create_entity(stays := Position(10, 0), Velocity(2, 0))
    Integrate().process(1)
    esper.delete_entity(first, immediate=True)
    esper.create_entity(new := Position(20, 0), Velocity(3, 0))
    Integrate().process(1)
    assert (gone.x, stays.x, new.x) == (1, 14, 23)


def test_behaviour_follows_the_components_that_an_entity_has_now():
    field = esper.create_entity(Field(gravity=(0, -10)))
    body = esper.create_entity(Position(0, 0), velocity := Velocity())
    speeds = []
    for change in (
        lambda: None,
        lambda: esper.add_component(body, Mass(1)),
        lambda: esper.add_component(field, Field(gravity=(0, -1))),
        lambda: esper.delete_entity(field, immediate=True),
        lambda: (esper.create_entity(Field(gravity=(0, -10))), esper.remove_component(body, Mass)),
    ):
        change()
        Gravity().process(1)
        Integrate().process(1)
        speeds.append(velocity.y)
    assert speeds == [0, -10, -11, -11, -11]


def test_a_mass_brings_a_velocity_and_an_acceleration_that_queries_see():
    esper.create_entity(Field(gravity=(0, -10)))
    body = esper.create_entity(Position(0, 0), Mass(1))
    Gravity().process(1)
    Integrate().process(1)
    ((found, (velocity, acceleration)),) = esper.get_components(Velocity, Acceleration)
    assert (found, velocity.y, acceleration.y) == (body, -10, -10)


class Charge(Component):
    coulombs = Column(float, 1.5)
    hits = Column(int)


def test_a_component_of_ones_own_gets_a_table_that_follows_its_entities():
    first = esper.create_entity(Position(0, 0))
    esper.create_entity(Position(1, 0), on_body := Charge(hits=2))
    esper.create_entity(alone := Charge(coulombs=-1))
    assert current_store()[Charge].tolist() == [[(1, 1.5, 2), (-1, -1, 0)]]
    current_store()[Charge]["hits"] += 1
    on_body.coulombs = 7
    esper.delete_entity(first, immediate=True)
    assert current_store()[Charge].tolist() == [[(0, 7, 3), (-1, -1, 1)]]
    assert repr(alone) == "Charge(coulombs=-1.0, hits=1)"


def test_mistakes_in_a_component_of_ones_own_are_named():
    with pytest.raises(TypeError, match="Charge has no column colombs"):
        Charge(colombs=1)
    with pytest.raises(TypeError, match="a float, an int or a bool"):
        Column(str)
    with pytest.raises(TypeError, match='named "body"'):
        type("Owner", (Component,), {"body": Column(int)})


def test_an_isolated_world_leaves_the_one_before_alone():
    esper.create_entity(outer := Position(0, 0), Velocity(1, 0))
    worlds = esper.list_worlds()
    with isolated_world():
        Integrate().process(1)
    assert (outer.x, esper.list_worlds()) == (0, worlds)


def test_a_shared_component_is_refused():
    bounce = Bounce(0.5)
    for x in (0, 1):
        esper.create_entity(Position(x, 0), bounce)
    with pytest.raises(ValueError, match="share one Bounce"):
        Integrate().process(1)


@pytest.mark.parametrize(
    "make",
    [
        lambda: Mass(0),
        lambda: Collider(-1),
        lambda: Bounce(2),
        lambda: Collider.line(0, 0),
        lambda: Collider.block(1, 1, axis=(1, 1)),
        lambda: Soft(-1),
    ],
)
def test_an_impossible_value_is_refused(make):
    with pytest.raises(ValueError):
        make()


def test_the_engine_imports_neither_arcade_nor_pyglet():
    script = (
        "import sys, game.components, game.systems, game.simulation, game.testing;"
        "print([name for name in ('arcade', 'pyglet') if name in sys.modules])"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True).strip() == "[]"
