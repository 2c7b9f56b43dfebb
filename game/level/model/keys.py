"""How a key of a level file is defined.

Each field of the model carries one `Key`. The validator, the reference, the JSON Schema and the editor's
inspector all read it from there.
"""

from dataclasses import MISSING, dataclass, field
from enum import Enum
from typing import Any


class Form(Enum):
    """What a key's value looks like. Each value is the wording used in messages and docs."""

    TEXT = "text"
    TEXTS = "a list of texts"
    NAME = "a name"
    NAMES = "a list of names"
    REFERENCE = "an id or a tag"
    FLAG = "true or false"
    NUMBER = "a number"
    WHOLE = "a whole number"
    NUMBERS = "a list of numbers"
    VECTOR = "[x, y]"
    RANGE = "[least, most]"
    POINTS = "a list of [x, y]"
    AREA = "[[left, bottom], [right, top]]"
    REPEAT = "a count, or [columns, rows]"
    CHOICE = "a keyword"
    CHOICES = "a list of keywords"
    COLOUR = 'a colour name or "#rrggbb"'


@dataclass(frozen=True)
class Key:
    form: Form
    help: str
    unit: str = ""
    least: float | None = None  # bounds are inclusive, and apply to each number of a list
    most: float | None = None
    choices: tuple[str, ...] = ()
    refers_to: tuple[str, ...] = ()  # what a reference may name: "part", "zone", "wall" or "goal"
    spelling: str = ""  # the name in the file, where Python cannot use it for the field


def key(form: Form, help: str, default: Any = MISSING, **details: Any) -> Any:
    """A dataclass field that stands for a key. Without a default, the key is required."""
    return field(default=default, metadata={"key": Key(form, help, **details)})
