"""Setting a plan's machine up on a commission's table, which gives a level like any other."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

import numpy as np

from game.geometry.vectors import distance
from game.level.geometry.piece_depths import true_depth
from game.level.geometry.pieces import pieces_of
from game.level.geometry.shapes import TOLERANCE
from game.level.geometry.transforms import Vector
from game.level.limits import MAX_BUILT
from game.level.model.joints import Hinge, Joint, Link, Spring
from game.level.model.level import Level, Plan
from game.level.model.parts import Ball, Body, Thing
from game.level.model.registry import TABLES, tables_of
from game.level.plans.machines import Stock, bin_of, machine_in, sliders_in
from game.level.plans.poses import posed

_REACH = 0.08  # m by which a joint's end may miss the body that it holds
_CENTRE = 0.002  # m from a centre within which it holds that


def assemble(level: Level, plan: Plan | None, *, loose: bool = False) -> Level:
    """The level with the plan's parts after its own, and without the patterns. Any other level is unchanged.

    A joint holds whatever moving bodies lie at its ends. One that holds nothing is left out, unless `loose`
    asks for it, to be shown. A level that is already assembled is started afresh from its `job`.
    """
    job = level.job or level
    if not (stocks := bin_of(job)):
        return level
    patterns, sliders = {stock.name for stock in stocks}, sliders_in(job, plan or {})
    things: dict[str, list[Thing]] = {
        table: [
            _named(thing, table, index)
            for index, thing in enumerate(TABLES[table].items_of(job))
            if thing.id not in patterns
        ]
        for table in tables_of(Thing)
    }
    joints: list[tuple[str, Joint]] = []
    for id, (stock, pose) in machine_in(job, plan or {}).items():
        thing = _copy(stock, id, tuple(pose.items()))
        if isinstance(thing, Joint):
            joints.append((stock.table, thing))
        else:
            things[stock.table].append(thing)
    bodies = [thing for each in things.values() for thing in each if _can_be_held(thing)]
    held = _bodies_at([end for _, joint in joints for end in joint.ends({})], bodies)
    for (table, joint), near, far in zip(joints, held[::2], held[1::2], strict=True):
        joint = _pinned(joint, near) if isinstance(joint, Hinge) else _tied(joint, near, far)
        things[table] += [joint] * bool(joint.body or loose)
    level = replace(job, job=job)
    for table, items in things.items():
        if "bounce" in sliders:
            items = [replace(each, bounce=sliders["bounce"]) if _moves(each) else each for each in items]  # type: ignore[call-arg]
        if items or TABLES[table].items_of(job):
            level = level.with_items(TABLES[table], items)
    gravity = (0.0, 0.0 - sliders["gravity"]) if "gravity" in sliders else job.world.gravity
    return replace(level, world=replace(job.world, gravity=gravity, drag=sliders.get("drag", job.world.drag)))


@lru_cache(maxsize=2 * MAX_BUILT)
def _copy(stock: Stock, id: str, pose: tuple[tuple[str, float], ...]) -> Thing:
    """Kept, as a drag or a search changes one part at a time."""
    return replace(posed(stock.pattern, dict(pose)), id=id, tags=(*stock.pattern.tags, stock.name), label="")


def _moves(thing: Thing) -> bool:
    return isinstance(thing, Body) and thing.movable


def _can_be_held(thing: Thing) -> bool:
    return _moves(thing) and thing.members == 1


def _named(thing: Thing, table: str, index: int) -> Thing:
    """A joint needs an id to hold. This is the one that `lay_out` would give."""
    return thing if thing.id or not _can_be_held(thing) else replace(thing, id=f"{table}#{index + 1}")


def _bodies_at(points: Sequence[Vector], bodies: Sequence[Thing]) -> list[list[Thing]]:
    """For each point, the bodies that lie there: those that cover it, and then those that it only grazes."""
    if not (points and bodies):
        return [[] for _ in points]
    pieces = pieces_of(bodies)
    probes = pieces_of([Ball(at=point, radius=_REACH) for point in points])
    found = []
    for depths in np.minimum(true_depth(probes.column(), pieces), _REACH).round(6):
        order = np.argsort(-depths, kind="stable")
        found.append([bodies[at] for at in dict.fromkeys(pieces.owner[order[depths[order] > TOLERANCE]])])
    return found


def _pinned(hinge: Hinge, there: list[Thing]) -> Hinge:
    body = next((each for each in there if getattr(each, "turns", False)), None)
    other = next((each for each in there if each is not body), None)
    return replace(hinge, body=body.id if body else "", to=other.id if body and other else "")


def _tied(link: Joint, near: list[Thing], far: list[Thing]) -> Joint:
    assert isinstance(link, Link)
    start, end = link.ends({})
    if not near:
        near, far, start, end = (far, near, end, start) if far else (near, far, start, end)
    if not near or far[:1] == near[:1]:
        return link

    def fastening(point: Vector, body: Thing) -> Vector | None:
        return None if distance(point, body.centre) <= _CENTRE else point

    return replace(
        link,
        body=near[0].id,
        at=fastening(start, near[0]),
        to=far[0].id if far else end,
        to_at=fastening(end, far[0]) if far else None,
        length=link.length if isinstance(link, Spring) else None,
    )
