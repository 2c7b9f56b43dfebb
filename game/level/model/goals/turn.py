"""A body must turn to an angle."""

from dataclasses import dataclass

from game.level.model.goals.base import Objective, register_objective
from game.level.model.keys import DEGREES, Form, key
from game.level.model.registry import Faults, Lookup
from game.level.strings import counted, numeral


@register_objective
@dataclass(frozen=True, kw_only=True)
class Turn(Objective):
    turn: float | None = key(
        Form.NUMBER,
        "An angle it must turn to, or past. Angles do not wrap, so -720 is two turns clockwise.",
        None,
        rival=True,
        **DEGREES,
    )
    either_way: bool = key(Form.FLAG, "A `turn` as far the other way from its start counts too.", False)

    def phrase(self, who: str, target: str) -> str:
        angle = self.turn or 0.0
        if angle and not angle % 360:
            way = "either way" if self.either_way else "anticlockwise" if angle > 0 else "clockwise"
            return f"give {who} {counted(round(abs(angle) / 360), 'full turn')} {way}"
        return f"turn {who} to {numeral(angle)}°" + (", or as far the other way" if self.either_way else "")

    def faults(self, body: str, named: Lookup) -> Faults:
        if not self.is_asked:
            yield from super().faults(body, named)
            return
        if not body:
            yield "turn", '"turn" needs a "body", to say what must turn'
        for name, part in named.parts(body):
            if not getattr(part, "turns", False):
                cure = "; give it turns = true" if part.movable and hasattr(part, "turns") else ""
                yield "turn", f'"turn" needs a body that turns, but {name} does not{cure}'
                return
            if getattr(part, "angle", 0.0) == self.turn:
                advice = '"turn" is the angle to reach, not the amount to turn by'
                yield "turn", f"{name} starts at {numeral(self.turn or 0)}° already; {advice}"
                return
