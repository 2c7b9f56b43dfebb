"""What the things on the table have in common."""

from dataclasses import dataclass
from typing import Any, ClassVar, Self

from game.geometry.figures import Figure
from game.level.geometry.shapes import Shape, disc
from game.level.geometry.transforms import Mirror, PointMap, Vector
from game.level.model.keys import (
    BOUNCE,
    COLOURS,
    FRICTION,
    LOCKED,
    MAX_SPEED,
    SPEED,
    Form,
    key,
    look,
)
from game.level.model.looks import SKINS
from game.level.model.registry import Faults, Item, Lookup, Values
from game.level.model.repeating import Repeating

BELT_FRICTION = 0.8  # for a belt that is given none


@dataclass(frozen=True, kw_only=True)
class Thing(Item):
    """Anything that a rule can name."""

    id: str = key(Form.NAME, "The name that moves, goals and switches use for it.", "")
    tags: tuple[str, ...] = key(Form.NAMES, "Names it shares with others, so a rule can name them all.", ())
    colour: str = look(Form.COLOUR, "Its colour. Left out, its role decides.", "", choices=COLOURS)
    skin: str = look(Form.CHOICE, "What it looks and sounds like.", "", choices=SKINS)
    label: str = look(Form.TEXT, "A word or two drawn on or beside it.", "")
    hazard: bool = key(Form.FLAG, "The run is lost when any moving body touches or enters it.", False)
    locked: bool = look(Form.FLAG, LOCKED, False)

    @property
    def noun(self) -> str:
        """What the editor calls one that has no id."""
        return type(self).__name__.lower()

    @property
    def centre(self) -> Vector:
        centre: Vector = vars(self)["at"]
        return centre

    @property
    def members(self) -> int:
        """How many single things its table makes."""
        return 1

    @property
    def figure(self) -> Figure | None:
        """Its true form, about the centre and along the axis of `shape`, if that only bounds it."""
        return None

    def shape(self) -> Shape:
        """The room that it takes, for the checks, the still picture and the editor's mouse."""
        return disc(self.centre, 0.0)

    def mapped(self, mapping: PointMap) -> Values:
        return {"at": mapping(self.centre)}

    def advice(self, level: Any) -> Faults:
        if self.hazard and not level.goals:
            yield "hazard", '"hazard" does nothing in a level with no [[goal]], which cannot be lost'


@dataclass(frozen=True, kw_only=True)
class RepeatingThing(Repeating, Thing):
    """A part or a zone."""

    def singles(self, name: str) -> list[Self]:
        """Its copies, named. Those of a row "peg" are "peg#1", "peg#2" and so on, with the tag "peg"."""
        if self.members == 1:
            return [self._copy({"id": name})]
        members = list(self.copies())
        for number, member in enumerate(members if name else (), start=1):
            vars(member).update(id=f"{name}#{number}", tags=(*self.tags, name))
        return members


@dataclass(frozen=True, kw_only=True)
class Part(RepeatingThing):
    """Anything solid."""

    family = "part"
    thin: ClassVar[bool] = False  # it is only an edge, with no inside
    place_key: ClassVar[str] = "at"  # the key to blame when it has no room

    bounce: float = key(Form.NUMBER, "Share of speed kept. A pair's bounce is their product.", 1.0, **BOUNCE)
    friction: float = key(Form.NUMBER, "Sliding friction. A pair takes the larger.", 0.0, **FRICTION)
    belt: float = key(
        Form.NUMBER,
        "Its surface runs clockwise round it, so its top moves right. Fixed parts only. It drags by "
        f"`friction`, which is then {BELT_FRICTION} if left out.",
        0.0,
        unit="m/s",
        least=-MAX_SPEED,
        most=MAX_SPEED,
    )
    breaks: int = key(Form.WHOLE, "It vanishes after this many hits; 0 is never.", 0, least=0, most=1_000_000)
    strength: float = key(Form.NUMBER, "Slower hits do not count towards `breaks`.", 0.0, **SPEED)
    open: bool = key(Form.FLAG, "It starts as an open gate, absent until a switch closes it.", False)

    @classmethod
    def implied(cls, given: Values) -> Values:
        return {"friction": BELT_FRICTION} if given.get("belt") else {}

    @property
    def movable(self) -> bool:
        """Whether forces and impacts move it."""
        return False

    @property
    def travels(self) -> bool:
        """Whether it can get anywhere in a run, pushed or not."""
        return self.movable

    @property
    def turnable(self) -> bool:
        """Whether a placement may set its angle."""
        return False

    @property
    def needs_rigid_solver(self) -> bool:
        return bool(self.belt or self.figure)

    @property
    def is_passable(self) -> bool:
        """Whether a body may be part of the way through it."""
        return bool(getattr(self, "one_way", False))

    def mirrored(self, mirror: Mirror) -> Values:
        return super().mirrored(mirror) | self.negated("belt")

    def faults(self, named: Lookup) -> Faults:
        if self.belt and self.travels:
            cure = "add fixed = true" if hasattr(self, "fixed") else "use a fixed block"
            yield "belt", f'only a fixed surface can be a "belt", and this {self.noun} moves; {cure}'
        yield from super().faults(named)

    def advice(self, level: Any) -> Faults:
        if not self.breaks:
            yield from self.ignored('without "breaks"', "strength")
        yield from super().advice(level)


def actor_faults(name: str, named: Lookup) -> Faults:
    """For the `body` of a rule that it must travel to meet."""
    parts = named.parts(name)
    if parts and not any(part.travels for _, part in parts):
        yield "body", f'"body" must name something that moves, but {parts[0][0]} is fixed'
