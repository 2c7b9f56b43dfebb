"""Putting statements and items into TOML text, and taking them out, with nothing else disturbed."""

import re
from dataclasses import dataclass

from game.level.toml.encoding import LINE_END
from game.level.toml.index import Node


@dataclass(frozen=True)
class Text:
    """Text with its outline (see `outline_of`). Positions are those of an index of it."""

    text: str
    outline: str

    @property
    def newline(self) -> str:
        found = LINE_END.search(self.text)
        return found[0] if found else "\n"

    def replaced(self, start: int, end: int, new: str) -> str:
        return self.text[:start] + new + self.text[end:]

    def with_replacements(self, replacements: list[tuple[int, int, str]]) -> str:
        """Each is a start, an end and the new text. None may overlap another."""
        pieces, done = [], 0
        for start, end, new in sorted(replacements):
            pieces += [self.text[done:start], new]
            done = end
        return "".join([*pieces, self.text[done:]])

    def line_start(self, position: int) -> int:
        return self.outline.rfind("\n", 0, position) + 1

    def line_end(self, position: int) -> int:
        found = LINE_END.search(self.text, position)
        return found.start() if found else len(self.text)

    def indent(self, position: int) -> str:
        line = self.text[self.line_start(position) : position]
        return line[: len(line) - len(line.lstrip(" \t"))]

    def with_lines_after(self, position: int, lines: list[str]) -> str:
        """With new lines below the one that holds the position."""
        end = self.line_end(position)
        return self.replaced(end, end, "".join(self.newline + line for line in lines))

    def with_lines_at(self, line_start: int, lines: list[str]) -> str:
        return self.replaced(line_start, line_start, "".join(line + self.newline for line in lines))

    def with_item(self, holder: Node, item: str) -> str:
        """With one more item at the end of an inline table or list."""
        inside = self.outline[holder.value_start + 1 : holder.end - 1].rstrip()
        end = holder.value_start + 1 + len(inside)
        if not inside:
            return self.replaced(end, end, f" {item} " if self.outline[end - 1] == "{" else item)
        has_comma = inside.endswith(",")
        if "\n" not in self.outline[end : holder.end]:
            return self.replaced(end, end, f" {item}," if has_comma else f", {item}")
        longer = self.with_lines_after(end, [self.indent(end) + item + "," * has_comma])
        return longer if has_comma else longer[:end] + "," + longer[end:]

    def without(self, *nodes: Node) -> str:
        """With each node gone: its lines if it has them to itself, else it and one comma."""
        rest = self
        spans = [(*span, node.enclosed) for node in nodes for span in node.spans()]
        for start, end, enclosed in sorted(spans, reverse=True):
            rest = rest._without_item(start, end) if enclosed else rest._without_lines(start, end)
        return rest.text

    def _cut(self, start: int, end: int) -> "Text":
        return Text(self.replaced(start, end, ""), self.outline[:start] + self.outline[end:])

    def _end_of_line_above(self, line_start: int) -> int:
        return line_start - (2 if self.text.endswith("\r\n", 0, line_start) else 1)

    def _without_lines(self, start: int, end: int) -> "Text":
        is_section = self.outline[start] == "["
        start, end = self.line_start(start), self.line_end(end)
        if start == 0:
            following = LINE_END.match(self.text, end)
            return self._cut(0, following.end() if following else end)
        start = self._end_of_line_above(start)
        above = self.line_start(start)
        if is_section and above > 0 and not self.text[above:start].strip():
            start = self._end_of_line_above(above)  # the blank line that set it apart goes too
        return self._cut(start, end)

    def _without_item(self, start: int, end: int) -> "Text":
        before = len(self.outline[:start].rstrip())
        comma = re.compile(r"\s*,").match(self.outline, end)
        if comma:
            end = comma.end()
        if not (
            self.outline[self.line_start(start) : start] + self.outline[end : self.line_end(end)]
        ).strip():
            return self._without_lines(start, end)
        if comma:
            return self._cut(start, len(self.text) - len(self.text[end:].lstrip(" \t")))
        if self.outline[before - 1] == "," and "\n" not in self.outline[before:start]:
            start = before - 1
        return self._cut(start, end)
