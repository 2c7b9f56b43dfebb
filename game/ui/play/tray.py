"""A puzzle's moves off the table: a chip for each in the tray, and steppers for the selected one's dials."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial

from arcade import LBWH, XYWH

from game.level.model.moves import Dial, Move
from game.player.planner import Values
from game.ui.gfx.canvas import Canvas
from game.ui.moves.aim import AimHandle
from game.ui.moves.base import Handle
from game.ui.moves.components import AXES
from game.ui.moves.place import PlaceHandle
from game.ui.play.layout import BAR, COLUMN, EDGE, GAP, SMALL_BUTTON, UNDO_ROW, Shelf
from game.ui.play.moves import Moves
from game.ui.scene.handles import pulse
from game.ui.theme import CORNER, Size, alpha, mix
from game.ui.widgets import Button, Stepper, Widget
from game.ui.widgets.base import draw_panel

_WIDEST_TRAY = 420
_HEADING, _DIAL_PITCH, _CLEAR = 62, 62, 44
_FLOOR = UNDO_ROW.top + 2 * SMALL_BUTTON + 2 * GAP  # the column's own buttons lie below it


@dataclass(eq=False)
class Chip(Widget):
    """Selects a move. A part to place is dragged out of its chip."""

    clicks = True

    handle: Handle[Move]
    moves: Moves
    edit: Callable[[], None]  # goes back to planning
    _identity: object = field(default_factory=object, init=False)  # a key that does not keep the level alive

    def focus_changed(self) -> None:
        if self.focused:
            self.moves.select(self.handle)

    def press(self, x: float, y: float) -> None:
        self.edit()
        self.moves.select(self.handle)

    def drag(self, x: float, y: float) -> None:
        if isinstance(self.handle, PlaceHandle) and not self.moves.held and not self.contains(x, y):
            self.moves.take(self.handle)
        self.moves.drag(x, y)

    def release(self, x: float, y: float) -> None:
        self.moves.release()

    def cancel(self) -> None:
        self.moves.cancel()

    def draw(self, canvas: Canvas) -> None:
        board, selected, made = (
            self.handle.board,
            self.handle is self.moves.selected,
            bool(self.handle.values),
        )
        if not made:
            breath = alpha(self.accent, 0.5 * pulse(canvas, board.app.time))
            canvas.glow(self.rect.right - 9, self.rect.top - 9, 26, breath)
        shape = board.timeline.first.shapes[self.handle.subjects[:1]].tobytes()
        key = self._identity, *self.state, selected, made, shape
        canvas.replay(key, lambda: self._paint(canvas, selected, made))

    def _paint(self, canvas: Canvas, selected: bool, made: bool) -> None:
        handle, palette, rect = self.handle, canvas.palette, self.rect
        canvas.box(
            rect, mix(palette.raised, self.accent, 0.14 * max(selected, self.glow)), CORNER, shade=0.08
        )
        canvas.box(rect, self.accent if selected else palette.border, CORNER, stroke=2 if selected else 1)
        side = min(rect.width, rect.height) - 22
        with canvas.fade(0.3 if made and handle.verb == "place" else 1):
            handle.paint_sample(canvas, XYWH(rect.x - 2, rect.y - 2, side, side))
        x, y = rect.right - 9, rect.top - 9
        canvas.disc(x, y, 10, palette.border if made else self.accent)
        canvas.icon(handle.icon, x, y, palette.text if made else palette.ink, 14)


@dataclass(eq=False)
class DialPanel(Widget):
    """The selected move's numbers, one notch at a time: every notch can be reached here."""

    handle: Handle[Move]
    moves: Moves
    edit: Callable[[], None]

    def __post_init__(self) -> None:
        left, width, top = self.rect.left + 6, self.rect.width - 12, self.rect.top - _HEADING
        rows = len(self.handle.dials) + len(_components_of(self.handle))
        pitch = (self.rect.height - _HEADING - _CLEAR) / max(rows, 1)
        height = min(32, pitch - 26)
        self.steppers = {
            name: Stepper(
                LBWH(left, top - (row + 1) * pitch + 6, width, height),
                partial(self._reading, name),
                partial(self._step, name),
                muted=lambda: not self.handle.values,
                enabled=len(dial.notches) > 1 or self.handle.move.independent,
                visible=self.visible,
                focusable=False,
            )
            for row, (name, dial) in enumerate(self.handle.dials.items())
        }
        self.components: dict[str, Stepper] = {}
        for axis, name in enumerate(_components_of(self.handle)):
            row = len(self.steppers) + axis
            self.components[name] = Stepper(
                LBWH(left, top - (row + 1) * pitch + 6, width, height),
                partial(self._component, axis),
                partial(self._step_component, axis),
                muted=lambda: not self.handle.values,
                visible=self.visible,
                focusable=False,
                tip=f"Goes to the nearest angle and speed  (Ctrl+{('Left and Right', 'Up and Down')[axis]})",
            )
        self.clear = Button(
            LBWH(left, self.rect.bottom + 6, width, 32),
            self._clear,
            "Put back" if self.handle.verb == "place" else "Clear",
            style="quiet",
            size=Size.SMALL,
            enabled=lambda: bool(self.handle.values),
            visible=self.visible,
            focusable=False,
        )

    @property
    def children(self) -> list[Widget]:
        return [*self.steppers.values(), *self.components.values(), self.clear]

    def draw(self, canvas: Canvas) -> None:
        handle, solution = self.handle, self.handle.solution
        key = *self.state, handle.move, handle.name, *solution.items()
        canvas.replay(key, lambda: self._paint(canvas, solution))
        for child in self.children:
            child.draw(canvas)

    def _paint(self, canvas: Canvas, solution: Values) -> None:
        rect, handle, palette = self.rect, self.handle, canvas.palette
        left, room = rect.left + 10, rect.width - 20
        draw_panel(canvas, rect)
        canvas.text(handle.verb.upper(), left, rect.top - 20, self.accent, Size.SMALL, bold=True)
        subject = handle.name.removeprefix("the ")
        if canvas.measure(subject, Size.SMALL) > room:
            subject = subject.removeprefix("every ").removeprefix("each of the ")
        canvas.text(subject, left, rect.top - 42, size=Size.SMALL, width=room)
        for name, stepper in self.steppers.items():
            y = stepper.rect.top + 12
            if name in solution:
                canvas.text(f"{name} {solution[name]:g}", left, y, palette.star, Size.SMALL, width=room)
            else:
                canvas.text(_caption(handle.dials[name]), left, y, palette.muted, Size.SMALL, width=room)
        for name, stepper in self.components.items():
            canvas.text(f"{name}, m/s", left, stepper.rect.top + 12, palette.muted, Size.SMALL, width=room)

    def _component(self, axis: int) -> str:
        assert isinstance(self.handle, AimHandle)
        return f"{round(self.handle.components[axis], 2) + 0:.2f}" if self.handle.values else "?"

    def _step_component(self, axis: int, direction: int) -> None:
        assert isinstance(self.handle, AimHandle)
        self.edit()
        self.handle.nudge_component(axis, direction)
        self.moves.settle()

    def _reading(self, name: str) -> str:
        choice = len(self.handle.dials[name].notches) > 1
        unset = choice and not self.handle.values and self.handle.dragged
        return (
            "?" if unset else f"{self.handle.value(name) + 0:g}{'°' * (self.handle.dials[name].unit == '°')}"
        )

    def _step(self, name: str, direction: int) -> None:
        self.edit()
        self.handle.nudge(name, direction)
        self.moves.settle()

    def _clear(self) -> None:
        self.edit()
        self.moves.clear(self.handle)


def make_chips(moves: Moves, shelf: Shelf, edit: Callable[[], None]) -> list[Chip]:
    pitch = min(BAR.height + 6, _WIDEST_TRAY / max(len(moves.handles), 1))
    return [
        Chip(
            shelf.left(pitch * 0.9, gap=pitch * 0.1),
            handle,
            moves,
            edit,
            tip=f"{handle.verb.capitalize()} {handle.name}",
        )
        for handle in moves.handles
    ]


def make_dial_panels(moves: Moves, top: float, edit: Callable[[], None]) -> list[DialPanel]:
    def panel(handle: Handle[Move]) -> DialPanel:
        height = _HEADING + _DIAL_PITCH * (len(handle.dials) + len(_components_of(handle))) + _CLEAR
        height = min(height, int(top - _FLOOR))
        rect = LBWH(EDGE, top - height, COLUMN, height)
        return DialPanel(rect, handle, moves, edit, visible=lambda: moves.selected is handle, focusable=False)

    return [panel(handle) for handle in moves.handles]


def _components_of(handle: Handle[Move]) -> tuple[str, ...]:
    """None for an aim that only goes along one axis: its speed is its component."""
    if not isinstance(handle, AimHandle):
        return ()
    first, *others = handle.dials["angle"].notches.tolist()
    return AXES if others or first % 90 else ()


def _caption(dial: Dial) -> str:
    return f"{dial.name}, {dial.unit}" if dial.unit not in ("", "°") else dial.name
