"""The order of the systems. The game, its previews, the checker and the solver all run this one list.

A tick is 1/60 s. It runs `STEP` once for each of the level's substeps, and then `Render`.
"""

import esper

from game.systems import Broadphase, ClosingKick, Gravity, Integrate, Narrowphase, Resolve
from game.systems.controls import Cars, Dragging, Paddles, Timers
from game.systems.goals import Breakage, Goals, Referee, Switches

STEP: list[type[esper.Processor]] = [
    Timers,
    Paddles,
    Cars,
    Dragging,
    # A system that changes velocities belongs here, before the paths of the step are laid.
    Gravity,
    Integrate,
    Broadphase,
    Narrowphase,
    Resolve,
    ClosingKick,
    # A system that reacts to what happened belongs here.
    Breakage,
    Switches,
    Referee,
    Goals,
]
