"""`[[supply]]`, which makes a level a commission."""

from dataclasses import dataclass

from game.level.geometry.transforms import Vector
from game.level.limits import MAX_BUILT
from game.level.model.keys import Form, key
from game.level.model.registry import Item, register

SCALE, SPRING_SCALE = (0.2, 1.0), (0.5, 2.0)


@register("supply", most=12)
@dataclass(frozen=True, kw_only=True)
class Supply(Item):
    """Puts a part in the bin, from which the player builds a machine. A level that has one is a commission.

    The part that it names is only a pattern, and is not on the table. So that needs no `at`, and a joint no
    `body` or `to`, though a rod, rope or spring needs a `length`. Its `label` is its name in the bin. With no
    goal, the level is a sandbox.
    """

    family = "move"
    first_keys = ("body", "count", "cost", "scale")

    body: str = key(
        Form.REFERENCE, "The id of the one part, fan or joint.", refers_to=("part", "zone", "joint")
    )
    count: int = key(Form.WHOLE, "How many the bin holds.", 1, least=1, most=MAX_BUILT)
    cost: int = key(Form.WHOLE, "The price of each, whatever its size.", 1, least=0, most=1_000_000)
    scale: Vector | None = key(
        Form.RANGE,
        "The sizes on offer, as shares of its own; mass follows area. One number fixes the size. "
        "Left out, [{:g}, {:g}], or for a spring's stretch [{:g}, {:g}].".format(*SCALE, *SPRING_SCALE),
        None,
        least=0.01,
        most=100,
    )

    def summary(self) -> str:
        return f"Supply {self.count} × {self.body}"
