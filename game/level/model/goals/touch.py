"""A body must hit a part or a wall."""

from dataclasses import dataclass

from game.level.model.goals.base import Objective, register_objective
from game.level.model.keys import Form, key
from game.level.model.registry import Faults, Lookup


@register_objective
@dataclass(frozen=True, kw_only=True)
class Touch(Objective):
    touch: str = key(
        Form.REFERENCE, "A part or wall it must touch.", "", refers_to=("part", "wall"), rival=True
    )

    on_arrival = True

    def phrase(self, who: str, target: str) -> str:
        return f"hit {target}" if who == "anything" else f"make {who} touch {target}"

    def faults(self, body: str, named: Lookup) -> Faults:
        """Even a fixed body can be touched."""
        return iter(())
