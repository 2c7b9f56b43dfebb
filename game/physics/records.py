"""The rows that kernels work on."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Rows = NDArray[Any]  # an array of one of the record types
Row = Any  # one of its elements: a view, whose fields are attributes


def record(**fields: Any) -> np.dtype[Any]:
    """A row type whose fields read as attributes, compiled or not."""
    return np.dtype((np.record, np.dtype(list(fields.items()), align=True)), align=True)


IMPACT = record(
    time=float,  # s since the run began
    first=np.int32,
    second=np.int32,
    x=float,  # where they touch
    y=float,
    normal_x=float,  # unit, from the first to the second
    normal_y=float,
    impulse=float,  # N·s, along the normal
    speed=float,  # m/s at which they closed, along the normal
    first_centre=(float, 2),
    second_centre=(float, 2),
    first_before=(float, 2),  # velocities
    first_after=(float, 2),
    second_before=(float, 2),
    second_after=(float, 2),
)
