"""The components that the rules need. Names are bits in a mask: see `Tags`. None of these is public."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from game.ecs.component import Column, View
from game.physics.rules.tables import MAX_ROUTE, UNLIMITED, Control, Deed
from game.physics.tolerances import NEVER


class Tags(View, table="bodies"):
    """A bit for each name that it answers to, and `HAZARD` or `PADDLE` if it is one."""

    __slots__ = ()
    mask = Column("tags", int)

    def __init__(self, mask: int) -> None:
        super().__init__(tags=mask)


class Listed(View, table="bodies"):
    """Which of the level's parts it is, and whether it is on the table now."""

    __slots__ = ()
    part = Column("part", int)
    present = Column("present", bool)

    def __init__(self, part: int, present: bool = True) -> None:
        super().__init__(part=part, present=present)


class Release(View, table="bodies"):
    """It is held still, and cannot be moved, until this time. Then it sets off with its `Velocity`."""

    __slots__ = ()
    time = Column("release_time", float)
    waiting = Column("waiting", bool)

    def __init__(self, time: float) -> None:
        super().__init__(release_time=time, waiting=time > 0)


class Breakable(View, table="bodies", also=("breakable",)):
    """It vanishes after so many impacts of at least `strength` m/s."""

    __slots__ = ()
    hits_left = Column("hits_left", int)
    strength = Column("strength", float)

    def __init__(self, hits: int, strength: float = 0.0) -> None:
        super().__init__(hits_left=hits, strength=strength, breakable=True)


class Paddle(View, table="paddles", also=("control", "tracks", "upright", "least", "most")):
    """Slides a body with no `Mass` along y (or along x, unless `upright`), between `least` and `most`."""

    __slots__ = ()
    speed = Column("speed", float)

    def __init__(
        self, control: Control, span: tuple[float, float], speed: float, tracks: int = 0, upright: bool = True
    ) -> None:
        super().__init__(
            control=control, tracks=tracks, upright=upright, speed=speed, least=span[0], most=span[1]
        )


class Car(View, table="cars", also=("power", "turn", "wander", "priority", "seed", "route", "route_length")):
    """Drives a body. `heading` is a unit vector; `turn` and `wander` are in radians a second."""

    __slots__ = ()
    heading_x = Column("heading_x", float)
    heading_y = Column("heading_y", float)
    speed = Column("speed", float)

    def __init__(
        self,
        heading: tuple[float, float],
        speed: float,
        *,
        power: float = 6.0,
        turn: float = 4.0,
        wander: float = 0.0,
        priority: int = 1,
        seed: int = 1,
        route: Sequence[tuple[float, float]] = (),
    ) -> None:
        points = np.zeros((MAX_ROUTE, 2))
        points[: len(route)] = np.reshape(route, (-1, 2))
        super().__init__(heading_x=heading[0], heading_y=heading[1], speed=speed, power=power, turn=turn)
        self.row.update(wander=wander, priority=priority, seed=seed, route=points, route_length=len(route))


class Served(View, table="matches", also=("speed_up", "seed", "serve_x", "serve_y", "serve_speed")):
    """Makes a body the ball of a match, to be served again from `spot` after each point."""

    __slots__ = ()
    points = Column("points", int)

    def __init__(
        self, spot: tuple[float, float], speed: float, points: int, speed_up: float, seed: int
    ) -> None:
        super().__init__(
            serve_x=spot[0], serve_y=spot[1], serve_speed=speed, points=points, speed_up=speed_up, seed=seed
        )


class Zone(View, table="zones", also=("radius", "half_width", "half_height", "tags")):
    """A circle, or with no radius a rectangle, that stops nothing."""

    __slots__ = ()
    x = Column("x", float)
    y = Column("y", float)

    def __init__(
        self, at: tuple[float, float], tags: int, radius: float = 0.0, size: tuple[float, float] = (0.0, 0.0)
    ) -> None:
        super().__init__(
            x=at[0], y=at[1], tags=tags, radius=radius, half_width=size[0] / 2, half_height=size[1] / 2
        )


class Pocket(View, table="zones"):
    """Marks a `Zone` that has `POCKET` among its tags, so that a world with none skips the search."""

    __slots__ = ()


class Switch(View, table="switches", also=("actors", "touch", "enter", "opens", "closes", "seconds")):
    __slots__ = ()

    def __init__(
        self,
        *,
        actors: int = 0,
        touch: int = 0,
        enter: int = 0,
        opens: int = 0,
        closes: int = 0,
        seconds: float = 0,
    ) -> None:
        super().__init__(actors=actors, touch=touch, enter=enter, opens=opens, closes=closes, seconds=seconds)


_LOOSEST_GOAL = {
    "actors": 0,
    "needed": 1,
    "avoid": 0,
    "after": -1,
    "together": -1,
    "tolerance": 0.0,
    "least_impacts": 0,
    "most_impacts": UNLIMITED,
    "counting": 0,
    "least_speed": 0.0,
    "most_speed": NEVER,
    "within": NEVER,
    "hold": 0.0,
    "most_parts": UNLIMITED,
    "star": False,
}


class Goal(View, table="goals", also=("deed", "target", *_LOOSEST_GOAL)):
    """A goal or a star. Its terms are columns of `GOAL`; one left out sets no limit."""

    __slots__ = ()
    progress = Column("progress", int)
    reason = Column("reason", int)

    def __init__(self, deed: Deed = Deed.NONE, target: int = 0, **terms: float) -> None:
        if unknown := terms.keys() - _LOOSEST_GOAL.keys():
            raise TypeError(f"a goal has no term {', '.join(sorted(unknown))}")
        super().__init__(deed=deed, target=target, progress=0, reason=0, **{**_LOOSEST_GOAL, **terms})


class Run(View, table="scenes", also=("width", "height", "time_limit")):
    """The table's size and the time allowed, and how the run stands."""

    __slots__ = ()
    outcome = Column("outcome", int)
    reason = Column("reason", int)

    def __init__(self, size: tuple[float, float], time_limit: float) -> None:
        super().__init__(width=size[0], height=size[1], time_limit=time_limit, outcome=0, reason=0)


class Pointer(View, table="scenes"):
    """Where on the table the player points, once `seen`."""

    __slots__ = ()
    x = Column("pointer_x", float)
    y = Column("pointer_y", float)
    seen = Column("pointing", bool)

    def __init__(self, at: tuple[float, float] | None = None) -> None:
        x, y = at or (0.0, 0.0)
        super().__init__(pointer_x=x, pointer_y=y, pointing=at is not None)


@dataclass
class Hand:
    """The entity that the player is dragging towards the `Pointer`. It is a plain esper component."""

    holds: int
