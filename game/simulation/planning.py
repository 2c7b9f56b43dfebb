"""Making the player's moves in a freshly spawned world: a row of dial values for each copy."""

import numpy as np
from numpy.typing import NDArray

from game.ecs.store import Store
from game.ecs.table import BODIES
from game.level.model.layout import answers_to
from game.level.model.level import Level
from game.level.model.parts import Part
from game.mechanics.registry import EFFECTS, assign


class Moves:
    """A level's moves, with the entities that each acts on."""

    def __init__(self, level: Level, parts: tuple[Part, ...], entities: dict[str, int]) -> None:
        self._moves = [
            (
                move,
                [dial.name for dial in move.dials()],
                [entities[p.id] for p in parts if answers_to(p, move.body)],
            )
            for move in level.moves
        ]
        self._numbers = {move: level.of(type(move)).index(move) for move in level.moves if move.is_rule}

    def make(self, store: Store, rows: NDArray[np.float64]) -> None:
        """The columns of `rows` are the level's dials. NaN leaves one untouched."""
        columns, bodies = iter(rows.T), store.rows[BODIES]
        for move, names, subjects in self._moves:
            for name, values in move.effects({name: next(columns) for name in names}).items():
                if move.is_rule:  # its effect is told which move of that kind it is, in place of a body
                    EFFECTS[name](store, self._numbers[move], values)
                    continue
                for body in (bodies[entity] for entity in subjects if entity in bodies):
                    if name in EFFECTS:
                        EFFECTS[name](store, body, values)
                    else:
                        assign(store.bodies[name][:, body], values)
