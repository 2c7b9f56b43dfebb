"""What one tick looks like: plain arrays and events, with nothing of OpenGL in them."""

from dataclasses import dataclass

from game.jit.records import Rows
from game.physics.records import GOAL_STATE, SHAPE, UNLISTED, WALL
from game.physics.rules.tables import Outcome, Progress, Reason

__all__ = ["GOAL_STATE", "SHAPE", "TICK", "UNLISTED", "WALL", "Frame", "Outcome", "Progress", "Reason"]

TICK = 1 / 60  # s


@dataclass(slots=True)
class Frame:
    """The world after a tick. Its arrays are its own, so it can be kept. Read a column as `shapes["x"]`."""

    tick: int
    shapes: Rows  # of SHAPE, in entity order: the level's parts, then its walls, then any others
    impacts: Rows  # of `game.physics.records.IMPACT`, during this tick; `first` and `second` index `shapes`
    goals: Rows  # of GOAL_STATE: the level's goals, then its stars
    outcome: int = Outcome.OPEN  # once decided it stays, though the bodies move on
    reason: int = Reason.NONE
    culprit: int = -1  # the index in `shapes` of the body that lost the run, if one did
    stars: int = 0  # 1 to 3 once won
    score: tuple[int, int] = (0, 0)  # left and right, in a match
    impact_count: int = 0  # since the start; `impacts` leaves some out in a very busy tick
    strained_steps: int = 0  # steps so far that ran out of work budget

    @property
    def time(self) -> float:
        return self.tick * TICK
