"""Prints the hashes of two short runs that use every kernel. `test_determinism` runs it in many ways."""

from game.level.model.goals import Goal
from game.level.model.joints import Hinge, Rope, Spring
from game.level.model.level import Level, World
from game.level.model.parts import Arc, Ball, Block, Car, Line, Paddle, Polygon, Zone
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

_LOOSE = {"turns": True, "bounce": 0.5, "friction": 0.3}
TURNING = Level(
    world=World(size=(4, 3), gravity=(0, -10), substeps=1),
    balls=(Ball(id="bob", at=(1, 2), radius=0.2, velocity=(6, 0), **_LOOSE),),
    blocks=(Block(id="flap", at=(1.4, 2), size=(0.1, 1), **_LOOSE),),
    others=(
        Polygon(id="dart", points=((2.8, 0.12), (3, 0.2), (3.2, 0.12), (3, 0.5)), velocity=(1, -1), **_LOOSE),
        Arc(at=(3, 1), radius=0.95, angle=(200, 340), belt=1),
        Hinge(body="flap", at=(1.4, 2.5), range=(-10, 10), motor=-20, torque=0.1),
        Rope(body="bob", to=(1, 2.9)),
        Spring(body="dart", to=(3, 2), stiffness=5, damping=0.1),
    ),
)

if __name__ == "__main__":
    for level, seconds in ((MACHINE, 0.15), (TURNING, 0.05)):
        with Simulation(level) as simulation:
            simulation.run(seconds)
            print(simulation.state_hash(), end=" ")
