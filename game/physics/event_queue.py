"""Which body has the next impact: a tournament tree, with one leaf for each body.

It needs no more room however many impacts there are, and a tie goes to the lower row.
"""

import numpy as np

from game.jit.decorators import helper
from game.jit.records import Rows, record
from game.physics.tolerances import NEVER

ENTRY = record(time=float, body=int)  # entry 1 is the winner, and entry k the winner of 2k and 2k + 1


def make_queues(copies: int, bodies: int) -> Rows:
    queue = np.zeros((copies, 2 * max(bodies, 1)), ENTRY)
    queue["time"] = NEVER
    return queue


@helper
def time_booked(queue: Rows, body: int) -> float:
    return float(queue[len(queue) // 2 + body].time)


@helper
def book(queue: Rows, body: int, time: float) -> None:
    """Set the time of a body's next impact; NEVER clears it."""
    place = len(queue) // 2 + body
    while queue[place].time != time or queue[place].body != body:
        queue[place].time, queue[place].body = time, body
        if place == 1:
            return
        rival = queue[place ^ 1]
        if rival.time < time or (rival.time == time and rival.body < body):
            time, body = rival.time, rival.body
        place //= 2
