"""The kinds of thing that a goal can ask for. A new one needs only its name here."""

from game.jit.decorators import by_index
from game.mechanics.goals import enter, rest, stay, touch, turn

OBJECTIVES = [kind.OBJECTIVE for kind in (enter, rest, touch, stay, turn)]
LIMIT = -1  # in place of an index of those: the goal is only a limit

time_done = by_index([objective.time_done for objective in OBJECTIVES])
has_lapsed = by_index([objective.has_lapsed for objective in OBJECTIVES])
