"""The one Arcade view. It hosts the game's own screens, and routes time and input to them."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import arcade
from arcade.clock import GLOBAL_CLOCK, GLOBAL_FIXED_CLOCK

from game.player.bindings import Action, key_cap
from game.player.progress import Progress
from game.player.settings import SavedSettings, Settings
from game.ui.gfx.canvas import Canvas
from game.ui.keys import ARROWS, Keyboard, KeyPress
from game.ui.loop import LONGEST_FRAME
from game.ui.room import Room
from game.ui.screen import Mouse, Screen
from game.ui.sound.mixer import Sounds
from game.ui.sound.synthesis import Cue
from game.ui.theme import Look, alpha, ease_out
from game.ui.thumbnails import Thumbnails
from game.ui.widgets import Dialog, Group
from game.ui.widgets.notes import Toasts

_FADE_OUT, _FADE_IN = 0.09, 0.22  # s
_SAVE_EVERY = 5.0  # s
_ATTENTION = 20.0  # s after the player's last input, for which handles glow and goals ripple
_NUDGE = 3  # pixels; the mouse may move this far without taking over from the keys


class App(arcade.View):
    def __init__(self, window: arcade.Window, canvas: Canvas | None = None) -> None:
        super().__init__(window)
        self.canvas = canvas or Canvas(window)
        self.thumbnails = Thumbnails(self.canvas)
        self.sounds = Sounds()
        self.toasts = Toasts()
        self.room = Room()  # of the latest frame
        self.keyboard = Keyboard()
        self.progress = Progress(self.warn)
        self._settings = SavedSettings(self.warn)
        self.screen = Screen()
        self.time = 0.0  # s, for animation
        self.idle_clock = 0.0  # s, for what only catches the eye. It stops when nobody seems to be looking.
        self.has_focus = True
        self._attention = _ATTENTION  # s left
        self._wheel = 0.0  # the part of a notch that a trackpad has sent so far
        self.pointer = (-1.0, -1.0)  # on the canvas
        self.using_keys = False  # the keyboard was used last, so the focus is shown
        self._mouse_used = False
        self.chores: list[Callable[[], bool]] = []  # each is called once a frame until it returns False
        self.last_played: Path | None = None
        self.quitting = False
        self.instead_of_quitting: Callable[[], None] | None = None  # set while a chore would be lost
        self.when_ready: Callable[[Screen], Screen] = lambda screen: screen  # or what to show until it is
        self.take_files: Callable[[list[Path]], object] = lambda files: None  # those dropped on the window
        self._next: Screen | None = None
        self._veil = 0.0  # 1 hides the screen
        self._dragging: Mouse | None = None  # the button that the screen itself was pressed with
        self._since_saving = 0.0
        GLOBAL_CLOCK.set_max_deltatime(LONGEST_FRAME)
        self._apply_settings()

    @property
    def settings(self) -> Settings:
        return self._settings.current

    @property
    def fraction(self) -> float:
        """How far this frame lies between one fixed update and the next."""
        return min(max(GLOBAL_FIXED_CLOCK.fraction, 0.0), 1.0)

    @property
    def prefers_keys(self) -> bool:
        """Whether prompts name keys: they do until the mouse is first used, too."""
        return self.using_keys or not self._mouse_used

    @property
    def changing_screen(self) -> bool:
        return self._next is not None

    def change_settings(self, **values: Any) -> None:
        self._settings.change(**values)
        self._apply_settings()

    def attend(self) -> None:
        """Keep `idle_clock` going: the player has done something, or has a run to watch."""
        self._attention = _ATTENTION

    def key_for(self, action: Action) -> str:
        return key_cap(self.settings.keys[action])

    def tip_for(self, action: Action) -> str:
        return f"{action.label}  ({self.key_for(action)})"

    def with_keys(self, text: str) -> str:
        """With the player's key in place of each action that it names, as in "Press {RUN}"."""
        return text.format_map({action.name: self.key_for(action) for action in Action})

    def ask(self, dialog: Dialog) -> None:
        self.interrupt()
        self.screen.open_dialog(dialog)

    def warn(self, message: str) -> None:
        self.toasts.show(message, bad=True)

    def go(self, screen: Screen) -> None:
        """Ease out of this screen and into another. From now on the old one gets no input."""
        self.interrupt()
        self._next = screen

    def show(self, screen: Screen) -> None:
        """Change screen at once."""
        self.interrupt()
        self.keyboard.stop_repeating()
        screen = self.when_ready(screen)
        self.screen.leave()
        self._next, self.screen = None, screen
        self.toasts.berth = None
        screen.enter()
        self._save_player()

    def interrupt(self) -> None:
        """Call off any drag."""
        self._group.cancel()
        if self._dragging:
            self._dragging = None
            self.screen.mouse_handler.cancel()

    def save_work(self) -> None:
        try:
            self.screen.save_work()
        finally:
            self._save_player()

    def quit(self) -> None:
        (self.instead_of_quitting or self.quit_now)()

    def quit_now(self) -> None:
        self.quitting = True
        arcade.exit()

    def on_close(self) -> bool:
        if self.screen.may_quit():
            self.quit()
        return True

    def on_fixed_update(self, delta_time: float) -> None:
        self.screen.fixed_update()

    def on_update(self, delta_time: float) -> None:
        self.time += delta_time
        self._attention = max(self._attention - delta_time, 0.0)
        self.idle_clock += delta_time * min(self._attention, 1.0)  # it slows through the last second
        self._ease(delta_time)
        if key := self.keyboard.repeated(delta_time):
            self._route(key)
        self.screen.update(delta_time)
        self.screen.ui.update(delta_time)
        if dialog := self.screen.dialog:
            dialog.update(delta_time)
        self.toasts.update(delta_time)
        for chore in list(self.chores):
            if not chore():
                self.chores.remove(chore)
        self._since_saving += delta_time
        if self._since_saving > _SAVE_EVERY:
            self._save_player()

    def on_draw(self) -> None:
        canvas, screen = self.canvas, self.screen
        self.room = Room()
        with canvas.frame():
            screen.draw(canvas)
            screen.draw_widgets(canvas, self.using_keys and not screen.dialog)
            screen.draw_over(canvas)
            if screen.dialog:
                screen.dialog.draw(canvas, self.using_keys)
            if not self.using_keys:
                self._group.draw_tooltip(canvas)
            if self._veil:
                canvas.fill(canvas.whole_window, alpha(canvas.palette.room, 1 - ease_out(1 - self._veil)))
            self.toasts.draw(canvas)

    def on_mouse_motion(self, x: int, y: int, dx: int, dy: int) -> None:
        if not self._point(x, y):
            return
        if abs(dx) + abs(dy) > _NUDGE:
            self.using_keys, self._mouse_used = False, True
        if self._dragging:
            self.screen.mouse_handler.drag(*self.pointer)
            return
        self._group.hover(*self.pointer)
        if not (self.screen.dialog or self._group.held):
            self.screen.mouse_handler.hover(*self.pointer)

    def on_mouse_drag(self, x: int, y: int, dx: int, dy: int, _buttons: int, _modifiers: int) -> bool:
        self.on_mouse_motion(x, y, dx, dy)
        return True

    def on_mouse_press(self, x: int, y: int, button: int, modifiers: int) -> None:
        if not self._point(x, y) or button not in tuple(Mouse):
            return
        self.using_keys, self._mouse_used = False, True
        self.interrupt()
        group = self._group
        taken = group.press(*self.pointer) if button == Mouse.LEFT else group.at(*self.pointer) is not None
        if group.held and group.held.clicks:
            self.sounds.play(Cue.PRESS)
        if not taken and group is self.screen.ui:
            self._dragging = Mouse(button)
            self.screen.mouse_handler.press(*self.pointer, Mouse(button))

    def on_mouse_release(self, x: int, y: int, button: int, modifiers: int) -> None:
        if not self._point(x, y):
            return
        if button == self._dragging:
            self._dragging = None
            self.screen.mouse_handler.release(*self.pointer)
        elif button == Mouse.LEFT:
            self._group.release(*self.pointer)

    def on_mouse_scroll(self, x: int, y: int, scroll_x: float, scroll_y: float) -> None:
        if not (scroll_y and self._point(x, y)):
            return
        turned = round(scroll_y + (self._wheel if self._wheel * scroll_y > 0 else 0.0), 6)
        notches = int(turned)
        self._wheel = turned - notches
        if notches and not self._group.scroll(*self.pointer, notches) and not self.screen.dialog:
            self.screen.mouse_handler.scroll(*self.pointer, notches)

    def on_key_press(self, symbol: int | None, modifiers: int) -> bool:
        if key := self.keyboard.press(symbol, modifiers, self.settings):
            self._route(key)
        return True

    def on_key_release(self, _symbol: int | None, _modifiers: int) -> bool:
        self.keyboard.release(_symbol)
        return True

    def on_text(self, text: str) -> None:
        if key := self.keyboard.type(text, self.settings):
            self._route(key)
        if not self._next and self._group.focus and text.isprintable():
            self._group.focus.text(text)

    def on_file_drop(self, x: int, y: int, paths: list[str]) -> None:
        self.take_files([Path(path) for path in paths])

    def on_activate(self) -> None:
        self.has_focus = True
        self.attend()

    def on_deactivate(self) -> None:
        self.has_focus, self._attention = False, min(self._attention, 1.0)
        self._forget_input()
        self.screen.lose_focus()

    def on_hide(self) -> None:
        self.on_deactivate()

    @property
    def _group(self) -> Group:
        return self.screen.dialog.group if self.screen.dialog else self.screen.ui

    def _point(self, x: float, y: float) -> bool:
        """Note where the mouse is, and say whether the screen still takes input."""
        self.attend()
        self.pointer = self.canvas.from_window(x, y)
        return self._next is None

    def _route(self, key: KeyPress) -> None:
        screen = self.screen
        self.attend()
        if self._next:
            return
        if key.name in ("TAB", "ENTER") or key.name in ARROWS or not self._mouse_used:
            self.using_keys = True
        if key.name == "ESCAPE" and (self._dragging or self._group.held):
            self.interrupt()
        elif screen.dialog:
            screen.dialog.key(key)
        elif screen.ui.offer(key) or screen.key(key):
            return
        elif key.action is Action.FULLSCREEN:
            self.change_settings(fullscreen=not self.settings.fullscreen)
        elif key.name == "ESCAPE":
            screen.back()
        else:
            focus = screen.ui.focus
            screen.ui.navigate(key)
            if screen.ui.focus is not focus:
                self.sounds.play(Cue.TICK)

    def _ease(self, seconds: float) -> None:
        if self.settings.reduced_motion:
            seconds = 1.0
        if self._next:
            self._veil = min(1.0, self._veil + seconds / _FADE_OUT)
            if self._veil < 1:
                return
            self.show(self._next)
        self._veil = max(0.0, self._veil - seconds / _FADE_IN)

    def _apply_settings(self) -> None:
        settings = self.settings
        self.canvas.look = Look(settings.text_scale, settings.reduced_motion, settings.high_contrast)
        self.sounds.volume = settings.volume
        self.chores.append(self._apply_fullscreen)

    def _apply_fullscreen(self) -> bool:
        """A chore, since X11 makes a new window: not a thing to do inside the old one's key press."""
        if self.window.fullscreen != self.settings.fullscreen:
            self.window.set_fullscreen(self.settings.fullscreen)
            self._forget_input()
        return False

    def _forget_input(self) -> None:
        """What is held down now will be let go elsewhere, unheard."""
        self.interrupt()
        self.keyboard.release_all()
        # On X11 pyglet would take the next press of such a key for a repeat.
        getattr(self.window, "pressed_keys", set()).clear()

    def _save_player(self) -> None:
        self._since_saving = 0.0
        self.progress.save()
        self._settings.save()
