"""What every widget has in common."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import ClassVar, TypeAlias, TypeVar

from arcade import XYWH, Rect

from game.ui.gfx.canvas import Canvas
from game.ui.keys import KeyPress
from game.ui.theme import ACCENT, CORNER, Colour

T = TypeVar("T")
Live: TypeAlias = T | Callable[[], T]  # a value, or a function that is asked for it afresh each time

_GLOW_RATE = 9.0  # 1/s


def now(value: Live[T]) -> T:
    return value() if callable(value) else value


def grown(rect: Rect, margin: float) -> Rect:
    return XYWH(rect.x, rect.y, rect.width + 2 * margin, rect.height + 2 * margin)


def approach(value: float, target: float, step: float) -> float:
    return min(value + step, target) if value < target else max(value - step, target)


def draw_panel(canvas: Canvas, rect: Rect, *, floating: bool = False, edge: Colour | None = None) -> None:
    if floating:
        canvas.shadow(rect, CORNER)
    canvas.box(rect, canvas.palette.panel, CORNER)
    canvas.box(rect, edge or canvas.palette.border, CORNER, stroke=1.5 if edge else 1)


@dataclass(eq=False)
class Widget:
    """Widgets keep no copy of what they show: they are given functions that read and change it.

    Positions are on the canvas. A `Group` calls the input methods, and keeps the state flags.
    """

    clicks: ClassVar[bool] = False  # pressing it makes a sound

    rect: Rect
    _: KW_ONLY
    tip: Live[str] = ""
    enabled: Live[bool] = True
    visible: Live[bool] = True
    focusable: bool = True

    accent: Colour = field(default=ACCENT, init=False)
    parent: "Widget | None" = field(default=None, init=False, repr=False)
    hovered: bool = field(default=False, init=False)
    held: bool = field(default=False, init=False)
    focused: bool = field(default=False, init=False)
    glow: float = field(default=0.0, init=False)  # eases to 1 while hovered

    @property
    def children(self) -> Sequence["Widget"]:
        return ()

    @property
    def takes_text(self) -> bool:
        """While such a widget has the focus, no key reaches the screen."""
        return False

    @property
    def usable(self) -> bool:
        return now(self.visible) and now(self.enabled) and (self.parent is None or self.parent.usable)

    @property
    def state(self) -> tuple[Hashable, ...]:
        """What any widget's look depends on: the start of a key for `Canvas.replay`."""
        return self.rect, self.accent, self.glow, self.held, now(self.enabled)

    def contains(self, x: float, y: float) -> bool:
        return self.rect.point_in_rect((x, y)) and (self.parent is None or self.parent.contains(x, y))

    def update(self, seconds: float) -> None:
        if self.glow != (wanted := self.hovered or self.held):
            self.glow = approach(self.glow, float(wanted), seconds * _GLOW_RATE)

    def draw(self, canvas: Canvas) -> None: ...

    def draw_focus(self, canvas: Canvas) -> None:
        canvas.box(grown(self.rect, 4), canvas.palette.text, CORNER + 4, stroke=2)

    def press(self, x: float, y: float) -> None: ...

    def drag(self, x: float, y: float) -> None: ...

    def release(self, x: float, y: float) -> None: ...

    def cancel(self) -> None:
        """The press will get no release: the window lost the focus, or a dialog opened."""

    def scroll(self, notches: float) -> bool:
        return False

    def key(self, key: KeyPress) -> bool:
        """Whether it used the key."""
        return False

    def text(self, typed: str) -> None: ...

    def focus_changed(self) -> None: ...

    def reveal(self, child: "Widget") -> None:
        """Bring a child into sight."""
