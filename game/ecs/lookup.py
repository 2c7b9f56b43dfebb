"""Finding a body's row in another table, from compiled code."""

from game.jit.decorators import helper
from game.jit.records import Rows


@helper
def row_of(rows: Rows, body: int) -> int:
    """In one copy of a table whose scope is `OWNING_BODIES`; -1 if the body has none. A binary search."""
    low, high = 0, len(rows)
    while low < high:
        middle = (low + high) // 2
        if rows[middle].body < body:
            low = middle + 1
        else:
            high = middle
    return low if low < len(rows) and rows[low].body == body else -1
