"""Whether a plan is one that the player could make."""

from collections.abc import Iterator
from itertools import combinations

import numpy as np
from numpy.typing import NDArray

from game.geometry.vectors import Points
from game.level.geometry.piece_depths import true_depth
from game.level.geometry.pieces import Kind, Pieces, pieces_of, placed
from game.level.geometry.shapes import TOLERANCE, Floats, Shapes, disc, near, shapes_of, wall_depths
from game.level.model.keys import MAX_LENGTH
from game.level.model.layout import answers_to, lay_out
from game.level.model.level import Level, Plan
from game.level.model.moves import Dial
from game.level.model.parts import Part
from game.level.plans.assembly import assemble
from game.level.plans.building_rules import machine_faults
from game.level.plans.dials import dials_of, effects_of, plan_to_row
from game.level.plans.machines import SLIDERS, WORLD, machine_in, sliders_in
from game.level.strings import listed, numeral, quoted

_PAIRS_AT_ONCE = 100_000  # bounds the memory that many rows against many parts would take


def plan_problems(level: Level, plan: Plan) -> list[str]:
    """Why the plan is not legal, in sentences; none if it is."""
    dials = {dial.key: dial for dial in dials_of(level)}
    problems = []
    machine, sliders = machine_in(level, plan), sliders_in(level, plan)
    for (body, name), value in plan.items():
        dial = dials.get((body, name))
        if body in machine and name in machine[body].pose:
            if not abs(value) <= 2 * MAX_LENGTH:
                problems.append(f"the {name} of {quoted(body)} is {numeral(value)}, far off the table")
        elif body == WORLD and name in sliders and dial is None:
            if sliders[name] != value:
                offer = "{} to {} in steps of {}".format(*map(numeral, SLIDERS[name]))
                problems.append(f"the world's {name} is {numeral(value)}, but its slider offers {offer}")
        elif dial is None:
            problems.append(f"no move sets the {name} of {quoted(body)}")
        elif not (np.isfinite(value) and dial.offers(value)):
            problems.append(_off_notch(dial, value))
    for move in level.moves:
        keys = [dial.key for dial in move.dials()]
        unset = [name for body, name in keys if (body, name) not in plan]
        if not move.independent and 0 < len(unset) < len(keys):
            problems.append(f"the move for {quoted(move.body)} is half set: it has no {listed(unset, 'or')}")
    faults = machine_faults(level, plan)
    problems += [f"{quoted(id)} {fault}" for id, fault in faults.items()]
    level = level if faults or not level.places else assemble(level, plan)
    row = plan_to_row(tuple(dials.values()), plan)
    for part, obstacles, clashes in _clashes(level, np.where(np.isfinite(row), row, np.nan)[None]):
        problems += [f"{quoted(part.id)} {obstacles[at]}" for at in np.flatnonzero(clashes[0])[:1]]
    return problems


def overlapping_rows(level: Level, rows: Floats) -> NDArray[np.bool_]:
    """For each row of dial values (see `plan_to_row`), whether it places a part where there is no room."""
    illegal = np.zeros(len(rows), dtype=bool)
    if any(move.positions for move in level.moves):
        parts = lay_out(level)
        step = max(1, _PAIRS_AT_ONCE // max(1, sum(map(_most_pieces, parts))))
        for start in range(0, len(rows), step):
            for _, _, clashes in _clashes(level, rows[start : start + step], parts):
                illegal[start : start + step] |= clashes.any(axis=1)
    return illegal


def _most_pieces(part: Part) -> int:
    return len(part.figure.corners) + len(part.figure.track) if part.figure else 1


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
    if not any(move.positions for move in level.moves):
        return
    parts = parts or lay_out(level)
    placings = [
        (part, _affected(shapes_of([part]), effects))
        for move, effects in effects_of(level, rows)
        if move.positions
        for part in parts
        if answers_to(part, move.body)
    ]
    tray = {part.id: _posed(part, shapes) for part, shapes in placings}
    standing = [part for part in parts if not part.open and part.id not in tray]
    for part, shapes in placings:
        obstacles = [other for other in standing if (part.movable or other.movable) and _block(part, other)]
        on_table = ~np.isnan(shapes.x)[:, 0]
        if obstacles and on_table.any():
            others = pieces_of(obstacles)
            others = others.pick(near(others.boxes, tray[part.id].boxes.pick(on_table)))
            names = [f"overlaps {quoted(obstacles[at].id)}" for at in others.owner]
            yield part, names, _overlaps(tray[part.id], others)
        if part.movable:
            tips = placed(_as_shapes(part.figure.corners), shapes) if part.figure else shapes
            for wall, (behind, reach) in wall_depths(tips, level.world.size, level.world.walls).items():
                sticks_out = (behind + reach > TOLERANCE).any(axis=1)
                yield part, [f"sticks out through the {wall} wall"], np.c_[sticks_out]
    for (part, _), (other, _) in combinations(placings, 2):
        if _block(part, other):
            pair = tray[part.id], tray[other.id]
            clashes = _overlaps(*(map(_thickened, pair) if part.thin and other.thin else pair))
            yield part, [f"overlaps {quoted(other.id)}"], np.c_[clashes.any(axis=1)]


def _block(part: Part, other: Part) -> bool:
    """Whether each keeps the other out. A body may stand across a one-way line."""
    return not ((part.is_passable and other.movable) or (other.is_passable and part.movable))


def _overlaps(pieces: Pieces, others: Pieces) -> NDArray[np.bool_]:
    """`[row, other]`: whether any piece of a placed part overlaps it."""
    clashes = np.zeros((len(pieces.boxes.x), len(others.kind)), dtype=bool)
    for at in range(len(pieces.kind)):
        one = slice(at, at + 1)
        piece = Pieces(
            pieces.boxes.pick(np.s_[:, one]), pieces.kind[one], pieces.detail[one], pieces.owner[one]
        )
        clashes |= true_depth(piece, others) > TOLERANCE
    return clashes


def _posed(part: Part, shapes: Shapes) -> Pieces:
    """Its pieces as it stands in each plan, with boxes of `[row, piece]`."""
    x, y, axis_x, axis_y = np.array([[0.0], [0.0], [1.0], [0.0]])
    own = pieces_of([part], shapes_of([part])._replace(x=x, y=y, axis_x=axis_x, axis_y=axis_y))
    return own._replace(boxes=placed(own.boxes, shapes))


def _as_shapes(points: Points) -> Shapes:
    return Shapes(*np.array([disc(point, 0.0) for point in points]).T)


def _affected(shape: Shapes, effects: dict[str, Floats]) -> Shapes:
    """One shape as it stands in each plan, in columns of `[row, 1]`."""
    columns = shape._asdict()
    for name in columns.keys() & effects.keys():
        columns[name] = np.where(np.isnan(effects[name]), columns[name], effects[name])
    columns["x"] = np.where(effects.get("placed", 1), columns["x"], np.nan)
    return Shapes(*np.broadcast_arrays(*(column[:, None] for column in columns.values())))


def _thickened(line: Pieces) -> Pieces:
    """A little thicker and shorter, so that lines lying along each other overlap, but joined ones do not."""
    boxes, straight = line.boxes, line.kind == Kind.BOX
    shorter = np.maximum(boxes.half_width - 20 * TOLERANCE * straight, 0)
    return line._replace(boxes=boxes._replace(half_width=shorter, radius=boxes.radius + TOLERANCE * straight))
