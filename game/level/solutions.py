"""Storing plans in a level's file: a puzzle's one `[solution]`, or one for each machine of a commission."""

from collections.abc import Sequence
from typing import Any

from game.level.model.level import Plan
from game.level.plans.poses import PAIRS
from game.level.schema.tables import SOLUTION
from game.level.source import Source
from game.level.toml.index import Style
from game.level.toml.splicing import Text
from game.level.toml.writing import toml_lines


def with_solution(source: Source, plan: Plan | None) -> Source:
    """With the plan stored as the solution, or with none. Values that stay the same are not rewritten."""
    if plan is None:
        return source.remove_table(SOLUTION, 0) if source.count(SOLUTION) else source
    return source.set_table(SOLUTION, entries_of(plan))


def with_machines(source: Source, plans: Sequence[Plan], *, afresh: bool = False) -> Source:
    """With these as a commission's stored machines.

    Those that keep their places are not rewritten, unless `afresh`. That also drops any entry of theirs that
    the level no longer reads.
    """
    kept = [] if afresh else _already_stored(source, plans)
    if unwanted := [(SOLUTION, index) for index in range(source.count(SOLUTION)) if index not in kept]:
        source = source.remove_tables(unwanted)
    for plan in plans[len(kept) :]:
        text = Text(source.document.text, source.document.outline)
        lines = [line for entry in entries_of(plan).items() for line in toml_lines(*entry)]
        source = source.with_text(text.newline.join([text.text.rstrip(), "", f"[[{SOLUTION}]]", *lines, ""]))
    return source


def entries_of(plan: Plan) -> dict[str, Any]:
    """A plan as a file writes it: `{"cue": {"angle": 48, "speed": 8}, "ramp": [{"from": ...}, ...]}`."""
    tables: dict[str, dict[str, Any]] = {}
    for (body, dial), value in plan.items():
        pair = next((name for name, dials in PAIRS.items() if dial in dials), None)
        tables.setdefault(body, {})[pair or dial] = (
            [plan[body, each] for each in PAIRS[pair]] if pair else value
        )
    entries: dict[str, Any] = {}
    for body, table in tables.items():
        if "#" in body:
            entries.setdefault(body.partition("#")[0], []).append(table)
        else:
            entries[body] = table
    return entries


def _already_stored(source: Source, plans: Sequence[Plan]) -> list[int]:
    """The indexes of the `[[solution]]` tables that hold the first few of these plans, in order."""
    level, document = source.inspection.level, source.document
    styles = {document.root.children[name].style for name in document.spellings.get(SOLUTION, [])}
    if level is None or len(level.solutions) != source.count(SOLUTION) or styles != {Style.SECTIONS}:
        return []
    kept: list[int] = []
    for index, plan in enumerate(level.solutions):
        if len(kept) < len(plans) and plan == plans[len(kept)]:
            kept.append(index)
    return kept
