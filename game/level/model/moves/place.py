"""`[[place]]`."""

from dataclasses import dataclass
from typing import Any, ClassVar

import numpy as np

from game.geometry.tracks import Segment
from game.level.geometry.angles import unit_vector
from game.level.geometry.shapes import Floats
from game.level.geometry.transforms import Mirror, Vector, plus, tidy
from game.level.model.keys import DEGREES, MAX_LENGTH, PLACE, Form, Key, key
from game.level.model.moves.base import ANGLE, Columns, Dial, Move, where_set
from game.level.model.parts import Part, Thing
from game.level.model.registry import Faults, Lookup, Values, register
from game.level.strings import quoted

_MOST_FOLDS = 12
_ALIKE = 1e-6  # m
_TURNABLE = "only a line, an arc, or a block or polygon that is fixed or turns"


@register("place", "places")
@dataclass(frozen=True, kw_only=True)
class Place(Move):
    """The player takes a part from the tray and sets it down. Untouched, it stays off the table."""

    entries: ClassVar = {"at": Key(Form.VECTOR, "Where a placed part's centre goes.", "m"), "angle": ANGLE}
    positions = True

    body: str = key(Form.REFERENCE, "The id of the one part that waits in the tray.", refers_to=("part",))
    area: tuple[Vector, Vector] = key(Form.AREA, "Where its centre may go.", **PLACE)
    step: float = key(Form.NUMBER, "One notch of position.", 0.25, unit="m", least=0.001, most=MAX_LENGTH)
    angle: Vector | None = key(
        Form.RANGE, "The angles that it may take. Left out, it keeps its own.", None, **DEGREES
    )
    angle_step: float = key(Form.NUMBER, "One notch of angle.", 5.0, unit="°", least=0.01, most=360)

    def dials(self) -> list[Dial]:
        spans = zip("xy", zip(*self.area, strict=True), strict=True)
        dials = [self.stepped(name, span, self.step, finest=0.1) for name, span in spans]
        return [*dials, self.angle_dial(self.angle, self.angle_step)] if self.angle else dials

    def effects(self, dials: Columns) -> dict[str, Floats]:
        columns = {"x": dials["x"], "y": dials["y"]}
        if self.angle:
            columns["axis_x"], columns["axis_y"] = unit_vector(np.nan_to_num(dials["angle"]))
            columns["angle"] = np.radians(dials["angle"])
        effects = where_set(dials, **columns)
        return effects | {"placed": np.where(np.isnan(effects["x"]), 0.0, 1.0)}

    def spans(self) -> dict[str, float]:
        return {"step": max(most - least for least, most in zip(*self.area, strict=True))}

    def resting_value(self, dial: Dial, part: Thing) -> float:
        return dial.snap(0) if dial.name == "angle" and dial.offers(0) else super().resting_value(dial, part)

    def fault_with(self, name: str, part: Part) -> tuple[str, str] | None:
        if part.id != self.body:
            return "body", f"a placed part is named by its id, but {quoted(self.body)} is a tag"
        if self.angle and not part.turnable:
            return "angle", f'{name} cannot be turned: {_TURNABLE} can; remove "angle"'
        return None

    def faults(self, named: Lookup) -> Faults:
        if (count := named.count(self.body)) > 1:
            yield (
                "body",
                f"only one part can be placed, but {quoted(self.body)} is a row, grid or tag of {count}",
            )
        else:
            yield from super().faults(named)

    def moved(self, by: Vector) -> Values:
        return {"area": [(plus(x, by[0]), plus(y, by[1])) for x, y in self.area]}

    def turned(self, degrees: float) -> Values:
        return {"angle": [tidy(end + degrees) for end in self.angle]} if self.angle else {}

    def mirrored(self, mirror: Mirror) -> Values:
        (left, right), (bottom, top) = map(sorted, zip(*map(mirror.point, self.area), strict=True))
        angles = {"angle": (0 - self.angle[1], 0 - self.angle[0])} if self.angle else {}
        return {"area": ((left, bottom), (right, top)), **angles}

    def advice(self, level: Any) -> Faults:
        if not self.angle:
            yield from self.ignored('without "angle"', "angle_step")


def period_of(part: Part) -> float:
    """The least turn about its centre, in degrees, that leaves a part just as it was."""
    if (figure := part.figure) is None:
        *_, half_width, half_height, _ = part.shape()
        return 90.0 if half_width == half_height else 180.0
    if part.is_passable:
        return 360.0
    pieces = [piece.ends for piece in figure.track if isinstance(piece, Segment)]
    if len(pieces) < len(figure.track):  # it has a curve
        return 360.0
    pieces += zip(figure.corners, (*figure.corners[1:], *figure.corners[:1]), strict=True)
    sides = np.array(pieces).view(complex)[..., 0]
    for order in range(min(len(sides), _MOST_FOLDS), 1, -1):
        turned = sides * complex(*unit_vector(360 / order))
        misses = (np.abs(each[:, None] - sides).max(axis=2).min(axis=1) for each in (turned, turned[:, ::-1]))
        if np.minimum(*misses).max() < _ALIKE:
            return 360 / order
    return 360.0
