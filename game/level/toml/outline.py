"""The outline of TOML text, valid or not: which stretches are strings, comments and statements."""

import re
from collections.abc import Iterator

import numpy as np

from game.level.errors import LevelError, refusal
from game.level.limits import MAX_LINES, MAX_NESTING, MAX_VALUES
from game.level.model.keys import MAX_BODIES
from game.level.model.parts import Part
from game.level.model.registry import tables_of

Span = tuple[int, int]

ODD_SPACES = "\xa0\u2002-\u200b\u202f\u2060\u3000\ufeff\x0b\x0c\x1a"  # as a character class; read as spaces
_STRING_OR_COMMENT = re.compile(
    r'"""(?:[^"\\]++|\\[\s\S]|"(?!""))*+"{0,5}'
    r"|'''(?:[^']++|'(?!''))*+'{0,5}"
    r'|"(?:[^"\\\r\n]++|\\.)*+"?'
    r"|'[^'\r\n]*+'?"
    r"|#[^\r\n]*+"
)
_BLANK = re.compile(f"[\r{ODD_SPACES}]")
_FILLED_LINE = re.compile(r"\S(?:[^\n]*\S)?")
# No line inside an array looks like this, so it ends one that was never closed.
_FRESH_STATEMENT = re.compile(r'[\w"][^\[\]{},=＝\n]*+[=＝]|\[\[? *(?!true|false|inf|nan)[a-z]+ *\]', re.I)
_MANY_DOTS = re.compile(rf"(?:\.[^.,=\n\[\]]*+){{{MAX_NESTING}}}")
_PART_HEADER = re.compile(rf"\[\[[ \t]*+(?:{'|'.join(tables_of(Part))})[ \t]*+\]\]", re.I)
_ANY_TABLE = re.compile(r"^[ \t]*+\[+[ \t]*+[a-z]|\{", re.I | re.M)
_MAX_ANY_TABLES = MAX_BODIES + 1000


def outline_of(text: str) -> str:
    """The text with every string turned to quote marks and every comment to spaces, at the same length.

    What is left is structure alone. Lines end in "\\n" whatever the text uses.
    """

    def mask(found: re.Match[str]) -> str:
        return (" " if found[0][0] == "#" else '"') * len(found[0])

    return _BLANK.sub(" ", re.sub(r"\r(?!\n)", "\n", _STRING_OR_COMMENT.sub(mask, text)))


def statements(outline: str) -> Iterator[Span]:
    """Each header and each `key = value`, without the space and comments around it."""
    start = end = unclosed = 0
    in_braces = False
    for line in _FILLED_LINE.finditer(outline):
        words = line[0]
        if unclosed > 0 and _FRESH_STATEMENT.match(words) and not (in_braces and _closes_soon(outline, end)):
            yield start, end
            unclosed = 0
        if unclosed <= 0:
            start, unclosed, in_braces = line.start(), 0, words.endswith(("{", ","))
        end = line.end()
        unclosed += words.count("[") + words.count("{") - words.count("]") - words.count("}")
        if unclosed <= 0 or outline[start] == "[":
            yield start, end
            unclosed = 0
    if unclosed > 0:
        yield start, end


def line_count(text: str, end: int | None = None) -> int:
    """The number of the line that holds a position, or else of the last line."""
    return 1 + text.count("\n", 0, end) + text.count("\r", 0, end) - text.count("\r\n", 0, end)


def checked_outline_of(text: str) -> str:
    """Raises `LevelError` for text past a limit, before a parser spends time and memory on it."""
    if line_count(text) > MAX_LINES:
        raise refusal(f"the file has more lines than the limit of {MAX_LINES:,}")
    outline = outline_of(text)

    def too_much(message: str, position: int) -> LevelError:
        return refusal(message, line_count(text, position))

    characters = np.frombuffer(outline.encode("ascii", "replace"), dtype=np.uint8)
    steps = np.zeros(256, dtype=np.int8)
    steps[list(b"[{")], steps[list(b"]}")] = 1, -1
    too_deep = np.cumsum(steps[characters], dtype=np.int32) > MAX_NESTING
    if too_deep.any():
        raise too_much(f"brackets are nested deeper than the limit of {MAX_NESTING}", int(too_deep.argmax()))
    if dots := _MANY_DOTS.search(outline):
        raise too_much(f"a dotted key is nested deeper than the limit of {MAX_NESTING}", dots.start())
    for pattern, most in ((_PART_HEADER, MAX_BODIES), (_ANY_TABLE, _MAX_ANY_TABLES)):
        for count, found in enumerate(pattern.finditer(outline), start=1):
            if count > most:
                raise too_much(
                    f"too many tables: the limit is {MAX_BODIES:,} bodies and lines", found.start()
                )
    if sum(map(outline.count, ",=[")) > MAX_VALUES:
        raise refusal(f"the file holds more values than the limit of {MAX_VALUES:,}")
    return outline


def _closes_soon(outline: str, position: int) -> bool:
    """Whether a `}` comes before any `{`, as in an inline table that was spread over several lines."""
    brace = re.search("[{}]", outline[position : position + 500])
    return brace is not None and brace[0] == "}"
