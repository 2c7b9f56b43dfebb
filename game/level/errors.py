"""What is wrong with a level file, and where."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from game.level.strings import plain


@dataclass(frozen=True)
class Problem:
    line: int  # from 1
    message: str
    table: str = ""  # such as "ball"; "" is the top level, or the file as a whole
    index: int = 0  # which table of that kind, from 0
    key: str = ""  # as a file spells it; "" for the table as a whole


def problem_in(table: str, index: int, key: str, message: str) -> Problem:
    """A problem whose line is still to be looked up."""
    return Problem(0, message, table, index, key)


class LevelError(Exception):
    """A level that cannot be opened. As text, it is one `path:line: message` line for each problem."""

    def __init__(self, problems: Iterable[Problem], path: Path | str = "<level>") -> None:
        self.problems = tuple(problems)
        self.path = path
        super().__init__(self.problems, path)  # so that it can cross between processes

    def __str__(self) -> str:
        return "\n".join(plain(f"{self.path}:{each.line}: {each.message}") for each in self.problems)


def refusal(message: str, line: int = 1, path: Path | str = "<level>") -> LevelError:
    """The error for a file that cannot be read any further."""
    return LevelError([Problem(line, message)], path)
