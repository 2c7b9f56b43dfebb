"""`carom solve` on a commission: a machine from nothing, or a better one from one that is stored."""

import argparse
import threading
import time
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import Any

from game.cli.choosing import stored_plan
from game.cli.common import FAILED, INTERRUPTED, WRONG_USAGE
from game.cli.solving import interruption, store
from game.cli.streams import say, say_json, tell
from game.cli.terminal import load_kernels, progress_bar
from game.desktop import usable_cores
from game.level import Level
from game.level.model.level import Plan
from game.level.plans.codes import encode
from game.level.plans.machines import machine_in
from game.level.solutions import entries_of
from game.level.strings import counted
from game.search.machines.bench import Bench
from game.search.machines.inventing import Found, Inventor
from game.search.machines.workers import MachineWorkers
from game.simulation.attempts import attempt
from game.simulation.scores import Scores
from game.text.plans import describe_plan, describe_scores

_TIDYING = 0.1  # the share of the time that is kept for it


def solve_commission(args: argparse.Namespace, path: Path, level: Level) -> int:
    if args.map or args.axes is not None:
        tell(
            "carom solve: a map is of two dials, and a commission's machines have no fixed ones; leave it out"
        )
        return WRONG_USAGE
    start = stored_plan(path, level, args.machine or 1) if args.improve else None
    level = replace(level, solution=None, other_solutions=())
    load_kernels(level)
    before = None if start is None else attempt(level, start).scores
    if start is not None and before is None:
        tell(f"{path}: machine {args.machine or 1} loses, so it has no score to improve; see `carom check`")
        return FAILED

    began, jobs = time.monotonic(), args.jobs or usable_cores()
    with (
        interruption() as interrupted,
        MachineWorkers(level, jobs, lambda: bench.raise_if_halted()) as workers,
    ):
        bench: Bench = Bench(level, workers.run)
        inventor = Inventor(bench, args.seed, args.improve)
        bench.keep_going = lambda: not interrupted.is_set()
        bench.deadline = began + args.seconds * (1 - _TIDYING)
        _watch(inventor.invent() if start is None else inventor.improve(start), inventor, bench)
        bench.deadline = began + args.seconds
        if inventor.best and inventor.best.plan != start:
            inventor.tidy()
    took, best = time.monotonic() - began, inventor.best
    if best and before and start is not None and not _is_better(best, before, args.improve):
        best = None

    if args.json:
        say_json(_as_json(level, best, before, bench.attempts, took))
    else:
        _say_found(args, level, best, before, inventor.closest[1])
        say(f"{counted(bench.attempts, 'attempt')} in {took:.1f} s")
    return _finish(args, path, level, best, interrupted)


def _is_better(found: Found, before: Scores, score: str) -> bool:
    return found.steady and getattr(found.scores, score) < getattr(before, score)


def _finish(
    args: argparse.Namespace, path: Path, level: Level, best: Found | None, interrupted: threading.Event
) -> int:
    if interrupted.is_set():
        tell("Interrupted: that is the best so far." + (" It has not been stored." if args.write else ""))
        return INTERRUPTED
    return 0 if best and (not args.write or store(path, level, best.plan)) else FAILED


def _watch(rounds: Iterator[None], inventor: Inventor, bench: Bench) -> None:
    began = time.monotonic()
    with progress_bar() as bar:
        task = bar.add_task("Searching", total=bench.deadline - began)
        for _ in rounds:
            best = f"best {describe_scores(*inventor.best.scores)}" if inventor.best else "no win yet"
            words = f"Searching: {bench.attempts:,} tried, {best}"
            bar.update(task, completed=time.monotonic() - began, description=words)


def _as_json(
    level: Level, best: Found | None, before: Scores | None, attempts: int, took: float
) -> dict[str, Any]:
    """With a puzzle's keys too."""
    return {
        "solved": best is not None,
        "attempts": attempts,
        "seconds": took,
        "solution": best and entries_of(best.plan),
        "stars": best.stars if best else 0,
        "exhaustive": False,
        "regions": [],
        "scores": best and best.scores._asdict(),
        "survives_slips": bool(best and best.steady),
        "code": best and encode(level, best.plan),
        **({"scores_before": before._asdict()} if before else {}),
    }


def _say_found(
    args: argparse.Namespace, level: Level, best: Found | None, before: Scores | None, closest: Plan
) -> None:
    if before:
        say(f"Machine {args.machine or 1} has {describe_scores(*before)}.")
    if best is None and before:
        say(f"None was found that betters its {args.improve} and survives a slip, though one may exist.")
    elif best is None:
        say("No machine found, though one may exist.")
        if closest:
            say(f"This came closest: {describe_plan(closest)}")
    else:
        parts = counted(len(machine_in(level, best.plan)), "part")
        verb = "Improved" if before else "Solved"
        stars = f"{best.stars} of {counted(1 + len(level.stars), 'star')}"
        say(f"{verb}, with {parts} and {stars}: {describe_scores(*best.scores)}.")
        for line in describe_plan(best.plan).split("; "):
            say(f"  {line}")
        say("It survives a slip of each part." if best.steady else "It may not survive a slip of each part.")
        say(f"Code: {encode(level, best.plan)}")
