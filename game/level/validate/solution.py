"""The `[solution]` table: between its entries and a `Plan`."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from game.level.model.keys import Form, Key
from game.level.model.level import Level, Plan
from game.level.model.moves import Aim, Place
from game.level.plans.dials import dials_of, dials_of_move
from game.level.schema.tables import MOVE_TABLES, SOLUTION
from game.level.schema.values import BadValue, read_value, shown
from game.level.strings import fold, listed, quoted, suggestion
from game.level.validate.draft import Draft

ENTRY_KEYS = {
    "at": Key(Form.VECTOR, "Where a placed part's centre goes.", "m"),
    "angle": Key(Form.NUMBER, "The direction of an aim, or of a placed part.", "°"),
    "speed": Key(Form.NUMBER, "The speed of an aim.", "m/s"),
    "mass": Key(Form.NUMBER, "The mass picked in a tune.", "kg"),
    "bounce": Key(Form.NUMBER, "The bounce picked in a tune."),
    "time": Key(Form.NUMBER, "The moment of a timed release.", "s"),
}


def entries_of(plan: Plan) -> dict[str, dict[str, Any]]:
    """A plan as a file writes it: `{"cue": {"angle": 48, "speed": 8}}`."""
    entries: dict[str, dict[str, Any]] = {}
    for (body, dial), value in plan.items():
        if dial in ("x", "y"):
            entries.setdefault(body, {})["at"] = [plan[body, "x"], plan[body, "y"]]
        else:
            entries.setdefault(body, {})[dial] = value
    return entries


def read_solution(raw: dict[str, Any], draft: Draft) -> None:
    """Set the level's solution. Its values may be off their notches: `plan_problems` judges that."""
    offered: dict[str, set[str]] = {}
    for dial in dials_of(draft.level):
        offered.setdefault(dial.move.body, set()).add("at" if dial.name in ("x", "y") else dial.name)
    bodies = {fold(body): body for body in offered}
    moves_are_known = not any(table in MOVE_TABLES for table, _ in draft.doubtful)
    plan: dict[tuple[str, str], float] = {}
    for spelling, entry in raw.items():
        if draft.is_hopeless:
            break
        body = bodies.get(fold(spelling))
        messages: list[str] = []
        if not isinstance(entry, dict):
            messages = [f"must be a table such as {{ angle = 48, speed = 8 }}, not {shown(entry)}"]
        elif body is not None:
            messages = list(_read_entry(body, entry, offered[body], plan))
        elif moves_are_known:
            messages = [
                f"matches no move's body{suggestion(spelling, offered, 'remove it, or add the move')}"
            ]
        for message in messages:
            draft.report(SOLUTION, 0, spelling, f"the solution for {quoted(spelling)} {message}")
    draft.level = replace(draft.level, solution=_with_forced_dials(draft.level, plan))


def _read_entry(
    body: str, entry: dict[str, Any], offered: set[str], plan: dict[tuple[str, str], float]
) -> Iterator[str]:
    for spelling, raw in list(entry.items())[: 2 * len(ENTRY_KEYS)]:
        name = fold(spelling)
        if name not in offered:
            advice = suggestion(name, offered, f"its moves set {listed(sorted(offered)) or 'nothing'}")
            yield f"sets {quoted(spelling)}, which no move offers{advice}"
        elif (body, "x" if name == "at" else name) in plan:
            yield f'sets "{name}" twice'
        else:
            try:
                value = read_value(ENTRY_KEYS[name], raw)
            except BadValue as error:
                yield f'is wrong: "{name}" {error}'
            else:
                plan.update(
                    {(body, "x"): value[0], (body, "y"): value[1]} if name == "at" else {(body, name): value}
                )


def _with_forced_dials(level: Level, plan: dict[tuple[str, str], float]) -> Plan:
    """A dial with one notch, such as a fixed speed, need not be written."""
    for move in level.moves:
        dials = dials_of_move(move)
        if isinstance(move, Aim | Place) and any(dial.key in plan for dial in dials):
            for dial in dials:
                if len(dial.notches) == 1:
                    plan.setdefault(dial.key, float(dial.notches[0]))
    return plan
