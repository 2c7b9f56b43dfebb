"""Goals and stars, and what every objective has."""

from dataclasses import dataclass, fields, replace
from typing import Any, ClassVar, TypeVar

from game.level.geometry.transforms import Vector
from game.level.model.keys import SECONDS, SPEED, FieldSpec, Form, fields_of, key, look
from game.level.model.parts.base import actor_faults
from game.level.model.registry import TABLES, Faults, Item, Lookup, register, tables_of
from game.level.strings import listed, quoted

_COUNT: dict[str, Any] = {"least": 0, "most": 1_000_000}


@dataclass(frozen=True, kw_only=True)
class Objective:
    """A kind of goal. Its fields become keys of `[[goal]]` and `[[star]]`; the first asks for it."""

    key: ClassVar[str]  # the name of that first key
    on_arrival: ClassVar[bool] = False  # it is met in an instant, at which a speed can be taken

    @property
    def is_asked(self) -> bool:
        return bool(getattr(self, self.key) != getattr(type(self), self.key))

    @property
    def target(self) -> str:
        value = getattr(self, self.key)
        return value if isinstance(value, str) else ""

    def phrase(self, who: str, target: str) -> str:
        """Its line in the checklist, given the body and the target in words."""
        raise NotImplementedError

    def faults(self, body: str, named: Lookup) -> Faults:
        if not self.is_asked:
            yield "", f"this goal has keys that mean nothing without {quoted(self.key)}"
        yield from actor_faults(body, named)


OBJECTIVES: dict[str, type[Objective]] = {}


@register("goal", "goals", most=64)
@dataclass(frozen=True, kw_only=True, init=False)
class Goal(Item):
    """Something that must happen (one objective, such as `enter`), or else a limit that must hold.

    The run is won when every goal is met. A level with only limits is judged when its run ends.
    """

    family = "goal"

    id: str = key(Form.NAME, "The name that `after` and `with` use for it.", "")
    text: str = look(Form.TEXT, "Its line in the checklist. Left out, one is written for you.", "")
    body: str = key(Form.REFERENCE, "Who must do it. Left out, any moving body.", "", refers_to=("part",))
    count: int | None = key(
        Form.WHOLE,
        "How many must do it. Left out, all that `body` names, or one.",
        None,
        least=1,
        most=20_000,
    )
    objectives: tuple[Objective, ...] = ()  # each that the file gives a key of; a sound goal has at most one
    avoid: str = key(
        Form.REFERENCE,
        "What it must never touch or enter.",
        "",
        refers_to=("part", "zone", "wall"),
        dispensable=True,
    )
    after: str = key(
        Form.REFERENCE, "It counts only once that goal is met.", "", refers_to=("goal",), dispensable=True
    )
    together: str = key(
        Form.REFERENCE,
        "It must be met at the same moment as that goal.",
        "",
        refers_to=("goal",),
        dispensable=True,
        spelling="with",
    )
    tolerance: float = key(Form.NUMBER, "How far apart the same moment may be.", 0.1, **SECONDS)
    impacts: int | None = key(
        Form.WHOLE, "It must have had exactly this many impacts before.", None, **_COUNT
    )
    max_impacts: int | None = key(Form.WHOLE, "It may have had at most this many before.", None, **_COUNT)
    counting: str = key(
        Form.REFERENCE,
        "Whose impacts count. Left out, its own; with no `body`, all.",
        "",
        refers_to=("part",),
        dispensable=True,
    )
    speed: Vector | None = key(Form.RANGE, "It counts only at such a speed, taken on arrival.", None, **SPEED)
    within: float | None = key(Form.NUMBER, "It must be met by this time.", None, **SECONDS)
    hold: float = key(Form.NUMBER, "The run must then go on this long without being lost.", 0.0, **SECONDS)
    max_parts: int | None = key(Form.WHOLE, "At most this many parts may leave the tray.", None, **_COUNT)

    def __init__(self, **keys: Any) -> None:
        """An objective's keys are given as the goal's own: `Goal(body="cue", enter="ring")`."""
        own = {each.name: keys.pop(each.name, each.default) for each in fields(self)}
        given = {type(each): vars(each) for each in own["objectives"]}
        every = [
            kind(**given.get(kind, {}) | {name: keys.pop(name) for name in vars(kind()) if name in keys})
            for kind in OBJECTIVES.values()
        ]
        if keys:
            raise TypeError(f"a goal has no key {listed(map(quoted, keys), 'or')}")
        vars(self).update(own, objectives=tuple(each for each in every if each != type(each)()))

    def __getattr__(self, name: str) -> Any:
        """An objective's keys are read as the goal's own, too."""
        for kind in OBJECTIVES.values():
            if any(each.name == name for each in fields(kind)):
                return getattr(next((each for each in self.objectives if type(each) is kind), kind), name)
        raise AttributeError(f"a goal has no key {quoted(name)}")

    @classmethod
    def field_specs(cls) -> list[FieldSpec]:
        own, added = fields_of(cls), [field for kind in OBJECTIVES.values() for field in fields_of(kind)]
        place = [field.name for field in own].index("avoid")
        return [*own[:place], *added, *own[place:]]

    @property
    def objective(self) -> Objective | None:
        """What it asks for; None for a pure limit."""
        return next((each for each in self.objectives if each.is_asked), None)

    @property
    def target(self) -> str:
        """The name that its objective points at, if it has one."""
        return objective.target if (objective := self.objective) else ""

    def faults(self, named: Lookup) -> Faults:
        asked = [each for each in self.objectives if each.is_asked]
        limits = (
            self.impacts,
            self.max_impacts,
            self.max_parts,
            self.within,
            self.avoid or None,
            self.hold or None,
        )
        choices = listed(map(quoted, OBJECTIVES), "or")
        if len(asked) > 1:
            keys = listed(quoted(each.key) for each in asked)
            yield asked[1].key, f"a goal asks for one thing, but this has {keys}; make it two goals"
        elif not asked and all(limit is None for limit in limits):
            yield "", f'this goal is empty: give it {choices}, or a limit such as "max_impacts"'
        if self.impacts is not None and self.max_impacts is not None and self.impacts > self.max_impacts:
            yield "impacts", '"impacts" is more than "max_impacts", so this can never be met'
        if self.speed and not any(each.on_arrival for each in asked):
            arrivals = listed((quoted(name) for name, kind in OBJECTIVES.items() if kind.on_arrival), "or")
            yield "speed", f'"speed" is taken on arrival, so it needs {arrivals}'
        if (self.count or 1) > 1 and not asked:
            yield "count", f'"count" needs {choices}, as a limit holds for every body'
        if self.count and 0 < (most := named.count(self.body)) < self.count:
            message = f'"count" is {self.count}, but {quoted(self.body)} names only {most}'
            if (other := getattr(self, "touch", "")) and named.count(other) >= self.count:
                swapped = f"body = {quoted(other)} and touch = {quoted(self.body)}"
                message += (
                    f'; it counts the "body", so to hit {self.count} of {quoted(other)}, write {swapped}'
                )
            yield "count", message
        for each in self.objectives:
            yield from each.faults(self.body, named)

    def advice(self, level: Any) -> Faults:
        if not self.together:
            yield from self.ignored('without "with"', "tolerance")
        if self.impacts is None and self.max_impacts is None:
            yield from self.ignored('without "impacts" or "max_impacts"', "counting")
        if self.within is not None and self.within > level.world.time_limit:
            yield "within", f'the run ends before this, at the "time_limit" of {level.world.time_limit:g} s'
        if self.max_parts is not None and not (level.places or TABLES["supply"].items_of(level)):
            yield "max_parts", '"max_parts" does nothing in a level with no [[place]] or [[supply]]'


@register("star", "stars", most=2)
@dataclass(frozen=True, kw_only=True, init=False)
class Star(Goal):
    """A challenge worth one more star if it is met by the time of the win. At most two."""


Kind = TypeVar("Kind", bound=type[Objective])


def register_objective(kind: Kind) -> Kind:
    kind.key = fields_of(kind)[0].name
    OBJECTIVES[kind.key] = kind
    Goal.first_keys = ("body", *OBJECTIVES, "max_impacts", "within", "avoid")
    for name in tables_of(Goal):
        TABLES[name] = replace(TABLES[name])  # a table keeps the keys that it first found
    return kind
