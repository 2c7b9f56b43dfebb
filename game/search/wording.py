"""Plans, dials and shares in words."""

from game.level.model.level import Plan
from game.level.plans.dials import Dial
from game.level.strings import numeral

_UNITS = {"angle": "°", "speed": " m/s", "x": " m", "y": " m", "mass": " kg", "bounce": "", "time": " s"}


def dial_name(dial: Dial) -> str:
    return ".".join(dial.key)


def amount(dial: Dial, value: float) -> str:
    return numeral(value + 0) + _UNITS[dial.name]  # adding 0 makes -0.0 into 0.0


def describe_plan(plan: Plan) -> str:
    """Such as "cue: angle 48°, speed 8 m/s; ramp: x 3 m, y 2 m"."""
    by_body: dict[str, list[str]] = {}
    for (body, name), value in plan.items():
        by_body.setdefault(body, []).append(f"{name} {numeral(value)}{_UNITS[name]}")
    return "; ".join(f"{body}: {', '.join(values)}" for body, values in by_body.items()) or "no moves"


def percent(share: float) -> str:
    return f"{100 * share:.3g}%" if share >= 0.1 else f"{100 * share:.2g}%"
