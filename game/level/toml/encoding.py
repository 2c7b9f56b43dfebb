"""From the bytes of a file to its text, in a way that can be reversed exactly."""

import codecs
import re
from dataclasses import dataclass

from game.level.errors import refusal
from game.level.limits import MAX_BYTES

_MARKS = (  # UTF-32's mark begins with UTF-16's, so it is tried first
    (codecs.BOM_UTF32_LE, "utf-32-le"),
    (codecs.BOM_UTF32_BE, "utf-32-be"),
    (codecs.BOM_UTF16_LE, "utf-16-le"),
    (codecs.BOM_UTF16_BE, "utf-16-be"),
    (codecs.BOM_UTF8, "utf-8"),
)
_SAMPLE = 4096  # bytes looked at to tell what kind of file this is
_CONTROL_BYTE = re.compile(rb"[\x01-\x08\x0e-\x1a\x1c-\x1f]")
_BINARY = "this is a binary file, not a level; a level is plain text, saved as UTF-8"
LINE_END = re.compile(r"\r\n|\r|\n")


@dataclass(frozen=True)
class Encoding:
    name: str = "utf-8"
    mark: bytes = b""  # the byte order mark that the file began with

    def encode(self, text: str) -> bytes:
        return self.mark + text.encode(self.name)


def decode(data: bytes) -> tuple[str, Encoding]:
    """The text, with its own line ends. Raises `LevelError` for anything but Unicode text."""
    if len(data) > MAX_BYTES:
        raise refusal(f"the file is larger than the limit of {MAX_BYTES // 2**20} MB")
    encoding = _encoding_of(data)
    body = data[len(encoding.mark) :]
    try:
        text = body.decode(encoding.name)
    except UnicodeDecodeError as error:
        if encoding.name == "utf-8" and (b"\0" in body or len(_CONTROL_BYTE.findall(body[:_SAMPLE])) > 2):
            raise refusal(_BINARY) from None
        before = body[: error.start].decode(encoding.name)
        cause = f"the file is damaged {encoding.name.upper()} text"
        if encoding.name == "utf-8":
            cause = (
                f"the byte 0x{body[error.start]:02X} is not UTF-8, so the file is in a legacy encoding "
                "such as Windows-1252 or Shift JIS"
            )
        raise refusal(f"{cause}; save it as UTF-8", len(LINE_END.findall(before)) + 1) from None
    if "\0" in text:
        raise refusal(_BINARY)
    return text, encoding


def _encoding_of(data: bytes) -> Encoding:
    for mark, name in _MARKS:
        if data.startswith(mark):
            return Encoding(name, mark * 2 if data.startswith(mark * 2) else mark)
    # UTF-16 with no mark: a level is mostly ASCII, so every second byte is mostly zero.
    even, odd = data[:_SAMPLE:2], data[1:_SAMPLE:2]
    for high, low, name in ((odd, even, "utf-16-le"), (even, odd, "utf-16-be")):
        if high.count(0) > len(high) / 3 and low.count(0) < len(low) / 20:
            return Encoding(name)
    return Encoding()
