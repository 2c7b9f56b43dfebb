"""`[[rope]]`."""

from dataclasses import dataclass

from game.level.model.joints.base import LEEWAY, Link, Parts
from game.level.model.keys import MIN_LENGTH
from game.level.model.registry import Faults, Values, register


@register("rope")
@dataclass(frozen=True, kw_only=True)
class Rope(Link):
    """Lets its two ends come closer, but no further apart. It has no mass, and nothing collides with it."""

    def fitted(self, span: float) -> Values:
        """Without a length, it is just taut."""
        return {"length": None} if self.length is not None and span - self.length > LEEWAY else {}

    def faults_with(self, parts: Parts) -> Faults:
        span = self.span(parts)
        if self.length is not None and span - self.length > LEEWAY:
            message = f"this rope is shorter than its span: it is {self.length:g} m long"
            yield (
                "length",
                f'{message}, but its ends start {span:.6g} m apart; raise "length", or leave it out',
            )
        elif (span if self.length is None else self.length) < MIN_LENGTH * 0.999:
            yield "length", 'this rope has no length, as its ends start in one place; give it a "length"'
