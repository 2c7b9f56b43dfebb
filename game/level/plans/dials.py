"""A level's moves as dials: each is one number that the player sets, and the notches it snaps to."""

from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from game.level.model.level import Level, Plan
from game.level.model.moves import Aim, Move, Place, Time, Tune
from game.level.model.parts import Vector

_ROUNDING = 1e-6  # a value this close to a notch is on it


@dataclass(frozen=True, eq=False)
class Dial:
    move: Move
    name: str  # "angle", "speed", "x", "y", "mass", "bounce" or "time"
    unit: str
    notches: NDArray[np.float64]  # rising
    step: float = 0.0  # between notches; 0 for a list of values to tune
    wraps: bool = False  # the last notch is next to the first

    @property
    def key(self) -> tuple[str, str]:
        """Its key in a `Plan`."""
        return self.move.body, self.name

    def nearest(self, value: float) -> int:
        """The index of the notch nearest to a value."""
        return int(np.argmin(self._distances(value)))

    def snap(self, value: float) -> float:
        return float(self.notches[self.nearest(value)])

    def offers(self, value: float) -> bool:
        return bool(self._distances(value).min() <= _ROUNDING)

    def _distances(self, value: float) -> NDArray[np.float64]:
        apart = self.notches - value
        return np.abs((apart + 180) % 360 - 180 if self.name == "angle" else apart)


def dials_of(level: Level) -> tuple[Dial, ...]:
    """Every dial, in the order of `level.moves`."""
    return tuple(dial for move in level.moves for dial in dials_of_move(move))


def dials_of_move(move: Move) -> list[Dial]:
    """The dials of an aim or a placement are set all together, or not at all."""
    match move:
        case Aim():
            turn = _angle(move, move.angle or (0.0, 360.0), move.angle_step)
            return [turn, _stepped(move, "speed", "m/s", move.speed, move.speed_step)]
        case Place(area=((left, bottom), (right, top))):
            dials = [
                _stepped(move, "x", "m", (left, right), move.step),
                _stepped(move, "y", "m", (bottom, top), move.step),
            ]
            return [*dials, _angle(move, move.angle, move.angle_step)] if move.angle else dials
        case Tune():
            offers = (("mass", "kg", move.mass), ("bounce", "", move.bounce))
            return [
                Dial(move, name, unit, np.array(sorted(set(values))))
                for name, unit, values in offers
                if values
            ]
        case Time():
            return [_stepped(move, "time", "s", move.range, move.step)]
    raise TypeError(f"not a kind of move: {move!r}")


def plan_to_row(dials: tuple[Dial, ...], plan: Plan) -> NDArray[np.float64]:
    """One value for each dial, NaN where it is untouched."""
    return np.array([plan.get(dial.key, np.nan) for dial in dials], dtype=np.float64)


def row_to_plan(dials: tuple[Dial, ...], row: NDArray[np.float64]) -> Plan:
    return {dial.key: float(value) for dial, value in zip(dials, row, strict=True) if not np.isnan(value)}


def fitting_part_of(level: Level, plan: Plan) -> Plan:
    """The moves of a plan that the level still offers, for a plan made before the level changed."""
    kept: dict[tuple[str, str], float] = {}
    for move in level.moves:
        dials = dials_of_move(move)
        fitting = {d.key: d.snap(plan[d.key]) for d in dials if d.key in plan and d.offers(plan[d.key])}
        if len(fitting) == len(dials) or isinstance(move, Tune):
            kept.update(fitting)
    return kept


def _stepped(move: Move, name: str, unit: str, span: Vector, step: float) -> Dial:
    least, most = span
    count = int((most - least) / step + _ROUNDING) + 1
    # Rounded, so that a notch is the very float that its decimal in a file reads as.
    return Dial(move, name, unit, (least + step * np.arange(count, dtype=np.float64)).round(9), step)


def _angle(move: Move, span: Vector, step: float) -> Dial:
    least, most = span
    if most - least < 360:
        return _stepped(move, "angle", "°", span, step)
    notches = _stepped(move, "angle", "°", (least, least + 360), step).notches
    return Dial(move, "angle", "°", notches[notches < least + 360 - _ROUNDING], step, wraps=True)
