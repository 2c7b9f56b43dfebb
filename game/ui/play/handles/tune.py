"""Tune: pick a mass or a bounce from a row of values beside the part."""

import math
from collections.abc import Iterator

from arcade import LBWH, LRBT, Rect

from game.level.dials import Dial
from game.level.moves import Tune
from game.player.planner import Values
from game.ui.paint.canvas import Canvas
from game.ui.paint.handles import paint_halo
from game.ui.paint.scene import spot_of
from game.ui.play.handles.base import Handle, number
from game.ui.theme import WHITE, Size, alpha
from game.ui.widgets.base import draw_panel, grown

_ROW = 32.0
_MOST_SHOWN = 9  # of a longer list, those round the chosen value
_CLEARANCE = 22.0


class TuneHandle(Handle[Tune]):
    verb = "tune"

    def options(self) -> Iterator[tuple[Dial, float, Rect]]:
        """Each value on offer, and its cell. A row for each dial hangs below the part, or stands above it."""
        if not self.on_table:
            return
        canvas, area, part = self.board.app.canvas, self.viewport.rect, self.extent(self.on_table[0])
        height = _ROW * len(self.dials)
        top = part.bottom - _CLEARANCE
        if top - height < area.bottom:
            top = min(part.top + _CLEARANCE + height, area.top - 4)
        for row, dial in enumerate(self.dials.values()):
            first = min(
                dial.nearest(self.value(dial.name)) - _MOST_SHOWN // 2, len(dial.notches) - _MOST_SHOWN
            )
            values = dial.notches[max(first, 0) :][:_MOST_SHOWN].tolist()
            width = max(36, *(canvas.measure(f"{value:g}", Size.SMALL, bold=True) + 16 for value in values))
            caption = canvas.measure(_caption(dial), Size.SMALL) + 16
            total = caption + width * len(values)
            left = min(max(part.x - total / 2, area.left + 6), area.right - 6 - total) + caption
            for column, value in enumerate(values):
                yield dial, value, LBWH(left + column * width, top - (row + 1) * _ROW, width, _ROW - 4)

    def distance(self, x: float, y: float, selected: bool) -> float:
        if selected and any(cell.point_in_rect((x, y)) for _, _, cell in self.options()):
            return -math.inf
        return self.distance_to_parts(x, y) + 4  # another move of the same part comes first

    def press(self, x: float, y: float) -> None:
        for dial, value, cell in list(self.options()):
            if cell.point_in_rect((x, y)):
                self.set(**{dial.name: value})

    def arrow(self, right: int, up: int) -> None:
        names = list(self.dials)
        self.nudge(names[0], right)
        self.nudge(names[-1], up)

    def draw(self, canvas: Canvas, selected: bool, hovered: bool) -> None:
        board = self.board
        for index in self.on_table:
            if board.timeline.first.shapes["half_width"][index]:
                colour = WHITE if selected or hovered else self.accent
                board.painter.paint_outline(canvas, self.viewport, board.timeline.first, index, colour)
            else:
                paint_halo(
                    canvas,
                    spot_of(self.board.timeline.first, index, self.viewport),
                    self.accent,
                    board.app.time,
                    active=hovered,
                )
        if selected:
            options = list(self.options())
            for dial in self.dials.values():
                self._draw_row(canvas, dial, [(value, cell) for each, value, cell in options if each is dial])

    def draw_ghost(self, canvas: Canvas, solution: Values) -> None:
        if self.on_table:
            part = self.extent(self.on_table[0])
            words = (f"{name} {number(self.dials[name], value)}" for name, value in solution.items())
            above = next(self.options())[2].y < part.y
            y = part.top + 24 if above else part.top + 38 + _ROW * len(self.dials)
            self.tag(canvas, ", ".join(words), (part.x, y), canvas.palette.star)

    def lessons(self, chip: Rect) -> Iterator[tuple[str, Rect]]:
        if self.on_table:
            yield self.verb, grown(self.extent(self.on_table[0]) | next(self.options())[2], 8)

    def _draw_row(self, canvas: Canvas, dial: Dial, cells: list[tuple[float, Rect]]) -> None:
        if not cells:
            return
        palette, first, last = canvas.palette, cells[0][1], cells[-1][1]
        left = first.left - canvas.measure(_caption(dial), Size.SMALL) - 16
        draw_panel(
            canvas, grown(LRBT(left, last.right, first.bottom, first.top), 2), edge=alpha(self.accent, 0.7)
        )
        canvas.text(_caption(dial), left + 8, first.y, palette.muted, Size.SMALL)
        for value, cell in cells:
            chosen = value == self.value(dial.name)
            if chosen or cell.point_in_rect(self.board.app.pointer):
                canvas.box(grown(cell, -1), self.accent if chosen else palette.border, 7)
            ink = palette.ink if chosen else palette.text
            canvas.text(f"{value:g}", cell.x, cell.y, ink, Size.SMALL, align="centre", bold=True)


def _caption(dial: Dial) -> str:
    return dial.unit or dial.name
