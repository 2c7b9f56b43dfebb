"""The names of the themes, skins and drawings: one file each in `assets/`."""

import functools
from xml.etree import ElementTree

from game.paths import ASSETS

NOTES = ("mass", "bounce", "forces", "priority", "facts")


def _names(folder: str, suffix: str) -> tuple[str, ...]:
    return tuple(sorted(path.stem for path in (ASSETS / folder).glob(f"*{suffix}")))


THEMES, SKINS, DRAWINGS = _names("themes", ".toml"), _names("skins", ".svg"), _names("drawings", ".svg")


def usual_notes(theme: str) -> tuple[str, ...]:
    """What `notes` means when it is left out."""
    return ("mass",) if theme else NOTES


@functools.cache
def noun_of(skin: str) -> str:
    """What a skin shows, such as "frog". Empty for a material, and for no skin."""
    if skin not in SKINS:
        return ""
    return ElementTree.parse(ASSETS / "skins" / f"{skin}.svg").getroot().get("data-noun", "")
