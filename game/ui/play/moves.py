"""The player's hand in a puzzle: which move is selected, and which handle the mouse and the keys go to."""

from typing import Any

import numpy as np
from arcade import Rect

from game.level.model.moves import Move
from game.player.guide import Guide
from game.ui.gfx.canvas import Canvas
from game.ui.moves.aim import AimHandle
from game.ui.moves.base import REACH, Board, Handle, move_view
from game.ui.moves.place import PlaceHandle
from game.ui.moves.time import PinHandle
from game.ui.painter import Painter
from game.ui.play.ghosts import paint_ghosts
from game.ui.scene.handles import paint_guide


class Moves:
    def __init__(self, board: Board, guide: Guide) -> None:
        self.board, self.planner = board, board.planner
        # Placements come first, since a part must be on the table to be aimed or tuned.
        moves = sorted(self.planner.level.moves, key=lambda move: not move.positions)
        self.handles: list[Handle[Move]] = [move_view(type(move)).handle(board, move) for move in moves]
        self.selected = self.handles[0] if self.handles else None
        self.held: Handle[Move] | None = None
        self.solution_shown = False
        self.guide = guide
        self._hovered: Handle[Move] | None = None
        self.pins = [handle for handle in self.handles if isinstance(handle, PinHandle)]
        self._ghost_rects: list[Rect] = []
        self._watch()

    @property
    def pin(self) -> PinHandle[Any] | None:
        """The selected one, or else the one that times the selected move's body."""
        if self.selected is None or isinstance(self.selected, PinHandle):
            return self.selected
        subjects = set(self.selected.subjects)
        return next((pin for pin in self.pins if not subjects.isdisjoint(pin.subjects)), None)

    def select(self, handle: Handle[Move]) -> None:
        if handle is not self.selected:
            self.selected, self.planner.refused = handle, None
            self.board.app.progress.learn("choose")
            self._watch()

    def renumber(self, painter: Painter) -> None:
        """After parts have been added to the table, or taken from it."""
        self.board.painter = painter
        for handle in self.handles:
            handle.renumber()

    def show_solution(self, shown: bool) -> None:
        self.solution_shown = shown
        plan = (shown and self.planner.level.solution) or {}
        for handle in self.handles:
            handle.solution = {
                name: plan[dial.key] for name, dial in handle.dials.items() if dial.key in plan
            }

    def at(self, x: float, y: float) -> Handle[Move] | None:
        """The nearest handle. Of two moves that drag the same part, the selected one gets it."""

        def distance(handle: Handle[Move]) -> float:
            selected = handle is self.selected
            return handle.distance(x, y, selected) - 2 * (selected and handle.dragged)

        nearest = min(self.handles, key=distance, default=None)
        return nearest if nearest and distance(nearest) <= REACH else None

    def hover(self, x: float, y: float) -> None:
        self._hovered = self.at(x, y)

    def press(self, x: float, y: float, *, may_point: bool) -> None:
        """With `may_point`, a press on the bare table turns the selected aim towards it."""
        self.planner.refused = None
        self.held = self.at(x, y)
        if self.held:
            self.select(self.held)
            self.held.press(x, y)
        elif may_point and isinstance(aim := self.selected, AimHandle) and aim.on_table:
            self.held = aim
            aim.point_at(x, y)

    def take(self, handle: PlaceHandle) -> None:
        self.held = handle
        handle.take()

    def drag(self, x: float, y: float) -> None:
        if self.held:
            self.held.drag(x, y)

    def release(self) -> None:
        if self.held:
            self.held.release()
        self.held = None
        self.planner.commit()

    def cancel(self) -> None:
        self.planner.abandon()
        self.release()

    def settle(self) -> None:
        """After a key or a button: one step of undo, unless it came in the middle of a drag."""
        if not self.held:
            self.planner.commit()

    def clear(self, handle: Handle[Move] | None) -> None:
        if handle:
            self.release()
            self.planner.clear(handle.move)
            self.planner.commit()

    def draw(self, canvas: Canvas) -> None:
        self._draw_ghosts(canvas)
        canvas.replay((self.board.viewport, *self.guide.flights), lambda: self._draw_guide(canvas))
        for handle in sorted(self.handles, key=lambda each: each is self.selected):
            handle.draw(canvas, handle is self.selected, handle is (self.held or self._hovered))
        for handle in self.handles:
            if handle.solution and handle.solution != handle.values:
                handle.draw_ghost(canvas, handle.solution)

    def _watch(self) -> None:
        self.guide.watched = pin.move if (pin := self.pin) else None

    def _draw_ghosts(self, canvas: Canvas) -> None:
        guide, board = self.guide, self.board
        if self.pin and self.pin.verb == "cut" and not self.pin.values:
            return  # there is no moment to show yet
        if (release := guide.release(self.planner.plan)) is None:
            return
        forecast = guide.forecast if guide.forecast and guide.forecast.move is guide.watched else None
        writers = [each for each in self.handles if each in self.pins or each is self.selected]
        tags = [spot for each in writers for spot in each.tag_spots(canvas)]

        def paint() -> None:
            self._ghost_rects = paint_ghosts(canvas, board, release, forecast, guide.flights, tags)

        canvas.replay(
            (board.viewport, release, forecast, board.timeline.first.shapes.tobytes(), *tags), paint
        )
        board.app.room.keep_clear(*self._ghost_rects)

    def _draw_guide(self, canvas: Canvas) -> None:
        viewport, shapes = self.board.viewport, self.board.timeline.first.shapes
        with canvas.clip(viewport.rect):
            for flight in self.guide.flights:
                radius = max(float(shapes["radius"][flight.body]) * viewport.scale, 5) if flight.struck else 0
                paint_guide(canvas, viewport.points(np.array(flight.points)), canvas.palette.text, radius)
