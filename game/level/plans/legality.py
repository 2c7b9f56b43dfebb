"""Whether a plan is one that the player could make, and what the table looks like with it."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import combinations
from typing import Any

import numpy as np
from numpy.typing import NDArray

from game.level.geometry.angles import unit_vector
from game.level.geometry.shapes import (
    TOLERANCE,
    Floats,
    Shapes,
    depth,
    half_length,
    near,
    shapes_of,
    wall_depths,
)
from game.level.model.layout import answers_to, centre_of, is_movable, lay_out
from game.level.model.level import Level, Plan
from game.level.model.moves import Aim, Move, Place, Tune
from game.level.model.parts import Line, Part
from game.level.plans.dials import Dial, dials_of, dials_of_move, plan_to_row
from game.level.strings import listed, numeral, quoted

_PAIRS_AT_ONCE = 100_000  # bounds the memory that many rows against many parts would take


def plan_problems(level: Level, plan: Plan) -> list[str]:
    """Why the plan is not legal, in sentences; none if it is."""
    dials = {dial.key: dial for dial in dials_of(level)}
    problems = []
    for (body, name), value in plan.items():
        dial = dials.get((body, name))
        if dial is None:
            problems.append(f"no move sets the {name} of {quoted(body)}")
        elif not (np.isfinite(value) and dial.offers(value)):
            problems.append(_off_notch(dial, value))
    for move in level.moves:
        keys = [dial.key for dial in dials_of_move(move)]
        unset = [name for body, name in keys if (body, name) not in plan]
        if isinstance(move, Aim | Place) and 0 < len(unset) < len(keys):
            problems.append(f"the move for {quoted(move.body)} is half set: it has no {listed(unset, 'or')}")
    row = plan_to_row(tuple(dials.values()), plan)
    for part, obstacles, clashes in _clashes(level, np.where(np.isfinite(row), row, np.nan)[None]):
        problems += [f"{quoted(part.id)} {obstacles[at]}" for at in np.flatnonzero(clashes[0])[:1]]
    return problems


def overlapping_rows(level: Level, rows: Floats) -> NDArray[np.bool_]:
    """For each row of dial values (see `plan_to_row`), whether it places a part where there is no room."""
    illegal = np.zeros(len(rows), dtype=bool)
    if level.places:
        parts = lay_out(level)
        step = max(1, _PAIRS_AT_ONCE // max(1, len(parts)))
        for start in range(0, len(rows), step):
            for _, _, clashes in _clashes(level, rows[start : start + step], parts):
                illegal[start : start + step] |= clashes.any(axis=1)
    return illegal


def planned_parts(level: Level, plan: Plan) -> tuple[Part, ...]:
    """`lay_out(level)` with the plan applied. A part that is still in the tray has `open=True`."""
    parts = list(lay_out(level))
    for move in level.moves:
        keys = [dial.key for dial in dials_of_move(move)]
        chosen = {name: plan[body, name] for body, name in keys if (body, name) in plan}
        if len(chosen) < len(keys) and not isinstance(move, Tune):
            chosen = {}
        for index, part in enumerate(parts):
            if answers_to(part, move.body):
                parts[index] = replace(part, **_changes(move, chosen, part))
    return tuple(parts)


def _changes(move: Move, chosen: dict[str, float], part: Part) -> dict[str, Any]:
    changes: dict[str, Any] = {}
    if isinstance(move, Place):
        changes = _placement(chosen, part) if chosen else {"open": True}
    elif isinstance(move, Aim) and chosen:
        x, y = unit_vector(chosen["angle"])
        changes = {"velocity": (chosen["speed"] * x, chosen["speed"] * y)}
    elif isinstance(move, Tune):
        changes = chosen
    return {name: value for name, value in changes.items() if hasattr(part, name)}


def _placement(chosen: dict[str, float], part: Part) -> dict[str, Any]:
    x, y = chosen["x"], chosen["y"]
    if not isinstance(part, Line):
        return {"at": (x, y), **chosen}
    centre = centre_of(part)
    right, up = part.end[0] - centre[0], part.end[1] - centre[1]
    if "angle" in chosen:
        right, up = (half_length(part) * share for share in unit_vector(chosen["angle"]))
    return {"start": (x - right, y - up), "end": (x + right, y + up)}


def _off_notch(dial: Dial, value: float) -> str:
    least, most = numeral(dial.notches[0]), numeral(dial.notches[-1])
    offer = listed(map(numeral, dial.notches), "or") if not dial.step else f"{least} to {most}"
    steps = f" in steps of {numeral(dial.step)}" if dial.step else ""
    what = f"the {dial.name} of {quoted(dial.move.body)} is {numeral(value)}"
    return f"{what}, which is not on a notch: the move offers {offer}{steps}"


def _clashes(
    level: Level, rows: Floats, parts: tuple[Part, ...] | None = None
) -> Iterator[tuple[Part, list[str], NDArray[np.bool_]]]:
    """A placed part, what it could do wrong, and a `[row, wrong]` array of where it does.

    A part in the tray stands at NaN, which overlaps nothing.
    """
    if not level.places:
        return
    parts = parts or lay_out(level)
    columns = {dial.key: rows[:, number, None] for number, dial in enumerate(dials_of(level))}
    placed = [
        (part, _placed_shapes(part, move, columns))
        for move in level.places
        for part in parts
        if part.id == move.body
    ]
    tray = {part.id for part, _ in placed}
    standing = [part for part in parts if not part.open and part.id not in tray]
    for part, shapes in placed:
        obstacles = [other for other in standing if is_movable(part) or is_movable(other)]
        on_table = ~np.isnan(shapes.x + shapes.y + shapes.axis_x)[:, 0]
        if obstacles and on_table.any():
            others = shapes_of(obstacles)
            close = np.flatnonzero(near(others, shapes.pick(on_table)))
            names = [f"overlaps {quoted(obstacles[at].id)}" for at in close]
            yield part, names, depth(shapes, others.pick(close)) > TOLERANCE
        if is_movable(part):
            for wall, (behind, reach) in wall_depths(shapes, level.world).items():
                yield part, [f"sticks out through the {wall} wall"], behind + reach > TOLERANCE
    for (part, shapes), (other, others) in combinations(placed, 2):
        if isinstance(part, Line) and isinstance(other, Line):
            shapes, others = _thickened(shapes), _thickened(others)
        yield part, [f"overlaps {quoted(other.id)}"], depth(shapes, others) > TOLERANCE


def _placed_shapes(part: Part, move: Place, columns: dict[tuple[str, str], Floats]) -> Shapes:
    shapes = shapes_of([part])._replace(x=columns[move.body, "x"], y=columns[move.body, "y"])
    if move.angle:
        axis_x, axis_y = unit_vector(columns[move.body, "angle"])
        shapes = shapes._replace(axis_x=axis_x, axis_y=axis_y)
    return Shapes(*np.broadcast_arrays(*shapes))


def _thickened(line: Shapes) -> Shapes:
    """A little thicker and shorter, so that lines lying along each other overlap, but joined ones do not."""
    return line._replace(
        half_width=np.maximum(line.half_width - 20 * TOLERANCE, 0), radius=line.radius + TOLERANCE
    )
