"""What solving a puzzle and solving a commission share: Ctrl-C, and storing what is found."""

import contextlib
import signal
import threading
from collections.abc import Iterator
from pathlib import Path

from game.cli.streams import tell
from game.files import write_atomically
from game.level import Level, parse_level
from game.level.limits import MAX_MACHINES
from game.level.model.level import Plan, bare
from game.level.plans.machines import is_commission
from game.level.solutions import with_machines, with_solution
from game.level.source import Source


def store(path: Path, solved: Level, solution: Plan) -> bool:
    """Reads the file again, because its author may have saved it during the search."""
    data = path.read_bytes()
    if bare(level := parse_level(data, path)) != bare(solved):
        tell(f"{path}: the level changed during the search, so the solution was not stored; solve it again")
        return False
    if is_commission(level) and solution not in level.solutions:
        if len(level.solutions) >= MAX_MACHINES:
            tell(f"{path}: it stores {MAX_MACHINES} machines, the limit; remove one, and solve it again")
            return False
        written = with_machines(Source(data), [*level.solutions, solution]).data
        return write(path, written, f"machine {len(level.solutions) + 1}")
    if is_commission(level) or (written := with_solution(Source(data), solution).data) == data:
        tell(f"{path} holds this solution already")
        return True
    return write(path, written, "the solution")


def write(path: Path, data: bytes, what: str) -> bool:
    try:
        write_atomically(path, data)
    except OSError as error:
        tell(f"{path}: cannot write {what}: {error.strerror or error}")
        return False
    tell(f"Wrote {what} to {path}")
    return True


@contextlib.contextmanager
def interruption() -> Iterator[threading.Event]:
    """The first Ctrl-C sets the event, for the search to see between chunks. A second does not wait."""
    interrupted = threading.Event()

    def note(*_: object) -> None:
        interrupted.set()
        signal.signal(signal.SIGINT, signal.default_int_handler)

    before = signal.signal(signal.SIGINT, note)
    try:
        yield interrupted
    finally:
        signal.signal(signal.SIGINT, before)
