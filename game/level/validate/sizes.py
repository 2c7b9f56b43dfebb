"""Refusing a level that is past one of the limits on its size, before much work is spent on it."""

import math
from collections.abc import Mapping
from typing import Any

from game.level.errors import LevelError, problem_in
from game.level.limits import MAX_COVER, MAX_DECOR, MAX_JOINTS, MAX_MOVES, MAX_POINTS
from game.level.model.decor import Decor
from game.level.model.joints import Joint
from game.level.model.keys import MAX_BODIES, MAX_ZONES
from game.level.model.moves import Move
from game.level.model.parts import Arc, Part, Zone
from game.level.model.registry import each_table, tables_of
from game.level.validate.draft import Draft

_TABLES = (Part, MAX_BODIES, "bodies and lines"), (Move, MAX_MOVES, "moves"), (Joint, MAX_JOINTS, "joints")
_MEMBERS = (Part, MAX_BODIES, "bodies"), (Zone, MAX_ZONES, "zones"), (Decor, MAX_DECOR, "pieces of decor")
_POINTS = "the polygons, lines and arcs have {:,} points in all; the limit is {:,}"
_COVER = "the parts and the scenery, laid flat, would cover the table {:,.0f} times; the limit is {:,}"


def refuse_too_many_tables(tables: Mapping[str, list[dict[str, Any]]]) -> None:
    """Given the raw values of each kind's tables."""
    for kind, most, noun in _TABLES:
        room = most
        for name in tables_of(kind):
            if len(tables.get(name, [])) > room:
                total = sum(len(tables.get(each, [])) for each in tables_of(kind))
                raise LevelError(
                    [problem_in(name, room, "", f"there are {total:,} {noun}; the limit is {most:,}")]
                )
            room -= len(tables.get(name, []))
    # One long list of points can be inherited by thousands of tables.
    lists = (
        (raw.get("points"), name, at)
        for name in tables_of(Part)
        for at, raw in enumerate(tables.get(name, []))
    )
    counts = [(len(points), name, at) for points, name, at in lists if isinstance(points, list)]
    _refuse_past(Draft(), counts if len(counts) > 1 else [], MAX_POINTS, "points", _POINTS)


def refuse_too_many_members(draft: Draft) -> None:
    level = draft.level
    for kind, most, noun in _MEMBERS:
        counts = [(item.members, name, index) for name, index, item in each_table(level, kind)]
        if len(counts) <= most:  # or else that has been reported
            message = f"rows and grids bring the level to {{:,}} {noun}; the limit is {{:,}}"
            _refuse_past(draft, counts, most, "repeat", message)
    parts = each_table(level, Part)
    counts = [(part.members * _points_of(part), name, index) for name, index, part in parts]
    _refuse_past(draft, counts, MAX_POINTS, "points", _POINTS)
    if ("world", 0) not in draft.doubtful and sum(
        item.members for item in (*level.of(Part), *level.of(Decor))
    ) > MAX_COVER:
        covers = [
            (_cover(item, *level.world.size), name, index) for name, index, item in draft.sound(Part, Decor)
        ]
        _refuse_past(draft, covers, MAX_COVER, "repeat", _COVER)


def _points_of(part: Part) -> int:
    """An arc is drawn as chords, and counts a point for each 2°."""
    return math.ceil(min(part.sweep, 360) / 2) if isinstance(part, Arc) else len(getattr(part, "points", ()))


def _cover(item: Part | Decor, width: float, height: float) -> float:
    """About the share of the table that its members paint. Thousands of layers take minutes to draw."""
    if isinstance(item, Decor):
        (across, up), radius = item.box[1], 0.0
    elif item.thin:
        return 0.0
    else:
        across, up, radius = item.shape()[4:]
    return item.members * min(4 * (across + radius) * (up + radius) / (width * height), 1)


def _refuse_past(draft: Draft, counts: list[tuple[Any, str, int]], most: int, key: str, message: str) -> None:
    """The table with the greatest count is blamed."""
    if (total := sum(count for count, _, _ in counts)) > most:
        _, name, index = max(counts)
        raise LevelError([*draft.problems, problem_in(name, index, key, message.format(total, most))])
