import esper
from pytest import approx

from game.components import Acceleration, Collider, Field, Mass, Position, Pull, Velocity
from game.systems import ClosingKick, Gravity


def test_the_uniform_field_pulls_only_what_has_a_mass():
    esper.create_entity(Field(gravity=(1, -10)))
    esper.create_entity(Position(0, 0), Mass(7), falling := Acceleration())
    esper.create_entity(Position(0, 0), fixed := Acceleration())
    Gravity().process(0.01)
    assert (falling.x, falling.y) == (1, -10)
    assert (fixed.x, fixed.y) == (0, 0)


def test_bodies_attract_with_the_inverse_square():
    esper.create_entity(Field(attraction=2))
    esper.create_entity(Position(0, 0), Mass(1), Collider(0.5), light := Acceleration())
    esper.create_entity(far := Position(3, 4), Mass(50), Collider(0.5), heavy := Acceleration())
    Gravity().process(0.01)
    assert (light.x, light.y) == approx((4 * 0.6, 4 * 0.8))
    assert (heavy.x, heavy.y) == approx((-0.08 * 0.6, -0.08 * 0.8))

    far.x, far.y = 10, 0
    Gravity().process(0.01)
    assert (light.x, light.y) == approx((1, 0))


def test_with_no_field_there_is_no_force():
    esper.create_entity(Position(0, 0), Mass(1), acceleration := Acceleration(5, 5))
    Gravity().process(0.01)
    assert (acceleration.x, acceleration.y) == (0, 0)


def test_the_closing_kick_trades_half_the_old_pull_for_half_the_new():
    esper.create_entity(Field(attraction=1))
    esper.create_entity(Position(0, 0), Pull(100))
    esper.create_entity(position := Position(10, 0), velocity := Velocity(), Mass(1))
    Gravity().process(0.1)
    position.x = 5
    ClosingKick().process(0.1)
    assert velocity.x == approx(0.05 * (1 - 4))


def test_the_closing_kick_asks_other_forces_again_with_no_time_passing():
    class Spring(esper.Processor):
        def process(self, dt):
            times.append(dt)
            acceleration.x -= 40 * position.x
            acceleration.y -= 40 * position.y

    times = []
    esper.create_entity(Field(gravity=(3, 0)))
    esper.create_entity(
        position := Position(1, 0), velocity := Velocity(), acceleration := Acceleration(), Mass(1)
    )
    Gravity().process(0.1)
    (spring := Spring()).process(0.1)
    position.x, position.y = 0.5, 0.25
    ClosingKick(spring).process(0.1)
    assert (velocity.x, velocity.y) == approx((0.05 * (40 - 20), 0.05 * (0 - 10)))
    assert times == [0.1, 0, 0]


def test_drag_is_taken_half_before_the_step_and_half_after():
    esper.create_entity(Field(drag=2))
    esper.create_entity(Position(0, 0), velocity := Velocity(0, 3), Mass(1))
    Gravity().process(0.5)
    assert velocity.y == approx(2.5)
    ClosingKick().process(0.5)
    assert velocity.y == approx(2)
