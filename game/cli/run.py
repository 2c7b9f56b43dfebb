"""`carom run`: simulate a level with no window, and say how it ends."""

import argparse
from typing import TYPE_CHECKING, Any

from game.cli.choosing import add_plan_arguments, chosen_plan
from game.cli.common import WRONG_USAGE, add_level_argument, open_level, seconds
from game.cli.streams import say, say_json, tell
from game.level.plans.codes import encode
from game.level.plans.machines import is_commission
from game.level.strings import counted
from game.text.goals import describe_goal
from game.text.plans import describe_scores

if TYPE_CHECKING:
    from game.simulation import Simulation

HELP = "simulate a level until it is won, lost or out of time"
_LONGEST = 1e9  # s


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_level_argument(parser)
    add_plan_arguments(parser, "make the moves of its stored solution")
    parser.add_argument(
        "--seconds", type=seconds(_LONGEST), metavar="S", help="run exactly this long, whatever happens"
    )
    parser.add_argument("--json", action="store_true", help="print the final state as JSON")
    parser.add_argument(
        "--trace", action="store_true", help="print the state as a line of JSON after each tick"
    )
    parser.add_argument("--csv", action="store_true", help="print a row of CSV for each body and tick")


def run(args: argparse.Namespace) -> int:
    if args.csv and (args.json or args.trace):
        tell("carom run: --csv prints only CSV, so leave out --json and --trace")
        return WRONG_USAGE
    path, level = open_level(args.level)
    plan = chosen_plan(args, path, level) or {}

    from game.cli.states import CSV_COLUMNS, csv_rows, state_of
    from game.cli.terminal import load_kernels
    from game.components.frame import TICK, Outcome
    from game.simulation import Simulation
    from game.simulation.scores import scores_of
    from game.simulation.simulation import last_tick
    from game.text.verdict import why_lost

    load_kernels(level)
    code = encode(level, plan)
    ticks = last_tick(level) if args.seconds is None else round(args.seconds / TICK)
    with Simulation(level, plan) as simulation:
        verdict, extras = simulation.frame, dict[str, Any](code=code)  # the frame that decides the run
        is_read = not args.csv or say(",".join(CSV_COLUMNS), *csv_rows(simulation))
        while is_read and simulation.frame.tick < ticks:
            if verdict.outcome != Outcome.OPEN and args.seconds is None:
                break
            frame = simulation.tick()
            if verdict.outcome == Outcome.OPEN:
                verdict = frame
                if frame.outcome == Outcome.WON and is_commission(level):
                    extras["scores"] = scores_of(level, plan, frame)._asdict()
            if args.trace:
                is_read = say_json({**state_of(simulation), **extras})
            elif args.csv and (rows := csv_rows(simulation)):
                is_read = say(*rows)
        loss = why_lost(simulation.level, simulation.parts, verdict)
        if args.json and not args.trace:
            say_json({**state_of(simulation), "reason": loss, **extras})
        elif not (args.trace or args.csv):
            _summarise(simulation, loss)
            if "scores" in extras:
                say(f"  scores: {describe_scores(**extras['scores'])}")
            if plan:
                say(f"  code: {code}")
        if strained := simulation.frame.strained_steps:
            tell(f"Note: {counted(strained, 'step')} ran out of work budget, so the result is not exact.")
    return 0


def _summarise(simulation: "Simulation", loss: str) -> None:
    from game.components.frame import Outcome, Progress

    level, frame = simulation.level, simulation.frame
    ending = {Outcome.WON: f"won with {counted(frame.stars, 'star')}", Outcome.LOST: "lost"}
    outcome = ending.get(Outcome(frame.outcome), "still open")
    say(f"{level.title or 'Untitled'}: {outcome} after {frame.time:.2f} s. {loss}".rstrip())
    marks = {Progress.PENDING: "not met", Progress.MET: "met", Progress.FAILED: "failed"}
    for number, (goal, state) in enumerate(zip((*level.goals, *level.stars), frame.goals, strict=False)):
        kind = "goal" if number < len(level.goals) else "star"
        say(f"  {kind} {marks[Progress(state['progress'])]:<7}  {describe_goal(level, goal)}")
    if level.match:
        say(f"  score {frame.score[0]} to {frame.score[1]}")
    say(f"  {counted(frame.impact_count, 'impact')}; energy {simulation.energy():.6g} J")
