"""From the raw tables of a file to the model, one key at a time."""

from contextlib import suppress
from dataclasses import replace
from itertools import takewhile
from typing import Any

from game.level.errors import LevelError, Problem, problem_in
from game.level.limits import MAX_NOTCHES, MAX_PROBLEMS
from game.level.model.keys import FieldSpec, Form, Key
from game.level.model.level import FORMAT
from game.level.model.moves import Move
from game.level.model.registry import TABLES, Table
from game.level.schema.tables import DEFAULTS, standard_key
from game.level.schema.values import BadValue, read_value, shown
from game.level.strings import fold, quoted
from game.level.toml.document import Document, child_of
from game.level.validate.draft import Draft
from game.level.validate.sizes import refuse_too_many_members, refuse_too_many_tables
from game.level.validate.unknown_words import forgotten_header, meant_key, unknown_key, unknown_table

# What takes the place of a required value that is missing or wrong, so that the rest can still be drawn.
_STAND_INS: dict[Form, Any] = {
    Form.VECTOR: (1.0, 1.0),
    Form.NUMBER: 0.25,
    Form.RANGE: (1.0, 1.0),
    Form.AREA: ((1.0, 1.0), (1.0, 1.0)),
    Form.POINTS: ((1.0, 1.0), (2.0, 1.0), (1.0, 2.0)),
    Form.WHOLE: 1,
}
# Keys of a part or the world that no later check looks at.
_HARMLESS = {
    "",
    "id",
    "tags",
    "colour",
    "label",
    "hazard",
    "mass",
    "bounce",
    "friction",
    "velocity",
    "gravity",
}
_PLACING = {"at", "body", "to"}


def read_tables(document: Document, draft: Draft) -> None:
    """Set `draft.level`, keeping every table in its place. Raises `LevelError` past a limit."""
    tables = document.tables
    _refuse_newer_format(tables[""][0])
    refuse_too_many_tables(tables)
    _check_defaults(document, draft)
    supplied = (
        value for raw in tables.get("supply", []) for key, value in raw.items() if fold(key) == "body"
    )
    patterns = {fold(str(value)) for value in supplied}
    for name, table in TABLES.items():
        raws = tables.get(name, [])
        most = table.most or len(raws)
        if len(raws) > most:
            draft.report(
                name, most, "", f"there are {len(raws):,} {table.header} tables; the limit is {most}"
            )
        items = []
        for index, raw in enumerate(raws[: most + 1]):
            problems = len(draft.problems)
            items.append(document.read.get((name, index)) or _read_table(table, index, raw, patterns, draft))
            if len(draft.problems) == problems:
                document.read[name, index] = items[-1]
        if items:
            draft.level = draft.level.with_items(table, items) if name else items[0]
    refuse_too_many_members(draft)


def _check_defaults(document: Document, draft: Draft) -> None:
    """Their values are judged in each table that takes them."""

    def report(message: str, *path: str) -> None:
        node = document.root
        for key in path:
            node = child_of(node, key) or node
        draft.problems.append(Problem(document.line_at(node.start), message))

    kinds = [name for name, table in TABLES.items() if table.many]
    for given in (value for key, value in document.raw.items() if standard_key(key) == DEFAULTS):
        if not (isinstance(given, dict) and all(isinstance(raw, dict) for raw in given.values())):
            report(f"defaults are for one kind of table: write [{DEFAULTS}.ball], or the like", DEFAULTS)
            continue
        for spelling, raw in given.items():
            if draft.is_hopeless:
                raise LevelError(draft.problems)
            if (kind := standard_key(spelling)) not in kinds:
                single = f"a level has only one {quoted(kind)}, so it needs no defaults"
                report(single if kind in TABLES else unknown_table(spelling, kinds), DEFAULTS, spelling)
                continue
            for key in [key for key in raw if standard_key(key) not in TABLES[kind].fields][:MAX_PROBLEMS]:
                report(unknown_key(TABLES[kind], key, raw[key]), DEFAULTS, spelling, key)


def _read_table(table: Table, index: int, raw: dict[str, Any], patterns: set[str], draft: Draft) -> Any:
    """`patterns` are the folded ids of the things in the bin, which need no place on the table."""
    values: dict[str, Any] = {}
    given: set[str] = set()
    lost: set[str] = set()  # keys that were misspelt, or whose values were wrong
    if forgotten := forgotten_header(table, raw):
        draft.reject(table.name, index, standard_key(forgotten[0]), forgotten[1])
        raw = dict(takewhile(lambda entry: entry[0] != forgotten[0], raw.items()))
    for spelling, value in raw.items():
        if draft.is_hopeless:
            raise LevelError(draft.problems)
        name = standard_key(spelling)
        field = table.fields.get(name)
        if field is None:
            meant = meant_key(table, name)
            draft.report(table.name, index, name, unknown_key(table, spelling, value))
            lost.add(meant or "")
            if meant in ("id", "tags") and meant in table.fields:  # so that references to it still hold
                with suppress(BadValue):
                    values.setdefault(meant, read_value(table.fields[meant].key, value))
        elif name in given:
            draft.report(table.name, index, name, f'"{name}" is given twice, once as {quoted(spelling)}')
        else:
            given.add(name)
            try:
                values[field.attribute] = _read_field(field, value)
            except BadValue as error:
                draft.report(table.name, index, name, f'"{name}" {error}')
                lost.add(name)
    if lost and lost - (_HARMLESS if table.family == "part" or table.name == "world" else set()):
        draft.doubtful.add((table.name, index))
    for field in table.required:
        if field.attribute not in values:
            values[field.attribute] = _STAND_INS.get(field.key.form, "")
            is_pattern = fold(values.get("id", "#")) in patterns and table.family in ("part", "zone", "joint")
            if field.name not in lost and not (is_pattern and field.name in _PLACING):
                draft.reject(table.name, index, field.name, _missing_key(table, field))
    item = table.model(**table.model.implied(values) | values)
    return _with_few_notches(table, index, item, draft) if isinstance(item, Move) else item


def _read_field(field: FieldSpec, raw: Any) -> Any:
    value = "" if raw == field.default == "" else read_value(field.key, raw)
    if value == "" and field.required:
        raise BadValue("is empty")
    return value


def _missing_key(table: Table, field: FieldSpec) -> str:
    return f'this {table.header} is missing "{field.name}", which is {field.key.form.value}'


def _with_few_notches(table: Table, index: int, move: Move, draft: Draft) -> Move:
    """The move, with its usual steps in place of any that would make absurdly many notches."""
    for step, span in move.spans().items():
        if (count := span / getattr(move, step)) > MAX_NOTCHES:
            message = f'"{step}" makes {count:,.0f} notches; the limit is {MAX_NOTCHES:,}, so make it larger'
            draft.reject(table.name, index, step, message)
            move = replace(move, **{step: table.fields[step].default})
    return move


def _refuse_newer_format(top: dict[str, Any]) -> None:
    """Nothing else is worth saying about a file whose keys may have other meanings."""
    for spelling, value in top.items():
        if standard_key(spelling) == "format":
            try:
                newer = read_value(Key(Form.NUMBER, ""), value) > FORMAT
            except BadValue:
                continue
            if newer:
                message = (
                    f"this level has format {shown(value)}, which is newer than the format {FORMAT} "
                    "that this version of Carom reads; update Carom to open it"
                )
                raise LevelError([problem_in("", 0, "format", message)])
