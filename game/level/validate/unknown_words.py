"""What to say of a key or a table that the format does not have: what was meant, if that can be told."""

from collections.abc import Iterable
from typing import Any

from game.level.model.registry import TABLES, Table
from game.level.schema.tables import DEFAULTS, EACH, SOLUTION, standard_key
from game.level.strings import listed, nearest, quoted, suggestion


def _each(words: str, meaning: str) -> dict[str, str]:
    return dict.fromkeys(words.split(), meaning)


# Words that people reach for, too unlike the right key for a spelling match to find it.
_SYNONYMS = {
    **_each("position pos centre center x y pivot anchor", "at"),
    **_each("restitution elasticity bounciness", "bounce"),
    **_each("width height", "size"),
    **_each("r diameter size", "radius"),
    **_each("speed vel", "velocity"),
    **_each("ball block part", "body"),
    **_each("vertices corners outline path", "points"),
    **_each("limit limits", "range"),
    **_each("rotates rolls", "turns"),
    **_each("by creator designer", "author"),
    **_each("description instructions", "brief"),
    **_each("count copies", "repeat"),
    **_each("time timeout", "time_limit"),
    **_each("hit hits", "touch"),
    **_each("zone reach", "enter"),
    "name": "id",
    "weight": "mass",
    "static": "fixed",
    "start": "from",
    "end": "to",
    "g": "gravity",
    "rotation": "angle",
    "angular_velocity": "spin",
    "rest_length": "length",
    "k": "stiffness",
}
# The same for tables. Several are the names of the editor's tools.
_TABLES_MEANT = {
    **_each("ring hoop", 'a [[zone]] with a "radius"; for a ring of parts, give one "repeat" and "around"'),
    **_each("area target region sensor trigger", "a [[zone]]"),
    **_each(
        "wall fence barrier", 'a [[line]], or a fixed [[block]]; the table\'s own are "walls" in [world]'
    ),
    **_each("ramp slope segment floor ground platform", 'a [[line]], with "from" and "to"'),
    **_each("track path rail", 'a [[line]] with "points"'),
    **_each("circle disc disk sphere marble particle point planet moon", "a [[ball]]"),
    **_each("peg post", "a [[ball]] with fixed = true"),
    **_each("box rectangle rect square brick crate cart plank", "a [[block]]"),
    **_each("triangle wedge", "a [[polygon]]"),
    **_each("fan wind", 'a [[zone]] with a "push"'),
    **_each("sand mud", 'a [[zone]] with a "drag"'),
    **_each("pocket hole", "a [[zone]] with pocket = true"),
    **_each("hazard", "any part or [[zone]] with hazard = true"),
    **_each("belt conveyor", 'a fixed [[block]] or a [[line]] with a "belt"'),
    **_each("gate door button", 'a [[switch]], which "opens" any part'),
    **_each("pin pivot motor joint", "a [[hinge]]"),
    **_each("string chain pendulum", "a [[rope]] or a [[rod]]"),
    **_each("text label drawing shape scenery", "a [[decor]]"),
    **_each("table physics settings", "[world]"),
    **_each("shot launch", "an [[aim]]"),
    **_each("win objective", "a [[goal]]"),
    **_each("default", f"[{DEFAULTS}.ball], or the like for another kind"),
}


def meant_key(table: Table, name: str) -> str | None:
    """A key that some other table has is no slip of the fingers."""
    synonym = "title" if (table.name, name) == ("", "name") else _SYNONYMS.get(name)
    if synonym in table.fields:
        return synonym
    if any(name in other.fields for other in TABLES.values()):
        return next((key for key in table.fields if name in (f"{key}s", key.removesuffix("s"))), None)
    return nearest(name, [*table.fields, *([] if table.name else [*TABLES, SOLUTION])])


def unknown_key(table: Table, spelling: str, value: Any) -> str:
    name, meant = standard_key(spelling), meant_key(table, standard_key(spelling))
    if name in table.model.refused_keys:
        return table.model.refused_keys[name]
    if name == EACH and table.many:
        return f'"{EACH}" must be a list of tables that have none of their own, such as [{{ at = [1, 2] }}]'
    if not table.name and name in TABLES and name:
        return f"{quoted(spelling)} must be a table: write {TABLES[name].header} on a line above its keys"
    if not table.name and isinstance(value[0] if isinstance(value, list) and value else value, dict):
        return unknown_table(spelling, [*filter(None, TABLES), SOLUTION, DEFAULTS])
    message = f"unknown key {quoted(spelling)} {f'in {table.header}' if table.name else 'at the top level'}"
    homes = [other.header for other in TABLES.values() if other.name and name in other.fields]
    if name in TABLES[""].fields and not homes:
        return f"{message}; it belongs at the top of the file, above every table"
    advice = [f"did you mean {quoted(meant)}?"] if meant else []
    if homes:
        advice.insert(0, f"it belongs under {listed(homes, 'or')}")
    return "; ".join([message, *(advice or [f"the keys here are {listed(table.fields)}"])])


def unknown_table(spelling: str, kinds: list[str]) -> str:
    name = standard_key(spelling)
    if name in ("level", "info", "meta"):
        return f'unknown table {quoted(spelling)}; remove this line, as "title" and the like need no header'
    for word in (name, name.removesuffix("s"), name.removesuffix("es")):
        if word in _TABLES_MEANT:
            return f"unknown table {quoted(spelling)}; write {_TABLES_MEANT[word]}"
    return f"unknown table {quoted(spelling)}{suggestion(name, kinds, f'the tables are {listed(kinds)}')}"


def likeliest_tables(keys: Iterable[str]) -> list[str]:
    """The headers under which these keys would all be at home, with none missing if that can be had."""
    given = set(map(standard_key, keys))
    fitting = [table for table in TABLES.values() if table.name and given <= table.fields.keys()]
    whole = [table for table in fitting if all(field.name in given for field in table.required)]
    most = max((len(table.required) for table in whole), default=0)
    best = [table for table in whole if len(table.required) == most]
    return [table.header for table in [*best, *(each for each in whole if each not in best)] or fitting][:3]


def forgotten_header(table: Table, raw: dict[str, Any]) -> tuple[str, str] | None:
    """If a table ends in keys that make one of another kind: the first of them, and what to say."""
    keys = list(raw)[: 2 * len(table.fields)]
    strays = [key for key in keys if standard_key(key) not in table.fields]
    if not strays or any(isinstance(raw[key], dict) or standard_key(key) in TABLES for key in strays):
        return None
    start = keys.index(strays[0])
    is_one_slip = len(strays) == 1 and (table.name or meant_key(table, standard_key(strays[0])))
    if is_one_slip or not (headers := likeliest_tables(keys[start:])):
        return None
    where = f"in {table.header}" if table.name else "at the top level"
    return strays[0], (
        f"unknown key {quoted(strays[0])} {where}; it belongs under {listed(headers, 'or')}, "
        "so that header seems to be missing above this line"
    )
