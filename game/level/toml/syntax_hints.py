"""Text that is not TOML: naming every slip in it, and mending a copy so that the rest can be checked.

A parser stops at the first slip and says only what it expected. Here each statement is parsed alone.
"""

import re
import unicodedata
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from game.level.errors import Problem
from game.level.limits import MAX_PROBLEMS
from game.level.schema.tables import TABLES, standard_key
from game.level.strings import quoted, shortened
from game.level.toml.document import parse_toml
from game.level.toml.encoding import LINE_END
from game.level.toml.outline import outline_of, statements

_LONGEST_MENDED = 5_000  # characters in one statement
_FITS_NO_KEY = "0001-01-01"  # a date
_PLACE_IN_MESSAGE = re.compile(r" \(at (?:line (\d+), column \d+|end of document)\)")
_KEY = re.compile(r"""([\w-]++|"[^"\\\n]*+")[ \t]*+=""")
_SOUND_TEXT = r""""(?:[^"\\\n]|\\.)*+"(?=[ \t]*+(?:[,，\]］}=.#\n]|$))|(?<!\w)'[^'\n]*+'|#.*"""
_ASCII_FOR = {"、": ",", "。": ".", "【": "[", "】": "]", "−": "-", "–": "-", "—": "-"}


@dataclass(frozen=True)
class _Slip:
    pattern: str  # looked for outside sound strings and comments
    mend: Callable[[str], str]
    message: str  # {found} is what was written, and {mended} what should have been
    is_guess: bool = False  # believed only if it makes the statement parse


def _in_quotes(words: str) -> str:
    return '"' + words.replace("\\", "\\\\").replace('"', '\\"') + '"'


_SLIPS = (
    _Slip(
        r"""[“”„«「＂"][^“”»」＂"\n]*+[“”»」＂]|[“”„«「＂][^“”"\n]*+"|[‘’‚][^\n,\]]*[‘’']|'[^'’\n]*+’""",
        lambda found: _in_quotes(found[1:-1]),
        "curly quotes in {found}; use straight ones: {mended}",
    ),
    _Slip(
        r"[\uff01-\uff5e、。【】]",
        lambda found: _ASCII_FOR.get(found) or unicodedata.normalize("NFKC", found),
        'the full-width character "{found}" cannot be used here; type the plain "{mended}"',
    ),
    _Slip(r"[−–—](?=[\d.])", _ASCII_FOR.__getitem__, 'the dash "{found}" is not a minus sign; type "-"'),
    _Slip(r"(?<![\w.])\.\d+", "0{}".format, "{found} needs a digit before the point; write {mended}"),
    _Slip(
        r"(?<![\w.])\d++\.(?![\w.])", "{}0".format, "{found} needs a digit after the point; write {mended}"
    ),
    _Slip(
        r"(?<==)[ \t]*+[+-]?\d++,\d++(?![\d.]|[ \t]*+=)"
        r"|(?<![\d,])\d++,\d++(?=[ \t]*+;)|(?<=;)[ \t]*+-?\d++,\d++",
        lambda found: found.replace(",", "."),
        "{found} has a decimal comma; write {mended} with a point (or, for a pair, put both in [brackets])",
    ),
    _Slip(
        r"(?<![\w.:-])0+\d+",
        lambda found: found.lstrip("0") or "0",
        "{found} has a leading zero; write {mended}",
    ),
    _Slip(r"^(?://|;|--)", lambda _: "#", 'a comment starts with "#", not "{found}"'),
    _Slip(r"//", lambda _: "#", 'a comment starts with "#", not "{found}"', is_guess=True),
    _Slip(r"[;,](?=[ \t]*+(?:#.*)?$)", lambda _: "", 'leave out the "{found}" at the end', is_guess=True),
    _Slip(
        r"(?<==)[ \t]*+(?i:yes|no)\b",
        lambda found: " true" if "y" in found.lower() else " false",
        "write {mended}, not {found}",
        is_guess=True,
    ),
    _Slip(
        r"(?<==)[ \t]*+-?\d++(?:\.\d++)?(?:\.\.| to )-?[\d.]++",
        lambda found: " [{}, {}]".format(*re.split(r"\.\.| to ", found.strip(), maxsplit=1)),
        "a range is a list of its two ends: {mended}",
        is_guess=True,
    ),
    _Slip(r";(?=.*\])", lambda _: ",", 'items are separated by ",", not ";"', is_guess=True),
    _Slip(
        r"(?<![\w-])[\w-]++[ \t]*+:",
        lambda found: f"{found[:-1].rstrip()} =",
        'write "{mended}", not "{found}"',
        is_guess=True,
    ),
    _Slip(
        r"\([^()\n]*+\)",
        lambda found: f"[{found[1:-1]}]",
        "a list takes square brackets: {mended}",
        is_guess=True,
    ),
    _Slip(
        r"(?<=[\d\"])[ \t]++(?=[-\d\"])",
        lambda _: ", ",
        "a comma is missing between two items",
        is_guess=True,
    ),
    _Slip(
        r"(?<=\d)[ \t]*+(?:m/s[²2]?|kg|m|s|°|deg)(?![\w/])",
        lambda _: "",
        'leave out the unit "{found}": numbers are in metres, seconds, kilograms and degrees',
        is_guess=True,
    ),
    _Slip(
        r"(?<==)[ \t]*+[-\d.]++(?:,[ \t]*+[-\d.]++)++",
        lambda found: f" [{found.strip()}]",
        "a list needs brackets: {mended}",
        is_guess=True,
    ),
    _Slip(
        r"^[\w-]++(?: [\w-]++)++(?=[ \t]*+=)",
        _in_quotes,
        'join the words of a key with "_"; only a name with spaces needs quotes: {mended}',
        is_guess=True,
    ),
    _Slip(
        r"(?<==)[ \t]*+[^\W\d][^\n#=\"]*+",
        lambda found: f" {_in_quotes(found.strip())}",
        "text needs quotes; write {mended}",
        is_guess=True,
    ),
    _Slip(
        r"(?<![\w\"])[^\W\d][\w-]*+(?=[ \t]*+[,\]])",
        _in_quotes,
        "text needs quotes; write {mended}",
        is_guess=True,
    ),
    _Slip(
        r"^\[\[? *\w+ *\]?\]?",
        lambda found: _header_for(found.strip("[] ")),
        "the brackets of {found} do not match; write {mended}",
        is_guess=True,
    ),
)


@dataclass
class Mending:
    text: str = ""  # with every statement on the lines where it stood
    problems: list[Problem] = field(default_factory=list)
    guessed_lines: set[int] = field(default_factory=set)  # they now hold stand-ins, not the author's words


def mend(text: str) -> Mending:
    return _Mender(LINE_END.sub("\n", text)).mend()


def parser_problem(error: Exception, first_line: int = 1) -> Problem:
    """The parser's own complaint, for a slip that has no better name."""
    place = _PLACE_IN_MESSAGE.search(str(error))
    cause = shortened(_PLACE_IN_MESSAGE.sub("", str(error)))
    line = first_line + (int(place[1]) - 1 if place and place[1] else 0)
    return Problem(line, f"this is not valid TOML: {cause[:1].lower()}{cause[1:]}")


def single_brackets(kind: str) -> str:
    return f"write [[{kind}]] with double brackets, not [{kind}]: a level can have several"


class _Mender:
    def __init__(self, text: str) -> None:
        self._text = text
        self._result = Mending()
        self._keys: dict[str, int] = {}  # the line of each key of the present table
        self._headers: dict[str, int] = {}

    def mend(self) -> Mending:
        text, pieces, done, line = self._text + "\n", [], 0, 1
        for start, end in statements(outline_of(self._text)):
            if len(self._result.problems) > MAX_PROBLEMS:
                break
            if start < done:
                continue
            # To the end of the line: what looks like a comment may be in curly quotes.
            end = text.index("\n", min(end, len(text) - 1))
            line += text.count("\n", done, start)
            written = text[start:end]
            mended = self._without_repeats(self._parsable(written, line), line)
            pieces += [text[done:start], mended, "\n" * (written.count("\n") - mended.count("\n"))]
            done, line = end, line + written.count("\n")
        self._result.text = "".join([*pieces, text[done:]])
        return self._result

    def _report(self, line: int, message: str) -> None:
        self._result.problems.append(Problem(line, message))

    def _parsable(self, written: str, line: int) -> str:
        error = _error_in(written)
        if error is None:
            return written
        statement, reported = written, len(self._result.problems)
        for slip in _SLIPS if len(written) <= _LONGEST_MENDED else ():
            mended, messages = _apply(slip, statement)
            is_sound = bool(messages) and _error_in(mended) is None
            if is_sound or (messages and not slip.is_guess):
                self._report(line + _lines_alike(statement, mended), messages[0])
                statement = mended
            if is_sound:
                if slip.is_guess:
                    self._result.guessed_lines.add(line)
                return statement
        if len(self._result.problems) == reported:
            self._result.problems.append(_unmended_problem(written, error, line))
        return self._stand_in(statement, line)

    def _stand_in(self, statement: str, line: int) -> str:
        self._result.guessed_lines.add(line)
        if statement.startswith("["):
            return f"[unreadable-{line}]"
        key = _KEY.match(statement)
        named = f"{key[1]} = {_FITS_NO_KEY}" if key else ""
        return named if named and _error_in(named) is None else f"unreadable-{line} = 0"

    def _without_repeats(self, statement: str, line: int) -> str:
        """A statement can be sound alone, and still repeat a key or a table."""
        path, value = _path_of(statement)
        if not statement.startswith("["):
            if path and self._keys.setdefault(path, line) != line:
                self._report(
                    line, f"{quoted(path)} is given twice, here and on line {self._keys[path]}; keep one"
                )
                return ""
            return statement
        self._keys = {}
        table = TABLES.get(standard_key(path))
        if table and table.many and not isinstance(value, list):
            self._report(line, single_brackets(table.name))
            return f"[[{path.strip()}]]"
        if not isinstance(value, list) and self._headers.setdefault(path, line) != line:
            self._report(
                line,
                f"[{shortened(path)}] is given twice, here and on line {self._headers[path]}; merge them",
            )
            return self._stand_in(statement, line)
        return statement


def _lines_alike(first: str, second: str) -> int:
    pairs = enumerate(zip(first.split("\n"), second.split("\n"), strict=False))
    return next((count for count, (one, other) in pairs if one != other), 0)


def _header_for(name: str) -> str:
    table = TABLES.get(standard_key(name))
    return f"[[{name}]]" if table and table.many else f"[{name}]"


def _error_in(statement: str) -> ValueError | None:
    try:
        parse_toml(statement)
    except ValueError as error:
        return error
    except RecursionError:
        return ValueError("it is nested too deeply")
    return None


def _path_of(statement: str) -> tuple[str, Any]:
    """The dotted key or header of a sound statement, and what it leads to."""
    value: Any = parse_toml(statement)
    steps = []
    for _ in range(outline_of(statement).partition("=")[0].count(".") + 1):
        if isinstance(value, dict) and value:
            step, value = next(iter(value.items()))
            steps.append(step)
    return ".".join(steps), value


def _apply(slip: _Slip, statement: str) -> tuple[str, list[str]]:
    messages = []

    def replace(found: re.Match[str]) -> str:
        if found["slip"] is None:
            return found[0]
        mended = slip.mend(found[0])
        messages.append(
            slip.message.format(found=shortened(found[0].strip()), mended=shortened(mended.strip()))
        )
        return mended

    return re.sub(f"{_SOUND_TEXT}|(?P<slip>{slip.pattern})", replace, statement), messages


def _unmended_problem(statement: str, error: ValueError, line: int) -> Problem:
    outline, complaint = outline_of(statement), str(error)
    start = quoted(statement.partition("\n")[0].strip())
    if "digits" in complaint:
        message = "this number is far too long"
    elif (
        "Unterminated string" in complaint
        or "Illegal character '\\n'" in complaint
        or 'Expected "\'"' in complaint
    ):
        message = "this text has no closing quote"
    elif "Unescaped" in complaint or "hex value" in complaint:
        message = "a backslash in text must be doubled: \\\\"
    elif "=" not in outline and not outline.startswith("["):
        message = f"expected key = value, a [table] or a # comment, but found {start}"
    elif outline.rstrip().endswith("="):
        message = f"{start} has no value" + ("; a colour goes in quotes" if "#" in statement else "")
    elif outline.count("[") != outline.count("]") or outline.count("{") != outline.count("}"):
        message = f"the brackets do not match in {start}; one is missing or is not closed"
    elif re.search(r"\{[^}\n{]*+\n|,\s*+\}", outline[:_LONGEST_MENDED]):
        message = "a { table } must stand on one line, with no comma before its end"
    elif re.search(r"=[ \t]*+[\d.]++[ \t]*+[*/][ \t]*+\d", outline[:_LONGEST_MENDED]):
        message = f"sums are not worked out in {start}; write the result"
    else:
        problem = parser_problem(error, line)
        return Problem(problem.line, f"{problem.message}, in {start}")
    return Problem(line, message)
