"""Reading the files in `assets/materials`, which say how each material sounds."""

import functools
import tomllib
from dataclasses import MISSING, dataclass, field, fields, is_dataclass
from typing import Any

from game.paths import ASSETS

_FOLDER = ASSETS / "materials"


class MaterialError(ValueError):
    """Its message names the material, and what is wrong."""


def _within(least: float, most: float, default: Any = MISSING) -> Any:
    return field(default=default, metadata={"range": (least, most)})


@dataclass(frozen=True)
class Noise:
    share: float = _within(0, 1)  # of a strike's peak
    pitch: float = _within(20, 12_000)  # Hz at the middle of its band
    decay: float = _within(0.005, 1)  # s to fall by 60 dB


@dataclass(frozen=True)
class Burst:
    """The fragments of a break, or the drops of a splash."""

    pieces: float = _within(0, 32)
    seconds: float = _within(0, 1)


@dataclass(frozen=True)
class Texture:
    """The noise of rolling or of sliding."""

    pitch: float = _within(20, 6_000)  # Hz at the middle of its band, at 2 m/s
    loudness: float = _within(0, 1)
    grit: float = _within(0, 1)  # from a smooth hiss to a crackle
    ring: float = _within(0, 1)  # how much the modes colour it


@dataclass(frozen=True, eq=False)
class Material:
    noise: Noise
    burst: Burst
    roll: Texture
    slide: Texture
    pitch: float = _within(40, 4_000)  # Hz, for a ball of radius 0.3 m
    loudness: float = _within(0, 1)
    brightness: float = _within(100, 20_000)  # Hz above which a hit at 3 m/s excites little; low is soft
    ratios: tuple[float, ...] = _within(0.25, 32)  # each mode's multiple of the pitch
    decays: tuple[float, ...] = _within(0.005, 2)  # s for each to fall by 60 dB
    gains: tuple[float, ...] = _within(0.001, 1)
    glide: float = _within(-0.5, 1, 0.0)  # the share by which the pitch rises as it dies away
    hold: float = _within(0, 0.5, 0.0)  # s before the modes begin to decay


def material_names() -> list[str]:
    return sorted(path.stem for path in _FOLDER.glob("*.toml"))


@functools.cache
def load_material(name: str) -> Material:
    if name not in (names := material_names()):
        raise MaterialError(f'there is no material "{name}"; choose from {", ".join(names)}')
    path = _FOLDER / f"{name}.toml"
    try:
        material: Material = _read(Material, tomllib.loads(path.read_text(encoding="utf-8")), "")
        if not len(material.ratios) == len(material.decays) == len(material.gains):
            raise ValueError('"ratios", "decays" and "gains" must be equally long')
    except ValueError as error:  # which bad TOML and bad UTF-8 both are
        raise MaterialError(f"{path}: {error}") from error
    return material


def _read(kind: Any, table: dict[str, Any], prefix: str) -> Any:
    keys = {key.name: key for key in fields(kind)}
    if unknown := sorted(table.keys() - keys):
        raise ValueError(f'"{prefix}{unknown[0]}" is not a key; choose from {", ".join(keys)}')
    values = {}
    for name, key in keys.items():
        value = table.get(name, key.default)
        if value is MISSING:
            raise ValueError(f'"{prefix}{name}" is missing')
        if is_dataclass(key.type):
            if not isinstance(value, dict):
                raise ValueError(f'"{name}" must be a table')
            values[name] = _read(key.type, value, f"{name}.")
            continue
        (least, most), is_list = key.metadata["range"], key.type is not float
        numbers = (value if isinstance(value, list) else []) if is_list else [value]
        if not numbers or not all(type(each) in (int, float) and least <= each <= most for each in numbers):
            what = "a list of numbers" if is_list else "a number"
            raise ValueError(f'"{prefix}{name}" must be {what} from {least:g} to {most:g}')
        values[name] = tuple(numbers) if is_list else value
    return kind(**values)
