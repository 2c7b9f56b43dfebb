"""What a tick sounds like: its impacts, breaks, splashes and cues."""

from typing import NamedTuple

import numpy as np

from game.components.frame import Frame, Outcome
from game.level.model.level import Level
from game.level.pockets import pocket_that_took
from game.ui.changes import goals_met, toggled_shapes
from game.ui.sound.acoustics import Acoustics, strongest
from game.ui.sound.synthesis import WINS, Cue
from game.ui.sound.waves import Wave, burst, cutoff_of, mixed, strike

_QUIETEST_SPEED = 0.08  # m/s; slower impacts are bodies settling
_MIDDLING_SPEED = 5.0  # m/s, heard at half the full level
_FREE, _ANCHORED = 0.7, 0.45  # how loudly a body rings, and a fixed thing
_BREAK = 0.6
_BURSTS_A_TICK = 2


class Hit(NamedTuple):
    wave: Wave
    loudness: float  # from 0 to 1
    pan: float  # from -1, left, to 1


def impacts_of(acoustics: Acoustics, frame: Frame, count: int) -> list[Hit]:
    """The fastest few of a tick, fastest first. Both bodies ring in each."""
    hits, impacts = [], frame.impacts
    speeds = impacts["speed"] * ~impacts["twin"] * acoustics.scale
    for row in strongest(speeds, count, _QUIETEST_SPEED):
        impact, speed = impacts[row], float(speeds[row])
        shapes = frame.shapes[impact["first"]], frame.shapes[impact["second"]]
        bodies = [acoustics.resonator(shape) for shape in shapes]
        cutoff = cutoff_of(bodies[0].material, bodies[1].material, speed)
        wave = mixed(
            (0, strike(*body, cutoff) * (_FREE if shape["mass"] else _ANCHORED))
            for body, shape in zip(bodies, shapes, strict=True)
        )
        hits.append(Hit(wave, _loudness(speed), acoustics.pan(float(impact["x"]))))
    return hits


def bursts_between(acoustics: Acoustics, before: Frame, after: Frame) -> list[Hit]:
    """The first few parts that broke, and the fastest few bodies that entered water, sand and the like."""
    hits = []
    for row in _broken(before, after, toggled_shapes(before, after))[:_BURSTS_A_TICK]:
        shape = after.shapes[row]
        hits.append(Hit(burst(*acoustics.resonator(shape)), _BREAK, acoustics.pan(float(shape["x"]))))
    if acoustics.zones and len(before.shapes) == len(after.shapes):
        was, now = acoustics.zone_at(before.shapes), acoustics.zone_at(after.shapes)
        rows = np.flatnonzero((now != was) & (now >= 0) & before.shapes["present"])
        speeds = np.hypot(before.shapes["velocity_x"][rows], before.shapes["velocity_y"][rows])
        speeds *= acoustics.scale
        for index in strongest(speeds, _BURSTS_A_TICK, _QUIETEST_SPEED):
            shape = after.shapes[rows[index]]
            wave = burst(acoustics.zones[now[rows[index]]], acoustics.resonator(shape).note)
            hits.append(Hit(wave, _loudness(float(speeds[index])), acoustics.pan(float(shape["x"]))))
    return hits


def cues_between(level: Level, before: Frame, after: Frame) -> list[Cue]:
    """Goals, stars, gates, pots, points, and the outcome."""
    cues = []
    if after.outcome != before.outcome and after.outcome != Outcome.OPEN:
        cues.append(WINS[min(max(after.stars, 1), 3) - 1] if after.outcome == Outcome.WON else Cue.LOSE)
    elif after.score != before.score:
        cues.append(Cue.GOAL if after.score[0] > before.score[0] else Cue.REFUSE)
    elif after.outcome == Outcome.OPEN:
        met = goals_met(before, after)
        cues += dict.fromkeys(Cue.GOAL if row < len(level.goals) else Cue.STAR for row in met)
    toggled = toggled_shapes(before, after)
    if rows := sorted({*toggled} - {*_broken(before, after, toggled)}):
        potted = any(pocket_that_took(level, shape) for shape in after.shapes[rows])
        cues.append(Cue.POCKET if potted else Cue.GATE)
    return cues


def _broken(before: Frame, after: Frame, rows: list[int]) -> list[int]:
    return [row for row in rows if before.shapes["hits_left"][row] > after.shapes["hits_left"][row]]


def _loudness(speed: float) -> float:
    push = float((speed / _MIDDLING_SPEED) ** 0.75)
    return push / (1 + push)
