"""The parts of a level one by one, with rows, grids and rings expanded, and the names they answer to."""

import math
import random
from itertools import chain

from game.geometry.vectors import minus
from game.level.model.goals import Goal
from game.level.model.joints import Joint
from game.level.model.level import Level
from game.level.model.parts import Body, Part, Thing, Vector
from game.level.model.registry import TABLES, each_table


def lay_out(level: Level) -> tuple[Part, ...]:
    """Every single part: kind by kind as they are registered, and each kind in file order.

    Each has an id, and the velocity that it starts with. An id that is left out becomes "ball#3": an author's
    names cannot contain "#".
    """
    if "_laid_out" not in vars(level):  # a level never changes, and several painters and checks ask
        vars(level)["_laid_out"] = _lay_out(level)
    parts: tuple[Part, ...] = vars(level)["_laid_out"]
    return parts


def _lay_out(level: Level) -> tuple[Part, ...]:
    chance = random.Random(level.world.seed)  # `random()` gives the same numbers in every Python
    parts: list[Part] = []
    for table, index, part in each_table(level, Part):
        parts.extend(part.singles(part.id or f"{table}#{index + 1}"))
    bodies = [part for part in parts if isinstance(part, Body)]
    for body in (body for body in bodies if body.scatter):
        _scatter(body, chance)
    if level.world.attraction:
        _put_in_orbit({body.id: body for body in bodies}, level.world.attraction)
    return tuple(parts)


def rule_names(level: Level) -> list[str]:
    """Every id and tag of a thing or a wall that a table other than a move or a joint uses, each once."""
    names = (
        getattr(item, field.attribute)
        for table in TABLES.values()
        if table.rule_references
        for item in table.items_of(level)
        for field in table.rule_references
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


def _put_in_orbit(bodies: dict[str, Body], attraction: float) -> None:
    """Gives each that names an `orbit` the velocity of a circle round that body, on top of the body's own.

    Two bodies circle each other at a relative speed of √(G·(M + m)/d). A fixed one does not give way, so
    there m is left out.
    """
    for body in bodies.values():
        chain = []  # moon, planet, sun: each waits for the next
        while body.orbit in bodies:
            chain.append((body, bodies[body.orbit]))
            vars(body)["orbit"], body = "", bodies[body.orbit]
        for moon, centre in reversed(chain):
            right, up = minus(moon.at, centre.at)
            squared = right * right + up * up
            mass = (centre.mass or 1.0) + (moon.mass or 1.0) * centre.movable
            spin = math.sqrt(attraction * mass / math.sqrt(squared) / squared) if squared else 0.0  # rad/s
            spin, (x, y) = -spin if moon.clockwise else spin, centre.velocity if centre.movable else (0, 0)
            vars(moon)["velocity"] = moon.velocity[0] + x - spin * up, moon.velocity[1] + y + spin * right


def _scatter(body: Body, chance: random.Random) -> None:
    x, y = _point_in_unit_disc(chance)
    velocity = (body.velocity[0] + x * body.scatter, body.velocity[1] + y * body.scatter)
    vars(body).update(velocity=velocity, scatter=0.0)


def _point_in_unit_disc(chance: random.Random) -> Vector:
    while True:
        x, y = 2 * chance.random() - 1, 2 * chance.random() - 1
        if x * x + y * y <= 1:
            return x, y
