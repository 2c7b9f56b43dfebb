"""What suits a table: the size of its grid and of new parts, and the usual forces for each point of view."""

import math
from collections.abc import Mapping
from typing import Any

from game.editor.things import WORLD, Edit, level_of
from game.editor.transforms import changed
from game.level.geometry.transforms import tidy
from game.level.model.level import Level, World
from game.level.model.registry import TABLES
from game.level.source import Source

_SCALES = [digit * 10.0**power for power in range(-2, 3) for digit in (1, 2, 5)]
_SCALED_UNITS = ("m", "m/s", "m/s²", "N")  # so that things take the same time on any table


def scale_of(level: Level) -> float:
    """About how many times larger its table is than the usual one, as a round number."""
    ratio = max(side / usual for side, usual in zip(level.world.size, World().size, strict=True))
    return 1.0 if 0.55 < ratio < 1.9 else min(_SCALES, key=lambda scale: abs(math.log(ratio / scale)))


def scaled(level: Level, table: str, values: Mapping[str, Any]) -> dict[str, Any]:
    """Keys that suit the usual table, made to suit this one."""
    scale, fields = scale_of(level), TABLES[table].fields

    def times(value: Any, least: float, most: float) -> Any:
        if isinstance(value, tuple):
            return tuple(times(each, least, most) for each in value)
        return min(max(tidy(value * scale), least), most)

    return {
        name: times(value, key.least or 0, key.most or math.inf)
        if (key := fields[name].key).unit in _SCALED_UNITS
        else value
        for name, value in values.items()
    }


def is_side_view(level: Level) -> bool:
    return any(level.world.gravity)


def set_view(source: Source, *, from_side: bool) -> Edit:
    """From the side things fall, and settle on the floor. From above they slide on a cloth, and slow down."""
    if from_side:
        keys: dict[str, Any] = {
            "gravity": (0, -10),
            "drag": None,
            "cloth": None,
            "bounce": 0.5,
            "friction": 0.2,
        }
    else:
        cloth = scaled(level_of(source), "world", {"drag": 0.4})
        keys = {"gravity": None, **cloth, "bounce": None, "friction": None}
    return Edit(changed(source, {WORLD: keys}))
