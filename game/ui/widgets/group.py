"""The widgets of one screen or dialog: which is under the mouse, which is held, and which has the keys."""

import math
from collections.abc import Iterable, Iterator

from game.ui.gfx.canvas import Canvas
from game.ui.keys import ARROWS, KeyPress
from game.ui.theme import ACCENT, Colour
from game.ui.widgets.base import Widget, now
from game.ui.widgets.notes import draw_tooltip

_TIP_DELAY = 0.45  # s


class Group:
    def __init__(self, widgets: Iterable[Widget] = (), accent: Colour = ACCENT) -> None:
        self.accent = accent
        self.focus: Widget | None = None
        self.hovered: Widget | None = None
        self.held: Widget | None = None
        self._hovered_for = 0.0
        self.set(widgets)

    def set(self, widgets: Iterable[Widget]) -> None:
        """Replace the widgets. Later ones lie on top, and Tab goes through them in this order."""
        self._top = list(widgets)
        self.widgets = list(_with_children(self._top))
        for widget in self.widgets:
            widget.accent = self.accent
        if self.held not in self.widgets:
            self.cancel()
        if self.focus not in self.widgets:
            self.focus = None
        if self.hovered not in self.widgets:
            self.hovered = None

    def give_focus(self, widget: Widget | None) -> None:
        before, self.focus = self.focus, widget
        if before is widget:
            return
        for changed in filter(None, (before, widget)):
            changed.focused = changed is widget
            changed.focus_changed()
        if widget and widget.parent:
            widget.parent.reveal(widget)

    def at(self, x: float, y: float) -> Widget | None:
        return next((w for w in reversed(self.widgets) if w.contains(x, y) and now(w.visible)), None)

    def update(self, seconds: float) -> None:
        self._hovered_for += seconds
        for widget in self.widgets:
            widget.update(seconds)

    def draw(self, canvas: Canvas, show_focus: bool) -> None:
        for widget in self._top:
            if now(widget.visible):
                widget.draw(canvas)
        if show_focus and self.focus and now(self.focus.visible):
            parent = self.focus.parent
            with canvas.clip(parent.rect if parent and parent.clips else canvas.whole_window):
                self.focus.draw_focus(canvas)

    def draw_tooltip(self, canvas: Canvas) -> None:
        widget = self.hovered
        if widget and not self.held and self._hovered_for > _TIP_DELAY and now(widget.visible):
            draw_tooltip(canvas, now(widget.tip), widget.rect)

    def hover(self, x: float, y: float) -> None:
        if self.held:
            self.held.drag(x, y)
        else:
            self._set_hovered(self.at(x, y))

    def press(self, x: float, y: float) -> bool:
        """Whether a widget lies there."""
        self.cancel()
        widget = self.at(x, y)
        self._set_hovered(widget)
        if self.focus and self.focus is not widget and self.focus.takes_text:
            self.give_focus(None)
        if widget and widget.usable:
            self.held, widget.held = widget, True
            if widget.focusable:
                self.give_focus(widget)
            widget.press(x, y)
        return widget is not None

    def release(self, x: float, y: float) -> None:
        if widget := self.held:
            self._set_hovered(self.at(x, y))
            self.held, widget.held = None, False
            self._hovered_for = -math.inf  # no tip again until the mouse has been elsewhere
            widget.release(x, y)

    def cancel(self) -> None:
        self._set_hovered(None)
        if widget := self.held:
            self.held, widget.held = None, False
            widget.cancel()

    def scroll(self, x: float, y: float, notches: float) -> bool:
        widget = self.at(x, y)
        while widget and not (widget.usable and widget.scroll(notches)):
            widget = widget.parent
        return widget is not None

    def offer(self, key: KeyPress) -> bool:
        """Give a key to the focused widget, and say whether it is used up."""
        if not (self.focus and self.focus.usable):
            return False
        typing = self.focus.takes_text
        if self.focus.key(key):
            return True
        if typing and key.name == "TAB":
            self.navigate(key)
        return typing

    def navigate(self, key: KeyPress) -> None:
        """Tab and the arrows move the focus; Space presses like Enter."""
        stops = [widget for widget in self.widgets if widget.focusable and widget.usable]
        if key.name == "SPACE":
            self.offer(KeyPress("ENTER"))
        elif not stops or (key.name != "TAB" and key.name not in ARROWS):
            return
        elif self.focus is None or self.focus not in stops:
            self.give_focus(stops[-1 if key.shift else 0])
        elif key.name == "TAB":
            self.give_focus(stops[(stops.index(self.focus) + (-1 if key.shift else 1)) % len(stops)])
        else:
            self.give_focus(_neighbour(self.focus, stops, *ARROWS[key.name]))

    def _set_hovered(self, widget: Widget | None) -> None:
        if widget is not self.hovered:
            for changed in filter(None, (self.hovered, widget)):
                changed.hovered = changed is widget and changed.usable
            self.hovered, self._hovered_for = widget, 0.0


def _with_children(widgets: Iterable[Widget]) -> Iterator[Widget]:
    for widget in widgets:
        yield widget
        for child in widget.children:
            child.parent = widget
        yield from _with_children(widget.children)


def _neighbour(start: Widget, stops: list[Widget], right: int, up: int) -> Widget:
    """The nearest widget that lies wholly that way, much preferring one in line."""
    here = start.rect

    def gaps(widget: Widget) -> tuple[float, float]:
        there = widget.rect
        across = abs(there.x - here.x) - (there.width + here.width) / 2
        upward = abs(there.y - here.y) - (there.height + here.height) / 2
        return (across, upward) if right else (upward, across)

    def cost(widget: Widget) -> float:
        along, aside = gaps(widget)
        off_centre = abs(widget.rect.y - here.y if right else widget.rect.x - here.x)
        return along + 20 * max(aside, 0) + off_centre / 20

    ahead = [w for w in stops if (w.rect.x - here.x) * right + (w.rect.y - here.y) * up > 0]
    return min((w for w in ahead if gaps(w)[0] >= -1), key=cost, default=start)
