"""Plans, dials and shares in words."""

from game.level.model.level import Plan
from game.level.model.moves import Dial
from game.level.model.moves.base import entry_name, solution_keys
from game.level.plans.poses import ANGLES, ENDS
from game.level.strings import counted, numeral


def dial_name(dial: Dial) -> str:
    return ".".join(dial.key)


def amount(dial: Dial, value: float) -> str:
    return numeral(value + 0) + _suffix(dial.unit)  # adding 0 makes -0.0 into 0.0


def follow_in_words(follow: float) -> str:
    """Such as "stun" or "50% draw"."""
    return f"{100 * abs(follow):.3g}% {'follow' if follow > 0 else 'draw'}" if follow else "stun"


def describe_plan(plan: Plan) -> str:
    """Such as "cue: angle 48°, speed 8 m/s; ramp: x 3 m, y 2 m"."""
    keys, by_body = solution_keys(), dict[str, list[str]]()
    for (body, name), value in plan.items():
        if name in ENDS and all((body, end) in plan for end in ENDS):
            by_body[body] = ["from ({}, {}) to ({}, {})".format(*(numeral(plan[body, end]) for end in ENDS))]
            continue
        posed = "°" if name in ANGLES else "m"
        unit = keys[entry_name(name)].unit if "#" not in body and entry_name(name) in keys else posed
        by_body.setdefault(body, []).append(f"{name} {numeral(value)}{_suffix(unit)}")
    return "; ".join(f"{body}: {', '.join(values)}" for body, values in by_body.items()) or "no moves"


def describe_scores(cost: int, time: float, impacts: int) -> str:
    return f"cost {cost:,}, time {time:.2f} s, {counted(impacts, 'impact')}"


def percent(share: float) -> str:
    return f"{100 * share:.3g}%" if share >= 0.1 else f"{100 * share:.2g}%"


def _suffix(unit: str) -> str:
    return unit if unit in ("", "°") else f" {unit}"
