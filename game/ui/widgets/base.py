"""What every widget has in common."""

from collections.abc import Callable, Hashable, Sequence
from dataclasses import KW_ONLY, dataclass, field
from typing import ClassVar, TypeAlias, TypeVar

from arcade import LRBT, XYWH, Rect

from game.ui.gfx.canvas import Canvas
from game.ui.keys import KeyPress
from game.ui.theme import ACCENT, BLACK, CORNER, WHITE, Colour, alpha, mix

T = TypeVar("T")
Live: TypeAlias = T | Callable[[], T]  # a value, or a function that is asked for it afresh each time

_GLOW_RATE = 9.0  # 1/s
_LIP = 2  # how far a key stands proud, in canvas units
_LEAST_PINNED = 60  # a lower panel has no room for pins in its corners


def now(value: Live[T]) -> T:
    return value() if callable(value) else value


def grown(rect: Rect, margin: float) -> Rect:
    return XYWH(rect.x, rect.y, rect.width + 2 * margin, rect.height + 2 * margin)


def approach(value: float, target: float, step: float) -> float:
    return min(value + step, target) if value < target else max(value - step, target)


def draw_panel(canvas: Canvas, rect: Rect, *, floating: bool = False, edge: Colour | None = None) -> None:
    """A plaque with a brass edge, pinned down at its corners."""
    palette = canvas.palette
    if floating:
        canvas.shadow(rect, CORNER)
    canvas.box(rect, palette.panel, CORNER)
    canvas.box(rect, edge or palette.border, CORNER, stroke=1.5 if edge else 1)
    if rect.height >= _LEAST_PINNED and not canvas.look.high_contrast:
        pins = grown(rect, -5.5)
        for pin in (pins.top_left, pins.top_right, pins.bottom_left, pins.bottom_right):
            canvas.disc(*pin, 1.6, mix(palette.border, palette.star, 0.35))


def draw_key(
    canvas: Canvas, rect: Rect, colour: Colour, *, edge: Colour | None = None, down: bool = False
) -> None:
    """Something to press: lit along its top, it stands on a darker lip until it is `down`."""
    top = rect.top - _LIP * down
    face = LRBT(rect.left, rect.right, rect.bottom + _LIP * (not down), top)
    if not down:
        canvas.box(rect, mix(colour, BLACK, 0.55), CORNER)
    canvas.box(face, colour, CORNER, shade=0.04 if down else 0.1)
    if not down:
        ends = (face.left + CORNER, top - 1.5), (face.right - CORNER, top - 1.5)
        canvas.line(*ends, mix(colour, WHITE, 0.2), 1)
    canvas.box(
        face, edge or alpha(canvas.palette.border, 1 if canvas.look.high_contrast else 0.75), CORNER, stroke=1
    )


def draw_well(canvas: Canvas, rect: Rect, *, edge: Colour | None = None, radius: float = CORNER) -> None:
    """A recess, which holds a reading or a key that cannot be pressed."""
    palette = canvas.palette
    canvas.box(rect, mix(palette.room, BLACK, 0.3), radius)
    canvas.box(
        rect, edge or alpha(palette.border, 1 if canvas.look.high_contrast else 0.55), radius, stroke=1
    )


def draw_knob(canvas: Canvas, x: float, y: float, radius: float) -> None:
    """Of turned brass."""
    palette = canvas.palette
    brass = palette.text if canvas.look.high_contrast else mix(palette.star, palette.muted, 0.55)
    canvas.disc(x, y - 0.7, radius + 1, palette.ink)
    canvas.disc(x, y, radius, brass, shade=0.2)
    canvas.ring(x, y, 0.55 * radius, mix(brass, palette.ink, 0.3), 1)


@dataclass(eq=False)
class Widget:
    """Widgets keep no copy of what they show: they are given functions that read and change it.

    Positions are on the canvas. A `Group` calls the input methods, and keeps the state flags.
    """

    clicks: ClassVar[bool] = False  # pressing it makes a sound
    clips: ClassVar[bool] = False  # its children are cut off at its edge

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
