"""Reading the `[solution]` tables of a file as plans."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from game.level.limits import MAX_MACHINES
from game.level.model.level import Plan
from game.level.model.moves import Move
from game.level.model.moves.base import entry_name, solution_keys
from game.level.model.registry import tables_of
from game.level.model.supply import Supply
from game.level.plans.dials import dials_of, with_forced_dials
from game.level.plans.machines import Built, bin_of, is_commission, with_machine
from game.level.schema.tables import SOLUTION
from game.level.schema.values import BadValue, read_value, shown
from game.level.strings import fold, listed, quoted, suggestion
from game.level.validate.draft import Draft
from game.level.validate.supplies import read_copies


def read_solutions(raws: list[dict[str, Any]], draft: Draft) -> None:
    """Set the level's solutions. They may be off their notches, or illegal: `plan_problems` judges that."""
    most = MAX_MACHINES if is_commission(draft.level) else 1
    if len(raws) > most > 1:
        draft.report(SOLUTION, most, "", f"there are {len(raws):,} stored machines; the limit is {most}")
    if plans := [_read_solution(raw, index, draft) for index, raw in enumerate(raws[:most])]:
        draft.level = replace(draft.level, solution=plans[0], other_solutions=tuple(plans[1:]))


def _read_solution(raw: dict[str, Any], index: int, draft: Draft) -> Plan:
    offered: dict[str, set[str]] = {}
    for dial in dials_of(draft.level):
        offered.setdefault(dial.move.body, set()).add(entry_name(dial.name))
    bodies = {fold(body): body for body in offered}
    stocks = {fold(stock.name): stock for stock in bin_of(draft.level)}
    moves_are_known = not any(table in tables_of(Move, Supply) for table, _ in draft.doubtful)
    machine: list[Built] = []
    plan: dict[tuple[str, str], float] = {}
    for spelling, entry in raw.items():
        if draft.is_hopeless:
            break
        body = bodies.get(fold(spelling))
        messages: list[str] = []
        if stock := stocks.get(fold(spelling)):
            messages = list(read_copies(stock, entry, machine))
        elif body is None and is_commission(draft.level):
            known = [*offered, *(stock.name for stock in stocks.values())]
            advice = suggestion(spelling, known, "remove it, or add a [[supply]] for it")
            messages = [f"matches nothing in the bin{advice}"] * moves_are_known
        elif not isinstance(entry, dict):
            messages = [f"must be a table such as {{ angle = 48, speed = 8 }}, not {shown(entry)}"]
        elif body is not None:
            messages = list(_read_entry(body, entry, offered[body], plan))
        elif moves_are_known:
            messages = [
                f"matches no move's body{suggestion(spelling, offered, 'remove it, or add the move')}"
            ]
        for message in messages:
            draft.report(SOLUTION, index, spelling, f"the solution for {quoted(spelling)} {message}")
    return with_machine(draft.level, with_forced_dials(draft.level, plan), machine)


def _read_entry(
    body: str, entry: dict[str, Any], offered: set[str], plan: dict[tuple[str, str], float]
) -> Iterator[str]:
    keys = solution_keys()
    for spelling, raw in list(entry.items())[: 2 * len(keys)]:
        name = fold(spelling)
        if name not in offered:
            advice = suggestion(name, offered, f"its moves set {listed(sorted(offered)) or 'nothing'}")
            yield f"sets {quoted(spelling)}, which no move offers{advice}"
        elif (body, "x" if name == "at" else name) in plan:
            yield f'sets "{name}" twice'
        else:
            try:
                value = read_value(keys[name], raw)
            except BadValue as error:
                yield f'is wrong: "{name}" {error}'
            else:
                plan.update(
                    {(body, "x"): value[0], (body, "y"): value[1]} if name == "at" else {(body, name): value}
                )
