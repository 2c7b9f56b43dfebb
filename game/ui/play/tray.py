"""A puzzle's moves off the table: a chip for each in the tray, and steppers for the selected one's dials."""

from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial

from arcade import LBWH, XYWH, Rect

from game.desktop import CTRL
from game.level.model.moves import Dial, Move
from game.player.planner import Values
from game.ui.gfx.canvas import Canvas
from game.ui.moves.aim import AimHandle
from game.ui.moves.base import Handle
from game.ui.moves.components import AXES
from game.ui.moves.place import PlaceHandle
from game.ui.play.layout import BAR, Shelf
from game.ui.play.moves import Moves
from game.ui.scene.handles import pulse
from game.ui.theme import CORNER, Size, alpha, mix
from game.ui.widgets import Button, Stepper, Widget
from game.ui.widgets.base import draw_key, draw_panel

_WIDEST_TRAY = 420
_HEADING, _DIAL_PITCH, _CLEAR = 48, 52, 36  # heights, before the player's text-size setting
_CAPTION = 13.5  # the size of a dial's name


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
        board = self.handle.board
        selected, made = self.handle is self.moves.selected, bool(self.handle.values)
        if not made:
            breath = alpha(self.accent, 0.5 * pulse(canvas, board.app.idle_clock))
            canvas.glow(self.rect.right - 9, self.rect.top - 9, 20, breath)
        shape = board.timeline.first.shapes[self.handle.subjects[:1]].tobytes()
        key = self._identity, *self.state, selected, made, shape
        canvas.replay(key, lambda: self._paint(canvas, selected, made))

    def _paint(self, canvas: Canvas, selected: bool, made: bool) -> None:
        handle, palette, rect = self.handle, canvas.palette, self.rect
        colour = mix(palette.raised, self.accent, 0.14 * max(selected, self.glow))
        draw_key(canvas, rect, colour)
        if selected:
            canvas.box(rect, self.accent, CORNER, stroke=2)
        side = min(rect.width, rect.height) - 14
        with canvas.fade(0.3 if made and handle.verb == "place" else 1):
            handle.paint_sample(canvas, XYWH(rect.x - 4, rect.y, side, side))
        x, y = rect.right - 9, rect.top - 9
        canvas.disc(x, y, 8, palette.border if made else self.accent)
        canvas.icon(handle.icon, x, y, palette.text if made else palette.ink, 12)


@dataclass(eq=False)
class DialPanel(Widget):
    """The selected move's numbers, one notch at a time: every notch can be reached here."""

    handle: Handle[Move]
    moves: Moves
    edit: Callable[[], None]

    def __post_init__(self) -> None:
        scale = self.handle.board.app.canvas.look.text_scale
        left, width, top = self.rect.left + 8, self.rect.width - 16, self.rect.top - _HEADING * scale
        rows = len(self.handle.dials) + len(_components_of(self.handle))
        pitch = (top - self.rect.bottom - _CLEAR) / max(rows, 1)
        height = min(30, pitch - 17 * scale)
        self.steppers = {
            name: Stepper(
                LBWH(left, top - (row + 1) * pitch + 2, width, height),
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
                LBWH(left, top - (row + 1) * pitch + 2, width, height),
                partial(self._component, axis),
                partial(self._step_component, axis),
                muted=lambda: not self.handle.values,
                visible=self.visible,
                focusable=False,
                tip=f"To the nearest angle and speed  ({CTRL}+{('Left and Right', 'Up and Down')[axis]})",
            )
        self.clear = Button(
            LBWH(left, self.rect.bottom + 6, width, 28),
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
        scale = canvas.look.text_scale
        canvas.text(
            handle.verb.capitalize(), left, rect.top - 18 * scale, self.accent, 17, bold=True, display=True
        )
        subject = handle.name.removeprefix("the ")
        if canvas.measure(subject, Size.SMALL) > room:
            subject = subject.removeprefix("every ").removeprefix("each of the ")
        canvas.text(subject, left, rect.top - 37 * scale, size=Size.SMALL, width=room)
        for name, stepper in self.steppers.items():
            y = stepper.rect.top + 9 * scale
            if name in solution:
                canvas.text(f"{name} {solution[name]:g}", left, y, palette.star, _CAPTION, width=room)
            else:
                canvas.text(_caption(handle.dials[name]), left, y, palette.muted, _CAPTION, width=room)
        for name, stepper in self.components.items():
            canvas.text(
                f"{name}, m/s", left, stepper.rect.top + 9 * scale, palette.muted, _CAPTION, width=room
            )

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
    pitch = min(BAR.height + 14, _WIDEST_TRAY / max(len(moves.handles), 1))
    return [
        Chip(
            shelf.left(pitch * 0.92, gap=pitch * 0.08),
            handle,
            moves,
            edit,
            tip=f"{handle.verb.capitalize()} {handle.name}",
        )
        for handle in moves.handles
    ]


def make_dial_panels(moves: Moves, room: Rect, edit: Callable[[], None]) -> list[DialPanel]:
    def panel(handle: Handle[Move]) -> DialPanel:
        rows = len(handle.dials) + len(_components_of(handle))
        scale = handle.board.app.canvas.look.text_scale
        height = min(round((_HEADING + _DIAL_PITCH * rows) * scale) + _CLEAR, room.height)
        rect = LBWH(room.left, room.top - height, room.width, height)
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
