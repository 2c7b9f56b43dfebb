"""The window's frames: as fast as the screen while anything moves, and seldom when nothing does."""

from collections.abc import Callable
from typing import Any

import arcade
import pyglet

LONGEST_FRAME = 0.05  # s; time beyond this is dropped, so a stall is never caught up
_STILL_FOR = 0.5  # s of one picture, after which the window rests
_RESTING_DRAW = 0.25  # s between the frames that find out whether the picture has changed
_HIDDEN_UPDATE = 0.25  # s
_WAKING = ("on_key", "on_mouse", "on_text", "on_file", "on_show", "on_activate", "on_expose", "on_resize")
_ONLY_IN_SIGHT = ("on_show", "on_key_press", "on_mouse_press")  # a release may come after hiding


class _TakesFiles(pyglet.window.Window):  # type: ignore[misc]
    """Arcade has no way to ask pyglet for dropped files."""

    def __init__(self, **options: Any) -> None:
        super().__init__(**options, file_drops=True)


class GameWindow(arcade.Window, _TakesFiles):
    """`refresh_rate` is in Hz. Set `is_still` to say whether a frame repeated the one before."""

    def __init__(self, width: int, height: int, refresh_rate: float) -> None:
        self.is_still: Callable[[], bool] = lambda: False
        self._error: BaseException | None = None
        self._looping = self._out_of_sight = False
        self._refresh = self._pace = 1 / refresh_rate  # s
        self._still_for = self._since_drawing = 0.0  # s
        options: dict[str, Any] = {"antialiasing": False, "enable_polling": False, "vsync": True}
        super().__init__(width, height, "Carom", resizable=True, update_rate=self._pace, **options)

    def run(self, view: arcade.View | None = None) -> None:
        """Until `arcade.exit`. It raises what any event or frame has raised."""
        self._looping = True
        try:
            super().run(view)
        finally:
            self._looping = False
        if self._error:
            raise self._error

    def close(self) -> None:
        """Arcade leaves a closed window's frames scheduled, which would crash the next one to open."""
        pyglet.clock.unschedule(self._dispatch_frame)
        super().close()

    def dispatch_event(self, *event: Any) -> None:
        name = event[0]
        if name == "on_hide":
            self._out_of_sight = True
        elif name.startswith(_WAKING):
            self._out_of_sight &= name not in _ONLY_IN_SIGHT
            self._still_for = 0.0
            self._set_pace()
        self._guarded(super().dispatch_event, *event)

    def _dispatch_frame(self, delta_time: float) -> None:
        self._guarded(self._frame, delta_time)

    def _frame(self, seconds: float) -> None:
        if self._out_of_sight:  # a run waits, but saves and exports go on
            self.dispatch_event("on_update", seconds)
        else:
            self._dispatch_updates(seconds)
            self._since_drawing += seconds
            if not self._error and (self._still_for < _STILL_FOR or self._since_drawing >= _RESTING_DRAW):
                self.draw(self._since_drawing)
                self._still_for = self._still_for + self._since_drawing if self.is_still() else 0.0
                self._since_drawing = 0.0
        self._set_pace()

    def _set_pace(self) -> None:
        in_sight = self._refresh if self._still_for < _STILL_FOR else LONGEST_FRAME
        if self._pace != (pace := _HIDDEN_UPDATE if self._out_of_sight else in_sight):
            self._pace = pace
            self.set_update_rate(pace)

    def _guarded(self, call: Callable[..., object], *arguments: Any) -> None:
        """Windows and macOS call the game from their own code, which would swallow an exception."""
        if self._error:
            return
        try:
            call(*arguments)
        except BaseException as error:
            if not self._looping:
                raise
            self._error = error
            arcade.exit()
