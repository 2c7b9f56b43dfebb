"""What `carom check` says of commissions: their checks, each stored machine's scores, and the par."""

from textwrap import fill
from typing import TYPE_CHECKING, Any

from game.cli.streams import say

if TYPE_CHECKING:
    from game.cli.terminal import Cell
    from game.search.machines.checks import MachineReport
    from game.search.proving import Proof
    from game.simulation.scores import Scores


def commission_json(report: "MachineReport") -> dict[str, Any]:
    return {
        "machines": [
            {
                "parts": machine.parts,
                "stars": machine.stars,
                "scores": machine.scores and machine.scores._asdict(),
                "slips": machine.slips or 0,
                "fatal_slips": machine.fatal_slips,
            }
            for machine in report.machines
        ],
        "par": report.par and report.par._asdict(),
        "lone_poses": report.lone_poses,
    }


def verdict_cell(faults: list[str] | None, required: bool) -> "Cell":
    """`faults` is None for a check that could not be made."""
    if faults is None:
        return "-", "dim"
    return (("FAIL", "bold red") if required else ("advice", "yellow")) if faults else ("pass", "green")


def say_commissions(proofs: list[tuple[str, "Proof"]]) -> None:
    """Given each level's name. Those that are not commissions are passed over."""
    from game.cli.terminal import say_table
    from game.search.machines.checks import MachineCheck

    checks: list[list[Cell]] = []
    machines: list[list[Cell]] = []
    for name, proof in proofs:
        if report := proof.commission:
            cells = [verdict_cell(report.faults.get(each), each in proof.required) for each in MachineCheck]
            checks.append([name, *cells, f"{sum(report.lone_poses.values()):,}"])
            for number, each in enumerate(report.machines, start=1):
                slips = f"{each.slips - each.fatal_slips}/{each.slips}" if each.slips else "-"
                scores = _score_cells(each.scores)
                machines.append([name, str(number), *scores, str(each.parts), str(each.stars), slips])
            machines += [[name, "par", *_score_cells(report.par)]] * bool(report.par)
    headings = [fill(check.value, 7, break_long_words=False) for check in MachineCheck]
    say_table(["Commission", *headings, "Lone parts\ntried"], checks)
    if machines:
        say()
        say_table(
            ["Commission", "Machine", "Cost", "Time", "Impacts", "Parts", "Stars", "Slips\nwon"], machines
        )


def _score_cells(scores: "Scores | None") -> list[str]:
    return [f"{scores.cost:,}", f"{scores.time:.2f} s", f"{scores.impacts:,}"] if scores else ["-"] * 3
