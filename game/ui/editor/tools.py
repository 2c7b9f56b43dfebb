"""The tools, and the column of buttons that picks one."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

from arcade import LBWH, XYWH

from game.ui.editor.layout import TOOLBOX
from game.ui.gfx.canvas import Canvas
from game.ui.gfx.icons import Icon
from game.ui.scene.handles import pulse
from game.ui.theme import CORNER, Colour, Size, alpha, mix
from game.ui.widgets import Label, Pressable, Widget
from game.ui.widgets.base import Live, grown, now


class Tool(NamedTuple):
    name: str  # a shape of `game.editor.creating`, or a table
    key: str
    purpose: str
    prompts: tuple[str, ...]  # for each click that it takes


_DRAW = ("Click the table to put one down, or drag to draw it to size.",)
SELECT = Tool("select", "V", "Select, move and resize", ())
GROUPS = {
    "": (SELECT,),
    "Parts": (
        Tool("ball", "_1", "A round body", _DRAW),
        Tool("block", "_2", 'A rectangular body. Turn off "fixed" and it slides', _DRAW),
        Tool(
            "line", "_3", "A thin fixed wall at any angle", ("Drag from one end of the line to the other.",)
        ),
        Tool("paddle", "_4", "A bat that slides along one axis", _DRAW),
        Tool("car", "_5", "A soft body that drives itself", _DRAW),
        Tool("bumper", "_8", "A round post that kicks away whatever hits it", _DRAW),
        Tool("ring", "_6", "A round zone that stops nothing: a target, a trigger or a hazard", _DRAW),
        Tool("area", "_7", "A rectangular zone that stops nothing: a target, a trigger or a hazard", _DRAW),
    ),
    "Moves": (
        Tool("aim", "A", "The player launches a body", ("Click the body that the player will launch.",)),
        Tool("place", "D", "The player sets a part down", ("Click the part that the player will set down.",)),
        Tool(
            "tune", "U", "The player picks a mass or a bounce", ("Click the part that the player will tune.",)
        ),
        Tool(
            "time", "T", "The player picks when a body is let go", ("Click the body that will be held back.",)
        ),
    ),
    "Rules": (
        Tool(
            "goal",
            "G",
            "What wins the level",
            (
                "Click the body that must get somewhere.",
                "Now click the zone, part or wall that it must reach.",
            ),
        ),
        Tool(
            "star",
            "S",
            "A challenge for an extra star",
            ("Click the body that can earn the star.", "Now click the zone, part or wall that earns it."),
        ),
        Tool(
            "switch",
            "W",
            "Opens a gate when something is touched",
            ("Click the part, zone or wall that is the switch.", "Now click the part that is its gate."),
        ),
        Tool("match", "M", "A live game of Pong", ("Click the ball that the match is played with.",)),
    ),
}
TOOLS = {tool.name: tool for group in GROUPS.values() for tool in group}

_ICONS = {
    "tune": Icon.SLIDERS,
    "time": Icon.CLOCK,
    "goal": Icon.FLAG,
    "star": Icon.STAR,
    "solution": Icon.TICK,
}
_ROW, _HEADING = 35, 29


def draw_glyph(canvas: Canvas, name: str, x: float, y: float, colour: Colour) -> None:
    """The sign of a tool, or of a kind of table, 18 across."""
    match name:
        case "select":
            canvas.wedge((x + 1, y - 1), (x - 6, y + 8), colour, 11)
            canvas.line((x, y), (x + 5, y - 7), colour, 2.6)
        case "ball":
            canvas.disc(x, y, 7, colour)
        case "block":
            canvas.box(XYWH(x, y, 14, 14), colour, 2.5)
        case "line":
            canvas.line((x - 7, y - 6), (x + 7, y + 6), colour, 2.6)
        case "paddle":
            canvas.box(XYWH(x, y, 6, 17), colour, 3)
        case "car":
            canvas.ring(x, y, 8, colour, 1.8)
            canvas.wedge((x - 3, y), (x + 5, y), colour, 8)
        case "ring":
            canvas.ring(x, y, 8, colour, 1.8)
        case "area":
            canvas.box(XYWH(x, y, 17, 13), colour, 3, stroke=1.8)
        case "aim":
            canvas.disc(x - 5, y - 5, 3.4, colour)
            canvas.arrow((x - 2, y - 2), (x + 8, y + 8), colour, 1.6)
        case "place":
            canvas.dashed_box(XYWH(x, y, 15, 15), colour, 1.5, dash=3)
            canvas.disc(x, y, 3, colour)
        case "switch":
            canvas.box(XYWH(x, y, 18, 11), colour, 5.5, stroke=1.7)
            canvas.disc(x + 3.5, y, 2.8, colour)
        case "match":
            canvas.line((x - 7, y - 1), (x - 7, y + 6), colour, 2.6)
            canvas.line((x + 7, y - 6), (x + 7, y + 1), colour, 2.6)
            canvas.disc(x, y, 2.5, colour)
        case _:
            canvas.icon(_ICONS.get(name, Icon.GEAR), x, y, colour, 19)


@dataclass(eq=False)
class ToolButton(Pressable):
    tool: Tool
    chosen: Live[bool]
    suggested: Live[bool]
    clock: Live[float]

    def draw(self, canvas: Canvas) -> None:
        chosen = now(self.chosen)
        if suggested := now(self.suggested) and not chosen:
            glow = alpha(self.accent, 0.25 + 0.5 * pulse(canvas, now(self.clock)))
            canvas.box(grown(self.rect, 1), glow, CORNER + 1, stroke=1.5)
        canvas.replay(
            (self.tool, *self.state, chosen, suggested), lambda: self._paint(canvas, chosen, suggested)
        )

    def _paint(self, canvas: Canvas, chosen: bool, suggested: bool) -> None:
        palette, rect = canvas.palette, self.rect
        if chosen:
            canvas.box(rect, mix(palette.raised, self.accent, 0.2), CORNER)
            canvas.box(rect, self.accent, CORNER, stroke=1.5)
        elif self.glow:
            canvas.box(rect, alpha(palette.raised, self.glow), CORNER)
        ink = palette.text if chosen or suggested else mix(palette.muted, palette.text, 0.4 + 0.6 * self.glow)
        draw_glyph(canvas, self.tool.name, rect.left + 19, rect.y, self.accent if chosen else ink)
        canvas.text(self.tool.name.capitalize(), rect.left + 37, rect.y, ink, Size.SMALL, bold=chosen)
        canvas.text(
            self.tool.key[-1],
            rect.right - 13,
            rect.y,
            palette.muted if chosen else palette.faint,
            12,
            align="centre",
        )


def make_toolbox(
    choose: Callable[[Tool], object],
    chosen: Callable[[], Tool],
    suggested: Callable[[], str],
    clock: Live[float],
) -> list[Widget]:
    def button(tool: Tool, top: float) -> ToolButton:
        return ToolButton(
            LBWH(TOOLBOX.left, top - _ROW + 2, TOOLBOX.width, _ROW - 2),
            partial(choose, tool),
            tool,
            lambda: chosen() is tool,
            lambda: suggested() == tool.name,
            clock,
            tip=f"{tool.purpose}  ({tool.key[-1]})",
            focusable=False,
        )

    widgets: list[Widget] = []
    top = TOOLBOX.top
    for heading, tools in GROUPS.items():
        if heading:
            top -= _HEADING
            rect = LBWH(TOOLBOX.left + 10, top, TOOLBOX.width - 10, 20)
            widgets.append(Label(rect, heading.upper(), size=12, bold=True, muted=True))
        for tool in tools:
            widgets.append(button(tool, top))
            top -= _ROW
    return widgets
