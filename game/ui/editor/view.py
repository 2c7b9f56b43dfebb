"""The table as the editor has it: locked things are passed over, and lines that share an end keep it."""

from collections.abc import Sequence
from typing import Any

from game.editor.grips import Grip
from game.editor.things import Ref, is_locked, item_of, refs_of
from game.editor.transforms import Changes, snapped_point
from game.level.model.parts import Line, Vector
from game.ui.gfx.pen import Point
from game.ui.workbench.table_view import TableView


class EditorView(TableView):
    def unlocked(self, refs: Sequence[Ref]) -> list[Ref]:
        return [ref for ref in refs if not is_locked(self.level, ref)]

    def refs_at(self, point: Point) -> list[Ref]:
        return self.unlocked(super().refs_at(point))

    def grips(self) -> list[Grip]:
        return super().grips() if self.unlocked(self._bench.document.selection[:1]) else []

    def pulled(self, ref: Ref, grip: Grip, point: Point) -> Changes:
        """Shift parts an end from the others."""
        changes, level = super().pulled(ref, grip, point), self._bench.document.settled.inspection.level
        is_end = grip.kind == "point" and ref.is_a(Line) and grip.at in _ends(item_of(level, ref))
        if is_end and not self._bench.app.keyboard.shift:
            to = snapped_point(*self.aimed(grip, point))
            for other in self.unlocked(refs_of(level, Line)):
                if other != ref and grip.at in _ends(line := item_of(level, other)):
                    changes[other] = _with_end(line, grip.at, to)
        return changes


def _ends(line: Line) -> tuple[Vector, ...]:
    return (line.path[0], line.path[-1]) if line.members == 1 else ()


def _with_end(line: Line, end: Vector, to: Vector) -> dict[str, Any]:
    if not line.points:
        return {"from" if line.start == end else "to": to}
    first, last = (to if each == end else each for each in _ends(line))
    return {"points": [first, *line.points[1:-1], last]}
