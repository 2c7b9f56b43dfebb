"""A window onto widgets that are too tall to show at once."""

from collections.abc import Sequence
from dataclasses import KW_ONLY, dataclass, field

from arcade import LBWH, Rect

from game.ui.gfx.canvas import Canvas
from game.ui.theme import mix
from game.ui.widgets.base import Widget, now

_WHEEL = 70  # canvas units to a notch
_PADDING = 8  # kept clear above and below a revealed widget, for its focus ring
_BAR = 14  # the width of the strip that drags the thumb


@dataclass(eq=False)
class Scroller(Widget):
    """Lay `content` out from the top of `rect` downwards. Scrolling moves their rectangles."""

    clips = True

    content: Sequence[Widget]
    _: KW_ONLY
    focusable: bool = False
    offset: float = field(default=0.0, init=False)  # how far the content has moved up
    _grip: float | None = field(default=None, init=False)

    @property
    def children(self) -> Sequence[Widget]:
        return self.content

    @property
    def overflow(self) -> float:
        lowest = min((widget.rect.bottom for widget in self.content), default=self.rect.top) - self.offset
        return max(0.0, self.rect.bottom + _PADDING - lowest)

    def scroll_to(self, offset: float) -> None:
        shift = min(max(offset, 0.0), self.overflow) - self.offset
        self.offset += shift
        for widget in self.content:
            widget.rect = widget.rect.move(0, shift)

    def scroll(self, notches: float) -> bool:
        self.scroll_to(self.offset - notches * _WHEEL)
        return True

    def reveal(self, child: Widget) -> None:
        below = self.rect.bottom + _PADDING - child.rect.bottom
        above = child.rect.top + _PADDING - self.rect.top
        self.scroll_to(self.offset + max(below, 0) - max(above, 0))

    def draw(self, canvas: Canvas) -> None:
        with canvas.clip(self.rect):
            for widget in self.content:
                if (
                    widget.rect.top > self.rect.bottom
                    and widget.rect.bottom < self.rect.top
                    and now(widget.visible)
                ):
                    widget.draw(canvas)
        if self.overflow:
            canvas.box(self._thumb(), mix(canvas.palette.faint, self.accent, self.held), 3)

    def press(self, x: float, y: float) -> None:
        self._grip = None
        if self.overflow and x > self.rect.right - _BAR:
            thumb = self._thumb()
            self._grip = thumb.top - y if thumb.bottom <= y <= thumb.top else thumb.height / 2
            self.drag(x, y)

    def drag(self, x: float, y: float) -> None:
        if self._grip is not None:
            travel = max(self.rect.height - self._thumb().height, 1)
            self.scroll_to((self.rect.top - y - self._grip) / travel * self.overflow)

    def _thumb(self) -> Rect:
        rect, overflow = self.rect, max(self.overflow, 1e-9)
        height = max(30, rect.height**2 / (rect.height + overflow))
        top = rect.top - (rect.height - height) * self.offset / overflow
        return LBWH(rect.right - 8, top - height, 6, height)
