"""The tools, and the grid of buttons that picks one."""

import math
from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

from arcade import LBWH, XYWH, Rect

from game.level.model.registry import TABLES
from game.level.schema.tables import SOLUTION
from game.ui import moves as moves  # importing these registers their tools
from game.ui import parts as parts
from game.ui.editor import decor as decor
from game.ui.editor.layout import TOOLBOX
from game.ui.gfx.canvas import Canvas
from game.ui.gfx.icons import Icon
from game.ui.scene.handles import pulse
from game.ui.scene.views import VIEWS
from game.ui.theme import CORNER, Colour, alpha, mix
from game.ui.tool import SELECT, Tool
from game.ui.widgets import Label, Pressable, Widget
from game.ui.widgets.base import Live, grown, now

# By family. Any other is among "Parts".
_HEADINGS = {"joint": "Joints", "move": "Moves", "goal": "Rules", "rule": "Rules", "decor": "Scenery"}
_HEADING = 24
# The columns and the height of a row. The first that holds every tool is used; only tall rows show names.
_GRIDS = ((3, 54), (3, 46), (3, 42), (3, 40), (4, 34), (6, 28))


def _switch_glyph(canvas: Canvas, x: float, y: float, colour: Colour) -> None:
    canvas.box(XYWH(x, y, 18, 11), colour, 5.5, stroke=1.7)
    canvas.disc(x + 3.5, y, 2.8, colour)


def _match_glyph(canvas: Canvas, x: float, y: float, colour: Colour) -> None:
    canvas.line((x - 7, y - 1), (x - 7, y + 6), colour, 2.6)
    canvas.line((x + 7, y - 6), (x + 7, y + 1), colour, 2.6)
    canvas.disc(x, y, 2.5, colour)


_GOAL = "Click the body that must get somewhere.", "Now click the zone, part or wall that it must reach."
_STAR = "Click the body that can earn the star.", "Now click the zone, part or wall that earns it."
_SWITCH = "Click the part, zone or wall that is the switch.", "Now click the part that is its gate."
_SUPPLY = ("Click the part, fan or joint that the player may build with.",)
_RULES = (
    Tool("supply", "L", "Puts a part in the bin, which makes this a commission", Icon.GRID, _SUPPLY),
    Tool("goal", "G", "What wins the level", Icon.FLAG, _GOAL),
    Tool("star", "S", "A challenge for an extra star", Icon.STAR, _STAR),
    Tool("switch", "W", "Opens a gate when something is touched", _switch_glyph, _SWITCH),
    Tool(
        "match", "M", "A live game of Pong", _match_glyph, ("Click the ball that the match is played with.",)
    ),
)


def all_tools() -> dict[str, Tool]:
    kinds = (tool for view in VIEWS.values() for tool in view.tools)
    return {tool.name: tool for tool in (SELECT, *kinds, *_RULES)}


def tool_groups() -> dict[str, list[Tool]]:
    groups: dict[str, list[Tool]] = {heading: [] for heading in ("", "Parts", *_HEADINGS.values())}
    for tool in sorted(all_tools().values(), key=lambda tool: not tool.key.startswith("_")):  # digits first
        groups["" if tool is SELECT else _HEADINGS.get(TABLES[tool.table].family, "Parts")].append(tool)
    return groups


def draw_glyph(canvas: Canvas, name: str, x: float, y: float, colour: Colour) -> None:
    """The sign of a tool, or of a kind of table, 18 across."""
    if tool := all_tools().get(name):
        tool.draw_glyph(canvas, x, y, colour)
    else:
        canvas.icon(Icon.TICK if name == SOLUTION else Icon.GEAR, x, y, colour, 19)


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
        named, size = rect.height >= 38, min(12, 13 / canvas.look.text_scale)
        self.tool.draw_glyph(canvas, rect.x, rect.y + 8 * named, self.accent if chosen else ink)
        if named:
            name, hint = self.tool.name.capitalize(), palette.muted if chosen else palette.faint
            canvas.text(
                name, rect.x, rect.y - 11, ink, size, align="centre", bold=chosen, width=rect.width + 4
            )
            canvas.text(self.tool.key[-1:], rect.right - 8, rect.top - 9, hint, size - 2, align="centre")


def make_toolbox(
    choose: Callable[[Tool], object],
    chosen: Callable[[], Tool],
    suggested: Callable[[], str],
    clock: Live[float],
) -> list[Widget]:
    def button(tool: Tool, rect: Rect) -> ToolButton:
        return ToolButton(
            rect,
            partial(choose, tool),
            tool,
            lambda: chosen() is tool,
            lambda: suggested() == tool.name,
            clock,
            tip=f"{tool.name.capitalize()}: {tool.purpose[0].lower()}{tool.purpose[1:]}"
            + (f"  ({tool.key[-1]})" if tool.key else ""),
            focusable=False,
        )

    widgets: list[Widget] = []
    top, groups = TOOLBOX.top, tool_groups()
    for columns, height in _GRIDS:
        rows = sum(math.ceil(len(tools) / columns) for tools in groups.values())
        if rows * height + (len(groups) - 1) * _HEADING <= TOOLBOX.height:
            break
    width = TOOLBOX.width / columns
    for heading, tools in groups.items():
        if heading:
            top -= _HEADING
            rect = LBWH(TOOLBOX.left + 10, top, TOOLBOX.width - 10, 20)
            widgets.append(Label(rect, heading.upper(), size=12, bold=True, muted=True))
        for number, tool in enumerate(tools):
            top -= height * (number % columns == 0)
            widgets.append(
                button(tool, LBWH(TOOLBOX.left + number % columns * width, top + 2, width - 2, height - 2))
            )
    return widgets
