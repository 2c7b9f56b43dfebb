"""Keeps the number in an author's label true, as moves and the run change what it measures."""

import math
import re

from game.level.model.parts import Part
from game.ui.scene.scene import Scene

_NUMBER = r"(?<![\d.])(\d+(?:\.\d+)?)"
_QUANTITIES = {
    "speed": re.compile(rf"{_NUMBER}(?= ?m/s(?![²\w]))"),
    "spin": re.compile(rf"{_NUMBER}(?= ?°/s)"),
    "mass": re.compile(rf"{_NUMBER}(?= ?kg\b)"),
    "bounce": re.compile(rf"(?<=bounce ){_NUMBER}"),
}
_LENGTH = re.compile(rf"{_NUMBER} ?m")
_ASTRAY = 0.02  # m from where it began


def true_label(text: str, scene: Scene, index: int) -> str:
    """A number that gave the part's own speed, spin, mass or bounce gives it as it is now.

    A bare length that is not the part's size was measured from where it began, and goes once it has left.
    """
    row = scene.row_of(index)
    if row is None or not scene.roles.changing[index] or not any(map(str.isdigit, text)):
        return text
    part, shape = scene.roles.parts[index], scene.shapes[row]
    if length := _LENGTH.fullmatch(text):
        *_, half_width, half_height, radius = part.shape()
        sizes = 2 * (half_width + radius), 2 * (half_height + radius), radius
        has_left = math.dist(part.centre, (shape["x"], shape["y"])) > _ASTRAY
        return "" if has_left and not any(_reads(length[1], size) for size in sizes) else text
    now = {
        "speed": round(math.hypot(shape["velocity_x"], shape["velocity_y"]), 1),
        "spin": round(abs(math.degrees(shape["spin"]))),
        "mass": shape["mass"],
        "bounce": shape["bounce"],
    }
    is_held = shape["waiting"] and not now["speed"]  # its label tells how it will set off
    for name, own in _own_values(part).items():
        found = _QUANTITIES[name].search(text)
        if found and _reads(found[1], own) and not (is_held and name in ("speed", "spin")):
            figure = found[1] if math.isclose(now[name], own, rel_tol=1e-6) else f"{now[name]:.4g}"
            text = text[: found.start()] + figure + text[found.end() :]
    return text


def _own_values(part: Part) -> dict[str, float]:
    return {
        "speed": math.hypot(*getattr(part, "velocity", (0, 0))),
        "spin": abs(getattr(part, "spin", 0)),
        "mass": getattr(part, "mass", None) or 1.0,
        "bounce": part.bounce,
    }


def _reads(figure: str, value: float) -> bool:
    """Whether it is that value, to as many places as it has."""
    return abs(float(figure) - value) <= 0.5 * 10.0 ** -len(figure.partition(".")[2])
