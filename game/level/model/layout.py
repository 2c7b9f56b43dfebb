"""The parts of a level one by one, with rows and grids expanded, and the names they answer to."""

import copy
import random
from collections.abc import Iterator
from itertools import chain
from typing import Any

from game.level.model.decor import Decor
from game.level.model.goals import Goal
from game.level.model.joints import Joint
from game.level.model.level import Level
from game.level.model.parts import Body, Part, Thing, Vector
from game.level.model.registry import TABLES, each_table


def lay_out(level: Level) -> tuple[Part, ...]:
    """Every single part: kind by kind as they are registered, and each kind in file order.

    Each has an id. One left out becomes "ball#3", and the members of a row or grid "peg" become "peg#1",
    "peg#2" and so on, with "peg" as a tag. An author's names cannot contain "#".
    """
    chance = random.Random(level.world.seed)  # `random()` gives the same numbers in every Python
    parts: list[Part] = []
    for table, index, part in each_table(level, Part):
        parts.extend(_members(part, part.id or f"{table}#{index + 1}", chance))
    return tuple(parts)


def rule_names(level: Level) -> list[str]:
    """Every id and tag of a thing or a wall that a table other than a move or a joint uses, each once."""
    names = (
        getattr(item, field.attribute)
        for table in TABLES.values()
        if table.names_rules
        for item in table.items_of(level)
        for field in table.references
        if "goal" not in field.key.refers_to
    )
    return list(dict.fromkeys(filter(None, names)))


def parts_by_id(level: Level) -> dict[str, Part]:
    """As the file states them, which is enough for a joint's `ends`: it cannot hold a row or a grid."""
    return {part.id: part for part in level.of(Part) if part.id}


def rigid_cause(level: Level) -> tuple[str, int, Thing] | None:
    """The first table that needs the rigid-body solver, as `each_table` gives it; None if none does."""
    parts = (each for each in each_table(level, Part) if each[2].needs_rigid_solver)
    return next(chain(parts, each_table(level, Joint)), None)


def answers_to(thing: Thing, name: str) -> bool:
    return name == thing.id or name in thing.tags


def bodies_needed(goal: Goal, parts: tuple[Part, ...]) -> int:
    """How many of the laid-out parts must do what the goal asks."""
    is_for_all = goal.body and goal.objective
    return goal.count or (is_for_all and sum(answers_to(part, goal.body) for part in parts)) or 1


def _members(part: Part, name: str, chance: random.Random) -> Iterator[Part]:
    offsets = list(offsets_of(part))
    for number, (right, up) in enumerate(offsets, start=1):
        changes: dict[str, Any] = {"id": name, "repeat": 1}
        if len(offsets) > 1:
            changes.update(id=f"{name}#{number}", tags=(*part.tags, name), **part.member_at(right, up))
        if isinstance(part, Body) and part.scatter:
            x, y = _point_in_unit_disc(chance)
            velocity = (part.velocity[0] + x * part.scatter, part.velocity[1] + y * part.scatter)
            changes.update(velocity=velocity, scatter=0.0)
        member = copy.copy(part)  # several times quicker than `dataclasses.replace`
        vars(member).update(changes)
        yield member


def offsets_of(part: Part | Decor) -> Iterator[Vector]:
    """Of each member of its row or grid, from the first."""
    across, up = part.spacing
    if isinstance(part.repeat, int):
        return ((step * across, step * up) for step in range(part.repeat))
    columns, rows = part.repeat
    return (
        (column * across + row % 2 * part.stagger, row * up)
        for row in range(rows)
        for column in range(columns)
    )


def _point_in_unit_disc(chance: random.Random) -> Vector:
    while True:
        x, y = 2 * chance.random() - 1, 2 * chance.random() - 1
        if x * x + y * y <= 1:
            return x, y
