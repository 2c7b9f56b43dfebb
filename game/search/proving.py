"""Holding a level to the checks: which apply to it, and which it must pass."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from game.level.catalogue import chapters, shipped_levels
from game.level.model.level import Level
from game.level.plans.legality import plan_problems
from game.level.plans.machines import is_commission
from game.search.checks import Check, Report, run_checks
from game.search.machines.bench import Bench
from game.search.machines.checks import SOFT_CHECKS, MachineCheck, MachineReport, machine_reports
from game.search.space import Space
from game.search.trials import Trials
from game.search.workers import Workers
from game.simulation import Simulation
from game.text.verdict import why_lost

_SCENE_SECONDS = 2.0


@dataclass(frozen=True)
class Proof:
    problems: list[str]  # any of these fails the level
    advice: list[str]
    report: Report | None = None  # none for a scene, or for a file that did not load
    required: frozenset[Check | MachineCheck] = frozenset()
    commission: MachineReport | None = None  # in place of `report`


def required_checks(path: Path) -> frozenset[Check]:
    """A level that fails one of the others only gets advice."""
    path = path.resolve()
    if not _is_shipped(path):
        return frozenset({Check.NEEDS_PLAYER, Check.SOLVABLE})
    opens_chapter = any(path == first.resolve() for chapter in chapters() for first in chapter.levels[:1])
    return frozenset(Check) - ({Check.NOT_LUCK} if opens_chapter else set())


def prove(level: Level, path: Path) -> Proof:
    if not level.goals:
        with Simulation(level) as simulation:
            simulation.run(min(_SCENE_SECONDS, level.world.time_limit))
            finite = math.isfinite(simulation.energy())
        return Proof([] if finite else ["the scene's energy is no longer a finite number"], [])

    name = f'"{path}"' if " " in str(path) else path
    unsolved = f"there is no [solution]; `carom solve {name} --write` looks for one and stores it"
    if is_commission(level):
        *_, last = machine_reports(Bench(level), level.solutions, unsolved)
        needed = frozenset(MachineCheck) - (frozenset() if _is_shipped(path) else SOFT_CHECKS)
        return _judged(Proof([], [], None, needed, last), [(c, last.faults.get(c, [])) for c in MachineCheck])

    space = Space(level)
    if level.solution is None:
        why_not = [unsolved]
    else:
        why_not = [
            f"the solution is not legal: {problem}" for problem in plan_problems(level, level.solution)
        ]
    with Workers(level) as workers:
        solution = None if why_not else space.point(level.solution or {})
        trials = Trials(space, workers.run)
        report = run_checks(trials, solution, why_not)
    if solution is not None and trials[solution].legal and not trials[solution].stars:
        with Simulation(level, level.solution) as simulation:
            report.faults[Check.SOLVABLE][0] += f". {why_lost(level, simulation.parts, simulation.run())}"

    proof = Proof([], [], report, required_checks(path))
    return _judged(proof, [(check, report.faults.get(check, [])) for check in Check])


def _is_shipped(path: Path) -> bool:
    return path.resolve() in (each.resolve() for each in shipped_levels())


def _judged(proof: Proof, faults: Sequence[tuple[Check | MachineCheck, list[str]]]) -> Proof:
    for check, texts in faults:
        notes = proof.problems if check in proof.required else proof.advice
        notes.extend(f"{check.value}: {text}" for text in texts)
    return proof
