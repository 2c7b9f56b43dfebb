"""A commission's bin, and the machine in a plan.

A plan holds a machine as more dials: `("ramp#2", "to_x")` is one number of the second ramp's pose. So
whatever keeps, undoes, shares or replays a plan does the same for a machine.
"""

import math
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

from game.level.geometry.transforms import Vector
from game.level.model.joints import Link, Spring
from game.level.model.keys import MAX_LENGTH
from game.level.model.level import Level, Plan
from game.level.model.parts import Thing
from game.level.model.registry import each_table
from game.level.model.supply import SCALE, SPRING_SCALE, Supply
from game.level.plans.poses import ENDS, Pose, pose_of, rounded, sizes_of

WORLD = "world"  # in a sandbox's plan, the body of the dials below
# The least, the most and one notch of each: in m/s² downwards, as each moving body's own, and in m/s².
SLIDERS = {"gravity": (0.0, 20.0, 0.1), "bounce": (0.0, 1.0, 0.05), "drag": (0.0, 5.0, 0.1)}


@dataclass(frozen=True, eq=False)
class Stock:
    """One kind of part in the bin."""

    supply: Supply
    table: str
    pattern: Thing

    @property
    def name(self) -> str:
        return self.supply.body

    @property
    def noun(self) -> str:
        """What the player calls one."""
        return self.pattern.label or self.name.replace("_", " ").replace("-", " ")

    @cached_property
    def pose(self) -> Pose:
        """The pattern's own. Each copy's has the same names."""
        if isinstance(self.pattern, Link):
            return rounded(dict(zip(ENDS, (0, 0, 0, self.pattern.length or 1), strict=True)))
        return pose_of(self.pattern)

    @cached_property
    def limits(self) -> dict[str, Vector]:
        """The least and the most of each of a copy's `sizes_of`, and of an arc's sweep."""
        least, most = self.supply.scale or (SPRING_SCALE if isinstance(self.pattern, Spring) else SCALE)
        limits = {
            name: (max(round(least * own, 3), 0.002), round(most * own, 3))
            for name, own in sizes_of(self.pose).items()
        }
        if sweep := self.pose.get("sweep"):
            limits["sweep"] = round(min(least, 1) * sweep, 1), sweep
        return limits


class Built(NamedTuple):
    """One part of a machine."""

    stock: Stock
    pose: Pose


Machine = dict[str, Built]
"""By id, such as "ramp#2": in the order of the bin, and then of their numbers."""


def is_commission(level: Level) -> bool:
    """A sandbox is one too."""
    return bool(level.of(Supply))


def is_pattern(level: Level, thing: Thing) -> bool:
    """Whether it is in the bin, and so not on the table."""
    return any(supply.body == thing.id for supply in level.of(Supply))


def is_sandbox(level: Level) -> bool:
    return is_commission(level) and not level.goals


def bin_of(level: Level) -> list[Stock]:
    level = level.job or level
    if not (supplies := level.of(Supply)):
        return []
    things = {thing.id: (table, thing) for table, _, thing in each_table(level, Thing) if thing.id}
    return [_stock(supply, *things[supply.body]) for supply in supplies if supply.body in things]


_stock = lru_cache(maxsize=64)(Stock)  # so that a drag does not work its pose and limits out in each frame


def is_built(level: Level, id: str) -> bool:
    """Whether an id, or the body of a plan's dial, is that of a copy of something in the bin."""
    name, mark, _ = id.partition("#")
    return bool(mark) and any(supply.body == name for supply in level.of(Supply))


def machine_in(level: Level, plan: Plan) -> Machine:
    """What a pose leaves out is as the pattern has it. Dials that fit no part of the bin are left out."""
    stocks = {stock.name: stock for stock in bin_of(level)}
    given: dict[tuple[str, int], dict[str, float]] = {}
    for (body, dial), value in plan.items() if stocks else ():
        name, _, number = body.partition("#")
        fits = name in stocks and dial in stocks[name].pose and abs(value) <= 2 * MAX_LENGTH
        if fits and number.isascii() and number.isdigit() and len(number) < 7:
            given.setdefault((name, int(number)), {})[dial] = value
    order = list(stocks)
    return {
        f"{name}#{number}": Built(stocks[name], rounded({**stocks[name].pose, **given[name, number]}))
        for name, number in sorted(given, key=lambda each: (order.index(each[0]), each[1]))
    }


def with_machine(level: Level, plan: Plan, machine: Iterable[Built]) -> Plan:
    """A plan with these parts in place of its own, numbered afresh in their order."""
    marks = tuple(f"{supply.body}#" for supply in level.of(Supply))
    dials = {key: value for key, value in plan.items() if not key[0].startswith(marks)}
    counts: Counter[str] = Counter()
    for stock, pose in machine:
        counts[stock.name] += 1
        whole = rounded({**stock.pose, **pose})
        dials |= {(f"{stock.name}#{counts[stock.name]}", dial): whole[dial] for dial in stock.pose}
    return dials


def sliders_in(level: Level, plan: Plan) -> dict[str, float]:
    """What a sandbox's plan sets, each on its nearest notch."""
    values = {}
    for name, (least, most, step) in SLIDERS.items() if is_sandbox(level) else ():
        if math.isfinite(value := plan.get((WORLD, name), math.nan)):
            values[name] = round(round(min(max(value, least), most) / step) * step, 3)
    return values


def cost_of(level: Level, plan: Plan) -> int:
    return sum(built.stock.supply.cost for built in machine_in(level, plan).values())
