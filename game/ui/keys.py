"""The keyboard as screens see it: keys by name, with the player's bindings and our own auto-repeat."""

from dataclasses import dataclass, replace

from pyglet.window import key as pyglet_key

from game.player.bindings import Action
from game.player.settings import Settings

ARROWS = {"LEFT": (-1, 0), "RIGHT": (1, 0), "UP": (0, 1), "DOWN": (0, -1)}

_ALIASES = {"RETURN": "ENTER", "NUM_ENTER": "ENTER"}
_MODIFIERS = {side + name for side in "LR" for name in ("SHIFT", "CTRL", "ALT", "META", "WINDOWS", "COMMAND")}
_REPEATING_KEYS = {*ARROWS, "TAB", "BACKSPACE", "DELETE"}
_REPEATING_ACTIONS = {
    Action.TURN_LEFT,
    Action.TURN_RIGHT,
    Action.STEP_BACK,
    Action.STEP_ON,
    Action.UNDO,
    Action.REDO,
}


@dataclass(frozen=True)
class KeyPress:
    name: str  # pyglet's: "A", "_1", "SPACE", "LEFT", "ENTER", "ESCAPE", "F5"
    shift: bool = False
    ctrl: bool = False  # Command on a Mac
    action: Action | None = None  # what the player has bound it to
    repeat: bool = False  # it is being held down


class Repeater:
    """The rhythm of something held down: a pause, then a quick beat."""

    _PAUSE, _BEAT = 0.35, 0.04  # s

    def __init__(self) -> None:
        self._wait = self._PAUSE

    def due(self, seconds_passed: float) -> bool:
        self._wait -= seconds_passed
        if self._wait > 0:
            return False
        self._wait = self._BEAT
        return True


class Keyboard:
    def __init__(self) -> None:
        self.held: set[str] = set()
        self._repeating: KeyPress | None = None
        self._repeater = Repeater()

    @property
    def shift(self) -> bool:
        return not self.held.isdisjoint(("LSHIFT", "RSHIFT"))

    @property
    def ctrl(self) -> bool:
        return not self.held.isdisjoint(("LCTRL", "RCTRL", "LCOMMAND", "RCOMMAND"))

    def press(self, symbol: int, modifiers: int, settings: Settings) -> KeyPress | None:
        """The key, unless it is only a modifier."""
        name = _name_of(symbol)
        self.held.add(name)
        if name in _MODIFIERS:
            return None
        shift = bool(modifiers & pyglet_key.MOD_SHIFT)
        ctrl = bool(modifiers & (pyglet_key.MOD_CTRL | pyglet_key.MOD_COMMAND))
        key = KeyPress(name, shift, ctrl, settings.action_for(name))
        repeats = name in _REPEATING_KEYS or key.action in _REPEATING_ACTIONS
        self._repeating, self._repeater = replace(key, repeat=True) if repeats else None, Repeater()
        return key

    def release(self, symbol: int) -> None:
        self.held.discard(_name_of(symbol))
        if self._repeating and self._repeating.name not in self.held:
            self._repeating = None

    def release_all(self) -> None:
        self.held.clear()
        self.stop_repeating()

    def stop_repeating(self) -> None:
        self._repeating = None

    def repeated(self, seconds_passed: float) -> KeyPress | None:
        return self._repeating if self._repeating and self._repeater.due(seconds_passed) else None


def _name_of(symbol: int) -> str:
    name = pyglet_key.symbol_string(symbol)
    return _ALIASES.get(name, name)
