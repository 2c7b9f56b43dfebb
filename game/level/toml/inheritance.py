"""Keys that are written once for many tables: under `[defaults.KIND]`, or beside a table's `each`."""

from typing import Any, NamedTuple

from game.level.model.registry import TABLES
from game.level.schema.tables import EACH, standard_key

Raw = dict[str, Any]  # one table, as TOML gives it


class Member(NamedTuple):
    """One table of the level."""

    own: Raw
    group: Raw | None = None  # the table whose `each` lists it


def members_in(kind: str, raw: Raw) -> list[Member]:
    """An `each` that is not a list of tables is left where it is, for the loader to refuse."""
    spelling = each_key(kind, raw)
    return [Member(item, raw) for item in raw[spelling]] if spelling else [Member(raw)]


def each_key(kind: str, raw: Raw) -> str | None:
    """How a table spells its `each`, if it has a proper one."""
    for spelling, items in raw.items() if kind in TABLES and TABLES[kind].many else ():
        is_list = isinstance(items, list) and items and all(isinstance(item, dict) for item in items)
        if is_list and standard_key(spelling) == EACH:
            return spelling
    return None


def with_inherited(kind: str, members: list[Member], defaults: Raw) -> list[Raw]:
    """All that each member says. Its own keys come first, then its group's, and then the defaults."""
    tables, group, shared, usual = [], None, Raw(), _known(kind, defaults)
    for member in members:
        raw = member.own
        if member.group is not group and member.group:  # a stray key is passed on once, to be reported
            shared, listing = _known(kind, member.group), each_key(kind, member.group)
            raw = {key: value for key, value in member.group.items() if key not in (listing, *shared)} | raw
        group = member.group
        tables.append(_over(kind, _over(kind, raw, shared if group else {}), usual))
    return tables


def _known(kind: str, raw: Raw) -> Raw:
    return {key: value for key, value in raw.items() if standard_key(key) in TABLES[kind].fields}


def _over(kind: str, own: Raw, inherited: Raw) -> Raw:
    """A key such as `size` also overrules its rivals, such as `radius`."""
    if not inherited:
        return own
    taken, rivals = set(map(standard_key, own)), TABLES[kind].rivals
    taken |= rivals if taken & rivals else set()
    return own | {key: value for key, value in inherited.items() if standard_key(key) not in taken}
