"""Prints the hash of a short run that uses every kernel. `test_determinism` runs it in many ways."""

from game.level.model.goals import Goal
from game.level.model.level import Level, World
from game.level.model.parts import Ball, Block, Car, Line, Paddle, Zone
from game.level.model.rules import Switch
from game.simulation import Simulation

MACHINE = Level(
    world=World(size=(4, 3), gravity=(0, -10), attraction=0.01, drag=0.1, friction=0.2),
    balls=(
        Ball(
            id="grain", at=(0.2, 0.11), radius=0.1, repeat=(5, 5), spacing=(0.21, 0.21), scatter=1, bounce=0.4
        ),
        Ball(id="cue", at=(2, 1.2), radius=0.15, velocity=(-7, -3), mass=5),
    ),
    blocks=(
        Block(at=(2.5, 0.2), size=(0.4, 0.4), velocity=(-2, 0), friction=0.3),
        Block(at=(2, 2), size=(1, 0.2), angle=17, fixed=True, breaks=1),
    ),
    lines=(Line(id="gate", start=(1.3, 0.9), end=(1.9, 0.5), bounce=0.7),),
    paddles=(Paddle(at=(3.8, 2), size=(0.1, 0.5), control="track", track="cue", speed=2),),
    cars=(Car(at=(2.9, 1.5), radius=0.2, wander=90), Car(at=(3.32, 1.5), radius=0.2, heading=170)),
    zones=(Zone(id="ring", at=(1.6, 1), radius=0.3),),
    goals=(Goal(body="cue", rest="ring"),),
    switches=(Switch(enter="ring", opens="gate", seconds=0.1),),
)

if __name__ == "__main__":
    with Simulation(MACHINE) as simulation:
        simulation.run(0.15)
        print(simulation.state_hash())
