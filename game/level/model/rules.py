"""What wins, loses and changes a run: goals, stars, switches and the Pong match."""

from dataclasses import dataclass
from typing import Any

from game.level.model.keys import Form, key
from game.level.model.parts import SECONDS, SPEED, Vector

_COUNT: dict[str, Any] = {"least": 0, "most": 1_000_000}


@dataclass(frozen=True, kw_only=True)
class Goal:
    """Something that must happen (one of `enter`, `rest` and `touch`), or else a limit that must hold.

    The run is won when every goal is met. A level with only limits is judged when its run ends.
    """

    id: str = key(Form.NAME, "The name that `after` and `with` use for it.", "")
    text: str = key(Form.TEXT, "Its line in the checklist. Left out, one is written for you.", "")
    body: str = key(Form.REFERENCE, "Who must do it. Left out, any moving body.", "", refers_to=("part",))
    count: int | None = key(
        Form.WHOLE,
        "How many must do it. Left out, all that `body` names, or one.",
        None,
        least=1,
        most=20_000,
    )
    enter: str = key(Form.REFERENCE, "A zone its centre must enter.", "", refers_to=("zone",))
    rest: str = key(Form.REFERENCE, "A zone it must come to rest in.", "", refers_to=("zone",))
    touch: str = key(Form.REFERENCE, "A part or wall it must touch.", "", refers_to=("part", "wall"))
    avoid: str = key(
        Form.REFERENCE, "What it must never touch or enter.", "", refers_to=("part", "zone", "wall")
    )
    after: str = key(Form.REFERENCE, "It counts only once that goal is met.", "", refers_to=("goal",))
    together: str = key(
        Form.REFERENCE,
        "It must be met at the same moment as that goal.",
        "",
        refers_to=("goal",),
        spelling="with",
    )
    tolerance: float = key(Form.NUMBER, "How far apart the same moment may be.", 0.1, **SECONDS)
    impacts: int | None = key(
        Form.WHOLE, "It must have had exactly this many impacts before.", None, **_COUNT
    )
    max_impacts: int | None = key(Form.WHOLE, "It may have had at most this many before.", None, **_COUNT)
    counting: str = key(
        Form.REFERENCE,
        "Whose impacts count. Left out, its own; with no `body`, all.",
        "",
        refers_to=("part",),
    )
    speed: Vector | None = key(Form.RANGE, "It counts only at such a speed, taken on arrival.", None, **SPEED)
    within: float | None = key(Form.NUMBER, "It must be met by this time.", None, **SECONDS)
    hold: float = key(Form.NUMBER, "The run must then go on this long without being lost.", 0.0, **SECONDS)
    max_parts: int | None = key(Form.WHOLE, "At most this many parts may leave the tray.", None, **_COUNT)


@dataclass(frozen=True, kw_only=True)
class Star(Goal):
    """A challenge worth one more star if it is met by the time of the win. At most two."""


@dataclass(frozen=True, kw_only=True)
class Switch:
    """Opens or closes gates when a body touches a part or enters a zone. Any part can be a gate."""

    body: str = key(Form.REFERENCE, "Who can work it. Left out, any moving body.", "", refers_to=("part",))
    touch: str = key(Form.REFERENCE, "The part or wall to touch.", "", refers_to=("part", "wall"))
    enter: str = key(Form.REFERENCE, "The zone to enter.", "", refers_to=("zone",))
    opens: str = key(Form.REFERENCE, "The parts that vanish.", "", refers_to=("part",))
    closes: str = key(Form.REFERENCE, "The parts that appear.", "", refers_to=("part",))
    seconds: float = key(Form.NUMBER, "It springs back this long after; 0 is never.", 0.0, **SECONDS)


@dataclass(frozen=True, kw_only=True)
class Match:
    """A live game of Pong: a ball that leaves by the left or right scores for the other side."""

    ball: str = key(Form.REFERENCE, "The ball. It is served again from where it starts.", refers_to=("part",))
    points: int = key(
        Form.WHOLE, "The score that ends the match. The left side is the player.", 7, least=1, most=99
    )
    speed_up: float = key(Form.NUMBER, "Each return multiplies its speed by this.", 1.05, least=1, most=2)
