"""Dialogs for authors: a menu, a prompt for text, and the card of shortcuts."""

from collections.abc import Callable, Sequence
from functools import partial

from arcade import LBWH, LRBT, XYWH, Rect
from arcade.types import AnchorPoint

from game.desktop import CTRL
from game.player.bindings import Action
from game.ui.app import App
from game.ui.editor.text_field import TextField
from game.ui.editor.tools import tool_groups
from game.ui.gfx.canvas import Canvas
from game.ui.theme import HEIGHT, WIDTH, Size
from game.ui.widgets import Button, Dialog, Label, Pressable, Scroller
from game.ui.widgets.base import draw_panel, grown
from game.ui.widgets.dialog import Answer
from game.ui.widgets.key_list import KeyList

_ITEM, _FIELD = 30, 54  # heights
_MOST_IN_SIGHT = 11
_MOST_ITEMS = 300


class Menu(Dialog):
    """A list that drops from a rectangle. A click anywhere else closes it."""

    def __init__(self, canvas: Canvas, under: Rect, answers: Sequence[Answer], chosen: str = "") -> None:
        super().__init__(canvas, "", "", [])
        answers = answers[:_MOST_ITEMS]
        widest = max(canvas.measure(label, Size.SMALL) for label, _ in answers)
        width, height = (
            min(max(under.width, widest + 50), 420),
            min(len(answers), _MOST_IN_SIGHT) * _ITEM + 16,
        )
        bottom = (
            under.bottom - 4 - height if under.bottom > height + 12 else min(under.top + 4, HEIGHT - height)
        )
        self.rect = LBWH(min(under.left, WIDTH - 8 - width), bottom, width, height)
        self.items = [
            Button(
                LBWH(self.rect.left + 6, self.rect.top - 8 - (row + 1) * _ITEM, width - 18, _ITEM),
                partial(self.answer, action),
                label,
                style="quiet",
                lit=label == chosen,
                size=Size.SMALL,
                align="left",
            )
            for row, (label, action) in enumerate(answers)
        ]
        elsewhere = Pressable(XYWH(0, 0, 1e6, 1e6), self.answer, focusable=False)
        self.group.set([elsewhere, Scroller(self.rect, self.items)])
        self.group.give_focus(next((item for item in self.items if item.label == chosen), self.items[0]))

    def draw(self, canvas: Canvas, show_focus: bool) -> None:
        draw_panel(canvas, grown(self.rect, 1), floating=True)
        self.group.draw(canvas, show_focus)


class Prompt(Dialog):
    """Asks for a line of text for each label. `accept` is given them in order. The first is never empty."""

    def __init__(
        self,
        app: App,
        title: str,
        text: str,
        verb: str,
        fields: dict[str, str],
        accept: Callable[..., object],
    ) -> None:
        def answer() -> None:
            self.group.give_focus(None)  # which takes what is being typed
            first, *others = (typed.strip() for typed in self._typed.values())
            accept(first or next(iter(fields.values())), *others)

        answers = [(verb, answer), ("Cancel", None)]
        super().__init__(app.canvas, title, text, answers, foot=_FIELD * len(fields) + 12)
        self._typed, self.fields, labels = dict(fields), list[TextField](), []
        indent = 90 * app.canvas.look.text_scale * (len(fields) > 1)
        for row, label in enumerate(fields):
            rect = LBWH(self.foot.left, self.foot.top - _FIELD * (row + 1), self.foot.width, 42)
            labels += [
                Label(rect.resize(width=indent, anchor=AnchorPoint.CENTER_LEFT), label, muted=True)
            ] * bool(indent)
            self.fields.append(
                TextField(
                    LRBT(rect.left + indent, rect.right, rect.bottom, rect.top),
                    app,
                    partial(self._typed.__getitem__, label),
                    partial(self._typed.__setitem__, label),
                    partial(self.answer, answer),
                    size=Size.BODY,
                )
            )
        self.group.set([*labels, *self.fields, *self.group.widgets])
        self.group.give_focus(self.fields[0])


class ShortcutsCard(KeyList):
    def __init__(self, app: App) -> None:
        def keys(*actions: Action) -> str:
            return "  ".join(map(app.key_for, actions))

        rows = [
            *(
                (" ".join(tool.key[-1:] for tool in tools), f"Tools: {tools[0].name} to {tools[-1].name}")
                for heading, group in tool_groups().items()
                if heading and (tools := [tool for tool in group if tool.key])
            ),
            ("Click, Shift-click, drag a box", "Select"),
            (f"[  ]  and {CTRL}+A", "Previous, next, all"),
            ("Drag, or the arrow keys", "Move (Shift: further)"),
            (f"{CTRL} while dragging", "Leave the grid"),
            ("Shift while dragging an end", "Part it from other lines"),
            (keys(Action.TURN_LEFT, Action.TURN_RIGHT), "Turn by 15° (Shift: 1°)"),
            (f"{CTRL}+F  (Shift: upside down)", "Flip"),
            (f"{CTRL}+C,  {CTRL}+X,  {CTRL}+V", "Copy, cut, paste"),
            (f"{CTRL}+D,  Delete", "Duplicate, delete"),
            (f"{CTRL}+L", "Lock, unlock"),
            ("Home,  End", "Scenery on top, behind"),
            (f"{CTRL}+Z,  {CTRL}+Y", "Undo, redo"),
            ("Wheel, or  -  =", "Zoom"),
            (f"Right drag, or {CTRL}+arrows", "Pan"),
            ("F", "Fit the table"),
            ("Enter", "Use the tool"),
            ("Tab", "Go to the fields"),
            (keys(Action.EDIT), "Play, and come back"),
            (f"{CTRL}+S  (Shift: a copy)", "Save"),
        ]
        half = (len(rows) + 1) // 2
        super().__init__(app.canvas, "Shortcuts", rows[:half], rows[half:])
