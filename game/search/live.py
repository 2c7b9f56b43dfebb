"""The solver as an editor needs it: quick to a first picture, and then ever more sure of a verdict."""

import itertools
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from enum import Enum

from game.level.model.level import Level, Plan
from game.search.checks import Check, Report, run_checks
from game.search.machines.bench import Bench
from game.search.machines.checks import MachineCheck, MachineReport, machine_reports
from game.search.machines.inventing import Found, Inventor
from game.search.maps import SolutionMap, axes_named, ever_finer_maps, telling_axes
from game.search.search import Findings, search
from game.search.trials import Trials

_EARLY_MAPS = 4  # shown before the search starts: up to 1,600 cells
_SEARCH_SECONDS = (2.0, 30.0)  # a quick look for a first verdict, then a thorough one
_INVENTING_WORK = (6.0, 40.0)  # s of `Bench.work` in all: before the search for lone parts, and after it


class Verdict(Enum):
    SEARCHING = "searching"
    NOTHING_TO_SOLVE = "nothing to solve"
    NO_SOLUTION = "no solution found"
    UNPROVED = "not proved"  # a commission's stored machines do not win it, with every star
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
    commission: MachineReport | None = None  # in place of those three, with the next
    invention: Found | None = None  # the best machine that the search has found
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


def commission_surveys(level: Level, on_tick: Callable[[], object]) -> Iterator[Survey]:
    """The checks of `carom check`, and between them a search for a new machine. `on_tick` may raise."""
    bench = Bench(level, on_tick=on_tick)
    bench.hasty = True
    inventor, survey = Inventor(bench, seed=len(level.solutions)), Survey()  # so that each find is a new one
    rounds = inventor.invent()

    def inventing(work: float) -> Iterator[Survey]:
        nonlocal survey
        for _ in rounds:
            if inventor.best != survey.invention:
                yield (survey := replace(survey, invention=inventor.best))
            if bench.work > work:
                return

    reports = machine_reports(Bench(level, on_tick=on_tick), level.solutions)
    for count, report in enumerate(reports, start=1):
        yield (survey := replace(survey, verdict=commission_verdict(report), commission=report))
        if count == 2:  # only the slow check is left
            yield from inventing(_INVENTING_WORK[0])
    yield from inventing(_INVENTING_WORK[1])
    inventor.tidy()
    yield replace(survey, invention=inventor.best, done=True)


def commission_verdict(report: MachineReport) -> Verdict:
    faults = report.faults
    if faults[MachineCheck.NEEDS_PLAYER] or faults.get(MachineCheck.NO_LONE_PART):
        return Verdict.TOO_EASY
    if faults[MachineCheck.SOLVABLE] or faults.get(MachineCheck.EVERY_STAR):
        return Verdict.UNPROVED
    if faults.get(MachineCheck.NOT_FIDDLY):
        return Verdict.FIDDLY
    return Verdict.FAIR if MachineCheck.NO_LONE_PART in faults else Verdict.SEARCHING
