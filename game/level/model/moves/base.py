"""What every move has: dials, each one number that the player sets, and their effect on parts."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from itertools import islice
from typing import ClassVar

import numpy as np

from game.level.geometry.shapes import Floats
from game.level.geometry.transforms import Vector
from game.level.model.keys import Form, Key, key
from game.level.model.parts import Part, Thing
from game.level.model.registry import TABLES, Faults, Item, Lookup

Columns = Mapping[str, Floats]  # by name, one value for each plan

ANGLE = Key(Form.NUMBER, "The direction of an aim, or of a placed part.", "°")
_ROUNDING = 1e-6  # a value this close to a notch is on it


@dataclass(frozen=True, eq=False)
class Dial:
    move: "Move"
    name: str
    notches: Floats  # rising
    step: float = 0.0  # between notches; 0 for a list of values to tune
    wraps: bool = False  # the last notch is next to the first
    finest: float = 0.0  # the least step that a fair puzzle may ask the player to tell apart
    implied: float | None = None  # its value in a plan that sets the rest of its move, but not it

    @property
    def unit(self) -> str:
        return self.move.entries[entry_name(self.name)].unit

    @property
    def key(self) -> tuple[str, str]:
        """Its key in a `Plan`."""
        return self.move.body, self.name

    def nearest(self, value: float) -> int:
        """The index of the notch nearest to a value."""
        return int(np.argmin(self._distances(value)))

    def snap(self, value: float) -> float:
        return float(self.notches[self.nearest(value)])

    def offers(self, value: float) -> bool:
        return bool(self._distances(value).min() <= _ROUNDING)

    def covers(self, period: float) -> bool:
        """Whether its notches go all the way round an angle that repeats itself after `period` degrees."""
        return bool(self.notches[-1] - self.notches[0] + self.step >= period - _ROUNDING)

    def folded(self, angle: float, period: float) -> float:
        """The notch that comes nearest to an angle, give or take whole periods; of equals, the nearest."""
        apart = self.notches - angle
        misses = np.abs((apart + period / 2) % period - period / 2)
        return float(
            self.notches[np.where(misses <= misses.min() + _ROUNDING, np.abs(apart), np.inf).argmin()]
        )

    def _distances(self, value: float) -> Floats:
        apart = self.notches - value
        return np.abs((apart + 180) % 360 - 180 if self.unit == "°" else apart)


def entry_name(dial: str) -> str:
    """The key that holds a dial's value in `[solution]`."""
    return "at" if dial in ("x", "y") else dial


@dataclass(frozen=True, kw_only=True)
class Move(Item):
    family = "move"
    entries: ClassVar[dict[str, Key]]  # the keys that hold its dials in `[solution]`
    independent: ClassVar[bool] = False  # its dials are set one by one, not all together or not at all
    needs_movable: ClassVar[str] = ""  # if so, the word for it: "a fixed part cannot be aimed"
    positions: ClassVar[bool] = False  # it moves or turns its part, so a plan can leave that no room
    is_rule: ClassVar[bool] = False  # its effects are on a rule of its own, not on each part that it names

    body: str = key(Form.REFERENCE, "What it acts on. With a tag, all share the choice.", refers_to=("part",))

    def dials(self) -> list[Dial]:
        raise NotImplementedError

    def effects(self, dials: Columns) -> dict[str, Floats]:
        """What the dials' values, NaN where untouched, set on each part that `body` names.

        Each key is a column of a body, such as "x" or "mass", or an effect that a mechanic `applies`. NaN
        leaves a value as it is. "placed" is 1 on the table, and 0 in the tray.
        """
        raise NotImplementedError

    def spans(self) -> dict[str, float]:
        """For each key that is a step, the length that it divides into notches."""
        return {}

    def resting_value(self, dial: Dial, part: Thing) -> float:
        """What an untouched dial shows, and where it starts from."""
        if dial.implied is not None:
            return dial.implied
        return dial.snap(0) if dial.wraps else float(dial.notches[len(dial.notches) // 2])

    def starts_on_a_notch(self, dial: Dial, parts: Iterable[Part]) -> bool:
        """Whether leaving the dial untouched does the same to these parts as one of its notches."""
        return False

    def fault_with(self, name: str, part: Part) -> tuple[str, str] | None:
        """Why it cannot act on a part, which a message calls `name`."""
        if self.needs_movable and not part.movable:
            return "body", f"{name} is fixed, so it cannot be {self.needs_movable}"
        return None

    def faults(self, named: Lookup) -> Faults:
        found = (self.fault_with(name, part) for name, part in named.parts(self.body))
        return islice(filter(None, found), 1)

    def summary(self) -> str:
        return f"{type(self).__name__} {self.body}"

    def stepped(self, name: str, span: Vector, step: float, finest: float = 0.0) -> Dial:
        least, most = span
        count = int((most - least) / step + _ROUNDING) + 1
        # Rounded, so that a notch is the very float that its decimal in a file reads as.
        notches = (least + step * np.arange(count, dtype=np.float64)).round(9)
        return Dial(self, name, notches, step, finest=finest)

    def angle_dial(self, span: Vector, step: float) -> Dial:
        least, most = span
        if most - least < 360:
            return self.stepped("angle", span, step, finest=0.5)
        dial = self.stepped("angle", (least, least + 360), step, finest=0.5)
        return replace(dial, notches=dial.notches[dial.notches < least + 360 - _ROUNDING], wraps=True)


def where_set(dials: Columns, **columns: Floats) -> dict[str, Floats]:
    """The columns, with NaN for each plan that leaves one of the dials untouched."""
    untouched = np.isnan(sum(dials.values()))
    return {name: np.where(untouched, np.nan, column) for name, column in columns.items()}


def solution_keys() -> dict[str, Key]:
    """What an entry of `[solution]` may hold."""
    moves = (table.model for table in TABLES.values() if issubclass(table.model, Move))
    return {name: entry for move in moves for name, entry in move.entries.items()}
