"""Values as TOML text, the way a person would type them."""

import json
import re
from collections.abc import Mapping
from numbers import Real
from typing import Any

_BARE_KEY = re.compile(r"[A-Za-z0-9_-]+")


def toml_key(key: str) -> str:
    return key if _BARE_KEY.fullmatch(key) else toml_value(key)


def toml_entry(key: str, value: Any) -> str:
    return f"{toml_key(key)} = {toml_value(value)}"


def toml_lines(key: str, value: Any) -> list[str]:
    """An entry, with a line for each table of a list of several."""
    if isinstance(value, list) and len(value) > 1 and isinstance(value[0], Mapping):
        return [f"{toml_key(key)} = [", *(f"  {toml_value(item)}," for item in value), "]"]
    return [toml_entry(key, value)]


def toml_value(value: Any) -> str:
    """One line that reads back as the same value. A whole number is written with no point."""
    match value:
        case bool():
            return str(value).lower()
        case str():  # JSON's escapes are all TOML's too
            return json.dumps(value, ensure_ascii=False).replace("\x7f", "\\u007f")
        case Real():
            number = float(value)
            return str(int(number)) if number.is_integer() and abs(number) < 1e15 else repr(number)
        case Mapping():
            return f"{{ {', '.join(toml_entry(*entry) for entry in value.items())} }}" if value else "{}"
        case list() | tuple():
            return f"[{', '.join(map(toml_value, value))}]"
    raise TypeError(f"a level file cannot hold {value!r}")


def is_same(raw: Any, value: Any) -> bool:
    """Whether the two would be written alike. None stands for a key that is left out."""
    try:
        return raw is value or toml_value(raw) == toml_value(value)
    except (TypeError, OverflowError):  # None, a date, or a number too long for a float
        return False


def as_read(value: Any) -> Any:
    """As TOML would give it back."""
    return [as_read(item) for item in value] if isinstance(value, list | tuple) else value
