"""`[[zone]]`."""

from dataclasses import dataclass
from typing import Any

from game.level.geometry.shapes import Shape, box, disc
from game.level.geometry.transforms import Mirror, Vector, rotated_exactly
from game.level.model.keys import DIRECTED, EXTENT, MAX_ZONES, PLACE, SIZE, Form, key
from game.level.model.parts.base import RepeatingThing
from game.level.model.registry import TABLES, Faults, Lookup, Values, register


@register("zone", "zones", most=MAX_ZONES)
@dataclass(frozen=True, kw_only=True)
class Zone(RepeatingThing):
    """A round or rectangular area that stops nothing. A body is in it when its centre is."""

    family = "zone"
    first_keys = ("id", "at", "radius", "size", "push", "drag", "hazard")

    at: Vector = key(Form.VECTOR, "Its centre.", **PLACE)
    radius: float | None = key(
        Form.NUMBER, "Makes it round. Give this or `size`.", None, rival=True, **EXTENT
    )
    size: Vector | None = key(
        Form.VECTOR, "Makes it a rectangle of this width and height.", None, rival=True, **SIZE
    )
    pocket: bool = key(Form.FLAG, "It swallows each moving body that enters it.", False)
    no_build: bool = key(Form.FLAG, "In a commission, nothing may be built in it.", False)
    push: Vector = key(
        Form.VECTOR,
        "A force on each moving body in it, as from a fan.",
        (0.0, 0.0),
        unit="N",
        least=-1e6,
        most=1e6,
        **DIRECTED,
    )
    drag: float = key(
        Form.NUMBER,
        "Added to the table's drag on each body in it, as by sand.",
        0.0,
        unit="m/s²",
        least=0,
        most=1e4,
    )

    @property
    def noun(self) -> str:
        return "fan" if any(self.push) else "sand" if self.drag else "ring" if self.radius else "area"

    def shape(self) -> Shape:
        return box(self.at, self.size) if self.size else disc(self.at, self.radius or 0.0)

    def turned(self, degrees: float) -> Values:
        own = {"push": rotated_exactly(self.push, degrees)} if any(self.push) else {}
        return own | super().turned(degrees)

    def mirrored(self, mirror: Mirror) -> Values:
        return super().mirrored(mirror) | ({"push": mirror.vector(self.push)} if any(self.push) else {})

    def faults(self, named: Lookup) -> Faults:
        if self.radius is None and self.size is None:
            yield "", 'a zone needs a "radius" or a "size"'
        elif self.radius is not None and self.size is not None:
            yield "size", 'a zone has a "radius" or a "size", not both'
        yield from super().faults(named)

    def advice(self, level: Any) -> Faults:
        if not TABLES["supply"].items_of(level):
            yield from self.ignored("in a level with no [[supply]]", "no_build")
        yield from super().advice(level)
