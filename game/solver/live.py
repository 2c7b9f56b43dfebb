"""The solver as an editor needs it: in the background, quick to a first picture, and quick to start again."""

import itertools
import math
import os
import queue
import threading
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from enum import Enum
from multiprocessing.connection import Connection

from game.level.dials import fitting_part_of
from game.level.model import Level, Plan
from game.solver.checks import Check, Report, run_checks
from game.solver.maps import SolutionMap, axes_named, ever_finer_maps, telling_axes
from game.solver.processes import Child, give_way
from game.solver.search import Findings, search
from game.solver.space import Space
from game.solver.trials import Trials

_EARLY_MAPS = 4  # shown before the search starts: up to 1,600 cells
_SEARCH_SECONDS = (2.0, 30.0)  # a quick look for a first verdict, then a thorough one
_PATIENCE = 0.5  # s for the child to take up a new question, or else it is replaced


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


_Question = tuple[int, Level | None, Plan, tuple[str, ...]]  # its number first; no level means "stop"


class Surveyor:
    """Surveys one level at a time in a process of its own. No method waits for it."""

    def __init__(self) -> None:
        self._child: Child | None = Child(_serve)
        self._listening = False
        self._asked = 0
        self._question: _Question | None = None  # the latest, until the child takes it up
        self._sent = 0  # the number of the latest question sent
        self._patience, self._deadline = _PATIENCE, math.inf

    def ask(self, level: Level, held: Plan | None = None, axes: tuple[str, ...] = ()) -> None:
        """Drops the work in hand for this level. `held` is the stored solution unless given.

        `axes` names the map's dials, as in `("cue.angle", "cue.speed")`.
        """
        self._child = self._child or Child(_serve)
        plan = fitting_part_of(level, (level.solution or {}) if held is None else held)
        self._asked += 1
        self._question = (self._asked, replace(level, solution=None), plan, axes)

    def cancel(self) -> None:
        self._asked += 1
        self._question = (self._asked, None, {}, ())

    def poll(self) -> Survey | None:
        """The newest survey of the level last asked about, if there is a new one. Call it every frame."""
        if self._child is None:
            return None
        connection, newest = self._child.connection, None
        try:
            while connection.poll():
                number, survey = connection.recv()
                self._listening = True
                if number == self._sent:
                    self._deadline = math.inf
                if number == self._asked:
                    self._question, newest = None, survey
            if self._listening and self._question and self._sent != self._asked:
                connection.send(self._question)
                self._sent, self._deadline = (
                    self._asked,
                    min(self._deadline, time.monotonic() + self._patience),
                )
        except (EOFError, OSError):
            self.close()  # the next `ask` starts another
            return Survey(done=True, error="the solver's process has ended")
        if time.monotonic() > self._deadline:  # it is deep in a kernel, where nothing can call it off
            self.close()
            self._child = Child(_serve)
            self._patience *= 2  # in case the machine is only busy
        return newest

    def close(self) -> None:
        if self._child:
            self._child.close()
        self._child, self._listening, self._sent, self._deadline = None, False, 0, math.inf


class _StaleError(Exception):
    """A newer question has come."""


def _serve(connection: Connection) -> None:
    # Imported here, so that the editor's own process need not load the kernels.
    from game.simulation.warmup import warm_up

    warm_up()
    give_way()
    questions: queue.SimpleQueue[_Question] = queue.SimpleQueue()
    threading.Thread(target=_listen, args=(connection, questions.put), daemon=True).start()
    connection.send((None, None))
    while True:
        number, level, held, axes = questions.get()
        connection.send((number, None))  # it has been taken up
        if level and questions.empty():
            for survey in _answers(level, held, axes, keep_going=questions.empty):
                connection.send((number, survey))


def _listen(connection: Connection, deliver: Callable[[_Question], None]) -> None:
    """Always reads, so that the editor's sending never has to wait for a chunk of plans to end."""
    try:
        while True:
            deliver(connection.recv())
    except (EOFError, OSError):
        os._exit(0)


def _answers(
    level: Level, held: Plan, axes: tuple[str, ...], keep_going: Callable[[], bool]
) -> Iterator[Survey]:
    from game.solver.workers import Workers

    if not level.goals:
        yield Survey(Verdict.NOTHING_TO_SOLVE, done=True)
        return

    def drop_if_stale() -> None:
        if not keep_going():
            raise _StaleError

    try:
        with Workers(level, on_tick=drop_if_stale) as workers:
            yield from surveys(Trials(Space(level), workers.run, keep_going), held, axes)
    except _StaleError:
        return
    except Exception as error:  # a level in mid-edit must not end the process that serves the next
        yield Survey(done=True, error=str(error) or type(error).__name__)
