import esper
import pytest

from game.components import Acceleration, Field, Mass, Position, Velocity
from game.systems import Integrate, Render
from game.systems.clock import Clock


def test_a_body_moves_at_its_velocity():
    body = esper.create_entity(Position(0, 0), Velocity(3, 4))
    Integrate().process(0.5)
    position = esper.component_for_entity(body, Position)
    assert (position.x, position.y) == (1.5, 2.0)


def test_one_long_step_lands_on_the_parabola():
    esper.create_entity(position := Position(1, 0), velocity := Velocity(2, 10), Acceleration(4, -10))
    Integrate().process(1.5)
    assert (position.x, position.y) == (4 + 2 * 1.5**2, 10 * 1.5 - 5 * 1.5**2)
    assert (velocity.x, velocity.y) == (8, -5)


@pytest.mark.parametrize(("push", "x"), [((3, 4), 0), ((3, 4.1), 1.5)])
def test_drag_holds_a_standing_body_against_any_smaller_sum_of_forces(push, x):
    esper.create_entity(Field(drag=5))
    esper.create_entity(position := Position(0, 0), Acceleration(*push), Mass(1))
    Integrate().process(1)
    assert position.x == x


@pytest.mark.parametrize("velocity", [(1, 0), (0, 1)])
def test_drag_does_not_hold_a_body_that_moves(velocity):
    esper.create_entity(Field(drag=5))
    esper.create_entity(Position(0, 0), going := Velocity(*velocity), Acceleration(2, 0), Mass(1))
    Integrate().process(1)
    assert going.x == velocity[0] + 2


def test_where_there_is_a_clock_it_alone_keeps_the_time():
    Clock().process(0.5)
    Integrate().process(0.5)
    Integrate().process(0.5)
    (render := Render()).process()
    assert render.frame.time == 0.5


def test_a_body_with_no_velocity_stays():
    esper.create_entity(position := Position(1, 2))
    Integrate().process(1)
    assert (position.x, position.y) == (1, 2)
