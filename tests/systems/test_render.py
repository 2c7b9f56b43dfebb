import esper
from pytest import approx

from game.components import Collider, Mass, Position, Velocity
from game.systems import Broadphase, Integrate, Narrowphase, Render, Resolve


def test_a_frame_shows_the_bodies_in_entity_order_and_is_its_own_copy():
    esper.create_entity(position := Position(1, 2), Collider(0.5), Mass(3))
    esper.create_entity(Position(4, 5), Collider.block(2, 1))
    render = Render()
    render.process(1 / 60)
    position.x = 9
    columns = ["x", "y", "radius", "half_width", "half_height", "mass"]
    assert render.frame.shapes[columns].tolist() == [(1, 2, 0.5, 0, 0, 3), (4, 5, 0, 1, 0.5, 0)]


def test_an_impact_is_in_one_frame_only():
    esper.create_entity(Position(0, 0), Velocity(120, 0), Collider(1), Mass(2))
    esper.create_entity(Position(2, 0), Collider.line(0, 4))
    for system in (Integrate(), Broadphase(), Narrowphase(), Resolve(), render := Render()):
        system.process(1 / 60)
    (impact,) = render.frame.impacts
    assert (impact.time, impact.x, impact.y, impact.impulse) == approx((1 / 120, 2, 0, 480))
    assert render.frame.tick == 1

    render.process(1 / 60)
    assert (len(render.frame.impacts), render.frame.impact_count) == (0, 1)
