"""`carom run`: simulate a level with no window, and say how it ends."""

import argparse
import math
from typing import TYPE_CHECKING, Any

from game.cli.choosing import add_plan_arguments, chosen_plan
from game.cli.common import add_level_argument, open_level, say, say_json, seconds, tell
from game.level.geometry.angles import unit_vector
from game.level.model.parts import Block, Part
from game.level.plans.codes import encode
from game.level.plans.machines import is_commission
from game.level.strings import counted
from game.text.goals import describe_goal
from game.text.plans import describe_scores

if TYPE_CHECKING:
    from game.simulation import Simulation

HELP = "simulate a level until it is won, lost or out of time"
_COLUMNS = (
    "part",
    "x",
    "y",
    "velocity_x",
    "velocity_y",
    "axis_x",
    "axis_y",
    "angle",
    "spin",
    "turns",
    "present",
)


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_level_argument(parser)
    add_plan_arguments(parser, "make the moves of its stored solution")
    parser.add_argument(
        "--seconds", type=seconds, metavar="S", help="run exactly this long, whatever happens"
    )
    parser.add_argument("--json", action="store_true", help="print the final state as JSON")
    parser.add_argument(
        "--trace", action="store_true", help="print the state as a line of JSON after each tick"
    )


def run(args: argparse.Namespace) -> int:
    path, level = open_level(args.level)
    plan = chosen_plan(args, path, level) or {}

    from game.cli.terminal import load_kernels
    from game.components.frame import TICK, Outcome
    from game.simulation import Simulation
    from game.simulation.scores import scores_of
    from game.simulation.simulation import last_tick
    from game.text.verdict import why_lost

    load_kernels(level)
    code, ticks = (
        encode(level, plan),
        last_tick(level) if args.seconds is None else round(args.seconds / TICK),
    )
    with Simulation(level, plan) as simulation:
        verdict, extras = simulation.frame, dict[str, Any](code=code)  # the frame that decides the run
        while simulation.frame.tick < ticks and (verdict.outcome == Outcome.OPEN or args.seconds is not None):
            frame = simulation.tick()
            if verdict.outcome == Outcome.OPEN:
                verdict = frame
                if frame.outcome == Outcome.WON and is_commission(level):
                    extras["scores"] = scores_of(level, plan, frame)._asdict()
            if args.trace:
                say_json({**_state(simulation), **extras})
        loss = why_lost(simulation.level, simulation.parts, verdict)
        if args.json and not args.trace:
            say_json({**_state(simulation), "reason": loss, **extras})
        elif not args.trace:
            _summarise(simulation, loss)
            if "scores" in extras:
                say(f"  scores: {describe_scores(**extras['scores'])}")
            if plan:
                say(f"  code: {code}")
        if strained := simulation.frame.strained_steps:
            tell(f"Note: {counted(strained, 'step')} ran out of work budget, so the result is not exact.")
    return 0


def _state(simulation: "Simulation") -> dict[str, Any]:
    from game.components.frame import Outcome

    frame = simulation.frame
    rows = (dict(zip(_COLUMNS, row, strict=True)) for row in frame.shapes[list(_COLUMNS)].tolist())
    bodies = {
        part.id: _body(part, row)
        for row in rows
        if row["part"] >= 0 and not (part := simulation.parts[row["part"]]).thin
    }
    return {
        "outcome": Outcome(frame.outcome).name.lower(),
        "time": frame.time,
        "tick": int(frame.tick),
        "stars": int(frame.stars),
        **({"score": [int(points) for points in frame.score]} if simulation.level.match else {}),
        "impacts": int(frame.impact_count),
        "energy": float(simulation.energy()),
        "strained_steps": int(frame.strained_steps),
        "hash": simulation.state_hash(),
        "bodies": bodies,
    }


def _body(part: Part, row: dict[str, Any]) -> dict[str, Any]:
    return {
        "at": [row["x"], row["y"]],
        "velocity": [row["velocity_x"], row["velocity_y"]],
        "angle": math.degrees(row["angle"]) if row["turns"] else _standing_angle(part, row),
        "spin": math.degrees(row["spin"]),
        "present": row["present"],
    }


def _standing_angle(part: Part, row: dict[str, Any]) -> float:
    """Degrees, for a part that does not turn: as its file has it, unless the plan has placed it otherwise."""
    own, axis = part.angle if isinstance(part, Block) else 0.0, (row["axis_x"], row["axis_y"])
    if not part.turnable or math.dist(axis, unit_vector(own)) < 1e-6:
        return own
    return round(math.degrees(math.atan2(axis[1], axis[0])), 4)  # a frame's axes have only 7 digits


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
