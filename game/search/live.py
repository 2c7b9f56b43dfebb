"""The solver as an editor needs it: quick to a first picture, and then ever more sure of a verdict."""

import itertools
from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import Enum

from game.level.model.level import Plan
from game.search.checks import Check, Report, run_checks
from game.search.maps import SolutionMap, axes_named, ever_finer_maps, telling_axes
from game.search.search import Findings, search
from game.search.trials import Trials

_EARLY_MAPS = 4  # shown before the search starts: up to 1,600 cells
_SEARCH_SECONDS = (2.0, 30.0)  # a quick look for a first verdict, then a thorough one


class Verdict(Enum):
    SEARCHING = "searching"
    NOTHING_TO_SOLVE = "nothing to solve"
    NO_SOLUTION = "no solution found"
    FIDDLY = "fiddly"
    FAIR = "fair"
    TOO_EASY = "too easy"


@dataclass(frozen=True)
class Survey:
    """What is known of a level so far."""

    verdict: Verdict = Verdict.SEARCHING
    map: SolutionMap | None = None
    findings: Findings | None = None  # the best solution, and the winning regions
    report: Report | None = None  # the five checks, made on that solution
    done: bool = False
    error: str = ""  # why the work stopped, if something went wrong


def verdict_of(findings: Findings, report: Report) -> Verdict:
    if findings.solution is None:
        return Verdict.NO_SOLUTION
    if report.faults[Check.NEEDS_PLAYER] or report.faults[Check.NOT_LUCK]:
        return Verdict.TOO_EASY
    return Verdict.FIDDLY if report.faults.get(Check.NOT_FIDDLY) else Verdict.FAIR


def surveys(trials: Trials, held: Plan, axes: tuple[str, ...] = ()) -> Iterator[Survey]:
    """Ever better surveys. The map varies `held`, until a plan is found that wins where it does not."""
    space = trials.space
    centre = space.point(held)
    dials = axes_named(space, axes) if axes else telling_axes(space, centre)
    survey = Survey()

    def with_maps(most: int | None) -> Iterator[Survey]:
        nonlocal survey
        for finer in itertools.islice(ever_finer_maps(trials, centre, dials), most if dials else 0):
            shown = survey.map  # never go back to a coarser picture of the same plans
            if not (shown and shown.held == finer.held and shown.stars.size >= finer.stars.size):
                yield (survey := replace(survey, map=finer))

    trials.run([centre])
    yield from with_maps(_EARLY_MAPS)
    for seconds in _SEARCH_SECONDS:
        findings = search(trials, seconds=seconds)
        report = run_checks(trials, findings.closest if findings.stars else None, ["no solution was found"])
        if trials.halted:
            return
        still_looking = findings.solution is None and findings.cut_short and seconds != _SEARCH_SECONDS[-1]
        verdict = Verdict.SEARCHING if still_looking else verdict_of(findings, report)
        yield (survey := replace(survey, verdict=verdict, findings=findings, report=report))
        if findings.stars and not trials[centre].stars:
            centre = findings.closest
        yield from with_maps(None)
        if not findings.cut_short:
            break
    if not trials.halted:
        yield replace(survey, done=True)
