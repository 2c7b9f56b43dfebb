"""How a level file spells its tables and keys."""

from game.level.strings import fold

OTHER_SPELLINGS = {"color": "colour"}
SOLUTION = "solution"  # the one table whose keys are the author's own names
DEFAULTS = "defaults"  # holds a table of keys for any kind of table
EACH = "each"  # in a table: a list of tables of its kind, which share its other keys


def standard_key(spelling: str) -> str:
    """A key or a table's name as the reference spells it."""
    folded = fold(spelling)
    return OTHER_SPELLINGS.get(folded, folded)
