"""Turning a level into entities: its parts, then its walls, then its zones and rules."""

import math
import random
from collections.abc import Iterator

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
    rules,
)
from game.components.frame import WALL
from game.level.geometry.angles import unit_vector
from game.level.model.goals import Goal, Star
from game.level.model.layout import answers_to, bodies_needed, centre_of
from game.level.model.level import ANY_WALL, WALLS, Level, World
from game.level.model.parts import Ball, Block, Body, Car, Line, Paddle, Part
from game.physics.rules.tables import UNLIMITED, Control, Deed
from game.physics.tables import PADDLE, POCKET
from game.simulation.names import Names

_WALL_THICKNESS = 1.0  # m
_SERVE_SPEED = 8.0  # m/s, for a match whose ball is given none
_CONTROLS = {"parked": Control.PARKED, "mouse": Control.POINTER, "track": Control.TRACK}
_RADIANS = math.pi / 180


def spawn(level: Level, parts: tuple[Part, ...]) -> None:
    """Fill esper's current world with the level, as if the player had touched nothing."""
    world, names = level.world, Names(level)
    seeds = random.Random(world.seed)
    for index, part in enumerate(parts):
        mask = names.mask(part) + PADDLE * isinstance(part, Paddle)
        esper.create_entity(
            rules.Listed(index, present=not part.open),
            rules.Tags(mask),
            *_matter(part),
            *_behaviour(level, part, names, seeds),
        )
    own_names = {name for thing in (*parts, *level.zones) for name in (thing.id, *thing.tags)}
    for side in WALLS:
        if side in world.walls:
            mask = sum(names.bit(name) for name in (side, ANY_WALL) if name not in own_names)
            esper.create_entity(rules.Listed(WALL), rules.Tags(mask), *_wall(world, side))
    for zone in level.zones:
        mask = names.mask(zone) + POCKET * zone.pocket
        entity = esper.create_entity(rules.Zone(zone.at, mask, zone.radius or 0.0, zone.size or (0.0, 0.0)))
        if zone.pocket:
            esper.add_component(entity, rules.Pocket())
    for switch in level.switches:
        masks = {name: names.bit(getattr(switch, name)) for name in ("touch", "enter", "opens", "closes")}
        esper.create_entity(rules.Switch(actors=names.bit(switch.body), seconds=switch.seconds, **masks))
    goals = (*level.goals, *level.stars) if level.goals else ()
    for goal in goals:
        esper.create_entity(_goal(goal, goals, parts, names))
    esper.create_entity(
        Field(world.gravity, world.attraction, world.drag),
        rules.Run(world.size, world.time_limit),
        rules.Pointer(),
    )


def _matter(part: Part) -> Iterator[object]:
    yield from (Position(*centre_of(part)), _shape(part), Bounce(part.bounce), Friction(part.friction))
    if isinstance(part, Body) and not part.fixed:
        yield from (Mass(part.mass or 1.0), Velocity(*part.velocity), Acceleration())
        if part.soft:
            yield Soft(part.soft)
    elif isinstance(part, Body) and part.mass:
        yield Pull(part.mass)
    if part.breaks:
        yield rules.Breakable(part.breaks, part.strength)


def _shape(part: Part) -> Collider:
    match part:
        case Ball() | Car():
            return Collider(part.radius)
        case Block():
            return Collider.block(*part.size, axis=unit_vector(part.angle))
        case Paddle():
            return Collider.block(*part.size)
        case Line():
            return Collider.line(part.end[0] - part.start[0], part.end[1] - part.start[1])
    raise TypeError(f"not a kind of part: {part!r}")


def _behaviour(level: Level, part: Part, names: Names, seeds: random.Random) -> Iterator[object]:
    if isinstance(part, Paddle):
        along = "xy".index(part.axis)
        half = part.size[along] / 2
        span = part.range or (half, level.world.size[along] - half)
        yield Velocity()
        yield rules.Paddle(_CONTROLS[part.control], span, part.speed, names.bit(part.track), part.axis == "y")
    if isinstance(part, Car):
        yield rules.Car(
            unit_vector(part.heading),
            part.speed,
            power=part.power,
            turn=part.turn * _RADIANS,
            wander=part.wander * _RADIANS,
            priority=part.priority,
            seed=_seed(seeds),
            route=part.route,
        )
    if level.match and isinstance(part, Body) and answers_to(part, level.match.ball):
        x, y = part.velocity
        speed = math.sqrt(x * x + y * y) or _SERVE_SPEED
        yield rules.Served(part.at, speed, level.match.points, level.match.speed_up, _seed(seeds))
        yield rules.Release(0.0)
        yield Velocity(x, y) if x or y else Velocity(-speed, 0.0)
    for move in level.times:
        if answers_to(part, move.body):
            yield rules.Release(move.range[0])


def _seed(seeds: random.Random) -> int:
    return int(seeds.random() * 2**31)  # only `random()` is promised to be the same in every Python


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


def _goal(goal: Goal, goals: tuple[Goal, ...], parts: tuple[Part, ...], names: Names) -> rules.Goal:
    deeds = ((Deed.ENTER, goal.enter), (Deed.REST, goal.rest), (Deed.TOUCH, goal.touch))
    deed, target = next(((deed, name) for deed, name in deeds if name), (Deed.NONE, ""))
    rows = {other.id: row for row, other in enumerate(goals) if other.id}
    least_speed, most_speed = goal.speed or (0.0, math.inf)
    return rules.Goal(
        deed,
        names.bit(target),
        actors=names.bit(goal.body),
        needed=bodies_needed(goal, parts),
        avoid=names.bit(goal.avoid),
        after=rows.get(goal.after, -1),
        together=rows.get(goal.together, -1),
        tolerance=goal.tolerance,
        least_impacts=goal.impacts or 0,
        most_impacts=min(limit for limit in (goal.impacts, goal.max_impacts, UNLIMITED) if limit is not None),
        counting=names.bit(goal.counting),
        least_speed=least_speed,
        most_speed=most_speed,
        within=math.inf if goal.within is None else goal.within,
        hold=goal.hold,
        most_parts=UNLIMITED if goal.max_parts is None else goal.max_parts,
        star=isinstance(goal, Star),
    )
