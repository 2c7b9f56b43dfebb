"""A whole level, as its file states it."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

from game.level.model.keys import Form, key
from game.level.model.moves import Aim, Move, Place, Time, Tune
from game.level.model.parts import (
    BOUNCE,
    FRICTION,
    MAX_LENGTH,
    MAX_SECONDS,
    Ball,
    Block,
    Car,
    Line,
    Paddle,
    Vector,
    Zone,
)
from game.level.model.rules import Goal, Match, Star, Switch

FORMAT = 1
WALLS = ("left", "right", "bottom", "top")
ANY_WALL = "wall"  # a tag that all four walls carry; each also answers to its own name
MAX_RULE_NAMES = 60  # different ids and tags used by goals, stars, switches, paddles and the match

Plan = Mapping[tuple[str, str], float]
"""The player's choices: `(move's body, dial's name)` to value. A dial left out is untouched.

The names are "angle", "speed", "x", "y", "mass", "bounce" and "time". A file writes x and y as `at`.
"""


@dataclass(frozen=True, kw_only=True)
class World:
    """The table and the forces on it."""

    size: Vector = key(
        Form.VECTOR, "Its width and height.", (16.0, 9.0), unit="m", least=0.01, most=MAX_LENGTH
    )
    gravity: Vector = key(Form.VECTOR, "The uniform field.", (0.0, 0.0), unit="m/s²", least=-1e4, most=1e4)
    attraction: float = key(
        Form.NUMBER, "G: bodies pull each other with G·m/d².", 0.0, unit="m³/(kg·s²)", least=0, most=1e9
    )
    drag: float = key(
        Form.NUMBER, "How fast the cloth slows every body.", 0.0, unit="m/s²", least=0, most=1e4
    )
    walls: tuple[str, ...] = key(Form.CHOICES, "The sides that have a wall.", WALLS, choices=WALLS)
    bounce: float = key(Form.NUMBER, "The walls' bounce.", 1.0, **BOUNCE)
    friction: float = key(Form.NUMBER, "The walls' friction.", 0.0, **FRICTION)
    substeps: int = key(Form.WHOLE, "Physics steps in each tick of 1/60 s.", 2, least=1, most=16)
    time_limit: float = key(
        Form.NUMBER, "A puzzle is lost after this.", 20.0, unit="s", least=0.01, most=MAX_SECONDS
    )
    seed: int = key(Form.WHOLE, "Decides `scatter`, `wander` and serves.", 1, least=0, most=2**31 - 1)


@dataclass(frozen=True, kw_only=True)
class Level:
    format: int = key(Form.WHOLE, "The version of the file format.", FORMAT, least=1, most=FORMAT)
    id: str = key(Form.NAME, "What saved progress knows it by. Left out, the file's name.", "")
    title: str = key(Form.TEXT, "Its name on screen.", "")
    brief: str = key(Form.TEXT, "One line that says what to do.", "")
    hints: tuple[str, ...] = key(Form.TEXTS, "Shown one by one on request: a nudge, then the idea.", ())
    lesson: str = key(Form.TEXT, "One sentence, shown after a win, that names the physics used.", "")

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
    solution: Plan | None = None

    @property
    def moves(self) -> tuple[Move, ...]:
        return (*self.aims, *self.places, *self.tunes, *self.times)


def bare(level: Level) -> Level:
    """All of a level that bears on who wins it."""
    return replace(level, id="", title="", brief="", hints=(), lesson="", solution=None)
