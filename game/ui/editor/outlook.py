"""Keeps the background solver on the level as it now is, and holds what it has found."""

from dataclasses import replace

from game.editor.decor import without_looks
from game.editor.document import Document
from game.level import Level
from game.level.model.level import Plan, bare
from game.level.model.moves import Dial, Move
from game.level.plans.dials import dials_of
from game.level.plans.machines import is_commission
from game.level.source import Source
from game.search.live import Survey, Verdict
from game.search.maps import SolutionMap
from game.search.surveyor import Surveyor
from game.simulation.warmup import is_warm, kernels_for
from game.text.plans import dial_name
from game.ui.editor.tracer import Trace, Tracer

_PATIENCE = 1.0  # s that a drag waits for one picture before it asks about a newer level


class Outlook:
    def __init__(self) -> None:
        self.level: Level | None = None  # all of it that bears on winning; None unless it is a sound puzzle
        self.free_dials: dict[tuple[str, str], Dial] = {}  # those of the level with more than one notch
        self.survey = Survey()
        self.stored: Trace | None = None  # of the stored solution, once it has been run
        self.shown: Trace | None = None  # of the plan under the mouse, or else of a solution
        self._plain: Level | None = None  # `level` without its looks
        self._axes: tuple[str, ...] = ()
        self._source: Source | None = None
        self._surveyor: Surveyor | None = None
        self._tracer: Tracer | None = None
        self._asked: tuple[Level, tuple[str, ...]] | None = None
        self._surveyed: Level | None = None  # what `survey` is of
        self._waited = 0.0
        self._best: Plan | None = None  # the last solution found, however the level has changed since

    @property
    def fresh(self) -> bool:
        """Whether the survey is of the level as it is now, and not of an earlier one."""
        return self.level is not None and self._surveyed is self.level

    @property
    def verdict(self) -> Verdict:
        return self.survey.verdict if self.fresh else Verdict.SEARCHING

    @property
    def is_commission(self) -> bool:
        return self.level is not None and is_commission(self.level)

    @property
    def map(self) -> SolutionMap | None:
        """It may be out of date."""
        return self.survey.map if self.level and not self.is_commission else None

    @property
    def found(self) -> Plan | None:
        findings, invention = (self.survey.findings, self.survey.invention) if self.fresh else (None, None)
        return invention.plan if invention else findings.solution if findings else None

    def start(self, *, in_idle_time: bool) -> None:
        self._surveyor = self._surveyor or Surveyor(in_idle_time=in_idle_time)

    def close(self) -> None:
        if self._surveyor:
            self._surveyor.close()
        if self._tracer:
            self._tracer.close()
        self._surveyor = None
        if not self.survey.done:
            self._asked = None

    def choose_axes(self, names: tuple[str, ...]) -> None:
        self._axes = names

    def show_move(self, move: Move) -> None:
        """Turn the map to a move, if it has two values to vary and the map is of another."""
        own = [dial for dial in self.free_dials.values() if dial.move == move][:2]
        if len(own) == 2 and self.map and self.fresh and self.map.dials[0].move != move:
            self.choose_axes(tuple(map(dial_name, own)))

    def follow(self, document: Document) -> None:
        """After each change. One that cannot alter who wins, such as a skin, leaves the solver at work."""
        if document.source is self._source:
            return
        self._source, self.stored = document.source, None
        level = bare(document.level)
        if commission := is_commission(level):  # its stored machines are what is checked
            level = replace(
                level, solution=document.level.solution, other_solutions=document.level.other_solutions
            )
        playable = level.goals and (level.moves or commission) and not level.match
        wanted = level if playable and not document.problems else None
        if (plain := wanted and without_looks(wanted)) != self._plain:
            self._plain = plain
            if self._tracer:
                self._tracer.close()
            self.level, self.shown, self._tracer = wanted, None, Tracer(wanted) if wanted else None
            dials = dials_of(wanted) if wanted else ()
            self.free_dials = {dial.key: dial for dial in dials if len(dial.notches) > 1}
            if wanted and not set(self._axes) <= set(map(dial_name, dials)):
                self._axes = ()

    def update(self, seconds: float, solution: Plan | None, pointed: Plan | None, *, dragging: bool) -> None:
        """`solution` is the stored one, and `pointed` the plan under the mouse, or the machine on show."""
        self._waited += seconds
        self._listen()
        if self.level and not is_warm(kernels_for(self.level)):  # they are being compiled in the background
            return
        self._ask(solution, dragging)
        if self._tracer and not dragging:
            self._trace(self._tracer, solution, pointed)

    def _listen(self) -> None:
        survey = self._surveyor.poll() if self._surveyor else None
        if survey and self._asked:
            is_judged = self._surveyed is self._asked[0] and self.survey.report
            if is_judged and not (survey.report or survey.error):
                survey = replace(self.survey, map=survey.map, done=False)  # only the axes are new
            self.survey, self._surveyed = survey, self._asked[0]
            self._best = (survey.findings and survey.findings.solution) or self._best

    def _ask(self, solution: Plan | None, dragging: bool) -> None:
        if self._surveyor is None:
            return
        if self.level is None:
            if self._asked:
                self._surveyor.cancel()
            self._asked = None
        elif not (self._asked and self._asked[0] is self.level and self._asked[1] == self._axes):
            # Asking at every frame of a drag would cancel each picture before it came.
            answered = self._asked is None or self._surveyed is self._asked[0]
            if answered or not dragging or self._waited > _PATIENCE:
                self._surveyor.ask(self.level, self._best or solution, self._axes)
                self._asked, self._waited = (self.level, self._axes), 0.0

    def _trace(self, tracer: Tracer, solution: Plan | None, pointed: Plan | None) -> None:
        if self.is_commission:  # paths make sense only among the parts of their own machine
            self.shown = tracer.trace(pointed) if pointed else None
            return
        if solution is not None and self.stored is None:
            self.stored = tracer.trace(solution)
            return
        plan = pointed or (solution if self.stored and self.stored.stars else self.found)
        self.shown = (tracer.trace(plan) or self.shown) if plan else None
