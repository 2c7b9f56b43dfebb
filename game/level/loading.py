"""Opening a level: the stages that its bytes pass through, in order."""

import tomllib
from dataclasses import replace
from pathlib import Path
from typing import Any

from game.level.checks import check_tables
from game.level.crowding import check_room
from game.level.decoding import LINE_END, decode
from game.level.draft import Draft
from game.level.errors import LevelError, refusal
from game.level.model import Level
from game.level.reading import read_tables
from game.level.references import resolve_references
from game.level.solution import read_solution
from game.level.tables import TABLES


def load_level(path: Path) -> Level:
    """Raises `LevelError` with every problem of the file."""
    try:
        return parse_level(Path(path).read_bytes(), path)
    except OSError as error:
        raise refusal(f"cannot read the file: {error.strerror}", path=path) from None


def parse_level(data: bytes | str, path: Path | str = "<level>") -> Level:
    """The level in a file's contents. The path only labels the `LevelError`."""
    draft = Draft()
    try:
        raw = tomllib.loads(LINE_END.sub("\n", data if isinstance(data, str) else decode(data)[0]))
        tables: dict[str, Any] = {
            name: value if isinstance(value, list) else [value]
            for name, value in raw.items()
            if name in TABLES or name == "solution"
        }
        tables[""] = [{name: value for name, value in raw.items() if name not in tables}]
        read_tables(tables, draft)
        resolve_references(draft)
        check_tables(draft)
        check_room(draft, lambda table, index: 1)
        if "solution" in tables:
            read_solution(tables["solution"][0], draft)
    except tomllib.TOMLDecodeError as error:
        raise refusal(str(error), path=path) from None
    except LevelError as error:
        draft.problems = list(error.problems)
    if draft.problems:
        raise LevelError([replace(each, line=1) for each in draft.problems], path)
    return draft.level
