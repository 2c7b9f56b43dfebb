"""A kind of table that every world has one of."""

from dataclasses import dataclass, field
from enum import Enum, auto
from typing import Any

import numpy as np

from game.jit.records import Rows
from game.physics.rigid.tables import JOINT, RIGID_BODY
from game.physics.tables import BLANK_BODY, BLANK_SCENE, BODY, SCENE, SENSOR


class Scope(Enum):
    """What a table has a row for."""

    WORLD = auto()  # one row, whether or not an entity has a component in it
    EVERY_BODY = auto()  # the same rows as `BODIES`
    EVERY_RIGID_BODY = auto()  # the same in a rigid world, and no rows in a plain one
    OWNERS = auto()  # each entity that has its component. `body` is its row in `BODIES`, or -1.
    OWNING_BODIES = auto()  # the same, for those that are bodies


@dataclass(eq=False)
class Table:
    """Making one registers it. It is the key to its rows in a `Store`."""

    row_type: np.dtype[Any]
    scope: Scope
    defaults: dict[str, Any] = field(default_factory=dict)  # the columns of a blank row that are not zero
    body_columns: tuple[str, ...] = ()  # those that hold a row of `BODIES` or -1, and so must follow it

    def __post_init__(self) -> None:
        TABLES.append(self)

    def blank(self, length: int) -> Rows:
        """For one copy of a world."""
        rows = np.zeros((1, length), self.row_type)
        for column, value in self.defaults.items():
            rows[column] = value
        return rows


TABLES: list[Table] = []

SCENES = Table(SCENE, Scope.WORLD, BLANK_SCENE)
BODIES = Table(BODY, Scope.EVERY_BODY, BLANK_BODY)
SENSORS = Table(SENSOR, Scope.OWNERS)
RIGID_BODIES = Table(RIGID_BODY, Scope.EVERY_RIGID_BODY, body_columns=("held_by",))
JOINTS = Table(JOINT, Scope.OWNERS)
