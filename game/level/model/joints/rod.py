"""`[[rod]]`."""

from dataclasses import dataclass

from game.level.geometry.transforms import tidy
from game.level.model.joints.base import LEEWAY, Link, Parts
from game.level.model.keys import MIN_LENGTH
from game.level.model.registry import Faults, Values, register


@register("rod")
@dataclass(frozen=True, kw_only=True)
class Rod(Link):
    """Keeps its two ends the same distance apart. It has no mass, and nothing collides with it."""

    def fitted(self, span: float) -> Values:
        return {"length": tidy(span)} if self.length and abs(self.length - span) > LEEWAY else {}

    def faults_with(self, parts: Parts) -> Faults:
        span = self.span(parts)
        if span < MIN_LENGTH * 0.999:
            yield (
                "to",
                "this rod has no length, as its ends start in one place; use a [[hinge]] to pin a body",
            )
        elif self.length is not None and (abs(self.length - span) > LEEWAY or not self.length):
            message = f"this rod is {self.length:g} m long, but its ends start {span:.6g} m apart"
            yield "length", f'{message}; leave "length" out, or move an end'
