"""A level's dials, and a plan as a row of their values."""

import numpy as np
from numpy.typing import NDArray

from game.level.model.level import Level, Plan
from game.level.model.moves import Dial, Move
from game.level.plans.machines import WORLD, machine_in, sliders_in, with_machine


def dials_of(level: Level) -> tuple[Dial, ...]:
    """Every dial, in the order of `level.moves`."""
    return tuple(dial for move in level.moves for dial in move.dials())


def plan_to_row(dials: tuple[Dial, ...], plan: Plan) -> NDArray[np.float64]:
    """One value for each dial, NaN where it is untouched."""
    return np.array([plan.get(dial.key, np.nan) for dial in dials], dtype=np.float64)


def row_to_plan(dials: tuple[Dial, ...], row: NDArray[np.float64]) -> Plan:
    return {dial.key: float(value) for dial, value in zip(dials, row, strict=True) if not np.isnan(value)}


def effects_of(level: Level, rows: NDArray[np.float64]) -> list[tuple[Move, dict[str, NDArray[np.float64]]]]:
    """Each move with its `effects`, for rows of dial values."""
    columns = iter(rows.T)
    return [(move, move.effects({dial.name: next(columns) for dial in move.dials()})) for move in level.moves]


def with_forced_dials(level: Level, plan: Plan) -> dict[tuple[str, str], float]:
    """A dial with one notch, such as a fixed speed, or with an implied value need not be given."""
    whole = dict(plan)
    for move in level.moves:
        dials = move.dials()
        if not move.independent and any(dial.key in plan for dial in dials):
            for dial in dials:
                if len(dial.notches) == 1:
                    whole.setdefault(dial.key, float(dial.notches[0]))
                elif dial.implied is not None:
                    whole.setdefault(dial.key, dial.implied)
    return whole


def fitting_part_of(level: Level, plan: Plan) -> Plan:
    """The moves of a plan that the level still offers, for a plan made before the level changed."""
    kept: dict[tuple[str, str], float] = {}
    for move in level.moves:
        dials = move.dials()
        fitting = {d.key: d.snap(plan[d.key]) for d in dials if d.key in plan and d.offers(plan[d.key])}
        if fitting:
            fitting = {d.key: d.implied for d in dials if d.implied is not None} | fitting
        if len(fitting) == len(dials) or move.independent:
            kept.update(fitting)
    kept |= {(WORLD, name): value for name, value in sliders_in(level, plan).items()}
    return with_machine(level, kept, machine_in(level, plan).values())
