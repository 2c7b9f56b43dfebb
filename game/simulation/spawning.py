"""Turning a level into entities: its parts, then its walls, then its zones, joints and rules.

Only what all of them share is here. The rest comes from the spawners that the mechanics register.
"""

import random
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from itertools import count

import esper

from game.components import (
    Acceleration,
    Bounce,
    Collider,
    Field,
    Friction,
    Mass,
    Position,
    Pull,
    Soft,
    Velocity,
)
from game.components.frame import WALL
from game.components.listing import Listed, Tags
from game.level.model.level import ANY_WALL, WALLS, Level, World
from game.level.model.parts import Body, Part, Thing
from game.level.model.registry import Item
from game.level.plans.machines import is_built
from game.mechanics.names import Names
from game.mechanics.pointer import Pointer
from game.mechanics.registry import SPAWNERS, Spawning
from game.mechanics.run import Run

_WALL_THICKNESS = 1.0  # m


def spawn(level: Level, parts: tuple[Part, ...]) -> dict[str, int]:
    """Fill esper's current world with the level, as if the player had touched nothing.

    Returns the entity for the id of each part, zone and joint, and for the name of each wall.
    """
    world, names = level.world, Names(level)
    spawning = Spawning(level, parts, names, random.Random(world.seed))
    entities = spawning.entities
    for index, part in enumerate(parts):
        spawning.number = index
        listing = Listed(part=index, present=not part.open), Tags(tags=names.mask(part))
        entities[part.id] = esper.create_entity(*listing, *_matter(part), *_own_components(part, spawning))
    singles = replace(level, zones=level.single_zones)
    others = [item for item in singles.of(Item) if not isinstance(item, Part)]
    taken = {
        name for thing in (*parts, *others) if isinstance(thing, Thing) for name in (thing.id, *thing.tags)
    }
    for side in (side for side in WALLS if side in world.walls):
        mask = sum(names.bit(name) for name in (side, ANY_WALL) if name not in taken)
        entities.setdefault(
            side, esper.create_entity(Listed(part=WALL), Tags(tags=mask), *_wall(world, side))
        )
    numbers: defaultdict[str, Iterator[int]] = defaultdict(count)
    for item in others:
        spawning.number = next(numbers[item.family])
        if components := _own_components(item, spawning):
            entity = esper.create_entity(*components)
            if isinstance(item, Thing) and item.id:
                entities[item.id] = entity
    table = esper.create_entity(Field(world.gravity, world.attraction, world.drag), Pointer())
    if level.goals or level.match:
        built = sum(is_built(level, thing.id) for thing in level.of(Thing)) if level.job else 0
        (width, height), seconds = world.size, world.time_limit
        esper.add_component(table, Run(width=width, height=height, time_limit=seconds, parts_placed=built))
    return entities


def _own_components(item: Item, spawning: Spawning) -> list[object]:
    """Of two of one type, esper keeps the later."""
    spawners = (spawner for kind in type(item).__mro__ for spawner in SPAWNERS.get(kind, ()))
    return [component for spawner in spawners for component in spawner(item, spawning)]


def _matter(part: Part) -> Iterator[object]:
    yield from (Position(*part.centre), Bounce(part.bounce), Friction(part.friction))
    if isinstance(part, Body) and not part.fixed:
        yield from (Mass(part.mass or 1.0), Velocity(*part.velocity), Acceleration())
        if part.soft:
            yield Soft(part.soft)
    elif isinstance(part, Body) and part.mass:
        yield Pull(part.mass)


def _wall(world: World, side: str) -> Iterator[object]:
    """A thick block just outside the table. Where two meet they overlap, so a corner has no crack."""
    upright = side in ("left", "right")
    length, depth = world.size[::-1] if upright else world.size
    before, after = (end in world.walls for end in (("bottom", "top") if upright else ("left", "right")))
    start, end = -_WALL_THICKNESS * before, length + _WALL_THICKNESS * after
    across = -_WALL_THICKNESS / 2 if side in ("left", "bottom") else depth + _WALL_THICKNESS / 2
    if upright:
        yield from (Position(across, (start + end) / 2), Collider.block(_WALL_THICKNESS, end - start))
    else:
        yield from (Position((start + end) / 2, across), Collider.block(end - start, _WALL_THICKNESS))
    yield from (Bounce(world.bounce), Friction(world.friction))
