"""A level file's text, parsed: the raw values of its tables, and where each of them stands."""

import copy
import re
import tomllib
from bisect import bisect_right
from collections.abc import Mapping
from functools import cached_property
from typing import Any

from game.level.model.registry import TABLES
from game.level.schema.tables import DEFAULTS, SOLUTION, standard_key
from game.level.strings import fold
from game.level.toml.encoding import LINE_END
from game.level.toml.index import Node, index_of
from game.level.toml.inheritance import Member, Raw, each_key, members_in, with_inherited
from game.level.toml.outline import ODD_SPACES, checked_outline_of, outline_of

_CAPITALISED = re.compile(r"(?<![\w.-])[+-]?(?:true|false|inf|nan)(?![\w.-])(?![ \t]*+[=.])", re.I)
_BARE_KEY = re.compile(
    r"""(?<![^\s.,{\[])[^\s.,{}\[\]="]++(?=[ \t]*+[=.])|(?<=\.)[^\s.,{}\[\]="]++(?=[ \t]*+\])"""
)
_ODD_SPACE = re.compile(f"[{ODD_SPACES}]")
_FULL_WIDTH_OR_CURLY = re.compile("[“”‘’＝，：［］｛｝．＃]")


def parse_toml(text: str) -> dict[str, Any]:
    """TOML, also with `True`, no-break spaces, and unquoted keys in any script. Raises `ValueError`."""
    text = LINE_END.sub("\n", text) if "\r" in text else text
    try:
        return tomllib.loads(text)
    except tomllib.TOMLDecodeError:
        standard = _standardised(text)
        if standard == text:
            raise
    return tomllib.loads(standard)


def _standardised(text: str) -> str:
    outline = outline_of(text)
    changes = [(*found.span(), found[0].lower()) for found in _CAPITALISED.finditer(outline)]
    changes += [(*found.span(), " ") for found in _ODD_SPACE.finditer(text) if outline[found.start()] == " "]
    changes += [
        (*found.span(), f"'{found[0]}'")
        for found in ([] if outline.isascii() else _BARE_KEY.finditer(outline))
        if not found[0].isascii() and not _FULL_WIDTH_OR_CURLY.search(found[0])
    ]
    pieces, done = [], 0
    for start, end, replacement in sorted(changes):
        if start >= done:
            pieces += [text[done:start], replacement]
            done = end
    return "".join([*pieces, text[done:]])


class Document:
    """Raises `LevelError` past a limit, and `ValueError` for text that is not TOML."""

    def __init__(self, text: str) -> None:
        self.text = text
        self.outline = checked_outline_of(text)
        self.raw = parse_toml(text)
        self.read: dict[tuple[str, int], Any] = {}  # the loader keeps here each table that it found sound
        # The spellings of each kind of table: [[Ball]] and [[ball]] are two keys to TOML, but one kind here.
        self.spellings: dict[str, list[str]] = {}
        for spelling, value in self.raw.items():
            if standard_key(spelling) in table_names() and all(
                isinstance(item, dict) for item in _as_list(value)
            ):
                self.spellings.setdefault(standard_key(spelling), []).append(spelling)

    @cached_property
    def root(self) -> Node:
        """Built on demand: a sound file needs no index to be played."""
        return index_of(self.text, self.outline)

    @cached_property
    def defaults(self) -> dict[str, Raw]:
        """By kind of table. What is not of that form is left out."""
        given = (value for key, value in self.raw.items() if standard_key(key) == DEFAULTS)
        return {
            kind: raw
            for tables in given
            if isinstance(tables, dict)
            for spelling, raw in tables.items()
            if (kind := standard_key(spelling)) in TABLES and TABLES[kind].many and isinstance(raw, dict)
        }

    @cached_property
    def members(self) -> dict[str, list[Member]]:
        """Each kind's tables as they are written, in file order; under "" the top level."""
        taken = {spelling for spellings in self.spellings.values() for spelling in spellings}
        top = {
            key: value
            for key, value in self.raw.items()
            if key not in taken and standard_key(key) != DEFAULTS
        }
        members = {"": [Member(top)]}
        for kind, spellings in self.spellings.items():
            raws = (
                _as_list(self.raw[spellings[0]])
                if len(spellings) == 1
                else [raw for _, raw in self._placed(kind)]
            )
            members[kind] = [member for raw in raws for member in members_in(kind, raw)]
        return members

    @cached_property
    def tables(self) -> dict[str, list[Raw]]:
        """The raw values of each of `members`, with those that it inherits."""
        return {
            kind: with_inherited(kind, members, self.defaults.get(kind, {}))
            for kind, members in self.members.items()
        }

    @cached_property
    def nodes(self) -> dict[str, list[Node]]:
        """The place in the text of each of `members`."""
        return {kind: [own for own, _ in places] for kind, places in self._places.items()}

    def with_values(self, changes: Mapping[tuple[str, int], Mapping[str, Any]]) -> "Document":
        """As if some tables said these instead, with None for nothing. Its text and places stay the same."""
        self.nodes  # noqa: B018 (so that the copy shares the index)
        other, tables = copy.copy(self), {kind: list(raws) for kind, raws in self.tables.items()}
        for (kind, index), values in changes.items():
            kept = {
                key: value for key, value in tables[kind][index].items() if standard_key(key) not in values
            }
            tables[kind][index] = kept | {key: value for key, value in values.items() if value is not None}
        other.tables = tables
        other.read = {place: item for place, item in self.read.items() if place not in changes}
        return other

    def group_of(self, table: str, index: int) -> Node | None:
        """The table whose `each` lists it."""
        return self._places[table][index][1]

    def giver_of(self, table: str, index: int, key: str) -> Node | None:
        """Where the value of a key stands that a table inherits, or would if it had none of its own."""
        givers = self.group_of(table, index), self.defaults_node(table)
        return next((found for giver in givers if giver and (found := child_of(giver, key))), None)

    def defaults_node(self, table: str) -> Node | None:
        holder = child_of(self.root, DEFAULTS) if table in self.defaults else None
        return holder and child_of(holder, table)

    def line_at(self, position: int) -> int:
        return bisect_right(self._line_starts, position) + 1

    def line_of(self, table: str, index: int = 0, key: str = "") -> int:
        """The line of a key; failing that, of its table; failing that, 1."""
        nodes = self.nodes.get(table, [])
        if not 0 <= index < len(nodes):
            return 1
        node = child_of(nodes[index], key, table) or self.giver_of(table, index, key) or nodes[index]
        return self.line_at(node.start)

    @cached_property
    def _line_starts(self) -> list[int]:
        return [found.end() for found in LINE_END.finditer(self.text)]

    @cached_property
    def _places(self) -> dict[str, list[tuple[Node, Node | None]]]:
        """Each member's node, and its group's."""
        places: dict[str, list[tuple[Node, Node | None]]] = {"": [(self.root, None)]}
        for kind in self.spellings:
            own = places[kind] = []
            for node, raw in self._placed(kind):
                listing = each_key(kind, raw)
                own += [(item, node) for item in node.children[listing].items] if listing else [(node, None)]
        return places

    def _placed(self, kind: str) -> list[tuple[Node, Raw]]:
        placed: list[tuple[Node, Raw]] = []
        for spelling in self.spellings[kind]:
            node, value = self.root.children[spelling], self.raw[spelling]
            placed += zip(node.items if isinstance(value, list) else [node], _as_list(value), strict=True)
        return sorted(placed, key=lambda pair: pair[0].start)


def child_of(node: Node, key: str, table: str = "") -> Node | None:
    """The node of a key, however the file spells it."""
    if key in node.children:
        return node.children[key]
    standard = fold if table == SOLUTION else standard_key
    wanted = standard(key)
    return next((child for spelling, child in node.children.items() if standard(spelling) == wanted), None)


def _as_list(value: Any) -> list[Any]:
    return value if isinstance(value, list) else [value]


def table_names() -> list[str]:
    """In the order of a file."""
    return [*filter(None, TABLES), SOLUTION]
