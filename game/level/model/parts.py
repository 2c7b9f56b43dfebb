"""The things that stand on the table: one class for each kind of `[[table]]` that makes one."""

from dataclasses import dataclass
from typing import Any

from game.level.model.keys import Form, key

Vector = tuple[float, float]

MAX_LENGTH = 10_000.0  # m
MAX_SPEED = 10_000.0  # m/s
MAX_SECONDS = 600.0
MAX_BODIES = 20_000
MIN_LENGTH = 0.001  # m
COLOURS = ("red", "orange", "yellow", "green", "teal", "blue", "purple", "pink", "white", "grey")

PLACE: dict[str, Any] = {"unit": "m", "least": -MAX_LENGTH, "most": MAX_LENGTH}
EXTENT: dict[str, Any] = {"unit": "m", "least": MIN_LENGTH, "most": MAX_LENGTH}
SPEED: dict[str, Any] = {"unit": "m/s", "least": 0, "most": MAX_SPEED}
SECONDS: dict[str, Any] = {"unit": "s", "least": 0, "most": MAX_SECONDS}
DEGREES: dict[str, Any] = {"unit": "°", "least": -1e6, "most": 1e6}
MASS: dict[str, Any] = {"unit": "kg", "least": 1e-6, "most": 1e15}
BOUNCE: dict[str, Any] = {"least": 0, "most": 1}
FRICTION: dict[str, Any] = {"least": 0, "most": 100}
STIFFNESS: dict[str, Any] = {"unit": "N/m", "least": 0, "most": 1e9}


@dataclass(frozen=True, kw_only=True)
class Thing:
    """Anything that a rule can name."""

    id: str = key(Form.NAME, "The name that moves, goals and switches use for it.", "")
    tags: tuple[str, ...] = key(Form.NAMES, "Names it shares with others, so a rule can name them all.", ())
    colour: str = key(Form.COLOUR, "Its colour. Left out, its role decides.", "", choices=COLOURS)
    label: str = key(Form.TEXT, "A word or two drawn on or beside it.", "")
    hazard: bool = key(Form.FLAG, "The run is lost when any moving body touches or enters it.", False)


@dataclass(frozen=True, kw_only=True)
class Zone(Thing):
    """A round or rectangular area that stops nothing. A body is in it when its centre is."""

    at: Vector = key(Form.VECTOR, "Its centre.", **PLACE)
    radius: float | None = key(Form.NUMBER, "Makes it round. Give this or `size`.", None, **EXTENT)
    size: Vector | None = key(Form.VECTOR, "Makes it a rectangle of this width and height.", None, **EXTENT)
    pocket: bool = key(Form.FLAG, "It swallows each moving body that enters it.", False)


@dataclass(frozen=True, kw_only=True)
class Part(Thing):
    """Anything solid."""

    bounce: float = key(Form.NUMBER, "Share of speed kept. A pair's bounce is their product.", 1.0, **BOUNCE)
    friction: float = key(Form.NUMBER, "Sliding friction. A pair takes the larger.", 0.0, **FRICTION)
    breaks: int = key(Form.WHOLE, "It vanishes after this many hits; 0 is never.", 0, least=0, most=1_000_000)
    strength: float = key(Form.NUMBER, "Slower hits do not count towards `breaks`.", 0.0, **SPEED)
    open: bool = key(Form.FLAG, "It starts as an open gate, absent until a switch closes it.", False)
    repeat: int | tuple[int, int] = key(
        Form.REPEAT,
        "Makes a row or a grid of them. The `id` then names them all.",
        1,
        least=1,
        most=MAX_BODIES,
    )
    spacing: Vector = key(
        Form.VECTOR,
        "A row's step from one to the next, or a grid's column and row pitch.",
        (0.0, 0.0),
        **PLACE,
    )
    stagger: float = key(Form.NUMBER, "Shifts every second row of a grid to the right.", 0.0, **PLACE)


@dataclass(frozen=True, kw_only=True)
class Body(Part):
    """A part that can move."""

    at: Vector = key(Form.VECTOR, "Its centre.", **PLACE)
    velocity: Vector = key(
        Form.VECTOR, "Its velocity at the start.", (0.0, 0.0), unit="m/s", least=-MAX_SPEED, most=MAX_SPEED
    )
    scatter: float = key(Form.NUMBER, "Adds a seeded random velocity of up to this speed.", 0.0, **SPEED)
    mass: float | None = key(
        Form.NUMBER, "1 if left out. A fixed body attracts others only if it is given one.", None, **MASS
    )
    fixed: bool = key(Form.FLAG, "Nothing can move it.", False)
    soft: float = key(
        Form.NUMBER,
        "Moving bodies sink into it, pushed back this hard. 0, or fixed, is rigid.",
        0.0,
        **STIFFNESS,
    )


@dataclass(frozen=True, kw_only=True)
class Ball(Body):
    """A round body."""

    radius: float = key(Form.NUMBER, "0 makes a point.", unit="m", least=0, most=MAX_LENGTH)


@dataclass(frozen=True, kw_only=True)
class Block(Body):
    """A rectangular body. It slides without turning."""

    size: Vector = key(Form.VECTOR, "Its width and height.", **EXTENT)
    angle: float = key(Form.NUMBER, "How far it is turned anticlockwise. Fixed blocks only.", 0.0, **DEGREES)


@dataclass(frozen=True, kw_only=True)
class Line(Part):
    """A fixed line with no thickness, solid from both sides and round at its ends."""

    start: Vector = key(Form.VECTOR, "One end.", spelling="from", **PLACE)
    end: Vector = key(Form.VECTOR, "The other end.", spelling="to", **PLACE)


@dataclass(frozen=True, kw_only=True)
class Paddle(Part):
    """A block that slides along one axis. Nothing pushes it back, but it stalls rather than crush a body."""

    at: Vector = key(Form.VECTOR, "Its centre.", **PLACE)
    size: Vector = key(Form.VECTOR, "Its width and height.", (0.3, 1.8), **EXTENT)
    control: str = key(Form.CHOICE, "What moves it.", "parked", choices=("parked", "mouse", "track"))
    track: str = key(
        Form.REFERENCE, "What it follows: of several, the next to arrive.", "", refers_to=("part",)
    )
    axis: str = key(Form.CHOICE, "The axis it slides along.", "y", choices=("x", "y"))
    range: Vector | None = key(Form.RANGE, "Where its centre may go. Left out, all the table.", None, **PLACE)
    speed: float = key(Form.NUMBER, "Its top speed.", 30.0, **SPEED)


@dataclass(frozen=True, kw_only=True)
class Car(Body):
    """A soft round body that drives itself, and steers away from the highest-priority thing it touches."""

    radius: float = key(Form.NUMBER, "Its size.", 0.4, **EXTENT)
    bounce: float = key(Form.NUMBER, "Share of speed kept. A pair's bounce is their product.", 0.5, **BOUNCE)
    soft: float = key(Form.NUMBER, "How hard it pushes back on what sinks into it.", 150.0, **STIFFNESS)
    heading: float = key(Form.NUMBER, "The way it faces at the start.", 0.0, **DEGREES)
    speed: float = key(
        Form.NUMBER, "Its cruising speed. At 0 it is parked, with its brakes on.", 2.0, **SPEED
    )
    power: float = key(
        Form.NUMBER, "How hard it can speed up and brake.", 6.0, unit="m/s²", least=0, most=1e4
    )
    turn: float = key(Form.NUMBER, "How fast it can steer.", 240.0, unit="°/s", least=0, most=3600)
    wander: float = key(Form.NUMBER, "How fast it veers at random.", 0.0, unit="°/s", least=0, most=3600)
    priority: int = key(
        Form.WHOLE,
        "It gives way to cars of this priority or more, and to fixed things. Loose bodies count as 0.",
        1,
        least=0,
        most=1000,
    )
    route: tuple[Vector, ...] = key(
        Form.POINTS, "Points it drives to in turn. It parks at the last.", (), **PLACE
    )
