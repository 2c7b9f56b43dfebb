"""Widgets that are pressed, and plain labels."""

from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass, field
from typing import Literal

from arcade import LBWH

from game.ui.gfx.canvas import Canvas
from game.ui.gfx.icons import Icon
from game.ui.gfx.text import Align
from game.ui.keys import KeyPress, Repeater
from game.ui.theme import CORNER, WHITE, Colour, Size, alpha, mix
from game.ui.widgets.base import Live, Widget, draw_key, draw_knob, draw_well, now


@dataclass(eq=False)
class Label(Widget):
    label: Live[str]
    _: KW_ONLY
    size: float = Size.BODY
    bold: bool = False
    muted: bool = False
    align: Align = "left"
    focusable: bool = False

    def draw(self, canvas: Canvas) -> None:
        rect, colour = self.rect, canvas.palette.muted if self.muted else canvas.palette.text
        x = {"left": rect.left, "centre": rect.x, "right": rect.right}[self.align]
        text = now(self.label)
        canvas.text(text, x, rect.y, colour, self.size, align=self.align, bold=self.bold, width=rect.width)


@dataclass(eq=False)
class Pressable(Widget):
    """Acts on a click or on Enter. Subclasses say what it looks like."""

    clicks = True

    action: Callable[[], object]
    _: KW_ONLY
    repeats: bool = False  # it acts at once, and again and again while held
    _repeater: Repeater = field(default_factory=Repeater, init=False)

    def press(self, x: float, y: float) -> None:
        if self.repeats:
            self._repeater = Repeater()
            self.action()

    def release(self, x: float, y: float) -> None:
        if not self.repeats and self.contains(x, y) and self.usable:
            self.action()

    def update(self, seconds: float) -> None:
        super().update(seconds)
        if self.repeats and self.held and self._repeater.due(seconds) and self.usable:
            self.action()

    def key(self, key: KeyPress) -> bool:
        if key.name == "ENTER":
            self.action()
        return key.name == "ENTER"


@dataclass(eq=False)
class Button(Pressable):
    label: Live[str] = ""
    icon: Live[Icon | None] = None
    _: KW_ONLY
    style: Literal["primary", "plain", "quiet"] = "plain"  # filled with the accent, raised, or bare
    lit: Live[bool] = False  # for one that switches something on
    size: float = Size.BODY
    align: Literal["left", "centre"] = "centre"
    compact: bool = False  # its icon stands for its label, so it needs a tip

    def draw(self, canvas: Canvas) -> None:
        face = now(self.label), now(self.icon), now(self.lit), self.style, self.size, self.align, self.compact
        canvas.replay((type(self).__name__, *self.state, *face), lambda: self._paint(canvas))

    def _paint(self, canvas: Canvas) -> None:
        ink = self._draw_face(canvas)
        label, icon, rect = now(self.label), now(self.icon), self.rect
        y, bold = self._middle, self.style == "primary"
        if self.compact:
            if icon:
                canvas.icon(icon, rect.x, y, ink, 20)
            else:
                canvas.numeral(label, rect.x, y, ink, 12)
            return
        side = min(self.size + 4, rect.height - 8) if label else min(22, rect.height - 10, rect.width - 8)
        lead = (side + (6 if label else 0)) if icon else 0
        room = rect.width - lead - (20 if self.align == "left" else 12)
        width = lead + min(room, canvas.measure(label, self.size, bold=bold, display=bold)) if label else lead
        left = rect.left + 12 if self.align == "left" else rect.x - width / 2
        if icon:
            canvas.icon(icon, left + side / 2, y, ink, side)
        if label:
            canvas.text(label, left + lead, y, ink, self.size, bold=bold, display=bold, width=room)

    @property
    def _middle(self) -> float:
        """The height of the middle of its face, which sinks when it is pressed."""
        return self.rect.y + (-1 if self.held or now(self.lit) else self.style != "quiet")

    def _draw_face(self, canvas: Canvas) -> Colour:
        """Returns the colour to write on it in."""
        palette, rect, enabled = canvas.palette, self.rect, now(self.enabled)
        if self.style == "primary" and enabled:
            enamel = mix(self.accent, WHITE, 0.22 * self.glow)
            draw_key(canvas, rect, enamel, edge=mix(enamel, WHITE, 0.3), down=self.held)
            return palette.ink
        if now(self.lit):
            colour = mix(palette.raised, self.accent, 0.18 + 0.06 * self.glow)
            draw_key(canvas, rect, colour, edge=self.accent, down=True)
            return palette.text
        if self.style == "quiet":
            if self.glow:
                canvas.box(rect, alpha(palette.raised, self.glow), CORNER)
            return (
                mix(palette.muted, palette.text, self.glow)
                if enabled
                else mix(palette.faint, palette.panel, 0.15)
            )
        if not enabled:
            draw_well(canvas, rect)
            return palette.faint
        edge = mix(palette.border, self.accent, 0.7 * self.glow) if self.glow else None
        draw_key(canvas, rect, mix(palette.raised, self.accent, 0.14 * self.glow), edge=edge, down=self.held)
        return palette.text


@dataclass(eq=False)
class Toggle(Pressable):
    """A switch at the right of its rectangle. `action` flips what `on` reads."""

    on: Live[bool] = False

    def draw(self, canvas: Canvas) -> None:
        palette, on = canvas.palette, now(self.on)
        track = LBWH(self.rect.right - 54, self.rect.y - 13, 48, 26)
        if on:
            canvas.box(track, mix(self.accent, WHITE, 0.12 * self.glow), 13, shade=-0.1)
        else:
            draw_well(canvas, track, edge=mix(palette.border, self.accent, self.glow), radius=13)
        draw_knob(canvas, track.right - 13 if on else track.left + 13, track.y, 10)
        canvas.text("On" if on else "Off", track.left - 10, track.y, palette.muted, Size.SMALL, align="right")
