"""Building by keys alone."""

from game.player.bindings import Action
from game.ui.building.builder import Builder
from game.ui.keys import ARROWS, KeyPress

STOCK_KEYS = "1234567890"
TURN = 5  # degrees to a press, or to a notch of the wheel

_COARSE = 4  # steps to a nudge with Shift


def is_for_building(key: KeyPress) -> bool:
    """Whether it takes the player from a run back to the machine."""
    return key.name in ARROWS or _stock_number(key) is not None


def build_by_key(builder: Builder, key: KeyPress) -> bool:
    """Says whether it used the key. A letter that the player has bound to something else is left to that."""
    letter = key.name if key.action is None else ""
    if (number := _stock_number(key)) is not None and number < len(builder.stocks):
        builder.put(builder.stocks[number])
    elif key.action in (Action.LAST_IMPACT, Action.NEXT_IMPACT) or letter in ("PAGEUP", "PAGEDOWN"):
        builder.select_next(1 if key.action is Action.NEXT_IMPACT or letter == "PAGEDOWN" else -1)
    elif key.ctrl and key.name == "A":
        builder.document.select(builder.document.source.parts)
    elif key.name == "ESCAPE":
        return builder.let_go()
    elif not builder.document.selection:
        return False
    elif key.name in ARROWS:
        builder.nudge(*(way * (_COARSE if key.shift else 1) for way in ARROWS[key.name]), merge=key.repeat)
    elif key.action in (Action.TURN_LEFT, Action.TURN_RIGHT):
        degrees = 1 if key.ctrl else 45 if key.shift else TURN
        builder.turn(degrees if key.action is Action.TURN_LEFT else -degrees, merge=key.repeat)
    elif (key.ctrl and key.name == "D") or (letter == "C" and not key.ctrl):
        builder.copy()
    elif letter in ("W", "S") and not key.ctrl:
        builder.resize(1 if letter == "W" else -1)
    elif key.action is Action.PUT_BACK or key.name == "DELETE":
        builder.delete()
    elif key.name == "ENTER":
        builder.hold_next_end()
    else:
        return False
    return True


def _stock_number(key: KeyPress) -> int | None:
    digit = key.name.removeprefix("_").removeprefix("NUM_")
    return STOCK_KEYS.index(digit) if len(digit) == 1 and digit in STOCK_KEYS and not key.action else None
