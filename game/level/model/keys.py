"""How a key of a level file is defined.

Each field of the model carries one `Key`. The validator, the reference, the JSON Schema and the editor's
inspector all read it from there.
"""

from dataclasses import MISSING, dataclass, field, fields
from enum import Enum
from functools import cache
from typing import Any

MAX_LENGTH = 10_000.0  # m
MAX_SPEED = 10_000.0  # m/s
MAX_SECONDS = 600.0
MAX_BODIES = 20_000
MAX_ZONES = 256
MIN_LENGTH = 0.001  # m
COLOURS = ("red", "orange", "yellow", "green", "teal", "blue", "purple", "pink", "white", "grey")
LOCKED = "The editor does not pick it up from the table, move it or delete it."

PLACE: dict[str, Any] = {"unit": "m", "least": -MAX_LENGTH, "most": MAX_LENGTH}
EXTENT: dict[str, Any] = {"unit": "m", "least": MIN_LENGTH, "most": MAX_LENGTH}
SPEED: dict[str, Any] = {"unit": "m/s", "least": 0, "most": MAX_SPEED}
SECONDS: dict[str, Any] = {"unit": "s", "least": 0, "most": MAX_SECONDS}
DEGREES: dict[str, Any] = {"unit": "°", "least": -1e6, "most": 1e6}
SPIN: dict[str, Any] = {"unit": "°/s", "least": -100_000, "most": 100_000}
SIZE: dict[str, Any] = {**EXTENT, "for_one": "for a square, write [{0}, {0}]"}
DIRECTED: dict[str, Any] = {"for_one": "write [{0}, 0] for rightwards, or [0, {0}] for upwards"}
MASS: dict[str, Any] = {"unit": "kg", "least": 1e-6, "most": 1e15}
BOUNCE: dict[str, Any] = {"least": 0, "most": 1}
FRICTION: dict[str, Any] = {"least": 0, "most": 100}
STIFFNESS: dict[str, Any] = {"unit": "N/m", "least": 0, "most": 1e9}


class Form(Enum):
    """What a key's value looks like. Each value is the wording used in messages and docs."""

    TEXT = "text"
    LINES = "text of one or more lines"
    TEXTS = "a list of texts"
    NAME = "a name"
    NAMES = "a list of names"
    REFERENCE = "an id or a tag"
    ANCHOR = "an id, or [x, y]"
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
    longest: int = 0  # the most points of an outline, not counting a last that repeats the first
    choices: tuple[str, ...] = ()
    refers_to: tuple[str, ...] = ()  # what a reference may name: a family such as "part", or "wall"
    dispensable: bool = False  # a reference that the table outlives, when the editor deletes what it names
    rival: bool = False  # a table may hold only one such key
    at_start: bool = False  # a reference that is followed only to set the level up
    cosmetic: bool = field(default=False, compare=False)  # it never changes a run
    for_one: str = ""  # the advice when one number stands for a pair; {0} is its size
    spelling: str = ""  # the name in the file, where Python cannot use it for the field


def key(form: Form, help: str, default: Any = MISSING, **details: Any) -> Any:
    """A dataclass field that stands for a key. Without a default, the key is required."""
    return field(default=default, metadata={"key": Key(form, help, **details)})


def look(form: Form, help: str, default: Any = MISSING, **details: Any) -> Any:
    """A key that never changes a run."""
    return key(form, help, default, cosmetic=True, **details)


@dataclass(frozen=True)
class FieldSpec:
    """One key of one kind of table."""

    name: str  # in a file
    attribute: str  # in the model
    key: Key
    default: Any

    @property
    def required(self) -> bool:
        return self.default is MISSING

    def name_in(self, item: Any) -> str:
        """What a reference names in a table; empty if it is left out, or is a point."""
        value = getattr(item, self.attribute)
        return value if isinstance(value, str) else ""


def fields_of(model: type) -> list[FieldSpec]:
    return _fields_of(model)


@cache
def _fields_of(model: type) -> list[FieldSpec]:
    return [
        FieldSpec(key.spelling or each.name, each.name, key, each.default)
        for each in fields(model)
        if (key := each.metadata.get("key"))
    ]
