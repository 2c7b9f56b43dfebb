"""Adding a force: a spring ties the ball of a shipped level to the middle of the table.

scripts/uv run examples/spring.py
"""

import esper

from game.components import Acceleration, Column, Component, Mass, Position
from game.simulation import Simulation
from game.systems import Stage
from game.window import play


class Spring(Component):
    x = Column(float)  # m, of its far end
    y = Column(float)
    stiffness = Column(float, 1)  # N/m


class Springs(esper.Processor):
    stage = Stage.FORCES

    def process(self, dt: float) -> None:
        for _, (spring, at, mass, acceleration) in esper.get_components(Spring, Position, Mass, Acceleration):
            acceleration.x += spring.stiffness * (spring.x - at.x) / mass.kg
            acceleration.y += spring.stiffness * (spring.y - at.y) / mass.kg


def tie_the_ball(simulation: Simulation) -> None:
    esper.add_component(simulation.entity("ball"), Spring(x=8, y=4.5, stiffness=0.8))


if __name__ == "__main__":
    play("box/mirror-image", systems=[Springs], setup=tie_the_ball)  # see the aiming guide bend
