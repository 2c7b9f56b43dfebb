"""The parts of a level one by one, with rows and grids expanded, and the names they answer to."""

import copy
import random
from collections.abc import Iterator
from typing import Any

from game.level.model.goals import Goal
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
    """Every id and tag of a thing or a wall that a table other than a move refers to, each once."""
    names = (
        getattr(item, field.attribute)
        for table in TABLES.values()
        if table.references and table.family != "move"
        for item in table.items_of(level)
        for field in table.references
        if "goal" not in field.key.refers_to
    )
    return list(dict.fromkeys(filter(None, names)))


def answers_to(thing: Thing, name: str) -> bool:
    return name == thing.id or name in thing.tags


def bodies_needed(goal: Goal, parts: tuple[Part, ...]) -> int:
    """How many of the laid-out parts must do what the goal asks."""
    is_for_all = goal.body and goal.objective
    return goal.count or (sum(answers_to(part, goal.body) for part in parts) if is_for_all else 1)


def _members(part: Part, name: str, chance: random.Random) -> Iterator[Part]:
    offsets = list(_offsets(part))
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


def _offsets(part: Part) -> Iterator[Vector]:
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
