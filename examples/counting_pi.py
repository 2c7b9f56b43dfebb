"""Reacting to impacts: two blocks and a wall count out the digits of pi. It needs no window.

scripts/uv run examples/counting_pi.py
"""

import esper

from game.level import parse_level
from game.simulation import Simulation
from game.systems import Stage, impacts

LEVEL = """
[world]
walls = ["left"]

[[block]]
id = "light"
at = [2, 1]
size = [1, 1]

[[block]]
id = "heavy"
at = [5, 1]
size = [2, 2]
mass = 10_000
velocity = [-1, 0]
"""


class Tally(esper.Processor):
    stage = Stage.REACT

    def __init__(self) -> None:
        self.count = 0
        self.impulses: dict[int, float] = {}  # N·s to the right, on each entity

    def process(self, dt: float) -> None:
        for impact in impacts():
            self.count += 1
            for entity, sign in ((impact.first, -1), (impact.second, 1)):
                self.impulses[entity] = (
                    self.impulses.get(entity, 0) + sign * impact.impulse * impact.normal[0]
                )


if __name__ == "__main__":
    tally = Tally()
    with Simulation(parse_level(LEVEL), systems=[tally]) as simulation:
        simulation.run(seconds=600)
        heavy = tally.impulses[simulation.entity("heavy")]
        print(f"{tally.count} impacts gave the heavy block {heavy:.0f} N·s.")
