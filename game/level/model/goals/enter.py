"""A body must get into a zone."""

from dataclasses import dataclass

from game.level.model.goals.base import Objective, register_objective
from game.level.model.keys import Form, key


@register_objective
@dataclass(frozen=True, kw_only=True)
class Enter(Objective):
    enter: str = key(Form.REFERENCE, "A zone its centre must enter.", "", refers_to=("zone",), rival=True)

    on_arrival = True

    def phrase(self, who: str, target: str) -> str:
        return f"get {who} into {target}"
