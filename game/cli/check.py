"""`carom check`: validates level files, and proves that each puzzle is solvable and fair."""

import argparse
from itertools import chain
from pathlib import Path
from statistics import median
from textwrap import fill
from typing import TYPE_CHECKING, Any

from game.cli.check_machines import commission_json, say_commissions, verdict_cell
from game.cli.common import FAILED
from game.cli.streams import say, say_json, tell
from game.desktop import expanded
from game.level import LevelError, load_level
from game.level.catalogue import find_level, level_name, shipped_levels
from game.level.folders import CAMPAIGN, contents_of, is_manifest, why_skipped
from game.level.load import advice_on
from game.level.packs import is_pack, open_pack
from game.level.strings import counted, plain

if TYPE_CHECKING:
    from game.cli.terminal import Cell
    from game.search.proving import Proof

HELP = "validate levels, and prove that they are solvable and fair"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.add_argument(
        "paths",
        metavar="PATH",
        nargs="*",
        help="a file, a folder, a pack or a level's name; with none, all shipped levels",
    )
    parser.add_argument("--json", action="store_true", help="print the results as JSON")


def run(args: argparse.Namespace) -> int:
    from game.cli.terminal import load_kernels, progress_bar
    from game.search.proving import Proof, prove

    files = _files(args.paths) if args.paths else dict.fromkeys(shipped_levels())
    proofs: dict[Path, Proof] = {}
    unread: set[Path] = set()
    with progress_bar() as bar:
        task = bar.add_task("", total=len(files))
        for path, fault in files.items():
            bar.update(task, completed=len(proofs), description=plain(level_name(path)))
            try:
                if fault:
                    raise fault
                level = load_level(path)
            except LevelError as error:  # one broken file must not hide the others
                tell(error)
                proofs[path] = Proof(str(error).splitlines(), [])
                unread.add(path)
                continue
            load_kernels(level)
            proofs[path] = prove(level, path)
            proofs[path].advice[:0] = (f"line {each.line}: {each.message}" for each in advice_on(path))

    if args.json:
        say_json([_as_json(path, proof) for path, proof in proofs.items()])
    elif proofs:
        _say_proofs(proofs, unread)
    if not proofs:
        tell("carom: there is no level to check")
    return FAILED if not proofs or any(proof.problems for proof in proofs.values()) else 0


def _files(arguments: list[str]) -> dict[Path, LevelError | None]:
    """Each file once, with the error for an argument that leads to none."""
    files: dict[Path, LevelError | None] = {}
    for argument in chain.from_iterable(map(expanded, arguments)):
        path = Path(argument)
        if is_pack(path):
            files |= _files_in(path.parent if is_manifest(path) else path)
        elif path.name != CAMPAIGN or not path.exists():  # `levels/*` brings it along
            try:
                files[find_level(argument)] = None
            except LevelError as error:
                files[path] = error
    return files


def _files_in(place: Path) -> dict[Path, LevelError | None]:
    """Of a pack, or of any folder. A pack's own faults stand under its manifest."""
    files: dict[Path, LevelError | None] = {}
    contents = contents_of(place)
    for each in (place, *contents.packs):
        try:
            pack = open_pack(each)
        except LevelError as error:
            if each != place or not contents.packs:
                files[each] = error
        else:
            if pack.faults:
                files[Path(pack.faults.path)] = pack.faults
            files |= dict.fromkeys(pack.levels)
    for path in contents.skipped:
        if ".toml." in path.name.lower():
            tell(f"{path}: skipped. {why_skipped(path)}")
    return files


def _as_json(path: Path, proof: "Proof") -> dict[str, Any]:
    return {
        "path": str(path),
        "ok": not proof.problems,
        "problems": proof.problems,
        "advice": proof.advice,
        "robustness": (report := proof.report or proof.commission) and report.robustness,
        "random_win_rate": proof.report and proof.report.random_win_rate,
        "random_plans": proof.report.random_plans if proof.report else 0,
        **(commission_json(proof.commission) if proof.commission else {}),
    }


def _say_proofs(proofs: dict[Path, "Proof"], unread: set[Path]) -> None:
    from game.cli.terminal import say_table
    from game.search.checks import Check
    from game.text.plans import percent

    headings = [fill(check.value, 6, break_long_words=False) for check in Check]
    rows = [[level_name(path), *_cells(p, path in unread)] for path, p in proofs.items() if not p.commission]
    if rows:
        say_table(["Level", *headings, "Robust", "Random\nwins"], rows)
    if len(rows) < len(proofs):
        if rows:
            say()
        say_commissions([(level_name(path), proof) for path, proof in proofs.items()])
    notes = [
        f"{path}: {note}"
        for path, proof in proofs.items()
        if path not in unread
        for note in (*proof.problems, *(f"(advice) {advice}" for advice in proof.advice))
    ]
    failed = sum(bool(proof.problems) for proof in proofs.values())
    summary = f"{counted(len(proofs), 'level')} checked, {failed or 'none'} failed."
    rates = [proof.report.random_win_rate for proof in proofs.values() if proof.report]
    if len(known := [rate for rate in rates if rate is not None]) > 2:
        summary += f" The median random win rate is {percent(median(known))}."
    for line in ("", *notes, summary):
        say(line)


def _cells(proof: "Proof", unread: bool) -> list["Cell"]:
    from game.search.checks import Check
    from game.text.plans import percent

    if (report := proof.report) is None:
        if unread:
            return [("FAIL", "bold red"), ("bad file", "bold red")]
        return [("scene", "dim"), ("FAIL", "bold red") if proof.problems else ("runs", "green")]
    cells = [verdict_cell(report.faults.get(check), check in proof.required) for check in Check]
    robustness, rate = report.robustness, report.random_win_rate
    cells.append("-" if robustness is None else f"{robustness:.0%}")
    cells.append("-" if rate is None else percent(rate) if rate else f"0/{report.random_plans}")
    return cells
