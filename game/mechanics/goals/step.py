"""What the goals are judged on, and what a kind of goal must provide."""

from collections.abc import Callable
from typing import Annotated, NamedTuple

from game.ecs.table import Scope, Table
from game.jit.decorators import helper
from game.jit.records import Row, Rows, record

# How each body stands: for how many seconds it has been at rest, and a bit for each goal that it has done.
STANDINGS = Table(record(still_for=float, done=(int, 2)), Scope.EVERY_BODY)
Standings = Annotated[Rows, STANDINGS.row_type, 2]


class Step(NamedTuple):
    """One copy of the world, after a step."""

    scene: Row
    run: Row
    bodies: Rows
    fates: Rows
    standings: Rows
    zones: Rows
    impacts: Rows  # of this step
    goals: Rows


@helper
def _never(step: Step, index: int) -> bool:
    return False


class Objective(NamedTuple):
    """A kind of goal. Its functions are helpers, and `index` is a body's row."""

    key: str  # in a level file
    # `(step, goal, index, since)`: when in this step the body did it, or NEVER; and its speed then.
    time_done: Callable[[Step, Row, int, float], tuple[float, float]]
    # `(step, index)`: whether a body that has done it has to do it again.
    has_lapsed: Callable[[Step, int], bool] = _never
    seeks_bodies: bool = False  # its target is a body, not a zone

    @property
    def lapses(self) -> bool:
        return self.has_lapsed is not _never
