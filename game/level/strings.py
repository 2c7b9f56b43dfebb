"""An author's words: comparing them, quoting them and keeping them harmless."""

import difflib
import re
import unicodedata
from collections.abc import Iterable
from itertools import islice

# Control codes, the marks that reorder a line, and the surrogates that stand for bytes in a bad file name.
_UNSAFE = re.compile("[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069\ud800-\udfff]")
_QUOTED_LENGTH = 60
_NAMES_COMPARED = 2_000


def fold(name: str) -> str:
    """What is left of a name when letter case, Unicode form and outer spaces are set aside."""
    if name.isascii():
        return name.strip().lower()
    return unicodedata.normalize("NFKC", unicodedata.normalize("NFKC", name).casefold()).strip()


def plain(text: str) -> str:
    """One line that a terminal will show and not obey."""
    return _UNSAFE.sub(lambda found: " " if found[0] in "\t\n\r\u2028\u2029" else "\ufffd", text)


def plain_lines(text: str) -> str:
    """The same, but with its line breaks. There is at most one blank line in a row."""
    return re.sub(r"\n{3,}", "\n\n", "\n".join(plain(line).strip() for line in re.split(r"\r\n?|\n", text)))


def quoted(text: str) -> str:
    """An author's text as it appears in a message."""
    return f'"{shortened(text)}"'


def shortened(text: str) -> str:
    return plain(text if len(text) <= _QUOTED_LENGTH else text[:_QUOTED_LENGTH] + "...")


def nearest(word: str, known: Iterable[str]) -> str | None:
    """The known word that this one is probably a slip for, or is the start or one word of.

    A slip keeps the first letter, or swaps it with the next: "wall" is another word, not a slip for "ball".
    """
    word = fold(word[:_QUOTED_LENGTH])
    spellings = {fold(name): name for name in islice(known, _NAMES_COMPARED)}
    alike = [name for name in spellings if name[:1] == word[:1] or name[:2] == word[1::-1]]
    close = difflib.get_close_matches(word, alike, n=1, cutoff=0.75 if len(word) > 3 else 0.66)
    close = close or [name for name in spellings if len(word) > 2 and word in re.split(r"[-_ /]", name)]
    close = close or [name for name in alike if len(word) > 2 and name.startswith(word)]
    return spellings[min(close, key=len)] if close else None


def suggestion(word: str, known: Iterable[str], otherwise: str = "") -> str:
    """The end of a message about an unknown word."""
    close = nearest(word, known)
    if close:
        return f"; did you mean {quoted(close)}?"
    return f"; {otherwise}" if otherwise else ""


def listed(words: Iterable[str], joint: str = "and") -> str:
    """Words as in a sentence: "a, b and c"."""
    every = list(words)
    return f"{', '.join(every[:-1])} {joint} {every[-1]}" if len(every) > 1 else "".join(every)


def numeral(number: float) -> str:
    """A number as a person writes it: 3, not 3.0."""
    return f"{number:.12g}"


def counted(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def with_article(noun: str) -> str:
    return f"{'an' if noun[:1].lower() in 'aeiou' else 'a'} {noun}"


def coordinates(pair: tuple[float, float]) -> str:
    return f"[{numeral(pair[0])}, {numeral(pair[1])}]"
