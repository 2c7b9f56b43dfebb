"""Finding plans that win: all of a small space, or else random plans and variations on the best."""

import random
from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from game.search.space import UNTOUCHED, Point, Space, changed, take, undone
from game.search.trials import Trials

MOST_TO_EXHAUST = 20_000  # plans: ten to twenty seconds of one core

_FRESH, _THINNED, _VARIED = 1000, 200, 600  # plans of each kind in a round
_COSTLY_ROUND = 100, 20, 200  # where a plan takes fifty times as long, so that each round learns sooner
_LEAST_FRESH = 5000  # even after a perfect plan turns up, so that shortcuts and wider regions are found too


class Exploration(NamedTuple):
    exhaustive: bool
    sample: set[Point]  # the legal plans that were chosen without regard to any result


def explore(trials: Trials, seed: int) -> Exploration:
    """Tries plans until one earns every star, none is left, or the trials are halted."""
    space = trials.space
    small = space.size(partial=True) <= MOST_TO_EXHAUST
    fresh = space.shuffled(seed, partial=small)
    last_pass = small
    chance = random.Random(seed)
    sample: set[Point] = set()
    # Variations soon crowd round the first find, so half of them start from plans that owe it nothing.
    founders, everyone = _Ranks(trials), _Ranks(trials)
    trials.run([space.untouched])
    everyone.add(trials.results)

    to_draw, to_thin, to_vary = _COSTLY_ROUND if space.is_costly else (_FRESH, _THINNED, _VARIED)
    rounds = 0
    while True:
        drawn = take(fresh, MOST_TO_EXHAUST + 1 if small else to_draw)
        ran_out = len(drawn) < to_draw or small
        thinned = [_thinned(space, point, chance) for point in drawn[: 0 if small else to_thin]]
        finished = trials.run(drawn + thinned)
        sample.update(point for point in drawn if trials[point].legal)
        if not finished or (ran_out and last_pass):
            return Exploration(finished, sample)
        if ran_out:
            fresh, last_pass = space.shuffled(seed, partial=True), True
        founders.add(drawn + thinned)
        everyone.add(drawn + thinned)

        parents = founders.draw(to_vary // 2, chance) + everyone.draw(to_vary // 2, chance)
        varied = [_varied(space, parent, chance) for parent in parents]
        trials.run(varied)
        everyone.add(varied)
        rounds += 1
        if trials.halted or (rounds * to_draw >= _LEAST_FRESH and trials.best_stars == space.most_stars):
            return Exploration(False, sample)


class _Ranks:
    """Legal plans, grouped by how well they did."""

    def __init__(self, trials: Trials) -> None:
        self._trials = trials
        self._by_merit: dict[tuple[int, float], dict[Point, None]] = defaultdict(dict)

    def add(self, points: Iterable[Point]) -> None:
        for point in points:
            if (result := self._trials[point]).legal:
                self._by_merit[result.merit][point] = None

    def draw(self, count: int, chance: random.Random) -> list[Point]:
        """The nth rank is drawn on 1/n as often as the first. The worst has nothing to pass on."""
        ranks = [list(self._by_merit[merit]) for merit in sorted(self._by_merit, reverse=True)[:-1][:300]]
        if not ranks:
            return []
        weights = [1 / place for place in range(1, len(ranks) + 1)]
        return [chance.choice(rank) for rank in chance.choices(ranks, weights, k=count)]


def _thinned(space: Space, point: Point, chance: random.Random) -> Point:
    """The plan with some moves left out, as a star for few parts asks."""
    for group in chance.sample(
        space.optional, chance.randint(1, len(space.optional)) if space.optional else 0
    ):
        point = undone(point, group)
    return point


def _varied(space: Space, point: Point, chance: random.Random) -> Point:
    """Leaves out one move, swaps two, makes one afresh while the others keep their gains, or nudges dials."""
    group, kind = chance.choice(space.groups), chance.random()
    if kind < 0.05 and group in space.optional:
        return undone(point, group)
    if kind < 0.15 and (swapped := _swapped(space, point, group, chance.choice(space.groups))):
        point = swapped  # and then one of them is nudged, since its best place is seldom the other's
    elif kind < 0.45 or point[group[0]] == UNTOUCHED:
        return changed(point, {dial: chance.randrange(space.counts[dial]) for dial in group})
    reach = chance.choice((0.0, 0.01, 0.03, 0.1))  # as a share of a dial's range
    for dial in group if kind < 0.75 else range(len(point)):
        if point[dial] != UNTOUCHED:
            notches = round(chance.gauss(0, max(1.0, reach * space.counts[dial])))
            point = space.shifted(point, dial, notches) or point
    return point


def _swapped(space: Space, point: Point, one: tuple[int, ...], other: tuple[int, ...]) -> Point | None:
    """Two like moves exchange their values, as in a puzzle about order. None unless both are made."""
    names = [[space.dials[dial].name for dial in group] for group in (one, other)]
    if one == other or names[0] != names[1] or UNTOUCHED in (point[one[0]], point[other[0]]):
        return None
    pairs = zip((*one, *other), (*other, *one), strict=True)
    return changed(point, {a: space.dials[a].nearest(space.dials[b].notches[point[b]]) for a, b in pairs})
