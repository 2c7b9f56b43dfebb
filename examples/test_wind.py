"""Testing a system alone: no window, no level and no other system.

scripts/test examples/test_wind.py
"""

from dataclasses import dataclass

import esper

from game.components import Acceleration, Mass
from game.systems import Stage
from game.testing import isolated_world


@dataclass
class Wind:
    """Any object can be a component."""

    force: float  # N on every body, to the right


class Blow(esper.Processor):
    stage = Stage.FORCES
    needs = Wind  # a simulation skips the system while no entity has this

    def process(self, dt: float) -> None:
        for _, wind in esper.get_component(Wind):
            for _, (acceleration, mass) in esper.get_components(Acceleration, Mass):
                acceleration.x += wind.force / mass.kg


def test_wind_speeds_up_a_light_body_more() -> None:
    with isolated_world():
        esper.create_entity(Wind(force=6))
        esper.create_entity(light := Acceleration(), Mass(1))
        esper.create_entity(heavy := Acceleration(), Mass(3))

        Blow().process(0.5)

        assert (light.x, heavy.x) == (6, 2)
