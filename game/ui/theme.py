"""The colours and sizes that everything on screen shares."""

import colorsys
import functools
import math
from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple

Colour = tuple[float, float, float, float]  # red, green, blue and opacity, each from 0 to 255

# Views lay out in this space, with the origin at the bottom left. It is letterboxed into the window.
WIDTH, HEIGHT = 1280, 720
MARGIN = 24
CORNER = 7  # the radius of a panel's or a button's corners


class Size(IntEnum):
    """The three sizes of text, before the player's text-size setting."""

    SMALL = 15
    BODY = 20
    TITLE = 36


def rgb(code: str) -> Colour:
    """The colour written as "#rrggbb", or with its opacity as "#rrggbbaa"."""
    red, green, blue, opacity = bytes.fromhex(code.removeprefix("#").ljust(8, "f"))
    return red, green, blue, opacity


def alpha(colour: Colour, share: float) -> Colour:
    """The same colour with a share of its opacity."""
    return colour[0], colour[1], colour[2], colour[3] * share


def mix(start: Colour, end: Colour, share: float) -> Colour:
    """The colour a share of the way from one to another."""
    rest = 1 - share
    return (
        start[0] * rest + end[0] * share,
        start[1] * rest + end[1] * share,
        start[2] * rest + end[2] * share,
        start[3] * rest + end[3] * share,
    )


def turned(colour: Colour, turns: float) -> Colour:
    """With its hue moved this share of the way round the wheel."""
    hue, saturation, value = colorsys.rgb_to_hsv(*colour[:3])
    return *colorsys.hsv_to_rgb((hue + turns) % 1, saturation, value), colour[3]


def leaning(colour: Colour, towards: Colour) -> Colour:
    """With its hue turned a little towards another's. Mixing in an opposite hue would only make it grey."""
    apart = colorsys.rgb_to_hsv(*towards[:3])[0] - colorsys.rgb_to_hsv(*colour[:3])[0]
    result = turned(colour, 0.075 * math.sin(math.tau * apart))
    gain = math.sqrt(brightness(colour) / max(brightness(result), 1e-9))  # or green would glare
    return result[0] * gain, result[1] * gain, result[2] * gain, colour[3]


def brightness(colour: Colour) -> float:
    """How light it looks, from 0 to 255."""
    return 0.3 * colour[0] + 0.59 * colour[1] + 0.11 * colour[2]


def contrast(one: Colour, other: Colour) -> float:
    """The WCAG ratio of two opaque colours, from 1 to 21."""
    darker, lighter = sorted((_luminance(one), _luminance(other)))
    return (lighter + 0.05) / (darker + 0.05)


def _luminance(colour: Colour) -> float:
    shares = (channel / 255 for channel in colour[:3])
    red, green, blue = (
        each / 12.92 if each <= 0.04045 else ((each + 0.055) / 1.055) ** 2.4 for each in shares
    )
    return float(0.2126 * red + 0.7152 * green + 0.0722 * blue)


@functools.lru_cache(maxsize=1024)
def legible(colour: Colour, ground: Colour, ratio: float = 4.5) -> Colour:
    """Made as much darker or lighter as it takes to have that contrast with the ground."""
    end = max(BLACK, WHITE, key=lambda each: contrast(each, ground))
    steps = (mix(colour, (*end[:3], colour[3]), step / 20) for step in range(21))
    return next((each for each in steps if contrast(each, ground) >= ratio), end)


def is_reddish(colour: Colour) -> bool:
    """Whether it could be taken for the colour of a hazard."""
    hue, saturation, _ = colorsys.rgb_to_hsv(*colour[:3])
    return min(hue, 1 - hue) < 0.04 and saturation > 0.4


def ease_out(share: float) -> float:
    """From 0 to 1, fast and then slow. It stays at those values outside that range."""
    return 1 - (1 - min(max(share, 0.0), 1.0)) ** 3


WHITE = rgb("#ffffff")
BLACK = rgb("#000000")
ACCENT = rgb("#4fd1c5")  # for whatever belongs to no chapter

# What a level file's `colour` names mean.
NAMED_COLOURS = {
    "red": rgb("#ff6b6b"),
    "orange": rgb("#ffa04d"),
    "yellow": rgb("#ffd95e"),
    "green": rgb("#7be07f"),
    "teal": rgb("#4fd1c5"),
    "blue": rgb("#62a8ff"),
    "purple": rgb("#b392ff"),
    "pink": rgb("#ff8fc7"),
    "white": rgb("#f4f1e8"),
    "grey": rgb("#98a4b5"),
}


def colour_named(name: str) -> Colour | None:
    """What a level file's `colour` means; None if it is left out."""
    return rgb(name) if name.startswith("#") else NAMED_COLOURS.get(name)


class Palette(NamedTuple):
    room: Colour = rgb("#1a130f")  # behind everything
    table: Colour = rgb("#111b2a")  # the cloth at its edges
    lamp: Colour = rgb("#283e5b")  # the cloth at its middle
    grid: Colour = alpha(rgb("#a9c4ee"), 0.06)
    wall: Colour = rgb("#2c3b54")
    fixed: Colour = rgb("#647a9c")
    line: Colour = rgb("#a3b5ce")
    body: Colour = rgb("#f4f1e8")
    panel: Colour = rgb("#271d16")
    raised: Colour = rgb("#3d2c1f")  # a button on a panel
    border: Colour = rgb("#735a35")  # tarnished brass
    text: Colour = rgb("#f9f0dd")
    muted: Colour = rgb("#dbc8a6")  # secondary text
    faint: Colour = rgb("#ad9b80")  # what is disabled or locked
    ink: Colour = rgb("#1b120b")  # text on an accent or on a body
    good: Colour = rgb("#74e39b")
    bad: Colour = rgb("#ff5f6d")  # also hazards
    star: Colour = rgb("#ffd15c")
    # Only on the table, where a theme's palette is in force. There `room` is the plate behind words.
    accent: Colour | None = None  # in place of the chapter's
    shadow: Colour = rgb("#00020a7d")
    scenery: Colour = rgb("#31425c")  # decor that has no colour
    haze: Colour = rgb("#00000000")  # over the scenery


STANDARD = Palette()
HIGH_CONTRAST = Palette(
    room=BLACK,
    table=rgb("#05070a"),
    lamp=rgb("#05070a"),
    grid=alpha(WHITE, 0.11),
    wall=rgb("#8c9bb3"),
    fixed=rgb("#8c9bb3"),
    line=WHITE,
    body=WHITE,
    panel=rgb("#05070a"),
    raised=rgb("#1c2430"),
    border=rgb("#aab6c8"),
    text=WHITE,
    muted=rgb("#dbe3ee"),
    faint=rgb("#9aa9bf"),
    ink=BLACK,
    good=rgb("#6bff9e"),
    bad=rgb("#ff7480"),
    star=rgb("#ffe14d"),
)


@dataclass(frozen=True)
class Look:
    """The player's settings that change how things are drawn."""

    text_scale: float = 1.0
    reduced_motion: bool = False
    high_contrast: bool = False

    @property
    def palette(self) -> Palette:
        return HIGH_CONTRAST if self.high_contrast else STANDARD
