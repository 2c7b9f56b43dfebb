"""A body must stop in a zone."""

from dataclasses import dataclass

from game.level.model.goals.base import Objective, register_objective
from game.level.model.keys import Form, key


@register_objective
@dataclass(frozen=True, kw_only=True)
class Rest(Objective):
    rest: str = key(Form.REFERENCE, "A zone it must come to rest in.", "", refers_to=("zone",), rival=True)

    def phrase(self, who: str, target: str) -> str:
        return f"bring {who} to rest in {target}"
