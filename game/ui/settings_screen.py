"""The settings: sound, display and key bindings."""

from collections.abc import Callable
from functools import partial

from arcade import LBWH, Rect

from game.desktop import CTRL
from game.player.bindings import DEFAULT_BINDINGS, Action, rebound
from game.player.settings import TEXT_SCALES
from game.ui.app import App
from game.ui.gfx.canvas import Canvas
from game.ui.keys import KeyPress
from game.ui.page import Page
from game.ui.screen import Screen
from game.ui.sound.synthesis import Cue
from game.ui.theme import ACCENT, Size
from game.ui.widgets import Button, Choice, Dialog, Label, Slider, Toggle, Widget
from game.ui.widgets.base import draw_panel

_GENERAL = LBWH(40, 40, 430, 580)
_KEYS = LBWH(490, 40, 750, 580)
_INSET = 24
_KEY_ROWS = len(Action) // 2 + 1  # in two columns, with a cell to spare for the reset
_KEY_PITCH = 446 / _KEY_ROWS
_FIXED_KEYS = (
    "Tab and the arrow keys move round a screen, Enter presses, and Escape goes back. "
    f"With {CTRL}, the arrows set an aim's speeds across and up."
)


class KeyPrompt(Dialog):
    def __init__(self, app: App, action: Action) -> None:
        text = f"Press the new key. It is now {app.key_for(action)}."
        super().__init__(app.canvas, action.label, text, [("Cancel", None)])
        self._app, self._action = app, action

    def key(self, key: KeyPress) -> None:
        if key.name in ("ESCAPE", "ENTER"):
            self.answer()
            return
        try:
            self._app.change_settings(keys=rebound(self._app.settings.keys, self._action, key.name))
        except ValueError as error:
            self._app.warn(str(error))
        else:
            self.answer()


class SettingsScreen(Page):
    def __init__(self, app: App, back: Screen) -> None:
        super().__init__(app, "Settings", back)
        self.volume = Slider(self._control(0, 200), lambda: app.settings.volume, self._set_volume)
        self.toggles = {
            name: Toggle(self._control(row, 110), partial(self._flip, name), partial(self._read, name))
            for row, name in enumerate(("fullscreen", "reduced_motion", "high_contrast"), start=1)
        }
        self.text_size = Choice(
            self._row(5).move(0, 22),
            ("Normal", "Large", "Largest"),
            lambda: TEXT_SCALES.index(app.settings.text_scale),
            lambda index: app.change_settings(text_scale=TEXT_SCALES[index]),
        )
        names = ("Volume", "Fullscreen", "Reduced motion", "High contrast", "Text size")
        widgets: list[Widget] = [Label(self._row(row), name) for row, name in enumerate(names)]
        self.key_buttons: dict[Action, Button] = {}
        for number, action in enumerate(Action):
            cell = _key_cell(number)
            widgets.append(
                Label(
                    LBWH(cell.left, cell.bottom, cell.width - 124, cell.height), action.label, size=Size.SMALL
                )
            )
            self.key_buttons[action] = self._key_button(
                cell, partial(app.key_for, action), partial(self._prompt, action)
            )
        reset = self._key_button(_key_cell(len(Action)), lambda: "Reset keys", self._reset_keys)
        reset.style = "quiet"
        reset.enabled = lambda: app.settings.keys != DEFAULT_BINDINGS
        controls = [self.volume, *self.toggles.values(), self.text_size, *self.key_buttons.values(), reset]
        self.ui.set([*widgets, *controls, self.back_button])
        self.ui.give_focus(self.volume)

    def draw(self, canvas: Canvas) -> None:
        super().draw(canvas)
        for panel, heading in ((_GENERAL, "SOUND AND DISPLAY"), (_KEYS, "KEYS")):
            draw_panel(canvas, panel)
            canvas.text(
                heading, panel.left + _INSET, panel.top - 32, ACCENT, Size.SMALL, bold=True, display=True
            )
        width = _KEYS.width - 2 * _INSET
        canvas.paragraph(
            _FIXED_KEYS, _KEYS.left + _INSET, _KEYS.bottom + 68, width, canvas.palette.muted, Size.SMALL
        )

    def _row(self, row: int) -> Rect:
        return LBWH(_GENERAL.left + _INSET, _GENERAL.top - 108 - 72 * row, _GENERAL.width - 2 * _INSET, 44)

    def _control(self, row: int, width: float) -> Rect:
        rect = self._row(row)
        return LBWH(rect.right - width, rect.bottom, width, rect.height)

    def _key_button(self, cell: Rect, label: Callable[[], str], action: Callable[[], None]) -> Button:
        return Button(LBWH(cell.right - 120, cell.bottom, 120, cell.height), action, label, size=Size.SMALL)

    def _read(self, name: str) -> bool:
        return bool(getattr(self.app.settings, name))

    def _flip(self, name: str) -> None:
        self.app.change_settings(**{name: not self._read(name)})

    def _set_volume(self, volume: float) -> None:
        self.app.change_settings(volume=volume)
        self.app.sounds.play(Cue.PRESS)

    def _prompt(self, action: Action) -> None:
        self.app.ask(KeyPrompt(self.app, action))

    def _reset_keys(self) -> None:
        self.app.change_settings(keys=DEFAULT_BINDINGS)


def _key_cell(number: int) -> Rect:
    column, row = divmod(number, _KEY_ROWS)
    width = (_KEYS.width - 2 * _INSET - 36) / 2
    return LBWH(
        _KEYS.left + _INSET + column * (width + 36),
        _KEYS.top - 54 - _KEY_PITCH * (row + 1),
        width,
        _KEY_PITCH - 4,
    )
