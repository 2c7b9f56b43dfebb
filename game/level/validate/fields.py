"""From the raw tables of a file to the model, one key at a time."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

from game.level.errors import LevelError, problem_in
from game.level.limits import MAX_DECOR, MAX_JOINTS, MAX_MOVES, MAX_NOTCHES, MAX_POINTS
from game.level.model.decor import Decor
from game.level.model.joints import Joint
from game.level.model.keys import MAX_BODIES, FieldSpec, Form, Key
from game.level.model.level import FORMAT
from game.level.model.moves import Move
from game.level.model.parts import Part
from game.level.model.registry import TABLES, Table, each_table, tables_of
from game.level.schema.tables import SOLUTION, standard_key
from game.level.schema.values import BadValue, read_value, shown
from game.level.strings import fold, listed, nearest, quoted, suggestion
from game.level.validate.draft import Draft

RawTables = Mapping[str, list[dict[str, Any]]]
"""The values of each table as TOML gives them, by the standard name of its kind."""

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
# Words that people reach for, too unlike the right key for a spelling match to find it.
_SYNONYMS = {
    **dict.fromkeys(("position", "pos", "centre", "center", "x", "y"), "at"),
    **dict.fromkeys(("restitution", "elasticity"), "bounce"),
    **dict.fromkeys(("width", "height"), "size"),
    **dict.fromkeys(("r", "diameter", "size"), "radius"),
    **dict.fromkeys(("speed", "vel"), "velocity"),
    **dict.fromkeys(("ball", "block", "part"), "body"),
    "name": "id",
    "weight": "mass",
    "static": "fixed",
    "start": "from",
    "end": "to",
    "zone": "enter",
    "rotation": "angle",
    **dict.fromkeys(("vertices", "corners", "outline", "path"), "points"),
    **dict.fromkeys(("pivot", "anchor"), "at"),
    **dict.fromkeys(("limit", "limits"), "range"),
    **dict.fromkeys(("rotates", "rolls"), "turns"),
    "angular_velocity": "spin",
    "rest_length": "length",
    "k": "stiffness",
}


def read_tables(tables: RawTables, draft: Draft) -> None:
    """Set `draft.level`, keeping every table in its place. Raises `LevelError` past a limit."""
    _refuse_newer_format(tables[""][0])
    _refuse_too_many(tables, tables_of(Part), MAX_BODIES, "bodies and lines")
    _refuse_too_many(tables, tables_of(Move), MAX_MOVES, "moves")
    _refuse_too_many(tables, tables_of(Joint), MAX_JOINTS, "joints")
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
        items = [
            _read_table(table, index, raw, patterns, draft) for index, raw in enumerate(raws[: most + 1])
        ]
        if items:
            draft.level = draft.level.with_items(table, items) if name else items[0]
    _refuse_too_many_members(draft)
    _refuse_too_many_points(draft)


def _read_table(table: Table, index: int, raw: dict[str, Any], patterns: set[str], draft: Draft) -> Any:
    """`patterns` are the folded ids of the things in the bin, which need no place on the table."""
    values: dict[str, Any] = {}
    given: set[str] = set()
    lost: set[str] = set()  # keys that were misspelt, or whose values were wrong
    for spelling, value in raw.items():
        if draft.is_hopeless:
            raise LevelError(draft.problems)
        name = standard_key(spelling)
        field = table.fields.get(name)
        if field is None:
            meant = _meant_key(table, name)
            draft.report(table.name, index, name, _unknown_key(table, spelling, value, meant))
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
    value = read_value(field.key, raw)
    if value == "" and field.required:
        raise BadValue("is empty")
    return value


def _missing_key(table: Table, field: FieldSpec) -> str:
    return f'this {table.header} is missing "{field.name}", which is {field.key.form.value}'


def _meant_key(table: Table, name: str) -> str | None:
    synonym = "title" if (table.name, name) == ("", "name") else _SYNONYMS.get(name)
    if synonym in table.fields:
        return synonym
    return nearest(name, [*table.fields, *([] if table.name else [*TABLES, SOLUTION])])


def _unknown_key(table: Table, spelling: str, value: Any, meant: str | None) -> str:
    name = standard_key(spelling)
    if name in table.model.refused_keys:
        return table.model.refused_keys[name]
    is_table = isinstance(value[0] if isinstance(value, list) and value else value, dict)
    if not table.name and name in TABLES and name:
        return f"{quoted(spelling)} must be a table: write {TABLES[name].header} on a line above its keys"
    if not table.name and is_table:
        kinds = [*filter(None, TABLES), SOLUTION]
        return f"unknown table {quoted(spelling)}{suggestion(name, kinds, f'the tables are {listed(kinds)}')}"
    message = f"unknown key {quoted(spelling)} {f'in {table.header}' if table.name else 'at the top level'}"
    homes = [other.header for other in TABLES.values() if other.name and name in other.fields]
    if name in TABLES[""].fields and not homes:
        return f"{message}; it belongs at the top of the file, above every table"
    advice = [f"did you mean {quoted(meant)}?"] if meant else []
    if homes:
        advice.insert(0, f"it belongs under {listed(homes, 'or')}")
    return "; ".join([message, *(advice or [f"the keys here are {listed(table.fields)}"])])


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


def _refuse_too_many(tables: RawTables, names: list[str], most: int, noun: str) -> None:
    room = most
    for name in names:
        if len(tables.get(name, [])) > room:
            total = sum(len(tables.get(each, [])) for each in names)
            raise LevelError(
                [problem_in(name, room, "", f"there are {total:,} {noun}; the limit is {most:,}")]
            )
        room -= len(tables.get(name, []))


def _refuse_too_many_members(draft: Draft) -> None:
    for kind, most, noun in ((Part, MAX_BODIES, "bodies"), (Decor, MAX_DECOR, "pieces of decor")):
        counts = [(item.members, name, index) for name, index, item in each_table(draft.level, kind)]
        total = sum(count for count, _, _ in counts)
        if total > most:
            _, name, index = max(counts)
            message = f"rows and grids bring the level to {total:,} {noun}; the limit is {most:,}"
            raise LevelError([*draft.problems, problem_in(name, index, "repeat", message)])


def _refuse_too_many_points(draft: Draft) -> None:
    tables = each_table(draft.level, Part)
    counts = [(part.members * len(getattr(part, "points", ())), name, index) for name, index, part in tables]
    total = sum(count for count, _, _ in counts)
    if total > MAX_POINTS:
        _, name, index = max(counts)
        message = f"the polygons and lines have {total:,} points in all; the limit is {MAX_POINTS:,}"
        raise LevelError([*draft.problems, problem_in(name, index, "points", message)])
