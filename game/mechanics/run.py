"""What the mechanics share about a run: how it stands, and what has become of each body."""

from enum import IntEnum
from typing import Annotated

from game.components.frame import Frame
from game.ecs.component import Column, Component
from game.ecs.store import Store
from game.ecs.table import Scope, Table
from game.jit.records import Rows, record
from game.physics.tolerances import NEVER


class Run(Component, scope=Scope.WORLD, body_columns=("culprit",)):
    """The table's size and the time allowed, and whether the run is won."""

    outcome = Column(int)
    reason = Column(int)
    culprit = Column(int, -1)
    stars = Column(int)
    width = Column(float, NEVER)
    height = Column(float, NEVER)
    time_limit = Column(float, NEVER)
    parts_placed = Column(int)
    disturbed = Column(bool)  # in this step, something changed that may set bodies moving

    @staticmethod
    def add_to_frame(store: Store, frame: Frame) -> None:
        frame.outcome, frame.reason, frame.culprit, frame.stars = store[Run].item(0)[1:5]


class Fate(IntEnum):
    """Why a body is off the table for good, so that no switch can bring it back."""

    IN_PLAY = 0
    IN_TRAY = 1
    BROKEN = 2
    POCKETED = 3
    REMOVED = 4  # by a cut


FATES = Table(record(fate=int), Scope.EVERY_BODY)

Runs = Annotated[Rows, Run.table.row_type, 1]
Fates = Annotated[Rows, FATES.row_type, 2]
