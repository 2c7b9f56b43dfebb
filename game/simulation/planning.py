"""Making the player's moves in a freshly spawned world: a row of dial values for each copy."""

import numpy as np
from numpy.typing import NDArray

from game.ecs.store import Store
from game.jit.records import Rows
from game.level.geometry.angles import unit_vector
from game.level.model.layout import answers_to, is_movable
from game.level.model.level import Level
from game.level.model.moves import Aim, Place, Time, Tune
from game.level.model.parts import Part

Floats = NDArray[np.float64]


class Moves:
    """A level's moves, with the rows of the bodies that each acts on."""

    def __init__(self, level: Level, parts: tuple[Part, ...]) -> None:
        self._parts = parts
        self._moves = [
            (
                move,
                [dial.name for dial in move.dials()],
                [row for row, part in enumerate(parts) if answers_to(part, move.body)],
            )
            for move in level.moves
        ]

    def make(self, store: Store, rows: Floats) -> None:
        """The columns of `rows` are the level's dials. NaN leaves one untouched."""
        columns = iter(rows.T)
        for move, names, subjects in self._moves:
            dials = {name: next(columns) for name in names}
            complete = ~np.isnan(sum(dials.values()))
            for subject in subjects:
                bodies = store.bodies[: len(rows), subject]
                match move:
                    case Aim():
                        x, y = unit_vector(np.nan_to_num(dials["angle"]))
                        _set(bodies, complete, velocity_x=dials["speed"] * x, velocity_y=dials["speed"] * y)
                    case Place():
                        _place(bodies, complete, dials)
                        store.scenes["parts_placed"][: len(rows)] += complete
                    case Tune():
                        columns_of = {"mass": "mass" if is_movable(self._parts[subject]) else "pull_mass"}
                        for name, values in dials.items():
                            _set(bodies, ~np.isnan(values), **{columns_of.get(name, name): values})
                    case Time():
                        _set(bodies, complete, release_time=dials["time"], waiting=dials["time"] > 0)


def _place(bodies: Rows, placed: NDArray[np.bool_], dials: dict[str, Floats]) -> None:
    _set(bodies, placed, x=dials["x"], y=dials["y"])
    _set(bodies, ~placed, present=placed, removed=~placed)
    if "angle" in dials:
        x, y = unit_vector(np.nan_to_num(dials["angle"]))
        _set(bodies, placed, axis_x=x, axis_y=y)


def _set(bodies: Rows, where: NDArray[np.bool_], **columns: Floats | NDArray[np.bool_]) -> None:
    for column, values in columns.items():
        np.copyto(bodies[column], values, where=where)
