"""Who gets the mouse on the play screen: the pencil or the ruler while one is in hand, or else the mode."""

from collections.abc import Callable

from game.ui.instruments.drafting import Drafting
from game.ui.instruments.probe import Probe
from game.ui.screen import Mouse, MouseHandler


class MouseRouter(MouseHandler):
    def __init__(self, mode: Callable[[], MouseHandler], drafting: Drafting, probe: Probe) -> None:
        self._mode, self._drafting, self._probe = mode, drafting, probe

    @property
    def _handler(self) -> MouseHandler:
        return self._drafting if self._drafting.tool else self._mode()

    def press(self, x: float, y: float, button: Mouse) -> None:
        self._probe.put_away()
        self._handler.press(x, y, button)

    def drag(self, x: float, y: float) -> None:
        self._handler.drag(x, y)

    def release(self, x: float, y: float) -> None:
        self._handler.release(x, y)

    def cancel(self) -> None:
        self._handler.cancel()

    def hover(self, x: float, y: float) -> None:
        self._probe.point_at(x, y)
        self._handler.hover(x, y)

    def scroll(self, x: float, y: float, notches: float) -> None:
        self._mode().scroll(x, y, notches)
