import esper
from pytest import approx

from game.components import Collider, Mass, Position, Velocity
from game.mechanics.breakable import Breakable
from game.mechanics.car import Car
from game.systems import Broadphase, Integrate, Narrowphase, Render, Resolve


def test_a_frame_shows_the_bodies_in_entity_order_and_is_its_own_copy():
    esper.create_entity(position := Position(1, 2), Velocity(6, 7), Collider(0.5), Mass(3))
    esper.create_entity(Position(4, 5), Collider.block(2, 1))
    render = Render()
    render.process(1 / 60)
    position.x = 9
    columns = ["x", "y", "radius", "half_width", "half_height", "mass", "velocity_x", "velocity_y"]
    assert render.frame.shapes[columns].tolist() == [(1, 2, 0.5, 0, 0, 3, 6, 7), (4, 5, 0, 1, 0.5, 0, 0, 0)]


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


def test_components_add_what_is_theirs_to_show():
    esper.create_entity(Position(0, 0))
    esper.create_entity(Position(0, 0), Breakable(hits_left=3), Car(heading=(0, 1)))
    (render := Render()).process()
    assert render.frame.shapes[["hits_left", "axis_y"]].tolist() == [(0, 0), (3, 1)]
