"""`carom solve`: searches for a level's best solution, never looking at the stored one."""

import argparse
import contextlib
import threading
import time
from collections import deque
from collections.abc import Iterator
from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Any

from game.cli.common import FAILED, INTERRUPTED, WRONG_USAGE, add_level_argument, open_level, seconds, whole
from game.cli.solving import interruption, store, write
from game.cli.streams import say, say_json, tell
from game.level.plans.machines import is_commission
from game.level.solutions import entries_of
from game.level.strings import counted

if TYPE_CHECKING:
    from game.search.search import Findings
    from game.search.trials import Trials

HELP = "search for a solution, never looking at the stored one"

_REGIONS_SHOWN = 8


def add_arguments(parser: argparse.ArgumentParser) -> None:
    add_level_argument(parser)
    add = parser.add_argument
    add("--write", action="store_true", help="store the solution in the file, changing nothing else")
    add("--improve", choices=("cost", "time", "impacts"), help="better this score of a commission's machine")
    add("--machine", metavar="N", type=whole(1, 999), help="the stored machine to improve (default 1)")
    add("--map", metavar="FILE.png", type=_png, help="draw which plans win, over two of the level's dials")
    add("--axes", metavar="A,B", help="the map's dials, such as cue.angle,cue.speed")
    add("--json", action="store_true", help="print the result as JSON")
    add("--seconds", metavar="S", type=seconds(), default=60.0, help="the longest it may search (default 60)")
    add("--seed", metavar="N", type=whole(0, 2**32 - 1), default=0, help="of the random plans (default 0)")
    add("--jobs", metavar="N", type=whole(1, 256), help="how many cores to use (default all)")


def run(args: argparse.Namespace) -> int:
    path, level = open_level(args.level)
    if not level.goals:
        tell(f"{path}: this is a scene with no [[goal]], so there is nothing to solve")
        return FAILED
    if args.machine and not args.improve:
        tell("carom solve: --machine chooses the machine to improve, so it needs --improve")
        return WRONG_USAGE
    if is_commission(level):
        from game.cli.solve_machines import solve_commission

        return solve_commission(args, path, level)
    if args.improve:
        tell("carom solve: --improve is for a commission's scores, and this level has no [[supply]]")
        return WRONG_USAGE
    level = replace(level, solution=None)

    from game.cli.terminal import load_kernels
    from game.desktop import usable_cores
    from game.search.maps import axes_named, ever_finer_maps, telling_axes
    from game.search.search import search
    from game.search.space import Space
    from game.search.trials import Trials
    from game.search.workers import Workers

    space = Space(level)
    try:
        if args.axes is not None and not args.map:
            raise ValueError("it chooses the dials of a map, so it needs --map")
        axes = () if args.axes is None else axes_named(space, [name.strip() for name in args.axes.split(",")])
    except ValueError as error:
        tell(f"carom solve: --axes: {error}")
        return WRONG_USAGE

    load_kernels(level)
    picture, jobs = None, args.jobs or usable_cores()
    with interruption() as interrupted, Workers(level, jobs, lambda: trials.raise_if_halted()) as workers:
        trials: Trials = Trials(space, workers.run)
        began = time.monotonic()
        with _watched(trials, interrupted, "Searching", args.seconds):
            findings = search(trials, args.seed, args.seconds)
        attempts, took = trials.attempts, time.monotonic() - began
        if args.map and space.dials:
            trials.deadline = time.monotonic() + max(args.seconds, 5.0)  # it is only coarser if this cuts it
            with _watched(trials, interrupted, "Mapping", None):
                maps = ever_finer_maps(
                    trials, findings.closest, axes or telling_axes(space, findings.closest)
                )
                picture = next(iter(deque(maps, maxlen=1)), None)

    if args.json:
        say_json(_as_json(findings, attempts, took))
    else:
        _say_findings(findings, trials, f"{counted(attempts, 'attempt')} in {took:.1f} s")
    done = findings.solution is not None
    if interrupted.is_set():
        tell("Interrupted: that is the best so far." + (" It has not been stored." if args.write else ""))
    elif args.write and findings.solution is not None:
        done = store(path, level, findings.solution)
    if picture:
        from game.ui.export.map_picture import map_png

        done &= write(args.map, map_png(picture, level.title or path.stem, findings.solution), "the map")
    elif args.map:
        tell(f"No map was drawn: {'it was cut short' if space.dials else 'the level has no moves'}.")
    if interrupted.is_set():
        return INTERRUPTED
    return 0 if done else FAILED


@contextlib.contextmanager
def _watched(
    trials: "Trials", interrupted: threading.Event, work: str, budget: float | None
) -> Iterator[None]:
    from game.cli.terminal import progress_bar

    began, plans = time.monotonic(), trials.space.size(partial=True)
    with progress_bar() as bar:
        task = bar.add_task(work, total=1 if budget else None)

        def keep_going() -> bool:
            if bar.disable:
                return not interrupted.is_set()
            share = max((time.monotonic() - began) / budget, len(trials.results) / plans) if budget else 0
            best = f"best {counted(trials.best_stars, 'star')}" if trials.best_stars else "no win yet"
            bar.update(
                task, completed=min(share, 0.99), description=f"{work}: {trials.attempts:,} tried, {best}"
            )
            return not interrupted.is_set()

        trials.keep_going = keep_going
        yield


def _as_json(findings: "Findings", attempts: int, took: float) -> dict[str, Any]:
    return {
        "solved": findings.solution is not None,
        "attempts": attempts,
        "seconds": took,
        "solution": None if findings.solution is None else entries_of(findings.solution),
        "stars": findings.stars,
        "exhaustive": findings.exhaustive,
        "regions": [
            {
                "plans": each.plans,
                "share": each.share,
                "stars": each.stars,
                "example": entries_of(each.example),
            }
            for each in findings.regions
        ],
    }


def _say_findings(findings: "Findings", trials: "Trials", effort: str) -> None:
    from game.cli.terminal import say_table
    from game.text.plans import describe_plan, percent

    space = trials.space
    if findings.exhaustive:
        effort += ": every legal plan"
    else:
        effort += f", of {space.size(partial=True):,} plans{' (cut short)' if findings.cut_short else ''}"
    if findings.solution is None:
        say(
            "Unsolvable: no plan wins." if findings.exhaustive else "No solution found, though one may exist."
        )
        if trials[findings.closest].progress:
            say(f"This came closest: {describe_plan(space.plan(findings.closest))}")
        say(effort)
        return
    say(f"Solved, with {findings.stars} of {counted(space.most_stars, 'star')}.")
    say(describe_plan(findings.solution))
    say(effort)
    say()
    say_table(
        ["Region", "Plans", "Of all" if findings.exhaustive else "Of random", "Stars", "Example"],
        (
            [
                str(number),
                f"{region.plans:,}",
                percent(region.share) if region.share else "rare",
                str(region.stars),
                describe_plan(region.example),
            ]
            for number, region in enumerate(findings.regions, start=1)
            if number <= _REGIONS_SHOWN or region.stars > max(r.stars for r in findings.regions[: number - 1])
        ),
        wrapped=-1,
    )
    if len(findings.regions) > _REGIONS_SHOWN:
        say(f"{len(findings.regions):,} regions in all; --json lists them.")


def _png(text: str) -> Path:
    """The ending is insisted on, so that a slip cannot draw over a level."""
    if Path(text).suffix.lower() != ".png":
        raise argparse.ArgumentTypeError(f"{text!r} does not end in .png")
    return Path(text)
