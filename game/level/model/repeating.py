"""Rows, grids and rings: one table that stands for many things."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial
from typing import Any, Self

from game.level.geometry.transforms import Mirror, PointMap, Vector, rotated_exactly
from game.level.model.keys import DIRECTED, MAX_BODIES, PLACE, Form, key
from game.level.model.registry import Faults, Item, Lookup, Values


@dataclass(frozen=True, kw_only=True)
class Repeating(Item):
    repeat: int | tuple[int, int] = key(
        Form.REPEAT,
        "Makes a row, a grid or a ring of them. An `id` then names them all.",
        1,
        least=1,
        most=MAX_BODIES,
    )
    spacing: Vector = key(
        Form.VECTOR,
        "A row's step from one to the next, or a grid's column and row pitch.",
        (0.0, 0.0),
        **PLACE,
        **DIRECTED,
    )
    stagger: float = key(Form.NUMBER, "Shifts every second row of a grid to the right.", 0.0, **PLACE)
    around: Vector | None = key(
        Form.VECTOR,
        "Makes a ring: each copy is turned about this point, with its angle and its velocity.",
        None,
        **PLACE,
    )
    spread: float | None = key(
        Form.NUMBER,
        "How far a ring turns from its first copy to its last, anticlockwise. Left out, evenly all round.",
        None,
        unit="°",
        least=-360,
        most=360,
    )

    @property
    def members(self) -> int:
        return self.repeat if isinstance(self.repeat, int) else math.prod(self.repeat)

    def offsets(self) -> Iterator[Vector]:
        """Of each member of its row or grid, from the first."""
        across, up = self.spacing
        if isinstance(self.repeat, int):
            return ((step * across, step * up) for step in range(self.repeat))
        columns, rows = self.repeat
        return (
            (column * across + row % 2 * self.stagger, row * up)
            for row in range(rows)
            for column in range(columns)
        )

    def copies(self) -> Iterator[Self]:
        """Each member as a new, single thing. All have its id."""
        if self.members == 1:
            yield self._copy({})
        elif self.around is None:
            yield from (self._copy(self.member_at(*offset)) for offset in self.offsets())
        else:
            sweep, gaps = (360, self.members) if self.spread is None else (self.spread, self.members - 1)
            for degrees in (sweep * number / gaps for number in range(self.members)):
                points = self.mapped(partial(rotated_exactly, degrees=degrees, about=self.around))
                turned = points | self.turned(degrees) if degrees else {}
                yield self.changed(turned | {"repeat": None, "around": None, "spread": None})

    def member_at(self, right: float, up: float) -> Values:
        """What differs in the member of its row or grid that stands this far from the first."""
        return self.mapped(lambda point: (point[0] + right, point[1] + up))

    def mapped(self, mapping: PointMap) -> Values:
        return super().mapped(mapping) | self.ring_mapped(mapping)

    def ring_mapped(self, mapping: PointMap) -> Values:
        return {"around": mapping(self.around)} if self.around else {}

    def turned(self, degrees: float) -> Values:
        is_row = isinstance(self.repeat, int) and self.repeat != 1 and not self.around
        return {"spacing": rotated_exactly(self.spacing, degrees)} if is_row else {}

    def mirrored(self, mirror: Mirror) -> Values:
        own = {"spacing": mirror.vector(self.spacing)} if any(self.spacing) else {}
        return super().mirrored(mirror) | own | self.negated("spread", *["stagger"] * mirror.sideways)

    def faults(self, named: Lookup) -> Faults:
        if self.around and isinstance(self.repeat, tuple):
            yield "repeat", 'a ring\'s "repeat" is one number; for a grid, remove "around"'
        elif self.around and any(self.spacing):
            yield "spacing", 'a ring has "around" and a row has "spacing"; remove one'
        elif self.around and self.spread == 0 and self.members > 1:
            yield "spread", 'a "spread" of 0 puts all the copies in one place'
        elif self.members > 1 and not (self.around or any(self.spacing)):
            yield "repeat", '"repeat" needs a "spacing" or an "around", or all the copies stand in one place'
        elif self.is_flat_grid:
            yield "spacing", 'a grid\'s "spacing" needs both a column pitch and a row pitch'

    @property
    def is_flat_grid(self) -> bool:
        return isinstance(self.repeat, tuple) and any(
            count > 1 and not pitch for count, pitch in zip(self.repeat, self.spacing, strict=True)
        )

    def advice(self, level: Any) -> Faults:
        if self.members == 1:
            yield from self.ignored('without a "repeat"', "spacing", "around")
        if not isinstance(self.repeat, tuple):
            yield from self.ignored("outside a grid, such as repeat = [5, 3]", "stagger")
        if not self.around:
            yield from self.ignored('without "around"', "spread")
        yield from super().advice(level)

    def _copy(self, changes: Values) -> Self:
        member = object.__new__(type(self))  # many times quicker than `dataclasses.replace`
        vars(member).update(vars(self) | changes, repeat=1)
        return member
