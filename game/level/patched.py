"""A level file with some values changed, which is checked without its text being read again.

A drag changes a few numbers in every frame, and parsing a long file takes many frames.
"""

from collections.abc import Mapping
from functools import cached_property
from typing import Any

from game.level.load import Inspection, inspect_document
from game.level.model.parts import Part
from game.level.model.registry import tables_of
from game.level.source import Source
from game.level.toml.document import Document
from game.level.toml.writing import as_read, is_same

Changes = Mapping[tuple[str, int], Mapping[str, Any]]


class Patched(Source):
    """Only `with_keys` gives another like it. Any other edit reads the text, and gives a plain `Source`."""

    def __init__(self, base: Source, changes: Changes | None = None) -> None:
        self._base, self._changes = base, changes or {}

    @classmethod
    def over(cls, source: Source) -> Source:
        """A patch is built on only if it moves no line, so that its text stays quick to write."""
        if not isinstance(source, Patched):
            return cls(source)
        keys = ((place, *each) for place, values in source._changes.items() for each in values.items())
        if all(value is not None and source._base.has_value(*place, key) for place, key, value in keys):
            return source
        return cls(Source(source.data))

    def __eq__(self, other: object) -> bool:
        if isinstance(other, Patched) and other._base is self._base:
            return self._changes == other._changes
        return not self._changes if other is self._base else super().__eq__(other)

    @cached_property
    def data(self) -> bytes:  # type: ignore[override]
        return self._base.with_keys(self._changes).data

    @cached_property
    def inspection(self) -> Inspection:
        if not self._changes:
            return self._base.inspection
        only_parts = {table for table, _ in self._changes} <= set(tables_of(Part))
        suspects = self._changes if only_parts and not self._base.inspection.problems else None
        return inspect_document(self._base.document.with_values(self._changes), suspects)

    def count(self, table: str) -> int:
        return self._base.count(table)

    def values(self, table: str, index: int = 0) -> dict[str, Any]:
        return self._patched(self._base.values(table, index), table, index)

    def own_values(self, table: str, index: int = 0) -> dict[str, Any]:
        return self._patched(self._base.own_values(table, index), table, index)

    def line_of(self, table: str, index: int = 0, key: str = "") -> int:
        return self._base.line_of(table, index, key)

    def defaults(self, table: str) -> dict[str, Any]:
        return self._base.defaults(table)

    def with_keys(self, changes: Changes) -> Source:
        """A new id may make a pattern of another table, or stop it being one, so then all is read again."""
        if any(
            not self.count(table) or table == "supply" or "id" in keys for (table, _), keys in changes.items()
        ):
            return Source(self.data).with_keys(changes) if self._changes else self._base.with_keys(changes)
        merged = dict(self._changes)
        for place, keys in changes.items():
            given, wanted = self._base.values(*place), {**merged.pop(place, {}), **keys}
            if news := {
                key: as_read(value) for key, value in wanted.items() if not is_same(given.get(key), value)
            }:
                merged[place] = news
        return Patched(self._base, merged)

    @cached_property
    def document(self) -> Document:
        return (Source(self.data) if self._changes else self._base).document

    def _patched(self, values: dict[str, Any], table: str, index: int) -> dict[str, Any]:
        values |= self._changes.get((table, index), {})
        return {key: value for key, value in values.items() if value is not None}
