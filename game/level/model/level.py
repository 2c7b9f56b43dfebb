"""A whole level, as its file states it."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from itertools import chain
from typing import Any, TypeVar

from game.level.model import decor as decor  # registers it
from game.level.model import joints as joints
from game.level.model import supply as supply
from game.level.model.goals import Goal, Star
from game.level.model.keys import BOUNCE, FRICTION, MAX_LENGTH, MAX_SECONDS, SIZE, Form, key, look
from game.level.model.looks import NOTES, THEMES
from game.level.model.moves import Aim, Move, Place, Time, Tune
from game.level.model.parts import Ball, Block, Car, Line, Paddle, Vector, Zone
from game.level.model.registry import TABLES, Faults, Item, Table, register, tables_of
from game.level.model.rules import Match, Switch

FORMAT = 1
WALLS = ("left", "right", "bottom", "top")
ANY_WALL = "wall"  # a tag that all four walls carry; each also answers to its own name
CLOTH = 2.0  # m/s²: about that of a pool table
MAX_RULE_NAMES = 60  # different ids and tags used by goals, stars, switches, paddles and the match

_WORDS: dict[str, Any] = {"id": "", "title": "", "author": "", "brief": "", "hints": (), "lesson": ""}

Kind = TypeVar("Kind")

Plan = Mapping[tuple[str, str], float]
"""The player's choices: `(move's body, dial's name)` to value. A dial left out is untouched.

The names are those of `Move.dials`, such as "angle" and "speed". A file writes x and y as `at`. In a
commission it also holds the machine, as `plans.machines` describes.
"""


@dataclass(frozen=True, kw_only=True)
class World(Item):
    """The table and the forces on it."""

    family = "level"
    first_keys = ("theme", "size", "gravity", "walls")

    size: Vector = key(
        Form.VECTOR,
        "Its width and height.",
        (16.0, 9.0),
        unit="m",
        least=0.01,
        most=MAX_LENGTH,
        for_one=SIZE["for_one"],
    )
    gravity: Vector = key(
        Form.VECTOR,
        "The uniform field.",
        (0.0, 0.0),
        unit="m/s²",
        least=-1e4,
        most=1e4,
        for_one="to make things fall, write [0, -{0}]",
    )
    attraction: float = key(
        Form.NUMBER, "G: bodies pull each other with G·m/d².", 0.0, unit="m³/(kg·s²)", least=0, most=1e9
    )
    drag: float = key(
        Form.NUMBER, "How fast the cloth slows every body.", 0.0, unit="m/s²", least=0, most=1e4
    )
    cloth: float | None = key(
        Form.NUMBER,
        "How fast it slows a sliding ball that `turns`, until that rolls. "
        f"Left out, {CLOTH:g} with `drag` and no `gravity`, or else 0.",
        None,
        unit="m/s²",
        least=0,
        most=1e4,
    )
    walls: tuple[str, ...] = key(Form.CHOICES, "The sides that have a wall.", WALLS, choices=WALLS)
    bounce: float = key(Form.NUMBER, "The walls' bounce.", 1.0, **BOUNCE)
    friction: float = key(Form.NUMBER, "The walls' friction.", 0.0, **FRICTION)
    substeps: int = key(Form.WHOLE, "Physics steps in each tick of 1/60 s.", 2, least=1, most=16)
    time_limit: float = key(
        Form.NUMBER, "A puzzle is lost after this.", 20.0, unit="s", least=0.01, most=MAX_SECONDS
    )
    seed: int = key(Form.WHOLE, "Decides `scatter`, `wander` and serves.", 1, least=0, most=2**31 - 1)
    theme: str = look(Form.CHOICE, "Its look. Left out, a plain diagram.", "", choices=THEMES)
    notes: tuple[str, ...] | None = look(
        Form.CHOICES,
        "The numbers to write on the table: each body's `mass` where they differ, `bounce`, the table's "
        "`forces`, each car's `priority`, and `facts` such as a fan's push. Left out, all of them, or with "
        "a theme only `mass`.",
        None,
        choices=NOTES,
    )

    @property
    def grip(self) -> float:
        """Its `cloth`, given or not."""
        return CLOTH * bool(self.drag and not any(self.gravity)) if self.cloth is None else self.cloth

    def advice(self, level: Any) -> Faults:
        if not self.gravity[0] and 9 <= self.gravity[1] <= 10:
            yield "gravity", f"y is up, so things fall upwards; for down, write [0, {-self.gravity[1]:g}]"


@register("", "", many=False)
@dataclass(frozen=True, kw_only=True)
class Level(Item):
    family = "level"
    first_keys = ()

    format: int = key(Form.WHOLE, "The version of the file format.", FORMAT, least=1, most=FORMAT)
    id: str = key(Form.NAME, "What saved progress knows it by. Left out, the file's name.", "")
    title: str = key(Form.TEXT, "Its name on screen.", "")
    author: str = key(Form.TEXT, "Who made it.", "")
    brief: str = key(Form.LINES, "What to do. One line is best, but there may be several.", "")
    hints: tuple[str, ...] = key(Form.TEXTS, "Shown one by one on request: a nudge, then the idea.", ())
    lesson: str = key(Form.LINES, "One sentence, shown after a win, that names the physics used.", "")

    world: World = field(default_factory=World)
    balls: tuple[Ball, ...] = ()
    blocks: tuple[Block, ...] = ()
    lines: tuple[Line, ...] = ()
    paddles: tuple[Paddle, ...] = ()
    cars: tuple[Car, ...] = ()
    zones: tuple[Zone, ...] = ()
    aims: tuple[Aim, ...] = ()
    places: tuple[Place, ...] = ()
    tunes: tuple[Tune, ...] = ()
    times: tuple[Time, ...] = ()
    goals: tuple[Goal, ...] = ()
    stars: tuple[Star, ...] = ()
    switches: tuple[Switch, ...] = ()
    match: Match | None = None
    others: tuple[Any, ...] = ()  # the tables of every other kind; `of` picks them out
    solution: Plan | None = None
    other_solutions: tuple[Plan, ...] = ()  # a commission's stored machines after its first
    job: "Level | None" = field(default=None, repr=False)  # once a machine is set up on it, as it was before

    @property
    def solutions(self) -> tuple[Plan, ...]:
        return () if self.solution is None else (self.solution, *self.other_solutions)

    @property
    def moves(self) -> tuple[Move, ...]:
        return self.of(Move)

    @property
    def is_live(self) -> bool:
        """Whether it is played as it runs, with no plan: a match, or a scene with nothing to set."""
        return self.match is not None or not (self.goals or self.moves or self.of(supply.Supply))

    @cached_property
    def single_zones(self) -> tuple[Zone, ...]:
        """Its zones with their rows, grids and rings expanded. The members are named as a part's are."""
        return tuple(member for zone in self.zones for member in zone.singles(zone.id))

    @cached_property
    def others_by_kind(self) -> dict[type, tuple[Any, ...]]:
        kinds = dict.fromkeys(map(type, self.others))
        return {kind: tuple(item for item in self.others if type(item) is kind) for kind in kinds}

    def of(self, kind: type[Kind]) -> tuple[Kind, ...]:
        """Its tables of a class and its subclasses: kind by kind, and each kind in file order."""
        return tuple(chain.from_iterable(TABLES[name].items_of(self) for name in tables_of(kind)))

    def with_items(self, table: Table, items: Sequence[Any]) -> "Level":
        """With these in place of its tables of one kind."""
        if table.attribute == "others":
            kinds = (each for each in TABLES.values() if each.attribute == "others")
            items = [item for each in kinds for item in (items if each is table else each.items_of(self))]
        changes: dict[str, Any] = {table.attribute: tuple(items) if table.many else items[0]}
        return replace(self, **changes)


register("world", "world", many=False)(World)  # after the top level, as in a file


def bare(level: Level) -> Level:
    """All of a level that bears on who wins it."""
    return replace(level, **_WORDS, solution=None, other_solutions=())
