"""The five checks that make a puzzle fair."""

import itertools
import math
from collections.abc import Sequence
from dataclasses import dataclass
from enum import Enum

from game.components.frame import TICK
from game.level.strings import counted, quoted
from game.search.space import Point, take
from game.search.trials import Result, Trials
from game.text.plans import amount, describe_plan, dial_name, percent

LUCKY_SHARE = 0.1
FEW_PLANS = 20  # with no more than this, exactly one may win

_SEED = 0
_ALWAYS_COUNTED = 600  # a space of no more plans is counted out, not sampled
_LEAST_SAMPLE, _MOST_SAMPLE = 400, 10_000  # legal plans
_MOST_DRAWS = 200_000  # legal or not
_CLEAR = 3.3  # standard errors between the rate and the limit: wrong in about one look of 2,000


class Check(Enum):
    NEEDS_PLAYER = "Needs the player"
    SOLVABLE = "Solvable"
    NO_SPARE_MOVES = "No spare moves"
    NOT_FIDDLY = "Not fiddly"
    NOT_LUCK = "Not luck"


@dataclass(frozen=True)
class Report:
    faults: dict[Check, list[str]]  # an empty list is a pass; a check that could not be made is left out
    robustness: float | None = None  # the share of the solution's legal neighbours that win
    random_win_rate: float | None = None
    random_plans: int = 0  # how many that rate rests on


def run_checks(trials: Trials, solution: Point | None, why_not: Sequence[str] = ()) -> Report:
    """`why_not` gives the reasons when there is no solution that could be played."""
    space = trials.space
    points = [space.untouched]
    if solution is not None:
        points += [solution, *space.undoings(solution).values()]
        points += itertools.chain(*space.neighbours(solution).values())
    trials.run(points)

    faults = {
        Check.NEEDS_PLAYER: ["the level is won with no move made"] if trials[space.untouched].stars else [],
        Check.SOLVABLE: list(why_not) if solution is None else _shortfalls(trials, solution),
    }
    robustness = None
    too_fine = [
        f"the notches of {dial_name(dial)} are {amount(dial, dial.step)} apart; "
        f"make them at least {amount(dial, dial.finest)}"
        for dial in (space.dials[index] for index in space.stepped)
        if dial.step < dial.finest
    ]
    if solution is not None and trials[solution].stars:
        moves = [space.dials[move[0]].move for move in spare_moves(trials, solution)]
        faults[Check.NO_SPARE_MOVES] = [
            f"the solution does as well without its {type(move).__name__.lower()} move on {quoted(move.body)}"
            for move in moves
        ]
        plan = space.plan(solution)
        faults[Check.NOT_FIDDLY] = too_fine + [
            f"{dial_name(dial)} wins at {amount(dial, plan[dial.key])}, but at no neighbouring notch"
            for dial in (space.dials[index] for index in fiddly_dials(trials, solution))
        ]
        wins = [each.stars > 0 for beside in _legal_neighbours(trials, solution).values() for each in beside]
        robustness = sum(wins) / len(wins) if wins else 1.0
    elif too_fine:
        faults[Check.NOT_FIDDLY] = too_fine

    winners, tried, all_tried = _random_wins(trials)
    rate = len(winners) / tried if tried else None
    faults[Check.NOT_LUCK] = []
    few = all_tried and tried <= FEW_PLANS
    if rate is not None and rate >= LUCKY_SHARE and not (few and len(winners) == 1):
        example = describe_plan(space.plan(next((p for p in winners if p != solution), winners[0])))
        faults[Check.NOT_LUCK].append(
            f"{len(winners)} of the {tried} plans win, where only one should (such as {example})"
            if few
            else f"{percent(rate)} of {counted(tried, 'plan' if all_tried else 'random plan')} win, "
            f"where under {percent(LUCKY_SHARE)} should (such as {example})"
        )
    return Report(faults, robustness, rate, tried)


def spare_moves(trials: Trials, point: Point) -> list[tuple[int, ...]]:
    """The dials of each move without which a winning plan is known to do as well."""
    undoings = trials.space.undoings(point).items()
    return [move for move, without in undoings if trials[without].stars >= trials[point].stars]


def fiddly_dials(trials: Trials, point: Point) -> list[int]:
    """The dials that can slip a notch, and on which no neighbouring notch is known to win."""
    neighbours = _legal_neighbours(trials, point).items()
    return [dial for dial, beside in neighbours if beside and not any(each.stars for each in beside)]


def _legal_neighbours(trials: Trials, point: Point) -> dict[int, list[Result]]:
    """By dial. The game refuses an illegal plan, so no slip lands on one. One not yet tried may be legal."""
    return {
        dial: [trials[other] for other in beside if trials[other].legal or other not in trials.results]
        for dial, beside in trials.space.neighbours(point).items()
    }


def _shortfalls(trials: Trials, solution: Point) -> list[str]:
    result, most = trials[solution], trials.space.most_stars
    if not result.legal:
        return ["the solution is not a legal plan"]
    if not result.stars:
        return [f"the solution loses after {result.ticks * TICK:.2f} s"]
    return [f"the solution earns {result.stars} of the {most} stars"] if result.stars < most else []


def _random_wins(trials: Trials) -> tuple[list[Point], int, bool]:
    """The random legal plans that win, how many were tried, and whether that was all there are."""
    size = trials.space.size()
    plans = trials.space.shuffled(_SEED)
    winners: list[Point] = []
    tried = drawn = 0
    while drawn < min(size, _MOST_DRAWS) and not trials.halted:
        points = take(plans, size if size <= _ALWAYS_COUNTED else _LEAST_SAMPLE)
        trials.run(points)
        drawn += len(points)
        tried += sum(trials[point].legal for point in points)
        winners += [point for point in points if trials[point].stars]
        standard_error = math.sqrt(tried * LUCKY_SHARE * (1 - LUCKY_SHARE))  # of the wins, at the limit
        clear = abs(len(winners) - tried * LUCKY_SHARE) > _CLEAR * standard_error
        if tried >= _MOST_SAMPLE or (tried >= _LEAST_SAMPLE and clear):
            break
    return winners, tried, drawn == size
