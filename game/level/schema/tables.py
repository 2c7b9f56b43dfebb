"""The kinds of table in a level file, and the keys of each, gathered from the model."""

from dataclasses import MISSING, dataclass, fields
from functools import cached_property
from typing import Any

from game.level.model.keys import Key
from game.level.model.level import Level, World
from game.level.model.moves import Aim, Place, Time, Tune
from game.level.model.parts import Ball, Block, Car, Line, Paddle, Zone
from game.level.model.rules import Goal, Match, Star, Switch
from game.level.strings import fold

OTHER_SPELLINGS = {"color": "colour"}
SOLUTION = "solution"  # the one table whose keys are the author's own names


@dataclass(frozen=True)
class Field:
    """One key of one kind of table."""

    name: str  # in a file
    attribute: str  # in the model
    key: Key
    default: Any

    @property
    def required(self) -> bool:
        return self.default is MISSING


@dataclass(frozen=True)
class Table:
    name: str  # in a file; "" is the top level
    model: type
    attribute: str  # of `Level`
    many: bool = True  # written [[name]], not [name]

    @cached_property
    def fields(self) -> dict[str, Field]:
        found = (
            Field(key.spelling or each.name, each.name, key, each.default)
            for each in fields(self.model)
            if (key := each.metadata.get("key"))
        )
        return {field.name: field for field in found}

    @cached_property
    def required(self) -> tuple[Field, ...]:
        return tuple(field for field in self.fields.values() if field.required)

    @property
    def header(self) -> str:
        return f"[[{self.name}]]" if self.many else f"[{self.name}]"

    def items_of(self, level: Level) -> tuple[Any, ...]:
        """The level's tables of this kind, in file order."""
        held: Any = getattr(level, self.attribute) if self.attribute else level
        return held if self.many else () if held is None else (held,)


TABLES = {
    table.name: table
    for table in (
        Table("", Level, "", many=False),
        Table("world", World, "world", many=False),
        Table("ball", Ball, "balls"),
        Table("block", Block, "blocks"),
        Table("line", Line, "lines"),
        Table("paddle", Paddle, "paddles"),
        Table("car", Car, "cars"),
        Table("zone", Zone, "zones"),
        Table("aim", Aim, "aims"),
        Table("place", Place, "places"),
        Table("tune", Tune, "tunes"),
        Table("time", Time, "times"),
        Table("goal", Goal, "goals"),
        Table("star", Star, "stars"),
        Table("switch", Switch, "switches"),
        Table("match", Match, "match", many=False),
    )
}
PART_TABLES = ("ball", "block", "line", "paddle", "car")  # in the order of `lay_out`
THING_TABLES = (*PART_TABLES, "zone")
MOVE_TABLES = ("aim", "place", "tune", "time")
GOAL_TABLES = ("goal", "star")


def standard_key(spelling: str) -> str:
    """A key or a table's name as the reference spells it."""
    folded = fold(spelling)
    return OTHER_SPELLINGS.get(folded, folded)


def each_table(level: Level, *names: str) -> list[tuple[str, int, Any]]:
    """`(table, index, item)` for every table of these kinds."""
    return [(name, *numbered) for name in names for numbered in enumerate(TABLES[name].items_of(level))]
