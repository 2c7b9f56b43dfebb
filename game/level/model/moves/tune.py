"""`[[tune]]`."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import ClassVar

import numpy as np

from game.level.geometry.shapes import Floats
from game.level.model.keys import BOUNCE, MASS, Form, Key, key
from game.level.model.moves.base import Columns, Dial, Move
from game.level.model.parts import Body, Part, Thing
from game.level.model.registry import Faults, Lookup, register


@register("tune", "tunes")
@dataclass(frozen=True, kw_only=True)
class Tune(Move):
    """The player picks a mass or a bounce from a few values. Untouched, the part keeps its own."""

    entries: ClassVar = {
        "mass": Key(Form.NUMBER, "The mass picked in a tune.", "kg"),
        "bounce": Key(Form.NUMBER, "The bounce picked in a tune."),
    }
    independent = True

    mass: tuple[float, ...] = key(Form.NUMBERS, "The masses on offer.", (), **MASS)
    bounce: tuple[float, ...] = key(Form.NUMBERS, "The bounces on offer.", (), **BOUNCE)

    def dials(self) -> list[Dial]:
        offers = {"mass": self.mass, "bounce": self.bounce}
        return [Dial(self, name, np.array(sorted(set(values)))) for name, values in offers.items() if values]

    def effects(self, dials: Columns) -> dict[str, Floats]:
        return dict(dials)

    def resting_value(self, dial: Dial, part: Thing) -> float:
        own = getattr(part, dial.name, None)
        return 1.0 if own is None else float(own)

    def starts_on_a_notch(self, dial: Dial, parts: Iterable[Part]) -> bool:
        own = {getattr(part, dial.name, None) for part in parts}
        return len(own) == 1 and own.pop() in dial.notches.tolist()

    def fault_with(self, name: str, part: Part) -> tuple[str, str] | None:
        return ("mass", f"{name} has no mass to tune") if self.mass and not isinstance(part, Body) else None

    def faults(self, named: Lookup) -> Faults:
        if not (self.mass or self.bounce):
            yield "", 'a tune needs a list of values for "mass" or "bounce"'
        yield from super().faults(named)
