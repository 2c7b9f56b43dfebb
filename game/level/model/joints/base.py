"""What every joint has, and what rods, ropes and springs share."""

from collections.abc import Container, Mapping
from dataclasses import dataclass, field
from typing import Any, ClassVar

from game.geometry.vectors import distance
from game.level.geometry.transforms import PointMap, Vector
from game.level.model.keys import MAX_LENGTH, PLACE, Form, key
from game.level.model.parts import Part, Thing
from game.level.model.registry import Faults, Lookup, Values
from game.level.strings import quoted

Parts = Mapping[str, Part]  # by id

LENGTH: dict[str, Any] = {"unit": "m", "least": 0, "most": 4 * MAX_LENGTH}
LEEWAY = 0.001  # m: how far a stated length may miss the span, as when places are typed to the millimetre


@dataclass(frozen=True, kw_only=True)
class Joint(Thing):
    """Holds a body to another part, or to the table."""

    family = "joint"

    hazard: bool = field(default=False, init=False, repr=False)  # nothing touches a joint
    body: str = key(Form.REFERENCE, "The id of the body that it holds.", refers_to=("part",))
    at: Vector | None = None
    to: str | Vector = ""

    @property
    def other(self) -> str:
        """The id of the part at its far end; empty for the table."""
        return self.to if isinstance(self.to, str) else ""

    @property
    def centre(self) -> Vector:
        """As far as its own keys tell. `ends` gives where it really is."""
        return self.ends({})[0]

    def ends(self, parts: Parts) -> tuple[Vector, Vector]:
        """Where on the table it starts out fastened: to `body`, and to `to`."""
        raise NotImplementedError

    def carried(self, mapping: PointMap, moved: Container[str]) -> Values:
        """What changes when the parts with these ids are put through a mapping, and it is not."""
        raise NotImplementedError

    def faults(self, named: Lookup) -> Faults:
        held: dict[str, tuple[str, Part]] = {}
        names = {"body": self.body} | ({"to": self.other} if self.other else {})
        for name, wanted in names.items():
            found, count = named.parts(wanted), named.count(wanted)
            if count > 1:
                yield name, f"a joint holds one body, but {quoted(wanted)} is a row, grid or tag of {count}"
            elif found and found[0][1].id != wanted:
                yield name, f"a joint names its body by its id, but {quoted(wanted)} is a tag"
            elif found:
                held[name] = found[0]
        if len(held) < len(names):
            return
        body, other = held["body"][0], held["to"][0] if self.other else "the table"
        if self.body == self.other:
            yield "to", f'this {self.noun} joins {body} to itself; "to" must be something else'
        elif not any(part.movable for _, part in held.values()):
            yield "body", f"this {self.noun} would hold nothing, as {body} and {other} are both fixed"
        else:
            yield from self.faults_with({part.id: part for _, part in held.values()})

    def faults_with(self, parts: Parts) -> Faults:
        """What is wrong with it, given the parts that it holds, of which one can move."""
        return iter(())


@dataclass(frozen=True, kw_only=True)
class Link(Joint):
    """A joint with a length between its two ends. Nothing collides with it."""

    first_keys: ClassVar[tuple[str, ...]] = ("id", "body", "to", "length")

    to: str | Vector = key(
        Form.ANCHOR, "Its far end: another part, or a point on the table.", refers_to=("part",), **PLACE
    )
    at: Vector | None = key(
        Form.VECTOR, "Where on the table it is fastened to `body`. Left out, the centre.", None, **PLACE
    )
    to_at: Vector | None = key(Form.VECTOR, "The same for the part that `to` names.", None, **PLACE)
    length: float | None = key(
        Form.NUMBER, "Its length, or a spring's at rest. Left out, as it starts.", None, **LENGTH
    )

    def ends(self, parts: Parts) -> tuple[Vector, Vector]:
        def centre(name: str) -> Vector | None:
            return parts[name].centre if name in parts else None

        near = self.at or centre(self.body)
        far = self.to_at or centre(self.to) if isinstance(self.to, str) else self.to
        return near or far or (0.0, 0.0), far or near or (0.0, 0.0)

    def span(self, parts: Parts) -> float:
        """How far apart its ends start."""
        return distance(*self.ends(parts))

    def mapped(self, mapping: PointMap) -> Values:
        points = {"at": self.at, "to": self.to, "to_at": self.to_at}
        return {name: mapping(point) for name, point in points.items() if isinstance(point, tuple)}

    def carried(self, mapping: PointMap, moved: Container[str]) -> Values:
        fastenings = {"at": (self.at, self.body), "to_at": (self.to_at, self.other)}
        return {name: mapping(point) for name, (point, part) in fastenings.items() if point and part in moved}

    def fitted(self, span: float) -> Values:
        """What must change for it to reach across a new span."""
        return {}

    def faults(self, named: Lookup) -> Faults:
        if self.to_at and not self.other:
            yield "to_at", '"to_at" is for when "to" names a part; here "to" is itself the point'
        yield from super().faults(named)
