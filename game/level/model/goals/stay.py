"""A body must spend some time in a zone."""

from dataclasses import dataclass

from game.level.model.goals.base import Objective, register_objective
from game.level.model.keys import SECONDS, Form, key
from game.level.strings import numeral


@register_objective
@dataclass(frozen=True, kw_only=True)
class Stay(Objective):
    stay: str = key(
        Form.REFERENCE, "A zone it must stay in, moving or not.", "", refers_to=("zone",), rival=True
    )
    seconds: float = key(
        Form.NUMBER, "How long it must `stay`. Leaving starts this again.", 1.0, **SECONDS | {"least": 0.01}
    )

    def phrase(self, who: str, target: str) -> str:
        return f"keep {who} in {target} for {numeral(self.seconds)} s"
