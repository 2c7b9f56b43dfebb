"""A solution map as a PNG, drawn with Pillow alone."""

import io
import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageDraw

from game.level.model.level import Plan
from game.level.model.moves import Dial
from game.level.strings import counted, numeral, shortened
from game.search.maps import ILLEGAL, SolutionMap
from game.text.plans import describe_plan, percent
from game.ui import theme
from game.ui.gfx import fonts, wrapping
from game.ui.theme import STANDARD, Colour, Size

_SCALE = 2  # drawn this much larger and then shrunk, which smooths its edges
_LEFT, _TOP, _PLOT_WIDTH, _BELOW = 96, 140, 1136, 128
_PLOT_HEIGHT, _STRIP_HEIGHT = 452, 120
# Each is lighter than the last, so that they can be told apart without colour.
STAR_COLOURS = {1: theme.rgb("#3f7fd0"), 2: theme.ACCENT, 3: theme.rgb("#ffe9a3")}
_NEAREST_LOSS = theme.rgb("#3a3f63")  # greyer and darker than any win


class Axis(NamedTuple):
    """Gives each cell the same room, whatever the values are."""

    dial: Dial
    values: NDArray[np.float64]

    def share(self, value: float) -> float:
        """How far along the axis a value lies."""
        return (float(np.interp(value, self.values, np.arange(len(self.values)))) + 0.5) / len(self.values)

    def ticks(self) -> list[float]:
        least, most = float(self.values[0]), float(self.values[-1])
        if len(self.values) <= 12 or not self.dial.step:
            return [float(value) for value in self.values[:: math.ceil(len(self.values) / 12)]]
        power = 10.0 ** math.floor(math.log10((most - least) / 12))
        steps = [1, 2, 5, 10, 15, 30] if self.dial.unit == "°" and most - least > 12 else []
        step = next(s for s in (*steps, power, 2 * power, 5 * power, 10 * power) if (most - least) / s <= 12)
        return [
            round(step * n, 9)
            for n in range(math.ceil(least / step - 1e-9), math.floor(most / step + 1e-9) + 1)
        ]

    @property
    def title(self) -> str:
        unit = f" ({self.dial.unit})" if self.dial.unit else ""
        return f"{shortened(self.dial.move.body)}: {self.dial.name}{unit}"


def axes_of(solution_map: SolutionMap) -> list[Axis]:
    """The one across, and then the one up if it has two."""
    return [Axis(*axis) for axis in zip(solution_map.dials, solution_map.values, strict=True)]


def cell_colours(stars: NDArray[np.int8], progress: NDArray[np.float32]) -> NDArray[np.uint8]:
    """Red, green and blue for each cell: by its stars, or for a loss by how near it came."""
    lightening = np.subtract(_NEAREST_LOSS, STANDARD.table)[:3]
    colours = STANDARD.table[:3] + _nearness(stars, progress)[..., None] * lightening
    for count, colour in STAR_COLOURS.items():
        colours[stars == count] = colour[:3]
    return np.asarray(colours, np.uint8)


def _nearness(stars: NDArray[np.int8], progress: NDArray[np.float32]) -> NDArray[np.float32]:
    """From 0 for the worst loss to 1 for the best; all 0 where they hardly differ."""
    losses = progress[stars == 0]
    if not losses.size or np.ptp(losses) < 0.02:
        return np.zeros_like(progress)
    return np.asarray(np.clip((progress - losses.min()) / np.ptp(losses), 0, 1), np.float32)


class _Sheet:
    """Measures in the picture's final pixels, from its top left."""

    def __init__(self, height: int) -> None:
        self.image = Image.new("RGB", (theme.WIDTH * _SCALE, height * _SCALE), _ink(STANDARD.room))
        self._draw = ImageDraw.Draw(self.image)

    def text(self, text: str, x: float, y: float, size: Size, colour: Colour, along: float = 0.0) -> float:
        """`y` is the line's middle, and `along` the share of it left of `x`. Gives its width."""
        pixels, bold = size * _SCALE, size is Size.TITLE
        room = (theme.WIDTH - theme.MARGIN - x) * _SCALE / (1 - along) if along < 1 else x * _SCALE
        text = wrapping.shorten(text, room, lambda line: fonts.advance(line, pixels, bold, bold))
        width = fonts.advance(text, pixels, bold, bold)
        left = x * _SCALE - along * width - fonts.SIDE
        top = y * _SCALE - (fonts.ASCENT - fonts.CAP_HEIGHT / 2) * pixels
        self.image.paste(_ink(colour), (round(left), round(top)), fonts.lettering(text, pixels, bold, bold))
        return width / _SCALE

    def box(self, left: float, top: float, right: float, bottom: float, colour: Colour) -> None:
        corners = [left * _SCALE, top * _SCALE, right * _SCALE - 1, bottom * _SCALE - 1]
        self._draw.rectangle(corners, fill=_ink(colour))

    def ring(self, x: float, y: float) -> None:
        for radius, width, colour in ((12, 7, STANDARD.ink), (10, 3, theme.WHITE)):
            corners = [(centre + side * radius) * _SCALE for side in (-1, 1) for centre in (x, y)]
            self._draw.ellipse(corners, outline=_ink(colour), width=width * _SCALE)

    def cells(
        self, stars: NDArray[np.int8], progress: NDArray[np.float32], box: tuple[int, int, int, int]
    ) -> None:
        """Fills a box (left, top, width, height) with a grid whose first row is at the bottom."""
        left, top, width, height = (length * _SCALE for length in box)
        up, across = np.arange(height)[::-1, None], np.arange(width)
        rows, columns = up * stars.shape[0] // height, across * stars.shape[1] // width
        pixels = cell_colours(stars, progress)[rows, columns]
        illegal = stars[rows, columns] == ILLEGAL
        pixels[illegal] = STANDARD.room[:3]
        pixels[illegal & ((across - up) % (7 * _SCALE) < _SCALE)] = STANDARD.faint[:3]
        for index, room, count in ((rows, height, stars.shape[0]), (columns, width, stars.shape[1])):
            if count > 1 and room / count >= 9 * _SCALE:  # large cells are ruled off, so they can be counted
                edges = np.diff(index.ravel(), prepend=index.flat[0]).reshape(index.shape) != 0
                pixels[np.broadcast_to(edges, illegal.shape)] = STANDARD.room[:3]
        self.image.paste(Image.fromarray(pixels), (left, top))


def map_png(solution_map: SolutionMap, title: str, solution: Plan | None) -> bytes:
    across, *ups = axes_of(solution_map)
    height = _PLOT_HEIGHT if ups else _STRIP_HEIGHT
    right, bottom = _LEFT + _PLOT_WIDTH, _TOP + height
    sheet = _Sheet(bottom + _BELOW)
    sheet.text(title, _LEFT, 38, Size.TITLE, STANDARD.text)
    sheet.text(_caption(solution_map), _LEFT, 74, Size.SMALL, STANDARD.muted)
    if solution_map.held:
        sheet.text(f"Held at {describe_plan(solution_map.held)}.", _LEFT, 94, Size.SMALL, STANDARD.muted)
    sheet.box(_LEFT - 1, _TOP - 1, right + 1, bottom + 1, STANDARD.border)
    sheet.cells(solution_map.stars, solution_map.progress, (_LEFT, _TOP, _PLOT_WIDTH, height))

    for value in across.ticks():
        x = _LEFT + _PLOT_WIDTH * across.share(value)
        sheet.box(x - 0.5, bottom + 1, x + 0.5, bottom + 7, STANDARD.faint)
        sheet.text(numeral(value), x, bottom + 20, Size.SMALL, STANDARD.muted, along=0.5)
    sheet.text(across.title, (_LEFT + right) / 2, bottom + 50, Size.SMALL, STANDARD.text, along=0.5)
    for up in ups:
        for value in up.ticks():
            y = bottom - height * up.share(value)
            sheet.box(_LEFT - 7, y - 0.5, _LEFT - 1, y + 0.5, STANDARD.faint)
            sheet.text(numeral(value), _LEFT - 12, y, Size.SMALL, STANDARD.muted, along=1)
        sheet.text(up.title, _LEFT, _TOP - 15, Size.SMALL, STANDARD.text)

    # A solution that leaves one of these dials untouched is not on the map.
    marked = solution is not None and all(dial.key in solution for dial in solution_map.dials)
    if solution and marked:
        shares = [axis.share(solution[axis.dial.key]) for axis in (across, *ups)]
        sheet.ring(_LEFT + _PLOT_WIDTH * shares[0], bottom - height * (shares[1] if ups else 0.5))
    _legend(sheet, solution_map, bottom + 94, marked)

    file = io.BytesIO()
    sheet.image.reduce(_SCALE).save(file, "PNG")
    return file.getvalue()


def _caption(solution_map: SolutionMap) -> str:
    stars = solution_map.stars
    wins, legal = int((stars > 0).sum()), int((stars != ILLEGAL).sum())
    caption = f"Winning: {wins:,} of these {counted(legal, 'legal plan')} ({percent(wins / max(1, legal))})."
    if stars.size < math.prod(len(dial.notches) for dial in solution_map.dials):
        caption += " Not every notch is shown."
    return caption


def _legend(sheet: _Sheet, solution_map: SolutionMap, y: int, marked: bool) -> None:
    stars, x = solution_map.stars, _LEFT
    shaded = _nearness(stars, solution_map.progress).any()
    entries = [("lost (lighter came nearer)" if shaded else "lost", 0)]
    entries += [(f"won, {counted(count, 'star')}", count) for count in STAR_COLOURS if (stars == count).any()]
    if (stars == ILLEGAL).any():
        entries.append(("no room for the part", ILLEGAL))
    for label, count in entries:
        shades = np.linspace(0, float(shaded), 18, dtype=np.float32)[None]
        sheet.box(x - 1, y - 10, x + 19, y + 10, STANDARD.border)
        sheet.cells(np.full(shades.shape, count, np.int8), shades, (x, y - 9, 18, 18))
        x += 58 + round(sheet.text(label, x + 28, y, Size.SMALL, STANDARD.muted))
    if marked:
        sheet.ring(x + 9, y)
        sheet.text("the solution found", x + 28, y, Size.SMALL, STANDARD.muted)


def _ink(colour: Colour) -> tuple[int, int, int]:
    return round(colour[0]), round(colour[1]), round(colour[2])
