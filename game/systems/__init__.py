"""The engine's esper processors, and what a system of your own needs. All that is exported here is public."""

from game.ecs.system import Stage
from game.systems.broadphase import Broadphase
from game.systems.closing_kick import ClosingKick
from game.systems.gravity import Gravity
from game.systems.integrate import Integrate
from game.systems.narrowphase import Narrowphase
from game.systems.render import Render
from game.systems.resolve import Impact, Resolve, impacts

__all__ = [
    "Broadphase",
    "ClosingKick",
    "Gravity",
    "Impact",
    "Integrate",
    "Narrowphase",
    "Render",
    "Resolve",
    "Stage",
    "impacts",
]
