"""What the player may change before a run: one class for each kind of move."""

from dataclasses import dataclass

from game.level.model.keys import Form, key
from game.level.model.parts import BOUNCE, DEGREES, MASS, MAX_LENGTH, MAX_SPEED, PLACE, SECONDS, SPEED, Vector


@dataclass(frozen=True, kw_only=True)
class Move:
    body: str = key(Form.REFERENCE, "What it acts on. With a tag, all share the choice.", refers_to=("part",))


@dataclass(frozen=True, kw_only=True)
class Aim(Move):
    """The player chooses a launch direction and speed. Untouched, the body keeps its own `velocity`."""

    speed: Vector = key(Form.RANGE, "The speeds on offer. One number fixes the speed.", **SPEED)
    angle: Vector | None = key(
        Form.RANGE, "The directions on offer, anticlockwise. Left out, the full circle.", None, **DEGREES
    )
    speed_step: float = key(Form.NUMBER, "One notch of speed.", 0.5, unit="m/s", least=0.001, most=MAX_SPEED)
    angle_step: float = key(Form.NUMBER, "One notch of direction.", 1.0, unit="°", least=0.01, most=360)


@dataclass(frozen=True, kw_only=True)
class Place(Move):
    """The player takes a part from the tray and sets it down. Untouched, it stays off the table."""

    body: str = key(Form.REFERENCE, "The id of the one part that waits in the tray.", refers_to=("part",))
    area: tuple[Vector, Vector] = key(Form.AREA, "Where its centre may go.", **PLACE)
    step: float = key(Form.NUMBER, "One notch of position.", 0.25, unit="m", least=0.001, most=MAX_LENGTH)
    angle: Vector | None = key(
        Form.RANGE, "The angles a line or fixed block may take. Left out, it keeps its own.", None, **DEGREES
    )
    angle_step: float = key(Form.NUMBER, "One notch of angle.", 5.0, unit="°", least=0.01, most=360)


@dataclass(frozen=True, kw_only=True)
class Tune(Move):
    """The player picks a mass or a bounce from a few values. Untouched, the part keeps its own."""

    mass: tuple[float, ...] = key(Form.NUMBERS, "The masses on offer.", (), **MASS)
    bounce: tuple[float, ...] = key(Form.NUMBERS, "The bounces on offer.", (), **BOUNCE)


@dataclass(frozen=True, kw_only=True)
class Time(Move):
    """The player chooses when a body is let go; until then it is fixed. Untouched, it goes earliest."""

    range: Vector = key(Form.RANGE, "The release times on offer.", **SECONDS)
    step: float = key(Form.NUMBER, "One notch of time.", 0.1, unit="s", least=0.01, most=600)
