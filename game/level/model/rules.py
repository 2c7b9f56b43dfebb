"""What changes a run as it goes: switches and the Pong match."""

from dataclasses import dataclass

from game.level.model.keys import SECONDS, Form, key
from game.level.model.parts.base import actor_faults
from game.level.model.registry import Faults, Item, Lookup, register
from game.level.strings import quoted


@register("switch", "switches", most=64)
@dataclass(frozen=True, kw_only=True)
class Switch(Item):
    """Opens or closes gates when a body touches a part or enters a zone. Any part can be a gate.

    It can also cut a joint, which is for good.
    """

    family = "rule"

    body: str = key(Form.REFERENCE, "Who can work it. Left out, any moving body.", "", refers_to=("part",))
    touch: str = key(Form.REFERENCE, "The part or wall to touch.", "", refers_to=("part", "wall"), rival=True)
    enter: str = key(Form.REFERENCE, "The zone to enter.", "", refers_to=("zone",), rival=True)
    opens: str = key(
        Form.REFERENCE, "The parts that vanish, or the joints that are cut.", "", refers_to=("part", "joint")
    )
    closes: str = key(Form.REFERENCE, "The parts that appear.", "", refers_to=("part",))
    seconds: float = key(
        Form.NUMBER, "It springs back this long after; 0 is never. A joint stays cut.", 0.0, **SECONDS
    )

    def summary(self) -> str:
        return f"{self.touch or self.enter} " + (
            f"opens {self.opens}" if self.opens else f"closes {self.closes}"
        )

    def faults(self, named: Lookup) -> Faults:
        if bool(self.touch) == bool(self.enter):
            yield "enter", 'a switch needs exactly one trigger: "touch" or "enter"'
        if not (self.opens or self.closes):
            yield "", 'this switch does nothing: give it "opens" or "closes"'
        for name, _ in named.joints(self.closes)[:1]:
            yield "closes", f'"closes" names {name}, but a switch can only cut a joint, with "opens"'
        if self.seconds and not self.closes and named.joints(self.opens) and not named.parts(self.opens):
            yield (
                "seconds",
                'a joint is cut for good, so this switch has nothing to spring back; remove "seconds"',
            )
        yield from actor_faults(self.body, named)


@register("match", "match", many=False)
@dataclass(frozen=True, kw_only=True)
class Match(Item):
    """A live game of Pong: a ball that leaves by the left or right scores for the other side."""

    family = "rule"

    ball: str = key(Form.REFERENCE, "The ball. It is served again from where it starts.", refers_to=("part",))
    points: int = key(
        Form.WHOLE, "The score that ends the match. The left side is the player.", 7, least=1, most=99
    )
    speed_up: float = key(Form.NUMBER, "Each return multiplies its speed by this.", 1.05, least=1, most=2)

    def summary(self) -> str:
        return f"Match to {self.points}"

    def faults(self, named: Lookup) -> Faults:
        parts = named.parts(self.ball)
        if parts and (named.count(self.ball) > 1 or not parts[0][1].movable):
            yield "ball", f'"ball" must name one moving body, which {quoted(self.ball)} does not'
