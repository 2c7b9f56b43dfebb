"""Where each table and value stands in valid TOML text: a tree shaped like the data."""

import re
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass, field
from enum import Enum, auto

from game.level.toml.outline import Span, statements

_KEY_PART = re.compile(r'"+|[^\s."\[\]]+')
_PUNCTUATION = re.compile(r"[\[\]{},]")


class Style(Enum):
    """How a node is written."""

    VALUE = auto()  # at = [1, 2]
    INLINE = auto()  # cue = { angle = 48 }
    INLINE_LIST = auto()  # ball = [{ ... }, { ... }]
    SECTION = auto()  # [world], one [[ball]], or the top level
    SECTIONS = auto()  # all the [[ball]]s
    DOTTED = auto()  # the `world` of world.size = [16, 9]
    IMPLIED = auto()  # the `solution` of [solution.cue]


@dataclass(slots=True)
class Node:
    style: Style
    start: int  # of its header or key
    end: int  # of its value; for a section or dotted table, of the last statement in it
    value_start: int = 0
    enclosed: bool = False  # it stands inside braces or brackets, not on lines of its own
    prefix: str = ""  # of a dotted table's keys, such as "world."
    children: dict[str, "Node"] = field(default_factory=dict)  # by key, as spelt
    items: list["Node"] = field(default_factory=list)

    def spans(self) -> Iterator[Span]:
        """The separate stretches of text that make it up."""
        if self.style in (Style.VALUE, Style.INLINE, Style.INLINE_LIST, Style.SECTION):
            yield self.start, self.end
        if self.style not in (Style.INLINE, Style.INLINE_LIST):
            for part in (*self.children.values(), *self.items):
                for start, end in part.spans():
                    if self.style is not Style.SECTION or not self.start <= start < self.end:
                        yield start, end

    @property
    def last(self) -> int:
        return max(end for _, end in self.spans())


def index_of(text: str, outline: str) -> Node:
    """The top level."""
    return _Indexer(text, outline).index()


class _Indexer:
    def __init__(self, text: str, outline: str) -> None:
        self._text, self._outline = text, outline

    def index(self) -> Node:
        root = section = Node(Style.SECTION, 0, 0)
        for start, end in statements(self._outline):
            if self._outline[start] == "[":
                section = self._header(root, start, end)
            else:
                self._entry(section, start, end, enclosed=False)
                section.end = end
        return root

    def _header(self, table: Node, start: int, end: int) -> Node:
        *way, (name, _) = self._key(start, end)
        for step, _ in way:
            table = table.children.setdefault(step, Node(Style.IMPLIED, start, end))
            table = table.items[-1] if table.items else table
        section = Node(Style.SECTION, start, end)
        if self._outline[start + 1] == "[":
            table.children.setdefault(name, Node(Style.SECTIONS, start, end)).items.append(section)
        else:
            section.children = table.children.get(name, section).children  # [a] may follow [a.b]
            table.children[name] = section
        return section

    def _entry(self, table: Node, start: int, end: int, *, enclosed: bool) -> None:
        equals = self._outline.index("=", start)
        *way, (name, _) = self._key(start, equals)
        for step, step_end in way:
            prefix = self._text[start:step_end] + "."
            table = table.children.setdefault(step, Node(Style.DOTTED, start, end, 0, enclosed, prefix))
            if table.style is Style.DOTTED:
                table.end = end
        table.children[name] = self._value(start, self._trimmed(equals + 1, end), enclosed)

    def _value(self, start: int, span: Span, enclosed: bool) -> Node:
        node = Node(Style.VALUE, start, span[1], span[0], enclosed)
        if self._outline[span[0]] == "{":
            node.style = Style.INLINE
            for item in self._items(span):
                self._entry(node, *item, enclosed=True)
        elif self._outline[span[0]] == "[" and self._outline[span[0] + 1 : span[1]].lstrip()[0] in "{]":
            node.style = Style.INLINE_LIST
            node.items = [self._value(item[0], item, True) for item in self._items(span)]
        return node

    def _items(self, span: Span) -> Iterator[Span]:
        """What stands between the commas of one pair of brackets or braces."""
        start, depth = span[0] + 1, 0
        for mark in _PUNCTUATION.finditer(self._outline, *span):
            depth += (mark[0] in "[{") - (mark[0] in "]}")
            if depth == 0 or (depth == 1 and mark[0] == ","):
                if self._outline[start : mark.start()].strip():
                    yield self._trimmed(start, mark.start())
                start = mark.end()

    def _trimmed(self, start: int, end: int) -> Span:
        stretch = self._outline[start:end]
        return end - len(stretch.lstrip()), start + len(stretch.rstrip())

    def _key(self, start: int, end: int) -> list[tuple[str, int]]:
        """Each part of a dotted key, and where it ends."""
        parts = []
        for part in _KEY_PART.finditer(self._outline, start, end):
            written = self._text[part.start() : part.end()]
            parts.append(
                (tomllib.loads(f"key = {written}")["key"] if part[0][0] == '"' else written, part.end())
            )
        return parts
