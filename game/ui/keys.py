"""The keyboard as screens see it: keys by name, with the player's bindings and our own auto-repeat."""

import string
from dataclasses import dataclass, replace

from pyglet.window import key as pyglet_key

from game.player.bindings import Action
from game.player.settings import Settings
from game.ui.desktop import named_symbol

ARROWS = {"LEFT": (-1, 0), "RIGHT": (1, 0), "UP": (0, 1), "DOWN": (0, -1)}

_ALIASES = {"RETURN": "ENTER", "NUM_ENTER": "ENTER"}
# Where a keyboard's own - or = is out of reach, these do its action, unless they have one themselves.
_STAND_INS = {"NUM_SUBTRACT": "MINUS", "PARENRIGHT": "MINUS", "NUM_ADD": "EQUAL", "PLUS": "EQUAL"}
_SHIFTS, _CTRLS, _ALTS, _COMMANDS, _OTHERS = (
    {side + name for side in "LR" for name in names}
    for names in (["SHIFT"], ["CTRL"], ["ALT", "OPTION"], ["COMMAND"], ["META", "WINDOWS"])
)
_MODIFIERS = _SHIFTS | _CTRLS | _ALTS | _COMMANDS | _OTHERS
_SIGNS = frozenset(map(ord, string.digits + string.punctuation))  # pyglet's symbols for them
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
    """Which sign Shift or AltGr makes of a key depends on the layout, so those are taken from the text."""

    def __init__(self) -> None:
        self.held: set[str] = set()
        self._repeating: KeyPress | None = None
        self._repeater = Repeater()

    @property
    def shift(self) -> bool:
        return bool(self.held & _SHIFTS)

    @property
    def ctrl(self) -> bool:
        """Windows sends AltGr as Ctrl and Alt."""
        return bool(self.held & _COMMANDS or (self.held & _CTRLS and not self.held & _ALTS))

    def press(self, symbol: int | None, modifiers: int, settings: Settings) -> KeyPress | None:
        """The key, unless it is only a modifier, or its text will tell what it is."""
        symbol = named_symbol(symbol)
        name = _name_of(symbol)
        # While Command is down, macOS reports no other key's release.
        command = name in _COMMANDS or bool(modifiers & pyglet_key.MOD_COMMAND)
        self.held.add(name)
        if command:
            self.held &= _MODIFIERS
            self._repeating = None
        if name in _MODIFIERS or not symbol:
            return None
        shift = bool(modifiers & pyglet_key.MOD_SHIFT)
        alt = bool(modifiers & pyglet_key.MOD_ALT or self.held & _ALTS)
        ctrl = command or (bool(modifiers & pyglet_key.MOD_CTRL) and not alt)
        is_letter = pyglet_key.A <= symbol <= pyglet_key.Z
        if not ctrl and (((shift or alt) and symbol in _SIGNS) or (alt and is_letter)):
            return None
        key = KeyPress(name, shift, ctrl, _action_of(name, settings))
        repeats = not command and (name in _REPEATING_KEYS or key.action in _REPEATING_ACTIONS)
        self._repeating, self._repeater = replace(key, repeat=True) if repeats else None, Repeater()
        return key

    def type(self, text: str, settings: Settings) -> KeyPress | None:
        """The key for a sign that `press` has left to its text, such as [ on a German keyboard."""
        if len(text) != 1 or ord(text) not in _SIGNS or not self.held & (_SHIFTS | _ALTS):
            return None
        name = _name_of(ord(text))
        return KeyPress(name, action=_action_of(name, settings))

    def release(self, symbol: int | None) -> None:
        self.held.discard(_name_of(named_symbol(symbol)))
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


def _action_of(name: str, settings: Settings) -> Action | None:
    return settings.action_for(name) or settings.action_for(_STAND_INS.get(name, name))
