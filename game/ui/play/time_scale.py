"""Where each moment lies along a level's timeline. It follows from the level's limits alone."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from game.components.frame import TICK
from game.level.model.level import Level
from game.level.model.moves import Cut, Time
from game.player.timeline import AFTERMATH

_LONGEST_EVEN = 12.0  # s, unless a pin can go later


@dataclass(frozen=True)
class TimeScale:
    """Even up to `knee`, and from there logarithmic, so that a short run is readable under a long limit."""

    knee: float  # s
    end: float  # s

    @staticmethod
    def of(level: Level) -> "TimeScale":
        latest = max((move.range[1] for move in level.moves if isinstance(move, Time | Cut)), default=0.0)
        limit = level.world.time_limit
        return TimeScale(max(min(limit, _LONGEST_EVEN), latest), max(limit, latest) + AFTERMATH * TICK)

    def share_of(self, time: float) -> float:
        """From 0 at the start to 1 at the end."""
        return self._length(min(time, self.end)) / self._length(self.end)

    def time_at(self, share: float) -> float:
        length = min(max(share, 0), 1) * self._length(self.end)
        if length <= self.knee:
            return length
        return self.knee + self._bend * math.expm1((length - self.knee) / self._bend)

    @property
    def _bend(self) -> float:
        """The seconds after the knee by which the scale has halved."""
        return min(self.knee / 4, (self.end - self.knee) / 6)

    def _length(self, time: float) -> float:
        if time <= self.knee:
            return time
        return self.knee + self._bend * math.log1p((time - self.knee) / self._bend)


def spread(places: Sequence[float], pitch: float, least: float, most: float) -> list[float]:
    """Each as near to its place as it can be while `pitch` from the others, in order and in bounds."""
    pitch = min(pitch, (most - least) / max(len(places) - 1, 1))
    order = sorted(range(len(places)), key=places.__getitem__)
    pools: list[list[float]] = []  # neighbours that move as one: where each would have the very first
    for rank, index in enumerate(order):
        pools.append([places[index] - rank * pitch])
        while len(pools) > 1 and sum(pools[-2]) / len(pools[-2]) > sum(pools[-1]) / len(pools[-1]):
            pools[-2:] = [pools[-2] + pools[-1]]
    latest = most - (len(places) - 1) * pitch
    firsts = [min(max(sum(pool) / len(pool), least), latest) for pool in pools for _ in pool]
    spaced = {index: firsts[rank] + rank * pitch for rank, index in enumerate(order)}
    return [spaced[index] for index in range(len(places))]
