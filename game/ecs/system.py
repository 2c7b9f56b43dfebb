"""What the game's own systems have in common."""

from typing import ClassVar

import esper


class TableSystem(esper.Processor):
    """A system that works on the store's tables, and so on every copy of the world at once.

    Any other `esper.Processor` sees only the first copy. In a level that needs one, the solver plays its
    plans one at a time.
    """

    needs: ClassVar[type | None] = None  # a simulation skips the system while no entity has this component
