"""The esper processors. Those exported here are public; `game.simulation.schedule` lists their order."""

from game.systems.broadphase import Broadphase
from game.systems.gravity import ClosingKick, Gravity
from game.systems.integrate import Integrate
from game.systems.narrowphase import Narrowphase
from game.systems.render import Render
from game.systems.resolve import Resolve

__all__ = ["Broadphase", "ClosingKick", "Gravity", "Integrate", "Narrowphase", "Render", "Resolve"]
