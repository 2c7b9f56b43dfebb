"""The stages of a step, and what the game's own systems have in common."""

from enum import Enum, auto
from typing import ClassVar

import esper


class Stage(Enum):
    """Where in a step a system runs. Name one as the `stage` of an `esper.Processor`."""

    CONTROL = auto()  # before the forces: steer, set velocities, keep time
    FORCES = auto()  # add to each `Acceleration`. It runs again, with a `dt` of 0, half way and at the end.
    REACT = auto()  # after the collisions: read `impacts()`


class TableSystem(esper.Processor):
    """A system that keeps all its state in the store's tables, and works on every copy of the world at once.

    Any other `esper.Processor` sees only the first copy. In a level that needs one, the solver plays its
    plans one at a time.
    """

    needs: ClassVar[type | None] = None  # a simulation skips the system while no entity has this component
