"""A level's ids and tags as the bits that kernels compare. A set of names is a mask of them."""

from game.jit.decorators import helper
from game.jit.records import Row
from game.level.model.layout import rule_names
from game.level.model.level import Level
from game.level.model.parts import Thing

# A level's names take the low 60 bits. These have a meaning of their own.
HAZARD = 1 << 60
PADDLE = POCKET = 1 << 61  # the one for a body, the other for a zone


class Names:
    """Only names that a rule uses get a bit, and a level is refused if it has more than fit."""

    def __init__(self, level: Level) -> None:
        self._bits = {name: 1 << place for place, name in enumerate(rule_names(level))}

    def bit(self, name: str) -> int:
        """0 for a name that no rule uses, or for none."""
        return self._bits.get(name, 0)

    def mask(self, thing: Thing) -> int:
        return sum(self.bit(name) for name in {thing.id, *thing.tags}) + HAZARD * thing.hazard


@helper
def is_actor(body: Row, actors: int) -> bool:
    """Whether it is one of those named; where none is named, whether it can move."""
    return bool((body.tags & actors) != 0 if actors else body.mass > 0)
