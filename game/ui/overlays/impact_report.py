"""An impact in the terms that explain it: each velocity split into its normal and parallel parts."""

import math
import re
import string
from collections.abc import Sequence
from typing import NamedTuple

from game.components.frame import Frame
from game.level.model.parts import Part
from game.ui.energy import of_rolling
from game.ui.gfx.pen import Point


class Party(NamedTuple):
    letter: str  # its own, if its label or its id is one
    is_first: bool
    row: int  # in the frame's shapes
    centre: Point  # m, at the impact
    mass: float  # 0 if the impact could not move it
    before: Point  # m/s along the normal, and parallel to the surface (a quarter turn anticlockwise)
    after: Point
    inertia: float = 0.0  # kg·m²; 0 if it does not turn
    spins: tuple[float, float] = (0.0, 0.0)  # rad/s, before and after
    rolling: float = 0.0  # J of its roll on a cloth, which an impact leaves as it is

    @property
    def energies(self) -> list[float]:
        """Joules of its motion and its spin, before and after."""
        stages = zip((self.before, self.after), self.spins, strict=True)
        return [
            (self.mass * math.hypot(*way) ** 2 + self.inertia * spin**2) / 2 + self.rolling
            for way, spin in stages
        ]


class ImpactReport(NamedTuple):
    frame: Frame
    at: Point
    normal: Point  # from the first party to the second
    parties: tuple[Party, Party]  # the first is one that the impact moved; of two such, the one that struck
    time: float

    @property
    def moving(self) -> list[Party]:
        """The first, and the second unless it is fixed."""
        first, second = self.parties
        return [first, second] if second.mass or any(second.before) else [first]

    @property
    def is_jointed(self) -> bool:
        """Whether a joint holds either of them, and so may take some of the impulse."""
        joints, rows = self.frame.joints, [party.row for party in self.moving]
        return any(row in joints[joints["present"]][end] for row in rows for end in ("first", "second"))

    @property
    def top_speed(self) -> float:
        return max(math.hypot(*way) for party in self.parties for way in (party.before, party.after)) or 1.0


def latest_impact(frames: Sequence[Frame], parts: Sequence[Part] = ()) -> ImpactReport | None:
    """The hardest impact of the last tick that had any."""
    frame = next((frame for frame in reversed(frames) if len(frame.impacts)), None)
    if frame is None:
        return None
    impact = frame.impacts[frame.impacts["impulse"].argmax()]

    taken = set(map(_letter_of, parts))
    spare = [letter for letter in string.ascii_uppercase if letter not in taken] + ["1", "2"]

    def party(place: int, side: str, normal: Point) -> Party:
        before, after = (_split(impact[f"{side}_{when}"].tolist(), normal) for when in ("before", "after"))
        row, (x, y) = int(impact[side]), impact[f"{side}_centre"].tolist()
        shape = frame.shapes[row]
        letter = (0 <= shape["part"] < len(parts) and _letter_of(parts[shape["part"]])) or spare[place]
        mass = float(shape["mass"]) * (before != after or bool(shape["turns"]))
        inertia = mass * float(shape["gyration"]) * bool(shape["turns"])
        spins = tuple(impact["spins"][int(side == "second")].tolist()) if inertia else (0.0, 0.0)
        rolling = mass * float(of_rolling(shape))
        return Party(letter, not place, row, (x, y), mass, before, after, inertia, spins, rolling)

    normal = float(impact["normal_x"]), float(impact["normal_y"])
    first, second = party(0, "first", normal), party(1, "second", normal)
    if (second.mass > 0, -second.before[0]) > (first.mass > 0, first.before[0]):
        normal = -normal[0], -normal[1]
        first, second = party(0, "second", normal), party(1, "first", normal)
    return ImpactReport(
        frame, (float(impact["x"]), float(impact["y"])), normal, (first, second), float(impact["time"])
    )


def _letter_of(part: Part) -> str:
    """What its label or its id ends in, as in "B" or "cart B"; empty if that is no letter or small number."""
    last = re.split(r"[ _-]", part.label or part.id)[-1]
    is_letter = (len(last) == 1 and last.isalpha() and not part.label[:1].isdigit()) or re.fullmatch(
        r"[A-Z]?\d\d?", last
    )
    return (last if part.label else last.upper())[:2] if is_letter else ""


def _split(velocity: Point, normal: Point) -> Point:
    x, y = velocity
    return x * normal[0] + y * normal[1], y * normal[0] - x * normal[1]
