"""What a commission's bin may hold, and reading the parts of a stored machine."""

from collections.abc import Iterator
from typing import Any

from game.level.limits import MAX_BUILT
from game.level.model.joints import Joint, Link
from game.level.model.keys import DEGREES, EXTENT, PLACE, Form, Key
from game.level.model.layout import answers_to
from game.level.model.moves import Move
from game.level.model.parts import Thing
from game.level.model.registry import each_table
from game.level.model.supply import Supply
from game.level.plans.machines import Built, Stock
from game.level.plans.poses import PAIRS
from game.level.schema.values import BadValue, read_value, shown
from game.level.strings import fold, listed, quoted, suggestion
from game.level.validate.draft import Draft, called, numbered

POSE_KEYS = {
    "from": Key(Form.VECTOR, "One end of a straight line, a rod, a rope or a spring.", **PLACE),
    "to": Key(Form.VECTOR, "Its other end. A joint holds whatever moving bodies lie at its ends.", **PLACE),
    "at": Key(Form.VECTOR, "The centre of any other part.", **PLACE),
    "angle": Key(
        Form.NUMBER,
        "A block's angle, where an arc begins, the way a fan blows, or how far an outline is turned.",
        **DEGREES,
    ),
    "sweep": Key(Form.NUMBER, "How far an arc goes round, anticlockwise.", "°", 0, 360),
    "radius": Key(Form.NUMBER, "Of a round part.", **EXTENT),
    "size": Key(Form.VECTOR, "The width and height of a block or a fan.", **EXTENT),
}
_REQUIRED = ("from", "to", "at")


def check_supplies(draft: Draft) -> None:
    supplies = draft.sound(Supply)
    things = each_table(draft.level, Thing) if supplies else []
    first: dict[str, int] = {}
    for table, index, supply in supplies:
        name, named = quoted(supply.body), [each for each in things if answers_to(each[2], supply.body)]
        if len(named) != 1 or named[0][2].id != supply.body or named[0][2].members > 1:
            message = (
                f'the bin holds single things by their ids, but {name} is a tag, row or grid; use "count"'
            )
            draft.reject(table, index, "body", message)
        elif first.setdefault(supply.body, index) != index:
            message = f'{numbered(table, first[supply.body])} already supplies {name}; raise its "count"'
            draft.reject(table, index, "body", message)
        elif isinstance(link := named[0][2], Link) and not link.length:
            draft.report(
                *named[0][:2], "length", f'{called(*named[0])} is in the bin, so it needs a "length"'
            )
    for table, index, item in draft.sound(Move, Joint, "match") if first else ():
        for key in ("body", "to", "ball"):
            name = getattr(item, key, "")
            if name in first and getattr(item, "id", "") not in first:
                message = f"{quoted(name)} is in the bin and not on the table, so this {table} cannot name it"
                draft.reject(table, index, key, message)
    if first and draft.level.match:
        draft.report("match", 0, "", "a match is played live, so it cannot have a [[supply]] to build from")


def read_copies(stock: Stock, entry: Any, machine: list[Built]) -> Iterator[str]:
    """Adds the copies of one part to a machine, and yields what is wrong with them."""
    offered = [name for name in POSE_KEYS if PAIRS.get(name, (name,))[0] in stock.pose]
    example = ", ".join(f"{name} = [2, 5]" for name in _REQUIRED if name in offered)
    tables = entry if isinstance(entry, list) else [entry]
    if len(machine) + len(tables) > MAX_BUILT:
        yield f"brings the machine to {len(machine) + len(tables):,} parts; the limit is {MAX_BUILT}"
        return
    for table in tables:
        if not isinstance(table, dict):
            yield f"must be a list of tables such as [{{ {example} }}], not {shown(entry)}"
            return
        pose: dict[str, float] = {}
        for spelling, raw in list(table.items())[: 2 * len(POSE_KEYS)]:
            if (name := fold(spelling)) not in offered:
                advice = suggestion(name, offered, f"its keys are {listed(offered)}")
                yield f"sets {quoted(spelling)}, which this part does not have{advice}"
                continue
            try:
                value = read_value(POSE_KEYS[name], raw)
            except BadValue as error:
                yield f'is wrong: "{name}" {error}'
            else:
                pose |= dict(zip(PAIRS[name], value, strict=True)) if name in PAIRS else {name: value}
        if missing := [name for name in _REQUIRED if name in offered and name not in map(fold, table)]:
            yield f"has a part with no {listed(map(quoted, missing), 'or')}"
        machine.append(Built(stock, pose))
