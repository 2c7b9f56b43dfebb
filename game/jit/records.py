"""Tables as compiled code sees them: numpy arrays of records."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Rows = NDArray[Any]  # an array of one of the record types
Row = Any  # one of its elements: a view, whose fields are attributes


def record(**fields: Any) -> np.dtype[Any]:
    """A row type whose fields read as attributes, compiled or not."""
    return np.dtype((np.record, np.dtype(list(fields.items()), align=True)), align=True)
