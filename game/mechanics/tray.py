"""Parts that the player sets down, or leaves in the tray."""

import numpy as np
from numpy.typing import NDArray

from game.ecs.store import Store
from game.mechanics.registry import applies
from game.mechanics.run import FATES, Fate, Run


@applies("placed")
def place(store: Store, body: int, placed: NDArray[np.float64]) -> None:
    left_out = np.flatnonzero(placed == 0)
    store.bodies["present"][left_out, body] = False
    store.tables[FATES]["fate"][left_out, body] = Fate.IN_TRAY
    store[Run]["parts_placed"][: len(placed)] += placed == 1
