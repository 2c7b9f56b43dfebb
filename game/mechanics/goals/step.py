"""What the goals are judged on, and what a kind of goal must provide."""

from collections.abc import Callable
from typing import Annotated, NamedTuple

from game.ecs.table import Scope, Table
from game.jit.decorators import helper
from game.jit.records import Row, Rows, record

_STANDING = record(
    still_for=float,  # s for which it has been at rest
    sliding_for=float,  # s for which its velocity has been changing steadily
    velocity_x=float,  # m/s, after the last step
    velocity_y=float,
    change_x=float,  # m/s, over the last step
    change_y=float,
    rim=float,  # the same two, for the speed of its rim
    rim_change=float,
    first_angle=float,  # rad, as the run began
    opening_spin=float,  # rad/s, before the last step and after it
    spin=float,
    tethered=bool,  # joints keep it from leaving the table
    done=(int, 2),  # a bit for each goal
    done_at=float,  # s, for the goal in hand, if it did that in this step
)
STANDINGS = Table(_STANDING, Scope.EVERY_BODY)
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
    stays: Rows
    rigids: Rows  # none unless the world is rigid
    joints: Rows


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
    gradual: bool = False  # it takes time, and `time_done` raises the goal's `share` as that goes by

    @property
    def lapses(self) -> bool:
        return self.has_lapsed is not _never
