"""Choosing among winning plans: the most stars, no spare move, and the most room for a slip."""

import itertools
import math
from collections.abc import Sequence

import numpy as np

from game.search.checks import fiddly_dials, spare_moves
from game.search.space import UNTOUCHED, Point, undone
from game.search.trials import Trials

_LEAST_REACH = 6  # notches looked along, each way; on a long dial, a thirtieth of it
_MOST_REACH = 30
_MOST_STEPS = 8


def heart_of(trials: Trials, region: Sequence[Point]) -> Point:
    """The plan of a region that looks best from what is already known."""
    stars = max(trials[point].stars for point in region)
    best = [point for point in region if trials[point].stars == stars]
    offsets = trials.space.apart(np.array(best[0], dtype=np.int64), np.array(best, dtype=np.int64))
    from_middle = (((offsets - offsets.mean(axis=0)) / (offsets.std(axis=0) + 1)) ** 2).sum(axis=1)
    inmost_first: list[Point] = [best[index] for index in np.argsort(from_middle, kind="stable")]
    sound = [p for p in inmost_first if not spare_moves(trials, p) and not fiddly_dials(trials, p)]
    return max((sound or inmost_first)[:30], key=lambda point: _quality(trials, point))


def best_near(trials: Trials, starts: Sequence[Point]) -> Point:
    """Walks each plan towards the middle of its region, dropping spare moves, and gives the best one seen."""
    seen: list[Point] = []
    walkers = list(starts)
    for _ in range(_MOST_STEPS):
        seen += walkers
        trials.run(itertools.chain(*(_surroundings(trials, point) for point in walkers)))
        walkers = [step for point in walkers if (step := _step(trials, point)) not in seen]
    best = max(seen, key=lambda point: _quality(trials, point))
    while spare := spare_moves(trials, best):
        best = undone(best, spare[0])
        trials.run(trials.space.undoings(best).values())
    return best


def _surroundings(trials: Trials, point: Point) -> list[Point]:
    rays = (_ray(trials, point, dial, side) for dial in trials.space.neighbours(point) for side in (-1, 1))
    return [*trials.space.undoings(point).values(), *itertools.chain(*rays)]


def _ray(trials: Trials, point: Point, dial: int, side: int) -> list[Point]:
    reach = min(max(_LEAST_REACH, trials.space.counts[dial] // 30), _MOST_REACH)
    along = (trials.space.shifted(point, dial, side * notches) for notches in range(1, reach + 1))
    return list(filter(None, along))


def _room(trials: Trials, point: Point) -> dict[int, tuple[int, int]]:
    """For each stepped dial, how many notches down and up keep all the plan's stars."""

    def run_length(dial: int, side: int) -> int:
        ray = _ray(trials, point, dial, side)
        return len(list(itertools.takewhile(lambda other: trials[other].stars >= trials[point].stars, ray)))

    return {dial: (run_length(dial, -1), run_length(dial, 1)) for dial in trials.space.neighbours(point)}


def _step(trials: Trials, point: Point) -> Point:
    better = max(_surroundings(trials, point), key=lambda other: trials[other].stars, default=point)
    if trials[better].stars > trials[point].stars:
        return better
    if spare := spare_moves(trials, point):
        return undone(point, spare[0])
    room = _room(trials, point)
    if not room:
        return point
    dial = max(room, key=lambda dial: abs(room[dial][1] - room[dial][0]) / (1 + min(room[dial])))
    down, up = room[dial]
    return trials.space.shifted(point, dial, int((up - down) / 2)) or point


def _quality(trials: Trials, point: Point) -> tuple[int, bool, bool, float, int]:
    # A product, so that a wide dial cannot make up for a tight one.
    rooms = [(1 + min(room)) * math.sqrt(1 + sum(room)) for room in _room(trials, point).values()]
    typical_room = math.prod(rooms) ** (1 / len(rooms)) if rooms else math.inf
    return (
        trials[point].stars,
        not spare_moves(trials, point),
        not fiddly_dials(trials, point),
        typical_room,
        point.count(UNTOUCHED),
    )
