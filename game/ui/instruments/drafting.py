"""The pencil and the ruler in the player's hand, worked by the mouse or by a cursor that the keys move."""

import cmath
import math
from collections.abc import Callable

from game.desktop import CTRL
from game.player.bindings import Action
from game.ui.app import App
from game.ui.gfx.canvas import Canvas
from game.ui.instruments.marks import paint_cursor, paint_marks, paint_rebound
from game.ui.instruments.sketch import Mark, Sketch
from game.ui.instruments.snapping import Magnets, Snap
from game.ui.keys import ARROWS, KeyPress
from game.ui.scene.scene import Scene
from game.ui.screen import Mouse, MouseHandler

# In canvas units:
_STEP, _COARSE = 3.0, 6  # of an arrow key; and the steps to one with Shift
_GRAIN = 2.0  # between the points of a freehand stroke
_CLICK = 5.0  # a shorter drag is a click, after which the line follows the mouse until the next
_RUBBER = 10.0
_MOST_POINTS = 4000  # of one stroke

_ADVICE = {
    "freehand": (
        "Drag to draw. Hold Shift for a straight line. {UNDO} undoes, and Escape puts the pencil down.",
        "Arrows move the pencil, Enter lowers and lifts it, and Shift+{PENCIL} draws straight. "
        "{UNDO} undoes, {PUT_BACK} wipes, and Escape puts it down.",
    ),
    "straight": (
        f"Drag out a line. Hold {CTRL} and it will not snap. "
        "{UNDO} undoes, and Escape puts the pencil down.",
        "Arrows move, Tab jumps to centres and ends, and Enter starts and ends a line. "
        "{TURN_LEFT} and {TURN_RIGHT} turn it. {UNDO} undoes, and {PUT_BACK} wipes.",
    ),
    "ruler": (
        "Drag to measure, and on from either end for an angle. From a wall, it shows the way a ball would "
        f"bounce. Hold {CTRL} and it will not snap.",
        "Arrows move, Tab jumps to centres and ends, and Enter starts and ends a leg; start again there for "
        "an angle. {TURN_LEFT} and {TURN_RIGHT} turn it. {UNDO} undoes, and {PUT_BACK} wipes.",
    ),
}


class Drafting(MouseHandler):
    """Its marks are in metres and belong to no run, so they outlast retries. Points are complex numbers."""

    def __init__(self, app: App, scene: Callable[[], Scene]) -> None:
        self._app, self._scene = app, scene
        self.sketch = Sketch()
        self.tool: Action | None = None  # PENCIL or RULER, while one is in hand
        self.straight = False
        self.cursor = Snap(0j)
        self._hand: complex | None = None  # where the cursor would be, with nothing to draw it aside
        self._drawn: tuple[complex, ...] = ()  # of the mark being made
        self._extended: Mark | None = None  # the ruler that it adds a leg to
        self._is_freehand = False
        self._by_keys = False
        self._kept: tuple[object, Magnets] | None = None

    @property
    def draft(self) -> Mark | None:
        """The mark being made, as far as the cursor."""
        if not self._drawn or (self._drawn[-1] == self.cursor.point and len(self._drawn) < 2):
            return None
        tip = () if self._drawn[-1] == self.cursor.point else (self.cursor.point,)
        return Mark((*self._drawn, *tip), self.tool is Action.RULER)

    @property
    def advice(self) -> str:
        """How to work the tool in hand, until it has been used: it lies over the level's brief."""
        marks = [mark for mark in self.sketch.marks if mark.measures == (self.tool is Action.RULER)]
        if not self.tool or sum(len(mark.points) - 1 for mark in marks) > 1:
            return ""
        kind = "ruler" if self.tool is Action.RULER else "straight" if self.straight else "freehand"
        return self._app.with_keys(_ADVICE[kind][self._app.using_keys])

    def take(self, tool: Action | None) -> None:
        self.cancel()
        self.tool = tool
        viewport = self._scene().viewport
        if not self._app.using_keys and viewport.rect.point_in_rect(self._app.pointer):
            self.hover(*self._app.pointer)
        else:
            self._move(complex(*viewport.size) / 2 if self._hand is None else self._hand)

    def toggle_straight(self) -> None:
        self.cancel()
        self.straight = not self.straight

    def undo(self) -> None:
        if not self._drawn:
            self.sketch.undo()
        self.cancel()

    def wipe(self) -> None:
        self.cancel()
        self.sketch.wipe(measures=self.tool is Action.RULER)

    def press(self, x: float, y: float, button: Mouse) -> None:
        viewport = self._scene().viewport
        if not viewport.rect.point_in_rect((x, y)):
            return
        self.hover(x, y)
        if button == Mouse.LEFT and not self._drawn:
            self._begin()
        elif button == Mouse.RIGHT:
            at = complex(*viewport.to_metres(x, y))
            mark = min(self.sketch.marks, key=lambda mark: mark.distance(at), default=None)
            if not self._drawn and mark and mark.distance(at) * viewport.scale < _RUBBER:
                self.sketch.remove(mark)
            self.cancel()

    def hover(self, x: float, y: float) -> None:
        self._by_keys = False
        self._move(complex(*self._scene().viewport.to_metres(x, y)))

    def drag(self, x: float, y: float) -> None:
        self.hover(x, y)

    def release(self, x: float, y: float) -> None:
        if self._drawn:
            self.hover(x, y)
            if self._is_freehand or self._pixels(self.cursor.point - self._drawn[-1]) > _CLICK:
                self._finish()

    def cancel(self) -> None:
        self._drawn, self._extended = (), None

    def key(self, key: KeyPress) -> bool:
        if not self.tool:
            return False
        steps = _COARSE if key.shift else 1
        if key.name in ARROWS:
            self._by_keys, stride = True, steps * _STEP / self._scene().viewport.scale
            self._move((self._hand or 0j) + complex(*ARROWS[key.name]) * stride)
        elif key.name == "TAB":
            self._jump(-1 if key.shift else 1)
        elif key.name == "ENTER":
            self._by_keys = True
            (self._finish if self._drawn else self._begin)()
        elif key.name == "ESCAPE":
            self.take(self.tool if self._drawn else None)
        elif key.action in (Action.TURN_LEFT, Action.TURN_RIGHT):
            self._turn(steps if key.action is Action.TURN_LEFT else -steps)
        elif key.action is Action.PENCIL and key.shift and self.tool is Action.PENCIL:
            self.toggle_straight()
        elif key.action is Action.REDO or (key.action is Action.UNDO and key.shift):
            self.cancel()
            self.sketch.redo()
        elif key.action in (Action.UNDO, Action.PUT_BACK):
            (self.undo if key.action is Action.UNDO else self.wipe)()
        else:
            return False
        return True

    def draw(self, canvas: Canvas) -> None:
        if not (self.tool or self.sketch.marks):
            return
        viewport, draft = self._scene().viewport, self.draft
        marks = [mark for mark in self.sketch.marks if mark is not self._extended]
        with canvas.clip(viewport.rect):
            if self.tool is Action.RULER and (way := self._magnets().rebound(self._drawn)):
                paint_rebound(canvas, viewport, self._drawn[-1], way)
            if self.tool and (
                self._by_keys or self._app.using_keys or viewport.rect.point_in_rect(self._app.pointer)
            ):
                paint_cursor(canvas, viewport, self.cursor, self._app.room)
            paint_marks(canvas, viewport, [*marks, *([draft] if draft else [])], self._app.room)

    @property
    def _draws_freely(self) -> bool:
        if self._drawn:
            return self._is_freehand
        by_shift = self._app.keyboard.shift and not self._by_keys
        return self.tool is Action.PENCIL and not (self.straight or by_shift)

    def _move(self, to: complex, *, exactly: bool = False) -> None:
        viewport = self._scene().viewport
        low = viewport.to_metres(*viewport.rect.bottom_left)
        high = viewport.to_metres(*viewport.rect.top_right)
        self._hand = to = complex(min(max(to.real, low[0]), high[0]), min(max(to.imag, low[1]), high[1]))
        is_free = exactly or self._draws_freely or self._app.keyboard.ctrl
        self.cursor = Snap(to) if is_free else self._magnets().snap(to, self._drawn)
        goes_on = self._drawn and self._is_freehand and len(self._drawn) < _MOST_POINTS
        if goes_on and self._pixels(to - self._drawn[-1]) >= _GRAIN:
            self._drawn += (to,)

    def _begin(self) -> None:
        at, self._is_freehand = self.cursor.point, self._draws_freely
        self._drawn, self._hand = (at,), at
        for mark in reversed(self.sketch.marks) if self.tool is Action.RULER else ():
            if mark.measures and at in (mark.points[0], mark.points[-1]):
                self._drawn, self._extended = mark.points[:: 1 if at == mark.points[-1] else -1], mark
                break

    def _finish(self) -> None:
        if (draft := self.draft) and (self._is_freehand or len(draft.points) > len(self._drawn)):
            self.sketch.add(draft, self._extended)
        self.cancel()

    def _jump(self, way: int) -> None:
        """To the next centre or end, from left to right."""
        viewport, here = self._scene().viewport, (self.cursor.point.real, self.cursor.point.imag)
        stops = sorted((point.real, point.imag) for point in self._magnets().points)[::way]
        stops = [stop for stop in stops if viewport.rect.point_in_rect(viewport.to_canvas(*stop))]
        if stops:
            onward = (stop for stop in stops if (stop > here if way > 0 else stop < here))
            self._by_keys = True
            self._move(complex(*next(onward, stops[0])))

    def _turn(self, degrees: int) -> None:
        """The leg being drawn, to a whole number of degrees."""
        if self._drawn and not self._is_freehand:
            length, angle = cmath.polar(self.cursor.point - self._drawn[-1])
            leg = cmath.rect(length, math.radians(round(math.degrees(angle)) + degrees))
            self._by_keys = True
            self._move(self._drawn[-1] + leg, exactly=True)

    def _pixels(self, way: complex) -> float:
        return abs(way) * self._scene().viewport.scale

    def _magnets(self) -> Magnets:
        scene, origin = self._scene(), self._drawn[0] if self._drawn else None
        key = scene.roles.identity, scene.viewport, scene.shapes.tobytes(), self.sketch.marks, origin
        if self._kept is None or self._kept[0] != key:
            self._kept = key, Magnets(scene, self.sketch.marks, origin)
        return self._kept[1]
