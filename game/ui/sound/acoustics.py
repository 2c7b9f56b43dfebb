"""A level as the ear knows it: what each of a frame's shapes is made of, and how large it is."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from game.components.frame import WALL
from game.jit.records import Rows
from game.level.model.level import Level, World
from game.level.model.parts import Ball, Bumper, Car, Paddle, Part
from game.ui.looks.artwork import Artwork
from game.ui.looks.themes import theme_named
from game.ui.sound.materials import Material, load_material
from game.ui.sound.waves import note_of

_WIDEST_PAN = 0.75
_UNLISTED = "wood"  # what a user's own system adds


class Materials(NamedTuple):
    parts: tuple[str, ...]  # one for each of `lay_out(level)`
    walls: str
    surface: str  # what bodies roll on, seen from above
    zones: tuple[str | None, ...]  # one for each of `level.single_zones`; None makes no sound


def materials_of(level: Level) -> Materials:
    """Those of its skins, or else by kind. Called once for a level, in its first tick."""
    theme = theme_named(level.world.theme)

    def made_of(skin: Artwork | None) -> str:
        return skin.material if skin else ""

    by_kind = {Ball: "ivory", Bumper: "bell", Car: "rubber", Paddle: "beep"}
    parts: list[str] = []
    for part in level.of(Part):
        name = "glass" if part.breaks else "rubber" if part.belt else by_kind.get(type(part), "wood")
        parts += [
            made_of(theme.own_skin(part)) or (not part.belt and made_of(theme.skin_of(part))) or name
        ] * part.members
    zones = tuple(
        made_of(theme.own_skin(zone)) or ("sand" if zone.drag else None) for zone in level.single_zones
    )
    walls, surface = (made_of(theme.skin_for(role)) for role in ("wall", "table"))
    return Materials(tuple(parts), walls or "wood", surface or "soft", zones)


class Resonator(NamedTuple):
    material: Material
    note: int  # semitones from the material's pitch


class Acoustics:
    def __init__(self, level: Level) -> None:
        self.level, self._names = level, materials_of(level)
        # Sizes and speeds are heard as they are seen: as if the table were of the usual size.
        self.scale = min(usual / own for usual, own in zip(World().size, level.world.size, strict=True))
        self.surface = Resonator(load_material(self._names.surface), 0)
        parts = level.of(Part)
        self.cars = np.flatnonzero(np.repeat([isinstance(p, Car) for p in parts], [p.members for p in parts]))
        self.has_belts = any(part.belt for part in parts)
        zones = [
            (zone, name) for zone, name in zip(level.single_zones, self._names.zones, strict=True) if name
        ]
        self.zones = [load_material(name) for _, name in zones]
        self._areas = [(*zone.at, zone.radius, zone.size) for zone, _ in zones]

    def resonator(self, shape: np.void) -> Resonator:
        part, names = int(shape["part"]), self._names
        name = (
            names.parts[part] if 0 <= part < len(names.parts) else names.walls if part == WALL else _UNLISTED
        )
        size = float(shape["radius"] + (shape["half_width"] + shape["half_height"]) / 2)
        return Resonator(load_material(name), note_of(size * self.scale))

    def pan(self, x: float) -> float:
        """From -1, left, to 1."""
        return min(max(2 * x / self.level.world.size[0] - 1, -1), 1) * _WIDEST_PAN

    def zone_at(self, shapes: Rows) -> NDArray[np.intp]:
        """For each shape, the index in `zones` of the last one that holds its centre, or else -1."""
        found, x, y = np.full(len(shapes), -1), shapes["x"].copy(), shapes["y"].copy()
        for index, (zone_x, zone_y, radius, size) in enumerate(self._areas):
            across, up = np.abs(x - zone_x), np.abs(y - zone_y)
            if size:
                found[(across <= size[0] / 2) & (up <= size[1] / 2)] = index
            elif radius:
                found[across * across + up * up <= radius * radius] = index
        return found


def strongest(values: NDArray[np.floating], count: int, least: float) -> list[int]:
    """The indices of the few greatest values that are above `least`, greatest first."""
    rows = np.flatnonzero(values > least)
    if len(rows) > count:
        rows = rows[np.argpartition(-values[rows], count)[:count]]
    return sorted(rows.tolist(), key=lambda row: -values[row])
