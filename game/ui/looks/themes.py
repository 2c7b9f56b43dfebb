"""A level's world: its colours, its light, what its things are made of, and its backdrop."""

import functools
import tomllib
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from arcade import Rect

from game.level.model.decor import Decor
from game.level.model.keys import COLOURS
from game.level.model.level import Level
from game.level.model.parts import Part, Thing
from game.level.model.registry import TABLES
from game.level.schema.values import read_value
from game.paths import ASSETS
from game.ui.gfx.viewport import RAIL, Viewport
from game.ui.looks.artwork import Artwork, skin_named
from game.ui.theme import HIGH_CONTRAST, STANDARD, Colour, Look, Palette, brightness, colour_named, mix, rgb


@dataclass(frozen=True, eq=False)
class Theme:
    """`docs/looks.md` explains the file. With no `name` it is the plain diagram."""

    name: str = ""
    palette: Palette = STANDARD
    colours: Mapping[str, Colour] = field(default_factory=dict)  # its own versions of the named ones
    skins: Mapping[str, str] = field(default_factory=dict)
    shadow_length: float = 14.0  # canvas units
    rail: float = RAIL  # canvas units
    glow: bool = False
    sights: bool = False
    contours: bool = False
    sound: Mapping[str, Any] = field(default_factory=dict)
    decor: tuple[Decor, ...] = ()

    @functools.cached_property
    def is_day(self) -> bool:
        """Whether its table is so light that marks must be dark."""
        return bool(self.name) and brightness(self.palette.lamp) > 150

    def colour(self, name: str) -> Colour | None:
        """What a level file's `colour` means here; None if it is left out."""
        return self.colours.get(name) or colour_named(name)

    def own_skin(self, thing: Thing | Decor) -> Artwork | None:
        return skin_named(thing.skin) if thing.skin and self is not STARK else None

    def skin_for(self, role: str) -> Artwork | None:
        return skin_named(self.skins.get(role, "paint")) if self.name else None

    def skin_of(self, part: Part) -> Artwork | None:
        """Its own, or else the theme's for its kind or its role."""
        kind = type(part).__name__.lower()
        role = (
            "line" if part.thin else "fixed" if not part.travels else kind if kind in self.skins else "body"
        )
        return self.own_skin(part) or self.skin_for(role)


PLAIN, STARK = Theme(), Theme(palette=HIGH_CONTRAST)


def theme_of(level: Level, look: Look) -> Theme:
    return STARK if look.high_contrast else theme_named(level.world.theme)


def viewport_for(level: Level, rect: Rect) -> Viewport:
    """Its table, with the room that its theme's walls take, and any pocket that is cut into them."""
    world = level.world
    rail = theme_named(world.theme).rail if world.walls else RAIL
    return Viewport(world.size, rect, walled=bool(world.walls), widest_rail=rail, overhang=_overhang(level))


def _overhang(level: Level) -> float:
    """In metres. A trough that runs off the table is not a hole to be shown whole."""
    width, height = level.world.size
    holes = ((zone.radius, *zone.at) for zone in level.single_zones if zone.pocket and zone.radius)
    reaches = (radius - min(x, y, width - x, height - y) for radius, x, y in holes)
    return max((reach for reach in reaches if 0 < reach < min(width, height) / 4), default=0.0)


@functools.cache
def theme_named(name: str) -> Theme:
    if not name:
        return PLAIN
    data = _read(name)
    colours = {key: rgb(code) for key, code in data.pop("colours").items()}
    named = {key: colours.pop(key) for key in COLOURS if key in colours}
    plate, text = colours["room"], colours["text"]
    colours |= {"panel": plate, "raised": mix(plate, text, 0.1), "border": mix(plate, text, 0.3)}
    fields = TABLES["decor"].fields
    decor = tuple(
        Decor(**{key: read_value(fields[key].key, value) for key, value in table.items()})
        for table in data.pop("decor", ())
    )
    return Theme(name, STANDARD._replace(**colours), named, decor=decor, **data)


def _read(name: str) -> dict[str, Any]:
    """One that is `like` another has that one's keys, but for those that it gives."""
    data = tomllib.loads((ASSETS / "themes" / f"{name}.toml").read_text(encoding="utf-8"))
    base = _read(data.pop("like")) if "like" in data else {}
    return base | {
        key: base.get(key, {}) | value if isinstance(value, dict) else value for key, value in data.items()
    }
