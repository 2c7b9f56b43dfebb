"""The five checks that make a commission fair."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from enum import Enum

from game.level.model.level import Level, Plan
from game.level.plans.legality import plan_problems
from game.level.plans.machines import machine_in, with_machine
from game.level.strings import counted, listed, quoted
from game.search.machines.bench import Bench
from game.search.machines.lone_parts import LonePart, search_lone_parts
from game.search.machines.slips import SLIP, Slip, try_slips
from game.simulation import Simulation
from game.simulation.scores import Scores, best_of
from game.text.plans import describe_plan
from game.text.verdict import why_lost

BUDGET = 16.0  # s of `Bench.work` for all the checks
_LEAST_SHARE = 0.4  # of that, for lone parts, however long the slips took
_MOST_NAMED = 4  # parts of one machine whose slips are told


class MachineCheck(Enum):
    NEEDS_PLAYER = "Needs the player"
    SOLVABLE = "Solvable"
    EVERY_STAR = "Every star"
    NOT_FIDDLY = "Not fiddly"
    NO_LONE_PART = "No lone part"


SOFT_CHECKS = frozenset({MachineCheck.NOT_FIDDLY, MachineCheck.NO_LONE_PART})  # only advice to an author


@dataclass(frozen=True)
class Stored:
    """How one stored machine fared."""

    parts: int
    stars: int = 0
    scores: Scores | None = None  # if it is legal, and wins
    faults: list[str] = field(default_factory=list)
    slips: int | None = None  # the legal ones, once they have been tried
    fatal_slips: int = 0


@dataclass(frozen=True)
class MachineReport:
    faults: dict[MachineCheck, list[str]]  # an empty list is a pass; a check that is not made is left out
    machines: list[Stored]
    lone_poses: dict[str, int] = field(default_factory=dict)  # how many were tried, by the name in the bin

    @property
    def par(self) -> Scores | None:
        return best_of(machine.scores for machine in self.machines if machine.scores)

    @property
    def robustness(self) -> float | None:
        """The share of the slips that win."""
        slips = sum(machine.slips or 0 for machine in self.machines)
        return 1 - sum(machine.fatal_slips for machine in self.machines) / slips if slips else None


def machine_reports(
    bench: Bench, stored: Sequence[Plan], if_none: str = "no machine is stored", budget: float | None = None
) -> Iterator[MachineReport]:
    """Each has more of the checks than the one before, the quickest first. The last has them all."""
    level, budget, began = bench.level, BUDGET if budget is None else budget, bench.work
    results = bench.run(stored)
    machines = [
        Stored(
            len(machine_in(level, plan)),
            result.stars,
            result.scores,
            [] if result.stars else [f"machine {number} {fault}" for fault in _why_not(level, plan)],
        )
        for number, (plan, result) in enumerate(zip(stored, results, strict=True), start=1)
    ]
    idle = bench[{}].stars
    faults = {
        MachineCheck.NEEDS_PLAYER: ["the level is won with nothing built"] if idle else [],
        MachineCheck.SOLVABLE: [fault for each in machines for fault in each.faults] if stored else [if_none],
    }
    stars, most = max((result.stars for result in results), default=0), 1 + len(level.stars)
    if stars:
        faults[MachineCheck.EVERY_STAR] = [f"the best machine earns {stars} of the {most} stars"] * (
            stars < most
        )
    yield MachineReport(dict(faults), list(machines))

    for index, plan in enumerate(stored):
        if results[index].stars:
            tried, fatal = try_slips(bench, plan)
            told = _slip_faults(index + 1, fatal)
            machines[index] = replace(machines[index], faults=told, slips=tried, fatal_slips=len(fatal))
            faults.setdefault(MachineCheck.NOT_FIDDLY, []).extend(told)
    yield MachineReport(dict(faults), machines)

    if not idle:
        lone = search_lone_parts(bench, stored, max(budget - (bench.work - began), budget * _LEAST_SHARE))
        found = [_lone_fault(bench, part, part.winner) for part in lone if part.winner is not None]
        faults[MachineCheck.NO_LONE_PART] = list(dict.fromkeys(found))
        yield MachineReport(faults, machines, {part.stock.name: part.tried for part in lone})


def _why_not(level: Level, plan: Plan) -> list[str]:
    if problems := plan_problems(level, plan):
        return [f"is not legal: {problem}" for problem in problems]
    with Simulation(level, plan) as simulation:
        frame = simulation.run()
        return [f"loses after {frame.time:.2f} s. {why_lost(simulation.level, simulation.parts, frame)}"]


def _slip_faults(number: int, fatal: list[Slip]) -> list[str]:
    ways: dict[str, list[str]] = {}
    for slip in fatal:
        ways.setdefault(slip.part, []).append(slip.way)
    told = [f"{quoted(part)} slips {SLIP * 100:g} cm {listed(each, 'or')}" for part, each in ways.items()]
    if len(told) > _MOST_NAMED + 1:
        told[_MOST_NAMED:] = [f"any of {counted(len(told) - _MOST_NAMED, 'other part')} slips"]
    return [f"machine {number} loses if {each}" for each in told]


def _lone_fault(bench: Bench, part: LonePart, plan: Plan) -> str:
    if bench[moves := with_machine(bench.level, plan, [])].stars:
        return f"the moves win with nothing built ({describe_plan(moves)})"
    return f"one {quoted(part.stock.name)} wins alone ({describe_plan(plan)})"
