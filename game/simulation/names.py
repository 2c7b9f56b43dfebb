"""A level's ids and tags as the bits that kernels compare."""

from game.level.model.level import Level
from game.level.model.parts import Thing
from game.physics.tables import HAZARD


class Names:
    """Only names that a rule uses get a bit, and a level is refused if it has more than fit."""

    def __init__(self, level: Level) -> None:
        used = [paddle.track for paddle in level.paddles]
        for goal in (*level.goals, *level.stars):
            used += goal.body, goal.enter, goal.rest, goal.touch, goal.avoid, goal.counting
        for switch in level.switches:
            used += switch.body, switch.touch, switch.enter, switch.opens, switch.closes
        self._bits = {name: 1 << place for place, name in enumerate(dict.fromkeys(filter(None, used)))}

    def bit(self, name: str) -> int:
        """0 for a name that no rule uses, or for none."""
        return self._bits.get(name, 0)

    def mask(self, thing: Thing) -> int:
        return sum(self.bit(name) for name in {thing.id, *thing.tags}) + HAZARD * thing.hazard
