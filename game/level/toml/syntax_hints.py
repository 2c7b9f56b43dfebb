"""Hints for text that is not TOML. A parser says only what it expected; these say what to write instead."""

import re
import unicodedata
from collections.abc import Callable, Iterator
from typing import NamedTuple

from game.level.errors import Problem
from game.level.model.registry import TABLES
from game.level.schema.tables import standard_key
from game.level.strings import numeral, quoted, shortened
from game.level.toml.document import parse_toml
from game.level.toml.encoding import LINE_END
from game.level.toml.outline import outline_of, statements

_LONGEST_SEARCHED = 5_000  # characters in one statement
_PLACE_IN_MESSAGE = re.compile(r" \(at (?:line (\d+), column \d+|end of document)\)")
_STRING_OR_COMMENT = r""""(?:[^"\\\n]|\\.)*+"(?=[ \t]*+(?:[,，\]］}=.#\n]|$))|(?<!\w)'[^'\n]*+'|#.*"""
_ASCII_FOR = {"、": ",", "。": ".", "【": "[", "】": "]"}
_VALUE = r"(?<==)[ \t]*+"  # the start of one


class _Hint(NamedTuple):
    pattern: str  # looked for outside strings and comments
    fix: str | Callable[[str], str]  # what should stand there; in a string, {} is what does
    message: str  # {found} is what was written, and {fixed} what should have been


def _in_quotes(words: str) -> str:
    return '"' + words.replace("\\", "\\\\").replace('"', '\\"') + '"'


def _header_for(name: str) -> str:
    table = TABLES.get(standard_key(name))
    return f"[[{name}]]" if table and table.many else f"[{name}]"


_CERTAIN = (
    _Hint(
        r"""[“”„«「＂"][^“”»」＂"\n]*+[“”»」＂]|[“”„«「＂][^“”"\n]*+"|[‘’‚][^\n,\]]*[‘’']|'[^'’\n]*+’""",
        lambda found: _in_quotes(found[1:-1]),
        "curly quotes in {found}; use straight ones: {fixed}",
    ),
    _Hint(
        r"[\uff01-\uff5e、。【】]",
        lambda found: _ASCII_FOR.get(found) or unicodedata.normalize("NFKC", found),
        'the full-width character "{found}" cannot be used here; type the plain "{fixed}"',
    ),
    _Hint(r"[−–—](?=[\d.])", "-", 'the dash "{found}" is not a minus sign; type "-"'),
    _Hint(r"(?<![\w.])\.\d+", "0{}", "{found} needs a digit before the point; write {fixed}"),
    _Hint(r"(?<![\w.])\d++\.(?![\w.])", "{}0", "{found} needs a digit after the point; write {fixed}"),
    _Hint(
        _VALUE + r"[+-]?\d++,\d++(?![\d.]|[ \t]*+=)|(?<![\d,])\d++,\d++(?=[ \t]*+;)|(?<=;)[ \t]*+-?\d++,\d++",
        lambda found: found.replace(",", "."),
        "{found} has a decimal comma; write {fixed} with a point (or, for a pair, put both in [brackets])",
    ),
    _Hint(
        r"(?<![\w.:-])0+\d+",
        lambda found: found.lstrip("0") or "0",
        "{found} has a leading zero; write {fixed}",
    ),
    _Hint(
        r"(?<![\w.])\d{1,9}+(?:\.\d{1,9}+)?[ \t]*+%",
        lambda found: numeral(float(found[:-1]) / 100),
        "{found} is a percentage; write it as a share of 1: {fixed}",
    ),
    _Hint(r"^(?://|;|--)", "#", 'a comment starts with "#", not "{found}"'),
)
_GUESSES = (  # each is believed only if its fix makes the statement parse
    _Hint(r"//", "#", 'a comment starts with "#", not "{found}"'),
    _Hint(r"[;,](?=[ \t]*+(?:#.*)?$)", "", 'leave out the "{found}" at the end'),
    _Hint(_VALUE + r"(?i:yes)\b", "true", "write true, not {found}"),
    _Hint(_VALUE + r"(?i:no)\b", "false", "write false, not {found}"),
    _Hint(
        _VALUE + r"-?\d++(?:\.\d++)?(?:\.\.| to )-?[\d.]++",
        lambda found: "[{}, {}]".format(*re.split(r"\.\.| to ", found, maxsplit=1)),
        "a range is a list of its two ends: {fixed}",
    ),
    _Hint(r";(?=.*\])", ",", 'items are separated by ",", not ";"'),
    _Hint(
        r"(?<![\w-])[\w-]++[ \t]*+:", lambda key: key.rstrip(": \t") + " =", 'write "{fixed}", not "{found}"'
    ),
    _Hint(r"\([^()\n]*+\)", lambda found: f"[{found[1:-1]}]", "a list takes square brackets: {fixed}"),
    _Hint(r"(?<=[\d\"])[ \t]++(?=[-\d\"])", ", ", "a comma is missing between two items"),
    _Hint(
        r"(?<=\d)[ \t]*+(?:m/s[²2]?|kg|m|s|°|deg)(?![\w/])",
        "",
        'leave out the unit "{found}": numbers are in metres, seconds, kilograms and degrees',
    ),
    _Hint(_VALUE + r"[-\d.]++(?:,[ \t]*+[-\d.]++)++", "[{}]", "a list needs brackets: {fixed}"),
    _Hint(
        r"^[\w-]++(?: [\w-]++)++(?=[ \t]*+=)",
        _in_quotes,
        'join the words of a key with "_"; only a name with spaces needs quotes: {fixed}',
    ),
    _Hint(_VALUE + r"[^\W\d][^\n#=\"]*+", _in_quotes, "text needs quotes; write {fixed}"),
    _Hint(r"(?<![\w\"])[^\W\d][\w-]*+(?=[ \t]*+[,\]])", _in_quotes, "text needs quotes; write {fixed}"),
    _Hint(
        r"^\[\[? *\w+ *\]?\]?",
        lambda found: _header_for(found.strip("[] ")),
        "the brackets of {found} do not match; write {fixed}",
    ),
)


def syntax_problems(text: str) -> Iterator[Problem]:
    """One for each statement that does not parse by itself, or that repeats a key or a table."""
    text = LINE_END.sub("\n", text) + "\n"
    headers: dict[str, int] = {}  # the line of each
    keys: dict[str, int] = {}  # likewise, in the present table
    done, line, header = 0, 1, ""
    gap = 0  # the first line after the table's last blank one
    for start, end in statements(outline_of(text)):
        is_apart = bool(re.search(r"\n[ \t]*\n", text[done:start]))  # a blank line lies above it
        line, done = line + text.count("\n", done, start), start
        # To the end of its line, as what looks like a comment may be in curly quotes.
        statement = text[start : text.index("\n", end - 1)]
        name = re.split("[=#]", statement)[0].strip("[] \t\"'")
        if statement.startswith("["):
            keys, header, gap = {}, _header_for(name), 0
        elif is_apart and keys:
            gap = line
        if error := _error_in(statement):
            yield _hint_for(statement, line) or _diagnosis(statement, error, line)
        elif not statement.startswith("["):
            if keys.setdefault(name, line) != line:
                message = f"{quoted(name)} is given twice, here and on line {keys[name]}; keep one"
                if header.startswith("[["):  # and the keys that follow are no news
                    start_line = gap if gap > keys[name] else line
                    where = "this line" if start_line == line else f"line {start_line}"
                    message += f", or if this is another thing, put a header such as {header} above {where}"
                    keys = {key: at for key, at in keys.items() if at >= start_line} | {name: line}
                yield Problem(line, message)
        elif not statement.startswith("[["):
            if _header_for(name).startswith("[["):
                yield Problem(line, single_brackets(standard_key(name)))
            elif (first := headers.setdefault(name, line)) != line:
                yield Problem(
                    line, f"[{shortened(name)}] is given twice, here and on line {first}; merge them"
                )


def parser_problem(error: Exception, first_line: int = 1) -> Problem:
    """The parser's own complaint, for when there is no better hint."""
    place = _PLACE_IN_MESSAGE.search(str(error))
    cause = shortened(_PLACE_IN_MESSAGE.sub("", str(error)))
    line = first_line + (int(place[1]) - 1 if place and place[1] else 0)
    return Problem(line, f"this is not valid TOML: {cause[:1].lower()}{cause[1:]}")


def single_brackets(kind: str) -> str:
    return f"write [[{kind}]] with double brackets, not [{kind}]: a level can have several"


def _error_in(statement: str) -> ValueError | None:
    try:
        parse_toml(statement)
    except ValueError as error:
        return error
    except RecursionError:
        return ValueError("it is nested too deeply")
    return None


def _hint_for(statement: str, line: int) -> Problem | None:
    for hint in (*_CERTAIN, *_GUESSES) if len(statement) <= _LONGEST_SEARCHED else ():
        fix = hint.fix.format if isinstance(hint.fix, str) else hint.fix
        matches = re.finditer(f"{_STRING_OR_COMMENT}|(?P<fault>{hint.pattern})", statement)
        faults, fixed = [match for match in matches if match["fault"]], statement
        for fault in reversed(faults):
            fixed = fixed[: fault.start()] + fix(fault[0].strip()) + fixed[fault.end() :]
        if faults and (hint in _CERTAIN or not _error_in(fixed)):
            found = faults[0][0].strip()
            message = hint.message.format(found=shortened(found), fixed=shortened(fix(found)))
            return Problem(line + statement.count("\n", 0, faults[0].start()), message)
    return None


def _diagnosis(statement: str, error: ValueError, line: int) -> Problem:
    """For a fault that has no one fix."""
    outline, complaint = outline_of(statement), str(error)
    start = quoted(statement.partition("\n")[0].strip())
    if "digits" in complaint:
        message = "this number is far too long"
    elif any(
        sign in complaint for sign in ("Unterminated string", "Illegal character '\\n'", 'Expected "\'"')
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
    elif re.search(r"\{[^}\n{]*+\n|,\s*+\}", outline[:_LONGEST_SEARCHED]):
        message = "a { table } must stand on one line, with no comma before its end"
    elif re.search(r"=[ \t]*+[\d.]++[ \t]*+[*/][ \t]*+\d", outline[:_LONGEST_SEARCHED]):
        message = f"sums are not worked out in {start}; write the result"
    else:
        problem = parser_problem(error, line)
        return Problem(problem.line, f"{problem.message}, in {start}")
    return Problem(line, message)
