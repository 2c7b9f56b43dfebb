"""The order of the systems. The game, its previews, the checker and the solver all run this one list.

A tick is 1/60 s. It runs `STEP` once for each of the level's substeps, and then `Render`.
"""

import esper

from game.systems import Broadphase, ClosingKick, Gravity, Integrate, Narrowphase, Resolve
from game.systems.controls import Cars, Dragging, Paddles, Timers
from game.systems.goals import Breakage, Goals, Pockets, Referee, Switches

STEP: list[type[esper.Processor]] = [
    Timers,
    Paddles,
    Cars,
    Dragging,
    # A system that changes velocities belongs here, before the paths of the step are laid.
    Gravity,
    # A system that adds a force belongs here, where it can add to each `Acceleration`.
    Integrate,
    Broadphase,
    Narrowphase,
    Resolve,
    ClosingKick,
    # A system that reacts to what happened belongs here.
    Breakage,
    Pockets,
    Switches,
    Referee,
    Goals,
]


def install(systems: list[esper.Processor]) -> None:
    """Give esper's current world those of the systems that have work to do in it, in order."""
    for place, system in enumerate(systems):
        needs = getattr(system, "needs", None)
        esper.remove_processor(type(system))
        if needs is None or esper.get_component(needs):
            esper.add_processor(system, priority=-place)
