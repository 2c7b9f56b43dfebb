"""Breaking text into lines and cutting it short, given a way to measure it."""

import bisect
import re
import unicodedata
from collections.abc import Callable

Measure = Callable[[str], float]

LONGEST_LINE = 400  # characters; more than fit across the screen
_WIDE = "\u2e80-\u9fff\uf900-\ufaff\uff00-\uffef\U00020000-\U0003ffff"  # scripts written without spaces
_OPENING = "（「『【〈《〔［｛"  # may not end a line
_CLOSING = (
    "、。，．：；！？）」』】〉》〕］｝ー々…ぁぃぅぇぉっゃゅょァィゥェォッャュョ,.!?"  # may not start one
)
_UNIT = rf"(?<=\d) (?:kg|[msJ])\b[^ {_WIDE}]*"  # stays with its number
_WORD = re.compile(f"[{_OPENING}]*(?:[{_WIDE}]|[^ {_WIDE}]+(?:{_UNIT})?)[{_CLOSING}]* *| +")


def shorten(text: str, width: float, measure: Measure) -> str:
    """The text, or as much as fits with an ellipsis after it."""
    if len(text) <= LONGEST_LINE and measure(text) <= width:
        return text
    return text[: _fitting(text, width - measure("…"), measure)].rstrip() + "…"


def wrap(text: str, width: float, measure: Measure, max_lines: int) -> tuple[str, ...]:
    """Lines no wider than `width`. If more than `max_lines` are needed, the last ends in an ellipsis."""
    lines: list[str] = []
    for paragraph in text.splitlines() or [""]:
        rest = paragraph.strip()
        while len(lines) <= max_lines:
            line = _first_line(rest[:LONGEST_LINE], width, measure)
            lines.append(line.rstrip())
            if not (rest := rest[len(line) :].lstrip()):
                break
    if len(lines) > max_lines:
        lines[max_lines - 1 :] = [shorten(lines[max_lines - 1] + "…", width, measure)]
    return tuple(lines)


def _first_line(text: str, width: float, measure: Measure) -> str:
    if measure(text) <= width:
        return text
    line = ""
    for word in _WORD.findall(text):
        if measure((line + word).rstrip()) > width:
            break
        line += word
    return line or text[: max(_fitting(text, width, measure), 1)]


def _fitting(text: str, width: float, measure: Measure) -> int:
    """How many characters fit, without parting one from its accents."""
    counts = range(1, min(len(text), LONGEST_LINE) + 1)
    count = bisect.bisect_right(counts, width, key=lambda count: measure(text[:count]))
    while 0 < count < len(text) and unicodedata.category(text[count]).startswith("M"):
        count -= 1
    return count
