"""A key's value as the line of text in an inspector's field, both ways."""

import re
import unicodedata
from typing import Any

from game.editor.things import EditError, sentence
from game.level.model.keys import FieldSpec, Form
from game.level.model.registry import TABLES
from game.level.schema.values import BadValue, bounds_of, read_value, shown
from game.level.strings import numeral, plain, plain_lines

_LISTS = (Form.VECTOR, Form.RANGE, Form.NUMBERS, Form.REPEAT)
_PAIRS = (Form.POINTS, Form.AREA)
_POINT = re.compile(r"[\[(]?\s*([-−+.\d]+)[\s,;]+([-−+.\d]+)\s*[\])]?")
_POINTS_ONLY = "Use a point, not a decimal comma."
_EXAMPLES = {
    Form.VECTOR: "2, 4.5",
    Form.RANGE: "4 to 12",
    Form.NUMBERS: "0.5, 1",
    Form.REPEAT: "5, or 5, 3 for a grid",
    Form.POINTS: "2, 1; 6, 1",
    Form.AREA: "2, 1; 6, 4",
    Form.ANCHOR: "2, 4.5, or an id",
    Form.NAMES: "red, small",
}


def fields_of(table: str) -> list[FieldSpec]:
    """In the order to show them: the most used, then the table's own keys, then those it shares."""
    first, last = (*TABLES[table].model.first_keys, "skin"), ("id", "text", "format")
    owners = [vars(owner).get("__annotations__", {}) for owner in TABLES[table].model.__mro__]

    def place(field: FieldSpec) -> tuple[int, bool, bool, int]:
        distance = next((at for at, own in enumerate(owners) if field.attribute in own), len(owners))
        return (*first, field.name).index(field.name), field.name in last, not field.required, distance

    return sorted(TABLES[table].fields.values(), key=place)


def text_of(field: FieldSpec, value: Any) -> str:
    """Of what a file holds, right or wrong, or of a default."""
    if value is None or isinstance(value, str):
        return (plain_lines if field.key.form is Form.LINES else plain)(value or "")
    if isinstance(value, float):
        return numeral(value)
    if not isinstance(value, list | tuple):
        return shown(value)
    nested = any(isinstance(item, list | tuple) for item in value)
    joint = "; " if nested else " to " if field.key.form is Form.RANGE else ", "
    return joint.join(text_of(field, item) for item in value[:1000])


def value_of(field: FieldSpec, text: str) -> Any:
    """What to write in the file, or None to leave the key out. Raises `EditError`."""
    form, text = field.key.form, text.strip()
    if not text:
        return None
    raw: Any = text
    if form in (*_LISTS, *_PAIRS):
        bare = unicodedata.normalize("NFKC", text).lower().replace(field.key.unit or " ", " ")
        raw = [word for word in re.split(r"to|[\s,;x×\[\]()]+", bare) if word]
        if form in _PAIRS:
            raw = [raw[start : start + 2] for start in range(0, len(raw), 2)]
        elif len(raw) == 1 and form in (Form.RANGE, Form.REPEAT):
            raw = raw[0]
    elif form is Form.ANCHOR and (point := _POINT.fullmatch(unicodedata.normalize("NFKC", text))):
        raw = list(point.groups())
    elif form is Form.NAMES:
        raw = text.split(",")
    elif form is Form.NUMBER:
        raw = text.removesuffix(field.key.unit)
    try:
        value = read_value(field.key, raw)
    except BadValue as error:
        if form in _EXAMPLES and form.value in str(error):
            raise EditError(f'Type "{field.name}" like this: {_EXAMPLES[form]}. {_POINTS_ONLY}') from None
        raise EditError(sentence(f'"{field.name}" {error}')) from None
    return value[0] if form is Form.RANGE and value[0] == value[1] else value


def help_of(field: FieldSpec) -> str:
    """What the key means, its range and its unit."""
    key = field.key
    bounds = f"{bounds_of(key)} {key.unit}".strip().replace(" °", "°")
    parts = [key.help.replace("`", '"'), f"{bounds[:1].upper()}{bounds[1:]}." if bounds_of(key) else ""]
    return " ".join(
        filter(None, [*parts, f"Such as {_EXAMPLES[key.form]}." if key.form in _EXAMPLES else ""])
    )
