"""One value of a level file, checked against its `Key` and put in the model's form."""

import math
import re
import unicodedata
from collections.abc import Callable
from typing import Any

from game.level.limits import MAX_LIST, MAX_NAME, MAX_TEXT
from game.level.model.keys import Form, Key
from game.level.strings import fold, listed, numeral, plain, plain_lines, quoted, shortened, suggestion

_DECIMAL = re.compile(r"[+-]?((\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?|nan|inf(inity)?)", re.ASCII)
_DECIMAL_COMMA = re.compile(r"[+-]?\d+,\d+")
_MOST_LISTED = 12  # keywords in one message
_HEX_COLOUR = re.compile(r"#([0-9a-f]{3}){1,2}")
_OTHER_KEYWORDS = {"gray": "grey"}
_COMMA_ADVICE = "if that is a decimal comma, use a point, as in 2.5"


class BadValue(ValueError):
    """Its text goes on from the key's name: "must be a number, not true"."""


def read_value(key: Key, raw: Any) -> Any:
    """The model's form of what TOML gave. Raises `BadValue`."""
    return _READERS[key.form](key, raw)


def bounds_of(key: Key) -> str:
    """Such as "from 0 to 1"; empty for a key that holds no numbers."""
    if key.least is None or key.most is None:
        return ""
    return f"from {_bound(key.least)} to {_bound(key.most)}"


def shown(raw: Any) -> str:
    """A raw value as it appears in a message."""
    match raw:
        case bool():
            return str(raw).lower()
        case str():
            return quoted(raw)
        case int() if abs(raw) > 10**30:
            return "a number that long"
        case int() | float():
            return numeral(raw)
        case list():
            return shortened(f"[{', '.join(shown(item) for item in raw[:12])}]")
        case dict():
            return "a table"
    return f"the date or time {raw}"


def as_share(percent: float) -> str:
    return f"write it as a share of 1: {numeral(percent / 100)}"


def _bound(number: float) -> str:
    return (
        f"{number:,.0f}" if 1 <= abs(number) < 1e10 else f"{number:g}".replace("e+", "e").replace("-0", "-")
    )


def _wrong_form(key: Key, raw: Any, advice: str = "") -> BadValue:
    return BadValue(f"must be {key.form.value}, not {shown(raw)}" + (f"; {advice}" if advice else ""))


def _number(key: Key, raw: Any) -> float:
    if isinstance(raw, str):
        text = fold(raw).replace("−", "-")
        if _DECIMAL_COMMA.fullmatch(text):
            raise BadValue(f"has a decimal comma in {quoted(raw)}; use a point, and no comma for thousands")
        if text.endswith("%") and _DECIMAL.fullmatch(text[:-1].strip()):
            raise BadValue(f"must be a number, not {quoted(raw)}; {as_share(float(text[:-1]))}")
        if not _DECIMAL.fullmatch(text) or "²" in raw or "³" in raw:
            unit = f" (it is in {key.unit}; leave the unit out)" if key.unit and text[:1].isdigit() else ""
            raise BadValue(f"must be a number, not {quoted(raw)}{unit}")
        raw = float(text)
    if isinstance(raw, bool) or not isinstance(raw, int | float):
        raise BadValue(f"must be a number, not {shown(raw)}")
    if isinstance(raw, float) and not math.isfinite(raw):
        raise BadValue(f"must be a finite number, not {raw}")
    least, most = -1e30 if key.least is None else key.least, 1e30 if key.most is None else key.most
    if not least <= raw <= most:
        allowed = f"{bounds_of(key)} {key.unit}".strip() or "of an everyday size"
        if raw <= 0 < least:
            allowed = f"positive ({allowed})"
        percentage = f"; if that is a percentage, {as_share(raw)}" if most == 1 and 5 <= raw <= 100 else ""
        raise BadValue(f"must be {allowed}, not {shown(raw)}{percentage}")
    return raw + 0.0  # also turns -0.0 into 0.0


def _whole(key: Key, raw: Any) -> int:
    number = _number(key, raw)
    if not number.is_integer():
        raise BadValue(f"must be a whole number, not {shown(raw)}")
    return int(number)


def _text(key: Key, raw: Any) -> str:
    if isinstance(raw, bool) or not isinstance(raw, str | int | float):
        raise _wrong_form(key, raw, "put it in quotes" if not isinstance(raw, list | dict) else "")
    text = raw if isinstance(raw, str) else shown(raw)
    if len(text) > MAX_TEXT:
        raise BadValue(f"is longer than the limit of {MAX_TEXT:,} characters")
    clean = plain_lines if key.form in (Form.LINES, Form.TEXTS) else plain
    return clean(unicodedata.normalize("NFC", text)).strip()


def _name(key: Key, raw: Any) -> str:
    _text(key, raw)
    name = raw.strip() if isinstance(raw, str) else shown(raw)
    if len(name) > MAX_NAME:
        raise BadValue(f"is longer than the limit of {MAX_NAME} characters")
    if "#" in name:
        raise BadValue(
            f'cannot contain "#", as {quoted(name)} does; that is kept for numbering rows and grids'
        )
    if plain(name) != name:
        raise BadValue(f"cannot contain control characters, as {quoted(name)} does")
    return name


def _flag(key: Key, raw: Any) -> bool:
    if isinstance(raw, str) and fold(raw) in ("true", "false"):
        return fold(raw) == "true"
    if not isinstance(raw, bool):
        raise _wrong_form(key, raw)
    return raw


def _choice(key: Key, raw: Any) -> str:
    word = _OTHER_KEYWORDS.get(fold(raw), fold(raw)) if isinstance(raw, str) else ""
    if word in key.choices:
        return word
    if len(key.choices) > _MOST_LISTED:
        raise BadValue(
            f"must be one of those in the reference, not {shown(raw)}{suggestion(word, key.choices)}"
        )
    options = [f'"{choice}"' for choice in key.choices] + ['"#rrggbb"'] * (key.form is Form.COLOUR)
    raise BadValue(f"must be {listed(options, 'or')}, not {shown(raw)}{suggestion(word, key.choices)}")


def _colour(key: Key, raw: Any) -> str:
    if isinstance(raw, str) and _HEX_COLOUR.fullmatch(code := fold(raw)):
        return code if len(code) == 7 else "#" + "".join(digit * 2 for digit in code[1:])
    return "" if raw == "" else _choice(key, raw)


def _pair(key: Key, raw: Any, read: Callable[[Key, Any], Any] = _number) -> tuple[Any, Any]:
    if not isinstance(raw, list) or len(raw) != 2:
        split = isinstance(raw, list) and len(raw) in (3, 4) and any(type(item) is int for item in raw[1:])
        raise _wrong_form(key, raw, _COMMA_ADVICE if split else _pair_for(key, raw))
    return read(key, raw[0]), read(key, raw[1])


def _pair_for(key: Key, raw: Any) -> str:
    """What one number, or a table of two, probably stands for."""
    if isinstance(raw, dict) and len(raw) == 2:
        return f"write {shown(list(raw.values()))}"
    raw = raw[0] if isinstance(raw, list) and len(raw) == 1 else raw
    if not (key.for_one and isinstance(raw, int | float) and abs(raw) < 1e30):
        return ""
    return (
        key.for_one.format(numeral(10 if raw is True else abs(raw)))
        if raw
        else "write [0, 0], or leave it out"
    )


def _range(key: Key, raw: Any) -> tuple[float, float]:
    least, most = _pair(key, raw if isinstance(raw, list) else [raw, raw])
    if least <= most:
        return least, most
    if key.unit == "°":  # anticlockwise, through 0
        return least, most + 360 * math.ceil((least - most) / 360)
    raise BadValue(f"must give the least first; write [{numeral(most)}, {numeral(least)}]")


def _point(key: Key, raw: Any) -> tuple[float, float]:
    if not isinstance(raw, list):
        raise BadValue(f"must be {key.form.value}, with each point in brackets of its own")
    return _pair(key, raw)


def _anchor(key: Key, raw: Any) -> str | tuple[float, float]:
    if isinstance(raw, bool | dict) or (isinstance(raw, list) and len(raw) < 2):
        raise _wrong_form(key, raw)
    return _pair(key, raw) if isinstance(raw, list) else _name(key, raw)


def _points(key: Key, raw: Any) -> tuple[tuple[float, float], ...]:
    if not (key.longest and isinstance(raw, list) and raw):
        return _list_of(_point)(key, raw)
    if (count := len(raw) - (raw[0] == raw[-1])) > key.longest:
        raise BadValue(f"has too many points: {count:,}, where the limit is {key.longest}")
    return tuple(_point(key, each) for each in raw)


def _area(key: Key, raw: Any) -> tuple[tuple[float, float], tuple[float, float]]:
    """Any two opposite corners will do."""
    (x1, y1), (x2, y2) = _pair(key, raw, _point)
    return (min(x1, x2), min(y1, y2)), (max(x1, x2), max(y1, y2))


def _repeat(key: Key, raw: Any) -> int | tuple[int, int]:
    return _pair(key, raw, _whole) if isinstance(raw, list) else _whole(key, raw)


def _list_of(read: Callable[[Key, Any], Any]) -> Callable[[Key, Any], tuple[Any, ...]]:
    def read_list(key: Key, raw: Any) -> tuple[Any, ...]:
        items = raw if isinstance(raw, list) else [raw]
        if len(items) > MAX_LIST:
            raise BadValue(f"has {len(items):,} items; the limit is {MAX_LIST}")
        return tuple(value for item in items if (value := read(key, item)) != "")

    return read_list


def _choices(key: Key, raw: Any) -> tuple[str, ...]:
    chosen = _list_of(_choice)(key, raw)
    return tuple(choice for choice in key.choices if choice in chosen)


_READERS: dict[Form, Callable[[Key, Any], Any]] = {
    Form.TEXT: _text,
    Form.LINES: _text,
    Form.TEXTS: _list_of(_text),
    Form.NAME: _name,
    Form.NAMES: _list_of(_name),
    Form.REFERENCE: _name,
    Form.ANCHOR: _anchor,
    Form.FLAG: _flag,
    Form.NUMBER: _number,
    Form.WHOLE: _whole,
    Form.NUMBERS: _list_of(_number),
    Form.VECTOR: _pair,
    Form.RANGE: _range,
    Form.POINTS: _points,
    Form.AREA: _area,
    Form.REPEAT: _repeat,
    Form.CHOICE: _choice,
    Form.CHOICES: _choices,
    Form.COLOUR: _colour,
}
