"""Opening a level: the stages that its bytes pass through, in order."""

import re
import stat
from collections.abc import Container
from dataclasses import dataclass, replace
from itertools import islice
from pathlib import Path, PurePosixPath

from game.level.archives import archive_holding, is_archive, open_archive
from game.level.errors import LevelError, Problem, problem_in, refusal
from game.level.limits import MAX_BYTES, MAX_PROBLEMS
from game.level.model.level import Level
from game.level.model.registry import TABLES, Item, each_table
from game.level.schema.tables import SOLUTION
from game.level.toml.document import Document, child_of
from game.level.toml.encoding import decode
from game.level.toml.syntax_hints import parser_problem, single_brackets, syntax_problems
from game.level.validate.checks import check_tables
from game.level.validate.draft import Draft
from game.level.validate.fields import read_tables
from game.level.validate.overlaps import check_room
from game.level.validate.pairings import check_pairings
from game.level.validate.references import resolve_references
from game.level.validate.solution import read_solutions


@dataclass(frozen=True)
class Inspection:
    """All that could be made of a file.

    With problems, `level` is fit to draw but not to run. Its tables keep their indexes, with stand-ins for
    the values that were wrong. It is None when the file is not TOML, or is past a limit.
    """

    level: Level | None
    problems: tuple[Problem, ...]


def load_level(path: Path | str) -> Level:
    """Raises `LevelError` with every problem of the file."""
    return parse_level(read_level_file(Path(path)), path)


def parse_level(data: bytes | str, path: Path | str = "<level>") -> Level:
    """The level in a file's contents. The path only labels the `LevelError`."""
    inspection = inspect_level(data)
    if inspection.problems or inspection.level is None:
        raise LevelError(inspection.problems, path)
    return inspection.level


def read_level_file(path: Path) -> bytes:
    """A file's bytes, or as many as show that it is too large. Raises `LevelError`."""
    path = Path(path)
    if archive := archive_holding(path):
        return open_archive(archive).read(PurePosixPath(*path.relative_to(archive).parts))
    try:
        if is_archive(path):
            raise refusal("this is a pack; name a level in it, as if it were a folder", path=path)
        if stat.S_ISDIR(path.stat().st_mode):
            raise refusal("this is a folder, not a level file; name a .toml file in it", path=path)
        with path.open("rb") as file:
            return file.read(MAX_BYTES + 1)
    except FileNotFoundError:
        raise refusal("there is no such file", path=path) from None
    except OSError as error:
        raise refusal(f"the file cannot be read: {error.strerror}", path=path) from None


def advice_on(path: Path) -> list[Problem]:
    """For a file that loads. A pipe cannot be read again, and gets none."""
    if path.is_fifo():
        return []
    document = parse_document(read_level_file(path))
    level = inspect_document(document).level
    items = each_table(level, Item) if level else []
    advice = [problem_in(table, index, *each) for table, index, item in items for each in item.advice(level)]
    return list(_located(document, advice))


def inspect_level(data: bytes | str) -> Inspection:
    """The best level that the contents allow, and their problems. It never raises for a bad level."""
    try:
        document = parse_document(data.encode(errors="replace") if isinstance(data, str) else data)
    except LevelError as error:
        return Inspection(None, error.problems)
    return inspect_document(document)


def parse_document(data: bytes) -> Document:
    """Raises `LevelError` for anything but TOML."""
    text = decode(data)
    try:
        return Document(text)
    except (ValueError, RecursionError) as error:
        problems = list(islice(syntax_problems(text), MAX_PROBLEMS + 1))
        raise LevelError(_shortlist(problems or [parser_problem(error)])) from None


def inspect_document(document: Document, suspects: Container[tuple[str, int]] | None = None) -> Inspection:
    """As `inspect_level`, for text that has been parsed. `suspects` is as a `Draft` has it."""
    draft = Draft(suspects=suspects)
    try:
        level, problems = _build(document, draft), draft.problems
    except LevelError as error:
        level, problems = None, list(error.problems)
    return Inspection(level, _located(document, problems))


def _located(document: Document, problems: list[Problem]) -> tuple[Problem, ...]:
    return _shortlist(
        [
            replace(each, line=each.line or document.line_of(each.table, each.index, each.key))
            for each in problems[: MAX_PROBLEMS + 1]
        ]
    )


def _build(document: Document, draft: Draft) -> Level:
    if not document.raw:
        draft.report("", 0, "", "the file is empty; `carom new PATH` writes a level to start from")
    _check_headers(document, draft)
    read_tables(document, draft)
    _check_mass_lists(document, draft)
    resolve_references(draft)
    check_tables(draft)
    check_pairings(draft)
    check_room(draft, document.line_of)
    read_solutions(document.tables.get(SOLUTION, []), draft)
    return draft.level


def _check_headers(document: Document, draft: Draft) -> None:
    for kind, spellings in document.spellings.items():
        if kind == SOLUTION and "supply" in document.spellings:  # a commission may store one, or several
            continue
        many = kind != SOLUTION and TABLES[kind].many
        for spelling in spellings:
            if isinstance(document.raw[spelling], list) != many:
                line = document.line_at(document.root.children[spelling].start)
                message = f"write [{kind}] with single brackets, not [[{kind}]]: a level has only one"
                draft.problems.append(Problem(line, single_brackets(kind) if many else message, kind))
        if not many and len(document.tables[kind]) > 1:
            draft.report(kind, 1, "", f"[{kind}] is given twice; merge them")


def _check_mass_lists(document: Document, draft: Draft) -> None:
    """`[1,5, 2,5]` is valid TOML for four masses, but its spacing shows that two were meant."""
    for table, index, tune in draft.sound("tune"):
        node = child_of(document.nodes[table][index], "mass") if len(tune.mass) > 2 else None
        written = document.outline[node.value_start : node.end] if node else ""
        if re.search(r"\d,\d", written) and re.search(r",\s+\d", written):
            message = (
                '"mass" seems to have decimal commas; use points, as in [1.5, 2.5], or space all items alike'
            )
            draft.report(table, index, "mass", message)


def _shortlist(problems: list[Problem]) -> tuple[Problem, ...]:
    """A key that many tables inherit is wrong in them all, but is reported once."""
    firsts: dict[tuple[int, str], Problem] = {}
    for each in problems[:MAX_PROBLEMS]:
        firsts.setdefault((each.line, each.message), each)
    shown = sorted(firsts.values(), key=lambda each: each.line)
    if len(problems) > MAX_PROBLEMS and len(shown) > 1:
        shown.append(Problem(shown[-1].line, f"there are more problems; these are the first {MAX_PROBLEMS}"))
    return tuple(shown)
