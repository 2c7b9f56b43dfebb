"""The actions that have a key of their own. Keys go by pyglet's names, as plain text."""

from collections.abc import Mapping
from enum import Enum

from game.desktop import FULLSCREEN_KEY

# These steer every screen, so they cannot be given to an action.
RESERVED = frozenset({"ESCAPE", "TAB", "ENTER", "RETURN", "NUM_ENTER", "LEFT", "RIGHT", "UP", "DOWN"})

_CAPS = {
    "COMMA": ",",
    "PERIOD": ".",
    "BRACKETLEFT": "[",
    "BRACKETRIGHT": "]",
    "MINUS": "-",
    "EQUAL": "=",
    "SLASH": "/",
    "BACKSLASH": "\\",
    "SEMICOLON": ";",
    "APOSTROPHE": "'",
}


class Action(Enum):
    RUN = "Run or pause", "SPACE"
    RETRY = "Back to the plan", "R"
    UNDO = "Undo", "Z"
    REDO = "Redo", "Y"
    TURN_LEFT = "Turn anticlockwise", "Q"
    TURN_RIGHT = "Turn clockwise", "E"
    PUT_BACK = "Clear a move", "BACKSPACE"
    RELEASE = "Release now", "N"
    ATTEMPTS = "Past attempts", "A"
    MACHINES = "Saved machines", "B"
    HINT = "Hint", "H"
    STEP_BACK = "One tick back", "COMMA"
    STEP_ON = "One tick on", "PERIOD"
    LAST_IMPACT = "Previous impact", "BRACKETLEFT"
    NEXT_IMPACT = "Next impact", "BRACKETRIGHT"
    SLOWER = "Slower", "MINUS"
    FASTER = "Faster", "EQUAL"
    LENS = "Lens", "L"
    PENCIL = "Pencil", "D"
    RULER = "Ruler", "M"
    INSPECT = "Read the next body", "I"
    GIF = "Save a GIF", "G"
    EDIT = "Editor, and back", "P"
    FULLSCREEN = "Fullscreen", FULLSCREEN_KEY

    def __init__(self, label: str, default_key: str) -> None:
        self.label = label
        self.default_key = default_key


Bindings = Mapping[Action, str]
DEFAULT_BINDINGS: Bindings = {action: action.default_key for action in Action}


def rebound(bindings: Bindings, action: Action, key: str) -> Bindings:
    """Give an action a key. An action that had that key gets the freed one, so none is left without."""
    if key in RESERVED:
        raise ValueError(f"{key_cap(key)} is needed to move round the screen. Choose another key.")
    freed = bindings[action]
    return {other: freed if bound == key else bound for other, bound in bindings.items()} | {action: key}


def key_cap(key: str) -> str:
    """What is printed on a key."""
    return _CAPS.get(key) or key.replace("_", " ").strip().capitalize()
