"""What the parts that can move have in common."""

import math
from dataclasses import dataclass
from typing import Any

from game.level.geometry.transforms import Mirror, Vector, rotated_exactly
from game.level.model.keys import (
    DIRECTED,
    MASS,
    MAX_SPEED,
    PLACE,
    SPEED,
    SPIN,
    STIFFNESS,
    Form,
    key,
)
from game.level.model.parts.base import Part
from game.level.model.registry import Faults, Lookup, Values
from game.level.strings import quoted


@dataclass(frozen=True, kw_only=True)
class Body(Part):
    """A part that can move."""

    at: Vector = key(Form.VECTOR, "Its centre.", **PLACE)
    velocity: Vector = key(
        Form.VECTOR,
        "Its velocity at the start.",
        (0.0, 0.0),
        unit="m/s",
        least=-MAX_SPEED,
        most=MAX_SPEED,
        **DIRECTED,
    )
    scatter: float = key(Form.NUMBER, "Adds a seeded random velocity of up to this speed.", 0.0, **SPEED)
    orbit: str = key(
        Form.REFERENCE,
        "The id of a body to circle under `attraction`, anticlockwise. Any `velocity` is added to that.",
        "",
        refers_to=("part",),
        dispensable=True,
        at_start=True,
    )
    clockwise: bool = key(Form.FLAG, "Its `orbit` runs the other way.", False)
    mass: float | None = key(
        Form.NUMBER, "1 if left out. A fixed body attracts others only if it is given one.", None, **MASS
    )
    fixed: bool = key(Form.FLAG, "Nothing can move it.", False)
    turns: bool = key(Form.FLAG, "It can spin, roll and tumble, as a uniform flat shape does.", False)
    spin: float = key(Form.NUMBER, "Its spin at the start, anticlockwise. It needs `turns`.", 0.0, **SPIN)
    soft: float = key(
        Form.NUMBER,
        "Moving bodies sink into it, pushed back this hard. 0, or fixed, is rigid.",
        0.0,
        **STIFFNESS,
    )

    @property
    def movable(self) -> bool:
        return not self.fixed

    @property
    def needs_rigid_solver(self) -> bool:
        return self.turns or super().needs_rigid_solver

    def turned(self, degrees: float) -> Values:
        own = {"velocity": rotated_exactly(self.velocity, degrees)} if any(self.velocity) else {}
        return own | super().turned(degrees)

    def mirrored(self, mirror: Mirror) -> Values:
        own: Values = {"velocity": mirror.vector(self.velocity)} if any(self.velocity) else {}
        own |= {"clockwise": not self.clockwise or None} if self.orbit else {}
        return super().mirrored(mirror) | own | self.negated("spin")

    @classmethod
    def going_with(cls, reference: str) -> tuple[str, ...]:
        return ("clockwise",)

    def faults(self, named: Lookup) -> Faults:
        if (speed := math.hypot(*self.velocity)) > MAX_SPEED + 1e-6:
            yield "velocity", f'"velocity" comes to {speed:,.0f} m/s; the limit is {MAX_SPEED:,.0f} m/s'
        if self.turns and self.fixed:
            cure = (
                'to turn it on the spot, remove "fixed" and pin it with a [[hinge]], which can have a "motor"'
            )
            yield "turns", f"a fixed body cannot turn; {cure}"
        elif self.spin and not self.turns:
            yield "spin", 'only a body that turns can have a "spin"; add turns = true'
        if self.orbit and (fault := self._orbit_fault(named)):
            yield "orbit", fault
        yield from super().faults(named)

    def advice(self, level: Any) -> Faults:
        if self.fixed:
            belt = 'for a surface that carries things along, use "belt"; to move it, remove "fixed"'
            yield from self.ignored(f"on a fixed {self.noun}; {belt}", "velocity")
            yield from self.ignored(f"on a fixed {self.noun}, which is rigid and stays put", "scatter")
            if self.soft != type(self).soft:
                yield (
                    "soft",
                    f'a fixed {self.noun} is rigid, whatever its "soft"; for a kick, use a [[bumper]]',
                )
        if not self.orbit:
            yield from self.ignored('without "orbit"', "clockwise")
        yield from super().advice(level)

    def _orbit_fault(self, named: Lookup) -> str:
        found, name = named.parts(self.orbit), quoted(self.orbit)
        if self.fixed:
            return f'a fixed {self.noun} cannot orbit; remove "fixed"'
        if not named.world.attraction:
            return 'an "orbit" needs a pull: give [world] an "attraction"'
        if not found:
            return ""
        centre = found[0][1]
        if named.count(self.orbit) > 1 or centre.id != self.orbit:
            return f'"orbit" names one body by its id, but {name} is a tag, or a row, grid or ring'
        if not isinstance(centre, Body) or (centre.fixed and not centre.mass):
            cure = 'give it a "mass"' if isinstance(centre, Body) else "use a ball"
            return f"{name} pulls nothing, so it cannot be orbited; {cure}"
        return ""
