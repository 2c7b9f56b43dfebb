"""A level file that can be changed one value at a time, leaving every other byte as its author wrote it."""

from collections.abc import Iterable, Mapping, Sequence
from copy import deepcopy
from dataclasses import MISSING, replace
from functools import cached_property, reduce
from itertools import pairwise
from typing import Any

from game.level.errors import LevelError, refusal
from game.level.load import Inspection, inspect_document, parse_document
from game.level.model.registry import TABLES
from game.level.schema.tables import SOLUTION, standard_key
from game.level.strings import fold
from game.level.toml.document import Document, child_of, table_names
from game.level.toml.encoding import encode_like
from game.level.toml.index import Node, Style
from game.level.toml.splicing import Text
from game.level.toml.syntax_hints import single_brackets
from game.level.toml.writing import is_same, toml_entry, toml_key, toml_value

_ON_ONE_KEY = (Style.VALUE, Style.INLINE, Style.INLINE_LIST)  # written as `key = ...`


class Source:
    """Immutable: each edit returns a new `Source`.

    A table is named by its kind and its index from 0, such as `("ball", 2)` or `("world", 0)`; `("", 0)` is
    the top level. Keys are those of the reference, whatever the file's own spelling. The text need not be a
    valid level, but all except `data` and `inspection` raise `LevelError` if it is not even TOML.
    """

    def __init__(self, data: bytes) -> None:
        self.data = data

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Source) and self.data == other.data

    @cached_property
    def document(self) -> Document:
        return parse_document(self.data)

    @cached_property
    def inspection(self) -> Inspection:
        """The best level that can be made of it, and its problems."""
        try:
            return inspect_document(self.document)
        except LevelError as error:
            return Inspection(None, error.problems)

    def count(self, table: str) -> int:
        return len(self.document.tables.get(table, []))

    def values(self, table: str, index: int = 0) -> dict[str, Any]:
        """What the file says of one table, unchecked. A `[world]` that is left out says nothing."""
        if self._is_absent_single(table, index):
            return {}
        raw = deepcopy(self.document.tables.get(table, [])[index])
        return raw if table == SOLUTION else _standard(raw)

    def own_values(self, table: str, index: int = 0) -> dict[str, Any]:
        """The same, without those that it inherits."""
        if self._is_absent_single(table, index):
            return {}
        return _standard(self.document.members[table][index].own)

    def inherits(self, table: str, index: int, key: str) -> bool:
        """Whether its group or the file's defaults give a key."""
        return self._is_heir(table, index) and self.document.giver_of(table, index, key) is not None

    def defaults(self, table: str) -> dict[str, Any]:
        """What a new table of a kind inherits."""
        return _standard(self.document.defaults.get(table, {}))

    def line_of(self, table: str, index: int = 0, key: str = "") -> int:
        """The line of a key; failing that, of its table; failing that, 1."""
        return self.document.line_of(table, index, key)

    def set(self, table: str, index: int, key: str, value: Any) -> "Source":
        """With a key changed or added. A missing `[world]`, `[match]` or `[solution]` is added too."""
        if self._is_absent_single(table, index):
            return self.add_table(table, {key: value})
        return self._set(table, index, (key,), value)

    def remove_key(self, table: str, index: int, key: str) -> "Source":
        """Without a key of its own, if it had one."""
        return self if self._is_absent_single(table, index) else self._remove(table, index, (key,))

    def set_in_each(self, key: str, values: Mapping[tuple[str, int], Any]) -> "Source":
        """With one key set in many tables, or removed where the value is None, in a single pass."""
        if len(values) == 1:
            ((table, index), value), *_ = values.items()
            return self.remove_key(table, index, key) if value is None else self.set(table, index, key, value)
        text, unwanted = self._text, []
        # From the end backwards, so that the positions still to be used do not move.
        for table, index in sorted(values, key=lambda place: -self._node(*place).start):
            way, value = self._way_to(table, index, (key,)), values[table, index]
            if value is None or (len(way) > 1 and way[1].style not in _ON_ONE_KEY):
                unwanted += [(table, index)] * (len(way) - 1)
            elif len(way) == 1:
                text = replace(text, text=self._with_entry(text, way, key, value))
            elif not is_same(self.values(table, index)[key], value):
                text = replace(text, text=text.replaced(way[1].value_start, way[1].end, toml_value(value)))
        source = self if text.text == self.document.text else self.with_text(text.text)
        if not unwanted:
            return source
        nodes = [source._way_to(*place, (key,))[-1] for place in unwanted]
        source = source.with_text(source._text.without(*nodes))
        return source.set_in_each(key, {at: values[at] for at in unwanted if values[at] is not None})

    def with_keys(self, changes: Mapping[tuple[str, int], Mapping[str, Any]]) -> "Source":
        """With some keys set in each of some tables. None gives the reference's default, not the file's."""
        by_key: dict[str, dict[tuple[str, int], Any]] = {}
        rewritten = []
        for place, values in changes.items():
            given = self.values(*place)
            for key, value in values.items():
                if is_same(given.get(key), value):
                    continue
                if node := value is not None and self._value_node(*place, key):
                    rewritten.append((node.value_start, node.end, toml_value(value)))
                else:
                    by_key.setdefault(key, {})[place] = value
        source = self.with_text(self._text.with_replacements(rewritten)) if rewritten else self
        source = reduce(lambda source, each: source.set_in_each(*each), by_key.items(), source)
        for place, values in changes.items():
            for key in (key for key in values if values[key] is None and self._is_heir(*place)):
                source = source._disinherited(*place, key)
        return source

    def has_value(self, table: str, index: int, key: str) -> bool:
        """Whether a key can be set by rewriting its value alone, which moves no line."""
        return self._value_node(table, index, key) is not None

    def add_table(self, table: str, values: Mapping[str, Any]) -> "Source":
        """With a new table, which becomes the last of its kind."""
        return self.add_tables(table, [values])

    def add_tables(self, table: str, many: Sequence[Mapping[str, Any]]) -> "Source":
        """The same for several of one kind, in a single pass."""
        header = f"[{SOLUTION}]" if table == SOLUTION else TABLES[table].header
        lines = [
            line for values in many for line in ("", header, *(toml_entry(*each) for each in values.items()))
        ]
        return self._append(table, lines[1:], ", ".join(map(toml_value, many)))

    def duplicate_table(self, table: str, *indexes: int) -> "Source":
        """With copies of tables as the last of their kind. A copy has the same id, until that is set."""
        nodes, text = [self._node(table, index) for index in indexes], self._text
        styles = {node.style for node in (*nodes, self._node(table, -1))}
        if styles not in ({Style.SECTION}, {Style.INLINE}) or self._are_listed(table, -1, *indexes):
            usual, many = self.defaults(table), (self.values(table, index).items() for index in indexes)
            return self.add_tables(
                table,
                [{key: value for key, value in each if not is_same(usual.get(key), value)} for each in many],
            )
        copies = [text.text[text.line_start(node.start) : text.line_end(node.end)] for node in nodes]
        inline = ", ".join(text.text[node.value_start : node.end] for node in nodes if node.enclosed)
        return self._append(table, [(text.newline * 2).join(copies)], inline)

    def move_table(self, table: str, index: int, place: int) -> "Source":
        """With a table at another place among those of its kind. Comments above the headers stay."""
        if index == place:
            return self
        node, other, text = self._node(table, index), self._node(table, place), self._text
        if {node.style, other.style} != {Style.SECTION} or self._are_listed(table, index, place):
            # All from the first that moves are written again.
            order = list(range(self.count(table)))
            order.insert(place, order.pop(index))
            moving = order[min(index, place) :]
            return self.duplicate_table(table, *moving).remove_tables((table, at) for at in moving)
        copy, gap = text.text[text.line_start(node.start) : text.line_end(node.end)], text.newline * 2
        at = text.line_start(other.start) if place < index else text.line_end(other.end)
        both = text.text[:at] + (copy + gap if place < index else gap + copy) + text.text[at:]
        return self.with_text(both).remove_table(table, index + (place < index))

    def remove_table(self, table: str, index: int) -> "Source":
        """Without a table. Comments above its header stay."""
        return self.remove_tables([(table, index)])

    def remove_tables(self, places: Iterable[tuple[str, int]]) -> "Source":
        """A table whose `each` would be left empty goes too."""
        document, places = self.document, set(places)
        if any(not table for table, _ in places):
            raise ValueError("the top level cannot be removed")
        needed = {
            id(document.group_of(table, index))
            for table in {table for table, _ in places}
            for index in range(self.count(table))
            if (table, index) not in places
        }
        groups = ((document.group_of(*place), self._node(*place)) for place in places)
        nodes = (group if group and id(group) not in needed else own for group, own in groups)
        return self.with_text(self._text.without(*{id(node): node for node in nodes}.values()))

    def set_table(self, table: str, values: Mapping[str, Any]) -> "Source":
        """With a single table holding just these values. Those that stay the same are not rewritten."""
        return self._update(table, 0, (), values) if self.count(table) else self.add_table(table, values)

    def with_text(self, text: str) -> "Source":
        """With other text, in the same encoding."""
        return Source(encode_like(self.data, text))

    @property
    def _text(self) -> Text:
        return Text(self.document.text, self.document.outline)

    def _is_absent_single(self, table: str, index: int) -> bool:
        return index == 0 and not self.count(table) and not _is_many(table)

    def _node(self, table: str, index: int) -> Node:
        return self.document.nodes.get(table, [])[index]

    def _value_node(self, table: str, index: int, key: str) -> Node | None:
        if self._is_absent_single(table, index):
            return None
        node = child_of(self._node(table, index), key, table)
        return node if node and node.style is Style.VALUE else None

    def _are_listed(self, table: str, *indexes: int) -> bool:
        """Whether any of them stands in an `each`."""
        return any(self.document.members[table][index].group for index in indexes)

    def _is_heir(self, table: str, index: int) -> bool:
        return _is_many(table) and (table in self.document.defaults or self._are_listed(table, index))

    def _disinherited(self, table: str, index: int, key: str) -> "Source":
        """With a key at the reference's default. If no value spells that, the others each get their own."""
        if key not in self.values(table, index) or not (giver := self.document.giver_of(table, index, key)):
            return self
        field = TABLES[table].fields.get(key)
        if field and field.default not in (None, MISSING):
            return self.set(table, index, key, field.default)
        heirs = {
            (table, other): self.values(table, other).get(key)
            for other in range(self.count(table))
            if other != index and key not in self.own_values(table, other)
            if self.document.giver_of(table, other, key) is giver
        }
        source = self.with_text(self._text.without(giver))
        return (source.set_in_each(key, heirs) if heirs else source)._disinherited(table, index, key)

    def _way_to(self, table: str, index: int, path: tuple[str, ...]) -> list[Node]:
        """The table's node, then that of each key of the path, as far as they exist."""
        way = [self._node(table, index)]
        for key in path:
            child = child_of(way[-1], key, table)
            if child is None:
                break
            way.append(child)
        return way

    def _remove(self, table: str, index: int, path: tuple[str, ...]) -> "Source":
        way = self._way_to(table, index, path)
        return self.with_text(self._text.without(way[-1])) if len(way) > len(path) else self

    def _update(self, table: str, index: int, path: tuple[str, ...], values: Mapping[str, Any]) -> "Source":
        """Make a table hold just these values. New keys go in first, as a dotted table ends with its last."""
        wanted = set(map(fold, values))
        stale = [key for key in self._way_to(table, index, path)[-1].children if fold(key) not in wanted]
        source = self
        for key, value in values.items():
            source = source._set(table, index, (*path, key), value)
        for key in stale:
            source = source._remove(table, index, (*path, key))
        return source

    def _set(self, table: str, index: int, path: tuple[str, ...], value: Any) -> "Source":
        way = self._way_to(table, index, path)
        node, text = way[-1], self._text
        if len(way) <= len(path):
            return self.with_text(self._with_entry(text, way, path[-1], value))
        if isinstance(value, Mapping) and value and node.children:
            return self._update(table, index, path, value)
        if node.style not in _ON_ONE_KEY:
            return self._remove(table, index, path).set(table, index, path[0], value)
        raw = self.document.tables[table][index]
        for parent, child in pairwise(way):
            raw = raw[next(spelling for spelling, each in parent.children.items() if each is child)]
        if is_same(raw, value):
            return self
        return self.with_text(text.replaced(node.value_start, node.end, toml_value(value)))

    @staticmethod
    def _with_entry(text: Text, way: list[Node], key: str, value: Any) -> str:
        node = way[-1]
        entry = node.prefix + toml_entry(key, value)
        if node.style is Style.INLINE:
            return text.with_item(node, entry)
        if node.enclosed:
            return text.replaced(node.end, node.end, f", {entry}")
        if node.style is Style.IMPLIED:  # a table may be given its own header after those of its parts
            header = text.outline[node.start : node.end].split(".")[: len(way)]
            opening = text.text[node.start : node.start + len(".".join(header))].lstrip("[")
            return text.with_lines_after(node.last, ["", f"[{opening}]", entry])
        if node.end:
            starts = [child.start for child in node.children.values() if child.start < node.end]
            return text.with_lines_after(node.end, [text.indent(max(starts, default=node.start)) + entry])
        return text.with_lines_at(0, [entry])

    def _append(self, table: str, lines: list[str], inline: str) -> "Source":
        document, text = self.document, self._text
        if self.count(table) and not _is_many(table):
            raise ValueError(f"a level has only one [{table}]")
        holders = [document.root.children[spelling] for spelling in document.spellings.get(table, [])]
        if not holders and (misused := child_of(document.root, table)):
            raise refusal(f"{toml_key(table)} must be a table", document.line_at(misused.start))
        for holder in holders:
            if holder.style not in (Style.SECTIONS, Style.INLINE_LIST):
                raise refusal(single_brackets(table), document.line_at(holder.start))
        last = max(holders, key=lambda holder: holder.last, default=None)
        if last and last.style is Style.INLINE_LIST:
            return self.with_text(text.with_item(last, inline))
        end = last.last if last else self._place_for_first(table)
        if table == SOLUTION and text.text.endswith(("\n", "\r")):  # at the very end, whatever stands there
            return self.with_text(text.with_lines_at(len(text.text), ["", *lines]))
        return self.with_text(
            text.with_lines_after(end, ["", *lines]) if end else text.with_lines_at(0, lines)
        )

    def _place_for_first(self, table: str) -> int:
        """Where the first table of a kind follows on: after those that come earlier in the reference."""
        document, kinds = self.document, table_names()
        if not any(self.count(kind) for kind in kinds[kinds.index(table) + 1 :]):
            return len(document.text.rstrip())
        earlier = (name for kind in kinds[: kinds.index(table)] for name in document.spellings.get(kind, []))
        return max([document.root.end, *(document.root.children[name].last for name in earlier)])


def _is_many(table: str) -> bool:
    return table != SOLUTION and TABLES[table].many


def _standard(raw: Mapping[str, Any]) -> dict[str, Any]:
    return {standard_key(key): value for key, value in raw.items()}
