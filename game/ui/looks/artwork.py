"""A skin or a drawing: an SVG file, with `data-` attributes on its root that say how it is used."""

import copy
import functools
import io
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any
from xml.etree import ElementTree

import resvg_py
from PIL import Image

from game.paths import ASSETS
from game.ui.theme import Colour, rgb

_UNITS = 100  # the height of a skin that has no viewBox, whose width then follows its shape


@dataclass(frozen=True, eq=False)
class Artwork:
    """`docs/looks.md` explains each attribute."""

    root: ElementTree.Element
    is_tinted: bool  # it uses `currentColor`
    is_filtered: bool  # so it is slow to draw, and has no sharp edges
    colour: Colour | None = None
    fill: float = 1.0
    tile: tuple[float, float] | None = None
    bevel: float | None = None
    gloss: float = 0.1
    material: str = ""
    faces: str = ""
    reacts: str = ""
    marks: str = ""
    noun: str = ""

    @property
    def aspect(self) -> float | None:
        """Its width over its height, or None if it lays itself out in any shape."""
        box = self.root.get("viewBox", "").split()
        return float(box[2]) / float(box[3]) if box else None

    def image(self, width: int, height: int, colour: Colour) -> Image.Image:
        """Stretched over this many pixels, with its alpha premultiplied."""
        root = copy.copy(self.root)
        root.attrib = {"viewBox": f"0 0 {_UNITS * width / height} {_UNITS}", **root.attrib}
        red, green, blue = (round(channel) for channel in colour[:3])
        root.attrib |= {"width": str(width), "height": str(height), "preserveAspectRatio": "none"}
        root.attrib["color"] = f"#{red:02x}{green:02x}{blue:02x}"
        png = resvg_py.svg_to_bytes(ElementTree.tostring(root, "unicode"), skip_system_fonts=True)
        return Image.open(io.BytesIO(png)).convert("RGBA").convert("RGBa")


def skin_named(name: str) -> Artwork:
    return _load("skins", name)


def drawing_named(name: str) -> Artwork:
    return _load("drawings", name)


@functools.cache
def souvenir_of(chapter: str) -> Artwork:
    """A chapter with none of its own has the cup."""
    return _load("souvenirs", chapter if (ASSETS / "souvenirs" / f"{chapter}.svg").is_file() else "cup")


@functools.cache
def _load(folder: str, name: str) -> Artwork:
    text = (ASSETS / folder / f"{name}.svg").read_text(encoding="utf-8")
    root = ElementTree.fromstring(text)
    data = {key.removeprefix("data-"): value for key, value in root.items() if key.startswith("data-")}
    readers: dict[str, Callable[[str], Any]] = {
        "colour": rgb,
        "fill": float,
        "bevel": float,
        "gloss": float,
        "tile": _pair,
    }
    values = {key: readers.get(key, str)(value) for key, value in data.items()}
    return Artwork(root, "currentColor" in text, "<filter" in text, **values)


def _pair(text: str) -> tuple[float, float]:
    across, up = map(float, text.split())
    return across, up
