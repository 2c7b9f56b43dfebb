"""What is read while playing lies over the header and never over the table, and it shows one at a time.

A toast comes first, then a hint or the lens's numbers, then a run's ending, and last how to use
the tool in hand.
"""

from collections.abc import Callable

from game.player.bindings import Action
from game.ui.app import App
from game.ui.gfx.canvas import Canvas
from game.ui.instruments.drafting import Drafting
from game.ui.keys import KeyPress
from game.ui.overlays.lens_table import paint_lens_table
from game.ui.play.band import Message
from game.ui.play.hints import HintStrip
from game.ui.play.mode import Mode
from game.ui.room import Room
from game.ui.widgets.notes import draw_in_berth


class Notices:
    def __init__(self, app: App, hints: HintStrip, mode: Callable[[], Mode], drafting: Drafting) -> None:
        self._app, self._hints, self._mode, self._drafting = app, hints, mode, drafting
        self.berth = app.toasts.berth = hints.rect
        self._wants_numbers = False
        self._ending: Message | None = None

    @property
    def lens_is_on(self) -> bool:
        return self._mode().lens

    @property
    def has_numbers(self) -> bool:
        return self._wants_numbers and self.lens_is_on and not (self._hints.is_open or self._hints.set_aside)

    @property
    def hides_ending(self) -> bool:
        return bool(self._ending and (self._app.toasts.texts or self._hints.is_shown or self.has_numbers))

    def update(self, ending: Message | None) -> None:
        """A new ending sets a hint or the numbers aside, until it goes or they are asked for again."""
        if ending != self._ending:
            self._ending, self._hints.set_aside = ending, ending is not None
            if ending:
                self._app.toasts.dismiss()

    def toggle_numbers(self) -> None:
        self._wants_numbers = not self.has_numbers
        self._mode().lens, self._hints.set_aside = True, False
        self._app.progress.learn("lens")
        self._app.toasts.dismiss()
        self._hints.close()

    def next_hint(self, seen: int) -> None:
        self._app.toasts.dismiss()
        if not self._hints.is_shown:
            self._hints.open(seen)
        elif not self._hints.turn(1):
            self._hints.close()

    def key(self, key: KeyPress) -> bool:
        if key.action is Action.LENS and key.shift:
            self.toggle_numbers()
        elif key.action is Action.HINT and key.shift and self._hints.is_shown:
            self._hints.turn(-1)
        elif key.name == "ESCAPE" and self._hints.is_shown:
            self._hints.close()
        else:
            return False
        return True

    def claim(self, room: Room) -> None:
        room.is_busy = self._hints.is_shown or self._drafting.tool is not None or bool(self._mode().advice)
        is_taken = room.is_busy or self.has_numbers or self._app.toasts.texts or self._ending
        room.reserve = None if is_taken else self.berth

    def draw(self, canvas: Canvas) -> None:
        """The hints, the toasts and the ending are drawn elsewhere."""
        if self._app.toasts.texts or self._hints.is_shown:
            return
        if self.has_numbers:
            paint_lens_table(canvas, self._app.room.take(self.berth), self._mode().impact())
        elif not self._ending and (advice := self._drafting.advice or self._mode().advice):
            draw_in_berth(canvas, advice, self._app.room.take(self.berth))
