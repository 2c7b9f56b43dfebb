"""What ties a body to its level and to the rules. Neither component is public."""

from game.ecs.component import Column, Component
from game.ecs.table import BODIES


class Listed(Component, table=BODIES):
    """Which of the level's parts it is, and whether it is on the table now."""

    part = Column(int)
    present = Column(bool, True)


class Tags(Component, table=BODIES):
    """A bit for each name that it answers to."""

    tags = Column(int)
