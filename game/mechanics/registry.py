"""How a mechanic joins in: its systems, the entities that it makes, and what moves do to them."""

import random
from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from typing import Any, TypeVar

import esper
import numpy as np
from numpy.typing import NDArray

from game.ecs.store import Store
from game.ecs.system import Stage
from game.level.model.level import Level
from game.level.model.parts import Part
from game.mechanics.names import Names


@dataclass
class Spawning:
    """What a spawner may need to know besides its own table."""

    level: Level
    parts: tuple[Part, ...]  # laid out
    names: Names
    chance: random.Random
    entities: dict[str, int] = field(default_factory=dict)  # by id; the parts are made first
    number: int = 0  # the place of the table being spawned among those of its family

    def seed(self) -> int:
        return int(self.chance.random() * 2**31)  # only `random()` is promised to be the same in every Python


@dataclass(frozen=True)
class Slot:
    """Where in a step a system runs."""

    stage: Stage
    order: int  # within the stage, lowest first
    steady: bool  # a force that holds for the whole step, so that the closing kick need not ask again
    instant: bool = False  # a rule that also runs wherever `Resolve` is interrupted


System = TypeVar("System", bound=type[esper.Processor])
Spawner = Callable[[Any, Spawning], Iterable[object]]
Effect = Callable[[Store, int, NDArray[np.float64]], None]

SYSTEMS: dict[type[esper.Processor], Slot] = {}
SPAWNERS: defaultdict[type, list[Spawner]] = defaultdict(list)
EFFECTS: dict[str, Effect] = {}


def scheduled(
    stage: Stage, order: int = 50, *, steady: bool = False, instant: bool = False
) -> Callable[[System], System]:
    """Puts a system in every simulation's step. `Slot` explains the options."""

    def register(system: System) -> System:
        SYSTEMS[system] = Slot(stage, order, steady, instant)
        return system

    return register


def spawns(kind: type) -> Callable[[Spawner], Spawner]:
    """Marks `spawner(table, spawning)`, which yields components for the entity of each table of this kind.

    It serves the kind's subclasses too. A table for which nothing is yielded gets no entity.
    """

    def register(spawner: Spawner) -> Spawner:
        SPAWNERS[kind].append(spawner)
        return spawner

    return register


def applies(name: str) -> Callable[[Effect], Effect]:
    """Marks `effect(store, body, values)` for an effect of a move that is not simply a column of a body.

    `body` is a row. There is a value for each of the first copies of the world, and NaN changes nothing.
    """

    def register(effect: Effect) -> Effect:
        EFFECTS[name] = effect
        return effect

    return register


def assign(column: NDArray[Any], values: NDArray[np.float64]) -> None:
    """Give an effect's values to a column that has an entry for each copy of the world."""
    np.copyto(column[: len(values)], values, where=~np.isnan(values))
