"""The bin beside the table, and the buttons that act on what is selected."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial

from arcade import LBWH, XYWH, Rect

from game.editor import shaping
from game.level.model.joints import Joint
from game.level.model.parts import Arc, Part, Zone
from game.level.plans.assembly import assemble
from game.level.plans.machines import Built, Stock, with_machine
from game.level.strings import counted
from game.player.bindings import Action
from game.ui.building.builder import Builder
from game.ui.building.keys import STOCK_KEYS, TURN
from game.ui.gfx.canvas import Canvas
from game.ui.gfx.icons import Icon
from game.ui.keys import KeyPress
from game.ui.painter import Painter
from game.ui.scene.surfaces import paint_belt_sample
from game.ui.scene.views import view_of
from game.ui.theme import alpha, mix
from game.ui.widgets import Button, Widget
from game.ui.widgets.base import Live, draw_key, draw_well, now

_GAP = 3
_LOWEST = 52
_TALLEST = 68
_LOWEST_ARC = 20  # in a lower picture, the stroke of an arc would run into the price
_LETTERS = 12.5  # the size of a cell's words, which has no room to grow with the player's setting


@dataclass(eq=False)
class BinCell(Widget):
    """A click takes its part up as a tool, a drag carries one out, and Enter puts one on the table."""

    clicks = True

    stock: Stock
    builder: Builder
    edit: Callable[[], None]  # goes back to building
    key_cap: str
    _identity: object = field(default_factory=object, init=False)

    def __post_init__(self) -> None:
        stock, job = self.stock, self.builder.document.source.job
        level = assemble(job, with_machine(job, {}, [Built(stock, shaping.set_down(stock, (0, 0)))]))
        self._painter = Painter(level, self.builder.view.accent)

    def press(self, x: float, y: float) -> None:
        self.edit()

    def drag(self, x: float, y: float) -> None:
        if self.builder.carrying or not self.contains(x, y):
            self.builder.carry(self.stock, (x, y))

    def release(self, x: float, y: float) -> None:
        self.builder.app.screen.ui.give_focus(None)
        (self.builder.drop if self.builder.carrying else self.builder.choose)(self.stock)

    def cancel(self) -> None:
        self.builder.cancel()

    def key(self, key: KeyPress) -> bool:
        if key.name == "ENTER":
            self.edit()
            self.builder.put(self.stock)
            self.builder.app.screen.ui.give_focus(None)
        return key.name == "ENTER"

    def draw(self, canvas: Canvas) -> None:
        builder = self.builder
        face = (
            builder.left(self.stock),
            builder.controller.tool is builder.tools[self.stock],
            builder.app.prefers_keys,
        )
        canvas.replay((self._identity, *self.state, *face), lambda: self._paint(canvas, *face))

    def _paint(self, canvas: Canvas, left: int, chosen: bool, using_keys: bool) -> None:
        palette, rect, cost = canvas.palette, self.rect, self.stock.supply.cost
        size = _LETTERS / canvas.look.text_scale
        if left or chosen:
            colour = mix(palette.raised, self.accent, 0.2 if chosen else 0.14 * self.glow)
            draw_key(canvas, rect, colour, edge=self.accent if chosen else None, down=chosen)
        else:
            draw_well(canvas, rect)
        cap = 14 if using_keys and self.key_cap else 0
        picture = XYWH(rect.x + cap / 2, rect.y + 1, rect.width - 16 - cap, max(rect.height - 38, 14))
        with canvas.fade(1 if left else 0.3):
            self._paint_part(canvas, picture)
        ink, top = palette.text if left or chosen else palette.faint, rect.top - 11
        noun, room = self.stock.noun, rect.width - 4
        fitting = size * min(max(0.98 * room / max(canvas.measure(noun, size), 1), 0.75), 1)
        canvas.text(noun, rect.x, rect.bottom + 12, ink, fitting, align="centre", width=room)
        count, price = f"×{left}", f"£{cost:,}" if cost else ""
        fitting = size * min((rect.width - 13) / canvas.measure(count + price, size, bold=True), 1)
        canvas.text(count, rect.left + 5, top, ink, fitting, bold=True)
        canvas.text(price, rect.right - 5, top, palette.star, fitting, align="right", bold=True)
        if cap:
            canvas.box(XYWH(rect.left + 10, rect.y, 14, 16), alpha(palette.room, 0.85), 3)
            canvas.text(self.key_cap, rect.left + 10, rect.y, palette.text, size, align="centre", bold=True)

    def _paint_part(self, canvas: Canvas, rect: Rect) -> None:
        """As it looks on the table or, if it is not solid or will not fit, by its sign in the editor."""
        pattern, roles = self.stock.pattern, self._painter.roles(canvas)
        if isinstance(pattern, Part) and pattern.belt:
            paint_belt_sample(canvas, rect, pattern.belt, canvas.palette.muted)
            return
        if isinstance(pattern, Part) and not (isinstance(pattern, Arc) and rect.height < _LOWEST_ARC):
            index = next(index for index, part in enumerate(roles.parts) if part.id == f"{self.stock.name}#1")
            self._painter.paint_sample(canvas, roles.start, index, rect)
            return
        if isinstance(pattern, Zone) and any(pattern.push):
            way = complex(*pattern.push) / math.hypot(*pattern.push)
            for lane in (-1, 0, 1):
                middle = complex(rect.x, rect.y) + way * complex(2 - 4 * abs(lane), 6 * lane)
                tail, neck, head = ((each.real, each.imag) for each in (middle + way * n for n in (-7, 2, 8)))
                canvas.line(tail, neck, self.accent, 1.7)
                canvas.wedge(neck, head, self.accent, 6)
            return
        tools = view_of(type(pattern)).tools
        name = "" if isinstance(pattern, Joint) else pattern.noun
        for tool in [tool for tool in tools if tool.name == name] or tools[:1]:
            tool.draw_glyph(canvas, rect.x, rect.y, self.accent)


def make_bin(builder: Builder, room: Rect, edit: Callable[[], None]) -> list[BinCell]:
    """Two abreast from the top of the room, which they need not fill; or three, if two would be too low."""
    count = len(builder.stocks)
    abreast = 2 if math.ceil(count / 2) * _LOWEST <= room.height + _GAP else 3
    rows = math.ceil(count / abreast)
    width, height = (room.width + _GAP) / abreast, min((room.height + _GAP) // rows, _TALLEST)
    cells = []
    for number, stock in enumerate(builder.stocks):
        row, column = divmod(number, abreast)
        rect = LBWH(
            room.left + column * width, room.top - (row + 1) * height + _GAP, width - _GAP, height - _GAP
        )
        key_cap = STOCK_KEYS[number : number + 1]
        cells.append(BinCell(rect, stock, builder, edit, key_cap, tip=_tip(stock, key_cap)))
    return cells


def _tip(stock: Stock, key_cap: str) -> str:
    pattern = stock.pattern
    facts = view_of(type(pattern)).facts(pattern)
    if isinstance(pattern, Part):
        facts += [f"{getattr(pattern, 'mass', None) or 1:g} kg"] if pattern.movable else []
        facts += [f"runs at {abs(pattern.belt):g} m/s"] if pattern.belt else []
        facts += [f"bounce {pattern.bounce:g}"] if pattern.bounce < 1 else []
        facts += [f"breaks after {counted(pattern.breaks, 'hit')}"] if pattern.breaks else []
        facts += ["solid from one side"] if getattr(pattern, "one_way", False) else []
    for name in ("length", "width", "radius"):
        facts += [f"{name} up to {stock.limits[name][1]:g} m"] if name in stock.limits else []
    words = f"{stock.noun.capitalize()}: {', '.join(facts)}" if facts else stock.noun.capitalize()
    return f"{words}. Press {key_cap} to add one." if key_cap else words


def make_part_buttons(builder: Builder, take: Callable[[], Rect], building: Live[bool]) -> list[Button]:
    """`take` gives each one's place."""
    key_for = builder.app.key_for

    def button(icon: Icon, tip: str, action: Callable[[], object], able: Callable[[], object]) -> Button:
        return Button(
            take(),
            action,
            icon=icon,
            tip=tip,
            enabled=lambda: now(building) and bool(able()),
            focusable=False,
            repeats=icon not in (Icon.COPY, Icon.BIN),
        )

    turns, sizes, any_part = (
        partial(getattr, builder, name) for name in ("can_turn", "can_resize", "selected")
    )
    left, right = (
        f"{each.label}  ({key_for(each)}, or the wheel)" for each in (Action.TURN_LEFT, Action.TURN_RIGHT)
    )
    return [
        button(Icon.RETRY, left, partial(builder.turn, TURN), turns),
        button(Icon.CLOCKWISE, right, partial(builder.turn, -TURN), turns),
        button(Icon.MINUS, "Smaller  (S)", partial(builder.resize, -1), sizes),
        button(Icon.PLUS, "Larger  (W)", partial(builder.resize, 1), sizes),
        button(Icon.COPY, "Copy  (C)", builder.copy, any_part),
        button(
            Icon.BIN, f"Put back  ({key_for(Action.PUT_BACK)}, or a right click)", builder.delete, any_part
        ),
    ]
