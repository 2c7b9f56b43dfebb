"""From the bytes of a file to its text, and back in the same encoding.

The standard library's `detect_encoding` tells the Unicode encodings apart by their mark, or by the zeros
round the first character. A statistical detector would take some short UTF-8 files for UTF-16.
"""

import codecs
import re
from json import detect_encoding

from game.level.errors import refusal
from game.level.limits import MAX_BYTES

LINE_END = re.compile(r"\r\n|\r|\n")

_BINARY = "this is a binary file, not a level; a level is plain text, saved as UTF-8"


def decode(data: bytes) -> str:
    """The text, with its own line ends. Raises `LevelError` for anything but Unicode text."""
    if len(data) > MAX_BYTES:
        raise refusal(f"the file is larger than the limit of {MAX_BYTES // 2**20} MB")
    try:
        text = data.decode(detect_encoding(data))
    except UnicodeDecodeError as error:
        line = len(LINE_END.findall(error.object[: error.start].decode(error.encoding))) + 1
        if error.encoding != "utf-8":
            cause = f"the file is damaged {error.encoding.upper()} text, or binary"
        elif b"\0" in data:
            raise refusal(_BINARY) from None
        else:
            cause = (
                f"the byte 0x{error.object[error.start]:02X} is not UTF-8, so the file is in a legacy "
                "encoding such as Windows-1252 or Shift JIS"
            )
        raise refusal(f"{cause}; save it as UTF-8", line) from None
    if "\0" in text:
        raise refusal(_BINARY)
    return text


def encode_like(original: bytes, text: str) -> bytes:
    """The text in the encoding of a file that `decode` accepts, with its byte order mark if it has one."""
    if original.startswith((codecs.BOM_UTF16_BE, codecs.BOM_UTF32_BE)):  # Python would write little-endian
        return f"\ufeff{text}".encode(f"{detect_encoding(original)}-be")
    return text.encode(detect_encoding(original))
