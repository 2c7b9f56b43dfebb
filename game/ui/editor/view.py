"""The table as the editor has it: locked things are passed over, and lines that share an end keep it.

Checking and painting a whole level takes several frames. So a drag paints only what it holds, and the
document is told when the mouse rests or lets go.
"""

import contextlib
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

from game.components.frame import Frame
from game.editor.chart import Chart
from game.editor.editing import Command
from game.editor.grips import Grip
from game.editor.sketch import Sketch
from game.editor.things import EditError, Ref, is_locked, item_of, refs_of
from game.editor.transforms import Changes, snapped_point
from game.level import Level
from game.level.model.parts import Line, Part, Vector
from game.level.patched import Patched
from game.level.source import Source
from game.ui.editor.lift import Lift
from game.ui.gfx.pen import Point
from game.ui.scene.still import frame_of
from game.ui.workbench.table_view import TableView

_REST = 0.15  # s


@dataclass
class _Drag:
    """Each of its commands begins from the level as it was when the mouse first moved."""

    start: Source
    level: Level
    frame: Frame
    chart: Chart
    lift: Lift | None = None
    command: Command | None = None  # the latest, until the document has it
    stroke: object = None  # stands for one movement of the mouse, between two rests
    since: float = 0.0  # by the app's time


class EditorView(TableView):
    _drag: _Drag | None = None

    def follow(self) -> None:
        if not (self._drag and self._drag.command):
            super().follow()

    def drag(self, command: Command) -> None:
        if self._drag is None:
            self._drag = _Drag(Patched.over(self._bench.document.source), self.level, self.frame, self.chart)
        drag = self._drag
        drag.since = self._bench.app.time
        with contextlib.suppress(EditError):  # past a limit, the drag stays where it last was allowed
            sketch = command(Sketch(drag.level)).source
            assert isinstance(sketch, Sketch)
            if sketch.level != self.level:
                if drag.lift and sketch.changed <= drag.lift.refs:
                    drag.lift.follow(sketch)
                else:
                    drag.lift = Lift(sketch, self.accent)
                drag.command, drag.stroke = command, drag.stroke or object()
                self._take(sketch.level)

    def update(self) -> None:
        if self._drag and self._bench.app.time - self._drag.since > _REST:
            self._catch_up(self._drag)

    def end_drag(self, *, keep: bool) -> None:
        if self._drag and keep:
            self._catch_up(self._drag)
        self._drag = None
        self.follow()

    @property
    def stroke(self) -> object:
        """While this stays the same and is not None, only what is lifted changes."""
        return self._drag and self._drag.stroke

    @property
    def lift(self) -> Lift | None:
        return self._drag.lift if self._drag else None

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

    def _catch_up(self, drag: _Drag) -> None:
        if command := drag.command:
            drag.command = drag.stroke = None
            super().drag(lambda _: command(drag.start))
            self.follow()

    def _rows_of(self, ref: Ref) -> tuple[Frame, range]:
        if not (self._drag and self._drag.lift):
            return super()._rows_of(ref)
        if ref not in self._drag.lift.refs or not ref.is_a(Part):
            return self._drag.frame, self._drag.chart.rows_of(ref)
        parts = tuple(item_of(self.level, ref).copies())
        return frame_of(Level(), parts), range(len(parts))


def _ends(line: Line) -> tuple[Vector, ...]:
    return (line.path[0], line.path[-1]) if line.members == 1 else ()


def _with_end(line: Line, end: Vector, to: Vector) -> dict[str, Any]:
    if not line.points:
        return {"from" if line.start == end else "to": to}
    first, last = (to if each == end else each for each in _ends(line))
    return {"points": [first, *line.points[1:-1], last]}
