"""The whole search: explore, sort the wins into regions, and pick the best plan."""

import math
import time
from dataclasses import dataclass

from game.level.model.level import Plan
from game.search.centring import best_near, heart_of
from game.search.exploring import explore
from game.search.regions import winning_regions
from game.search.space import Point
from game.search.trials import Trials

# The shares of the time by which these end. The rest is kept for choosing among what was found.
_EXPLORING_SHARE, _SORTING_SHARE = 0.75, 0.85
_MOST_STARTS = 8  # regions in which the best plan is looked for


@dataclass(frozen=True)
class Region:
    """One way of winning."""

    plans: int  # how many were found in it
    share: float  # of all legal plans: exact after an exhaustive search, else from the random ones tried
    stars: int  # the most that one of them earns
    example: Plan


@dataclass(frozen=True)
class Findings:
    solution: Plan | None
    stars: int
    regions: tuple[Region, ...]  # largest first
    exhaustive: bool  # every plan was tried: only then does no solution mean that there is none
    cut_short: bool  # so another run may give another answer
    closest: Point  # the solution, or else the plan that got furthest


def search(trials: Trials, seed: int = 0, seconds: float = math.inf) -> Findings:
    """Unless it is cut short, what it finds depends only on the level and the seed."""
    began = time.monotonic()
    trials.deadline = began + _EXPLORING_SHARE * seconds
    exhaustive, sample = explore(trials, seed)
    cut_short = trials.halted and not exhaustive
    trials.deadline = began + _SORTING_SHARE * seconds
    members = winning_regions(trials, exhaustive)
    cut_short = cut_short or trials.halted
    trials.deadline = began + seconds

    hits = [sum(point in sample for point in region) for region in members]
    ranked = sorted(zip(hits, members, strict=True), key=lambda pair: (-pair[0], -len(pair[1])))
    hearts = [heart_of(trials, region) for _, region in ranked]
    if hearts:
        closest = best_near(trials, sorted(hearts, key=lambda heart: -trials[heart].stars)[:_MOST_STARTS])
    else:
        legal = (point for point, result in trials.results.items() if result.legal and point in sample)
        closest = max(legal, key=lambda point: trials[point].merit, default=trials.space.untouched)
    cut_short = cut_short or trials.halted
    trials.deadline = math.inf

    regions = tuple(
        Region(len(region), count / max(1, len(sample)), trials[heart].stars, trials.space.plan(heart))
        for (count, region), heart in zip(ranked, hearts, strict=True)
    )
    solution = trials.space.plan(closest) if hearts else None
    return Findings(solution, trials[closest].stars, regions, exhaustive, cut_short, closest)
