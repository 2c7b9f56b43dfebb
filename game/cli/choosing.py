"""The flags with which `run` and `render` choose a plan: a stored one or a code, and then any dials."""

import argparse
import math
from collections.abc import Sequence
from pathlib import Path

from game.cli.common import whole
from game.level import Level, LevelError, Problem
from game.level.errors import refusal
from game.level.load import read_level_file
from game.level.model.level import Plan
from game.level.plans.codes import CodeError, decode
from game.level.plans.dials import dials_of, fitting_part_of, with_forced_dials
from game.level.plans.legality import plan_problems
from game.level.plans.machines import SLIDERS, WORLD, bin_of, is_commission, is_sandbox, machine_in
from game.level.plans.poses import ENDS
from game.level.schema.tables import SOLUTION
from game.level.source import Source
from game.level.strings import counted, fold, listed, quoted, suggestion

Setting = tuple[str, str, float]  # a body, one of its dials, and the value


def add_plan_arguments(parser: argparse.ArgumentParser, solution_help: str) -> None:
    parser.add_argument("--solution", action="store_true", help=solution_help)
    parser.add_argument(
        "--machine", type=whole(1, 999), metavar="N", help="a commission's Nth stored machine (default 1)"
    )
    parser.add_argument("--code", help="the plan that a shared code holds")
    parser.add_argument(
        "--set",
        type=_setting,
        action="append",
        default=[],
        metavar="BODY.DIAL=VALUE",
        help="set one dial, such as cue.angle=48 or 'ramp#1.to_x=4', after any --solution or --code",
    )


def chosen_plan(args: argparse.Namespace, path: Path, level: Level) -> Plan | None:
    """A legal plan, or None if no flag asks for one. Raises `LevelError`, which `main` reports."""
    plan: Plan | None = None
    if args.code is not None:
        if args.solution or args.machine:
            raise refusal("--code holds a whole plan, so leave out --solution and --machine", path=path)
        try:
            plan = decode(level, args.code)
        except CodeError as error:
            raise refusal(str(error), path=path) from None
    elif args.solution or args.machine:
        plan = stored_plan(path, level, args.machine or 1, legal=not args.set)
    if args.set:
        plan = _with_settings(path, level, plan or {}, args.set)
    return plan


def stored_plan(path: Path, level: Level, number: int = 1, *, legal: bool = True) -> Plan:
    """Counted from 1. Without `legal`, it may break the rules."""
    kind, stored = "machine" if is_commission(level) else "solution", level.solutions
    if stored and number > len(stored):
        raise refusal(
            f"there is no {kind} {number}: the level stores {counted(len(stored), kind)}", path=path
        )
    faults = [] if stored else ["the level stores no [solution]"]
    if stored and legal:
        name = f"machine {number}" if is_commission(level) else "the solution"
        faults = [f"{name} is not legal: {fault}" for fault in plan_problems(level, stored[number - 1])]
    if faults:
        data = read_level_file(path) if path.is_file() else b""  # a pipe cannot be read again
        line = Source(data).line_of(SOLUTION, number - 1 if stored else 0)
        raise LevelError(
            [Problem(line, f"{fault}; `carom solve --write` stores one") for fault in faults], path
        )
    return stored[number - 1]


def _with_settings(path: Path, level: Level, start: Plan, settings: Sequence[Setting]) -> Plan:
    plan, offered = dict(start), _offered(level)
    bodies = {fold(body): body for body in offered}
    for given, name, value in settings:
        body = bodies.get(fold(given)) or bodies.get(f"{fold(given)}#1")
        if body is None:
            firsts = [each for each in offered if each.partition("#")[2] in ("", "1")]
            advice = f"it has {listed(map(quoted, firsts))}" if offered else "it has no moves"
            stock = next((s for s in bin_of(level) if fold(s.name) == fold(given).partition("#")[0]), None)
            ending = f"; the bin holds {stock.supply.count}" if stock else suggestion(given, firsts, advice)
            raise refusal(f"--set: this level has no dials for {quoted(given)}{ending}", path=path)
        if fold(name) not in offered[body]:
            advice = suggestion(name, offered[body], f"it has {listed(offered[body])}")
            raise refusal(f"--set: {quoted(body)} has no dial {quoted(name)}{advice}", path=path)
        plan[body, fold(name)] = value
    plan = with_forced_dials(level, plan)
    problems = [
        f"{quoted(id)} has no {listed(unset, 'or')}"
        for id, built in machine_in(level, plan).items()
        if (unset := [name for name in (*ENDS, "x", "y") if name in built.pose and (id, name) not in plan])
    ]
    if problems := problems or plan_problems(level, plan):
        raise refusal(f"--set: {problems[0]}", path=path)
    return fitting_part_of(level, plan)  # numbered and rounded as its code will have it


def _offered(level: Level) -> dict[str, list[str]]:
    """The names of each body's dials."""
    offered: dict[str, list[str]] = {}
    for dial in dials_of(level):
        offered.setdefault(dial.move.body, []).append(dial.name)
    for stock in bin_of(level):
        offered |= {f"{stock.name}#{number + 1}": list(stock.pose) for number in range(stock.supply.count)}
    if is_sandbox(level):
        offered.setdefault(WORLD, []).extend(SLIDERS)
    return offered


def _setting(text: str) -> Setting:
    dial, _, number = text.partition("=")
    body, _, name = dial.strip().rpartition(".")
    try:
        value = float(number)
    except ValueError:
        value = math.nan
    if not (body and name and math.isfinite(value)):
        raise argparse.ArgumentTypeError(f"{text!r} is not a dial and a number, such as cue.angle=48")
    return body, name, value
