"""Sorting the winning plans into regions: each is one way of winning the level."""

import itertools
from collections import defaultdict
from collections.abc import Iterator

import numpy as np
from numpy.typing import NDArray

from game.search.space import UNTOUCHED, Point, Space, undone
from game.search.trials import Trials

# Landmarks are well spread winners, and bridges are looked for only between them.
_LANDMARKS_IF_SAMPLED, _LANDMARKS_IF_EXHAUSTIVE = 400, 1200
_MOST_ROUNDS = 12
_MOST_ATTEMPTS = 2500  # spent on walking bridges
_STONES = 3  # plans tried along each bridge
_CRUMB_GAP = 4  # notches: a thin slanting band falls between the notches, and so into crumbs
_SAME_RUN = 0.15  # two wins whose lengths differ by less than this share are probably one shot
_FAR = 1e6  # the distance between plans that make different moves


def winning_regions(trials: Trials, exhaustive: bool) -> list[list[Point]]:
    """Winning plans belong together if they touch, or if the straight way from one to the other wins too."""
    space = trials.space
    implied = [group for group in space.groups if group not in space.optional]
    winners = [point for point, result in trials.results.items() if result.stars]
    # Leaving such a group untouched repeats one of its notches, and is no other way of winning.
    winners = [point for point in winners if all(undone(point, g) != point for g in implied)] or winners
    if len(winners) < 2:
        return [winners] if winners else []

    sets = _Sets(winners)
    left_out = {tuple(dial for dial, notch in enumerate(point) if notch == UNTOUCHED) for point in winners}
    for point in winners:
        for beside in _touching(space, point):
            if beside in sets:
                sets.join(point, beside)
        for simpler in (undone(point, dials) for dials in left_out):  # the same win, less its spare moves
            if simpler in sets and trials[simpler].stars >= trials[point].stars:
                sets.join(point, simpler)

    most = _LANDMARKS_IF_EXHAUSTIVE if exhaustive else _LANDMARKS_IF_SAMPLED
    landmarks, nearest = _spread(space, np.array(winners), most)
    if not exhaustive:
        for point, landmark in zip(winners, nearest.tolist(), strict=True):
            sets.join(point, winners[landmark])
    _bridge(trials, sets, [winners[index] for index in landmarks])
    return sets.members()


class _Sets:
    """Union-find."""

    def __init__(self, points: list[Point]) -> None:
        self._parent = {point: point for point in points}

    def __contains__(self, point: Point) -> bool:
        return point in self._parent

    def root(self, point: Point) -> Point:
        while (parent := self._parent[point]) != point:
            self._parent[point] = self._parent[parent]
            point = self._parent[point]
        return point

    def join(self, first: Point, second: Point) -> None:
        self._parent[self.root(first)] = self.root(second)

    def members(self) -> list[list[Point]]:
        by_root = defaultdict(list)
        for point in self._parent:
            by_root[self.root(point)].append(point)
        return list(by_root.values())


def _touching(space: Space, point: Point) -> Iterator[Point]:
    """Half of the plans that differ by a notch on one or two dials. The other half find this one."""
    dials = [dial for dial, notch in enumerate(point) if notch != UNTOUCHED and space.counts[dial] > 1]
    for place, dial in enumerate(dials):
        if beside := space.shifted(point, dial, 1):
            yield beside
            for other, side in itertools.product(dials[place + 1 :], (-1, 1)):
                if corner := space.shifted(beside, other, side):
                    yield corner


def _distances(space: Space, start: NDArray[np.int64], ends: NDArray[np.int64]) -> NDArray[np.float64]:
    """Squared, with each dial's range as 1."""
    other_moves = ((ends == UNTOUCHED) != (start == UNTOUCHED)).any(axis=1)
    return np.where(other_moves, _FAR, ((space.apart(start, ends) / space.counts) ** 2).sum(axis=1))


def _spread(space: Space, points: NDArray[np.int64], most: int) -> tuple[list[int], NDArray[np.int64]]:
    """Indices of points, each the farthest from those before it; and for every point, the nearest of them."""
    chosen: list[int] = []
    nearest, gaps = np.arange(len(points)), np.full(len(points), _FAR)
    for _ in range(min(most, len(points))):
        chosen.append(int(gaps.argmax()))
        distances = _distances(space, points[chosen[-1]], points)
        nearest[distances < gaps] = chosen[-1]
        gaps = np.minimum(gaps, distances)
    return chosen, nearest


def _bridge(trials: Trials, sets: _Sets, landmarks: list[Point]) -> None:
    """In each round, every set tries its shortest untried bridge to another, as in Borůvka's algorithm."""
    notches = np.array(landmarks)
    lengths = np.array([_distances(trials.space, here, notches) for here in notches])
    last_attempt = trials.attempts + _MOST_ATTEMPTS
    for _ in range(_MOST_ROUNDS):
        numbers: dict[Point, int] = {}
        owners = np.array([numbers.setdefault(sets.root(point), len(numbers)) for point in landmarks])
        lengths[owners[:, None] == owners] = _FAR
        shortest = lengths.min(axis=1)
        walks: dict[tuple[Point, Point], list[Point]] = {}
        for owner in range(len(numbers)):
            start = int(np.where(owners == owner, shortest, np.inf).argmin())
            end = int(lengths[start].argmin())
            if lengths[start, end] < _FAR:
                ends = landmarks[min(start, end)], landmarks[max(start, end)]
                walks[ends] = _stones(trials, *ends)
                lengths[start, end] = lengths[end, start] = _FAR
        trials.run(itertools.chain(*walks.values()))
        for ends, walk in walks.items():
            if all(trials[stone].stars for stone in walk):
                sets.join(*ends)
        if not walks or trials.attempts > last_attempt:
            return


def _stones(trials: Trials, start: Point, end: Point) -> list[Point]:
    """The plans that must win for two winners to count as one way of winning."""
    gap = trials.space.apart(np.array(start), np.array(end))
    sooner, later = sorted((trials[start].ticks, trials[end].ticks))
    if np.abs(gap).max() <= _CRUMB_GAP and later - sooner <= _SAME_RUN * later:
        return []
    shares = np.arange(1, _STONES + 1)[:, None] / (_STONES + 1)
    stones = np.rint(start + shares * gap).astype(int) % trials.space.counts
    return [tuple(stone) for stone in np.where(np.array(start) == UNTOUCHED, UNTOUCHED, stones).tolist()]
