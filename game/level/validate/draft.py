"""A level on its way in: the best that can be made of the file, and what is wrong with it so far."""

from collections.abc import Container
from dataclasses import dataclass, field
from typing import Any

from game.level.errors import Problem, problem_in
from game.level.limits import MAX_PROBLEMS
from game.level.model.level import Level
from game.level.model.registry import each_table
from game.level.strings import quoted


@dataclass
class Draft:
    level: Level = field(default_factory=Level)
    problems: list[Problem] = field(default_factory=list)
    # Tables that hold a stand-in for something unreadable. Judging them further would only echo that fault.
    doubtful: set[tuple[str, int]] = field(default_factory=set)
    # If it is known that only some tables can overlap anything, those.
    suspects: Container[tuple[str, int]] | None = None

    def is_suspect(self, table: str, index: int) -> bool:
        return self.suspects is None or (table, index) in self.suspects

    def report(self, table: str, index: int, key: str, message: str) -> None:
        self.problems.append(problem_in(table, index, key, message))

    def reject(self, table: str, index: int, key: str, message: str) -> None:
        """Report a fault that leaves the table's meaning in doubt."""
        self.report(table, index, key, message)
        self.doubtful.add((table, index))

    @property
    def is_hopeless(self) -> bool:
        """Whether there are more problems than will be shown."""
        return len(self.problems) > MAX_PROBLEMS

    def sound(self, *kinds: type | str) -> list[tuple[str, int, Any]]:
        """`(table, index, item)` for the tables of these kinds that were read in full."""
        return [each for each in each_table(self.level, *kinds) if each[:2] not in self.doubtful]


def called(table: str, index: int, item: Any) -> str:
    """How a message names a table: `ball "cue"`, or `the 3rd [[ball]]`."""
    return f"{table} {quoted(item.id)}" if item.id else numbered(table, index)


def numbered(table: str, index: int) -> str:
    number = index + 1
    ending = "th" if number % 100 in (11, 12, 13) else {1: "st", 2: "nd", 3: "rd"}.get(number % 10, "th")
    return f"the {number}{ending} [[{table}]]"
