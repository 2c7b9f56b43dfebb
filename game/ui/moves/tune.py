"""Tune: pick a mass or a bounce from a row of values beside the part."""

import math
from collections.abc import Hashable, Iterator
from typing import Any, ClassVar

from arcade import LBWH, LRBT, XYWH, Rect

from game.level.model.level import Level
from game.level.model.moves import Aim, Dial, Tune
from game.level.model.parts import Part
from game.player.planner import Values
from game.text.plans import amount
from game.ui.gfx.canvas import Canvas
from game.ui.gfx.icons import Icon
from game.ui.moves.aim import aim_tip
from game.ui.moves.base import REACH, Board, Handle, MoveView
from game.ui.moves.placement import room_beside
from game.ui.scene.handles import paint_halo, paint_tag
from game.ui.scene.spot import Spot
from game.ui.scene.views import view_for
from game.ui.theme import Colour, Size, alpha
from game.ui.tool import Tool
from game.ui.widgets.base import draw_panel, grown

_ROW = 32.0
_BADGE = 48.0  # canvas units in the middle of a zone
_MOST_SHOWN = 11  # of a longer list, those round the chosen value
_MOST_AVOIDED = 200  # parts


class TuneHandle(Handle[Tune]):
    advice: ClassVar = {"tune": ("Click one of the values to try it.", "Left and Right choose a value.")}

    def __init__(self, board: Board, move: Tune) -> None:
        super().__init__(board, move)
        self._rooms: dict[Hashable, Rect] = {}
        self._rooms_for = board.timeline.first
        self._written: Rect | None = None  # what it last drew beside the part

    def options(self) -> Iterator[tuple[Dial, float, Rect]]:
        """Each value on offer, and its cell. There is a row for each dial."""
        if not self.on_table:
            return
        picker = self.picker()
        for row, dial in enumerate(self.dials.values()):
            values, caption, width = self._row(dial)
            left, bottom = picker.left + caption, picker.top - (row + 1) * _ROW + 2
            for column, value in enumerate(values):
                yield dial, value, LBWH(left + column * width, bottom, width, _ROW - 4)

    def picker(self) -> Rect:
        rows = map(self._row, self.dials.values())
        widest = max(caption + width * len(values) for values, caption, width in rows)
        return self._room(widest, _ROW * len(self.dials))

    def tag_spots(self, canvas: Canvas) -> list[Spot]:
        if not self.on_table:
            return []
        picker = self.picker()
        return [Spot(picker.x, picker.y, picker.width / 2, picker.height / 2, 0)]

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
                colour = canvas.palette.text if selected or hovered else self.accent
                board.painter.paint_outline(canvas, self.viewport, board.timeline.first, index, colour)
            else:
                paint_halo(canvas, self.spot(index), self.accent, board.app.idle_clock, active=hovered)
        self._written = None
        if selected and self.on_table:
            options, self._written = list(self.options()), self.picker()
            board.app.room.keep_clear(grown(self._written, 2))
            for dial in self.dials.values():
                self._draw_row(canvas, dial, [(value, cell) for each, value, cell in options if each is dial])
        elif "bounce" in self.dials and self.on_table:  # a mass is written on the body already
            self._written = self._write(canvas, {"bounce": self.value("bounce")}, canvas.palette.muted)

    def draw_ghost(self, canvas: Canvas, solution: Values) -> None:
        if self.on_table:
            self._write(canvas, solution, canvas.palette.star)

    def lessons(self, chip: Rect) -> Iterator[tuple[str, Rect]]:
        if self.on_table:
            yield self.verb, grown(self.extent(self.on_table[0]) | self.picker(), 8)

    def _row(self, dial: Dial) -> tuple[list[float], float, float]:
        """The values to show, the width of their caption, and the width of each."""
        canvas = self.board.app.canvas
        first = min(dial.nearest(self.value(dial.name)) - _MOST_SHOWN // 2, len(dial.notches) - _MOST_SHOWN)
        values = dial.notches[max(first, 0) :][:_MOST_SHOWN].tolist()
        width = max(36, *(canvas.measure(f"{value:g}", Size.SMALL, bold=True) + 16 for value in values))
        return values, canvas.measure(_caption(dial), Size.SMALL) + 16, width

    def _write(self, canvas: Canvas, values: Values, colour: Colour) -> Rect:
        text = ", ".join(f"{name} {amount(self.dials[name], value)}" for name, value in values.items())
        width = canvas.measure(text, Size.SMALL, bold=True) + 16
        room = self._room(width, canvas.line_height(Size.SMALL) + 3, *filter(None, [self._written]))
        paint_tag(canvas, text, (room.x, room.y), colour)
        self.board.app.room.keep_clear(room)
        return room

    def _room(self, width: float, height: float, *taken: Rect) -> Rect:
        """A place beside the part, clear of its neighbours. It is kept until the plan changes."""
        first, key = self.board.timeline.first, (width, height, taken)
        if first is not self._rooms_for:
            self._rooms, self._rooms_for = {}, first
        if key not in self._rooms:
            part, area = self.extent(self.on_table[0]), grown(self.viewport.rect, -6)
            everything = [grown(self.extent(index), 6) for index in range(len(first.shapes))[:_MOST_AVOIDED]]
            zones = self.board.painter.roles(self.board.app.canvas).judged_zones
            everything += [XYWH(*self.viewport.to_canvas(*zone.at), _BADGE, _BADGE) for zone in zones]
            self._rooms[key] = room_beside(
                part, (width, height), area, [*taken, *self._touchable()], everything
            )
        return self._rooms[key]

    def _touchable(self) -> list[Rect]:
        """The parts that moves act on, and the handles of their aims."""
        planner, rects = self.planner, []
        for move in planner.level.moves:
            values = planner.values(move)
            for index in planner.subjects(move)[:_MOST_AVOIDED]:
                rects.append(grown(self.extent(index), 6))
                if isinstance(move, Aim) and values:
                    tip = aim_tip(
                        move, self.centre(index), self.radius(index), values["angle"], values["speed"]
                    )
                    rects.append(XYWH(*tip, 2 * REACH, 2 * REACH))
        return rects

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


@view_for(Tune)
class TuneView(MoveView):
    handle = TuneHandle
    _prompts = ("Click the part that the player will tune.",)
    tools = (Tool("tune", "U", "The player picks a mass or a bounce", Icon.SLIDERS, _prompts),)

    def usual(self, level: Level, part: Part) -> dict[str, Any]:
        return {"mass": (0.5, 1, 2, 4)} if part.movable else {"bounce": (0, 0.5, 0.75, 1)}

    def note(self, tune: Tune, chosen: Values, *, ran: bool) -> str:
        offers = {"mass": tune.mass, "bounce": tune.bounce}
        shown = {name: [chosen[name]] if name in chosen else values for name, values in offers.items()}
        listed = {name: " | ".join(f"{value:g}" for value in values) for name, values in shown.items()}
        return ", ".join(f"{name} {values}" for name, values in listed.items() if values)
