"""How a level ends, untouched and with its stored solution."""

from game.components import Outcome
from game.simulation import Simulation

SCENE_SECONDS = 3  # for a level that has no goal to end it


def endings_of(level):
    """`(outcome, stars, hash)` for each of the two runs, or for the one if it stores no solution."""
    for plan in [None, level.solution] if level.solution else [None]:
        with Simulation(level, plan) as simulation:
            frame = simulation.run(None if level.goals or level.match else SCENE_SECONDS)
            yield Outcome(frame.outcome).name.lower(), int(frame.stars), simulation.state_hash()
