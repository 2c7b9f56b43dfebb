"""The game's icons, drawn from strokes and polygons on a grid of 24 by 24 with y down."""

import math
from collections.abc import Sequence
from enum import IntEnum, auto

from PIL import Image, ImageDraw, ImageOps

_Points = Sequence[tuple[float, float]]
_GRID = 24
_OVERSAMPLE = 4
_WEIGHT = 2.3


class Icon(IntEnum):
    PLAY = auto()
    PAUSE = auto()
    STOP = auto()
    STEP = auto()
    STEP_BACK = auto()
    SKIP = auto()  # to the next impact
    SKIP_BACK = auto()
    UNDO = auto()
    REDO = auto()
    RETRY = auto()
    LOCK = auto()
    TICK = auto()
    CROSS = auto()
    HINT = auto()
    LENS = auto()
    BACK = auto()
    NEXT = auto()
    DOWN = auto()
    GEAR = auto()
    STAR = auto()
    STAR_OUTLINE = auto()
    PLUS = auto()
    MINUS = auto()
    CLOCK = auto()
    GRID = auto()
    PENCIL = auto()
    FILM = auto()
    BIN = auto()
    FLAG = auto()
    SLIDERS = auto()
    POWER = auto()
    REST = auto()
    TRIANGLE = auto()
    DIAMOND = auto()
    DOT = auto()
    HOURGLASS = auto()
    DOME = auto()
    COPY = auto()
    FIT = auto()
    SCISSORS = auto()
    RULER = auto()
    SKETCH = auto()
    PASTE = auto()
    LIST = auto()
    FOLDER = auto()
    CLOCKWISE = auto()
    MORE = auto()
    SHARE = auto()
    FLIP = auto()
    FLIP_UP = auto()


def _arc(x: float, y: float, radius: float, start: float = 0, end: float = 360) -> _Points:
    angles = (math.radians(start + (end - start) * step / 40) for step in range(41))
    return [(x + radius * math.cos(angle), y - radius * math.sin(angle)) for angle in angles]


def _spiked(radii: Sequence[float], count: int, y: float = 12) -> _Points:
    """A closed outline that goes round the centre through these radii, `count` times over."""
    steps = len(radii) * count
    turns = ((radii[step % len(radii)], math.tau * step / steps) for step in range(steps + 1))
    return [(12 + radius * math.sin(angle), y - radius * math.cos(angle)) for radius, angle in turns]


def _box(left: float, top: float, right: float, bottom: float) -> _Points:
    return [(left, top), (right, top), (right, bottom), (left, bottom), (left, top)]


_STAR = _spiked((10.6, 5.0), 5, y=13)
_STROKES: dict[Icon, list[_Points]] = {
    Icon.STEP: [[(18, 6), (18, 18)]],
    Icon.UNDO: [[(9, 4.5), (4.5, 9), (9, 13.5)], [(4.5, 9), *_arc(14.5, 14, 5, 90, -90), (9, 19)]],
    Icon.RETRY: [_arc(12, 12.5, 7.5, 150, -165), [(4.6, 4.2), (4.9, 9.4), (10, 9.1)]],
    Icon.LOCK: [[(8, 11), *_arc(12, 8, 4, 180, 0), (16, 11)]],
    Icon.TICK: [[(5, 12.8), (10, 17.6), (19, 7)]],
    Icon.CROSS: [[(6, 6), (18, 18)], [(18, 6), (6, 18)]],
    Icon.HINT: [
        [(9.4, 16.5), *_arc(12, 9, 6.2, 228, -48), (14.6, 16.5), (9.4, 16.5)],
        [(10, 20.6), (14, 20.6)],
    ],
    Icon.LENS: [_arc(10.3, 10.3, 6.3), [(15, 15), (20.4, 20.4)]],
    Icon.BACK: [[(15, 5), (8, 12), (15, 19)]],
    Icon.DOWN: [[(5, 9), (12, 16), (19, 9)]],
    Icon.GEAR: [_arc(12, 12, 5.2), _spiked((9, 9, 6.4, 6.4), 8), _arc(12, 12, 7)],
    Icon.STAR_OUTLINE: [_STAR],
    Icon.PLUS: [[(5, 12), (19, 12)], [(12, 5), (12, 19)]],
    Icon.MINUS: [[(5, 12), (19, 12)]],
    Icon.CLOCK: [_arc(12, 12, 9), [(12, 7), (12, 12), (15.4, 14.2)]],
    Icon.PENCIL: [[(4, 20), (5, 15), (16, 4), (20, 8), (9, 19), (4, 20)], [(13.5, 6.8), (17.2, 10.5)]],
    Icon.FILM: [_box(3, 6.5, 15, 17.5), [(15, 11), (21, 7.5), (21, 16.5), (15, 13)]],
    Icon.BIN: [
        [(4, 7), (20, 7)],
        [(6, 7), (7, 20), (17, 20), (18, 7)],
        [(9, 7), (9.5, 4), (14.5, 4), (15, 7)],
    ],
    Icon.FLAG: [[(6, 4), (6, 21)]],
    Icon.SLIDERS: [[(4, 7.5), (20, 7.5)], [(4, 16.5), (20, 16.5)]],
    Icon.REST: [[(2.5, 21), (18, 21)], [(15, 3), (21.5, 3), (15, 10.5), (21.5, 10.5)]],  # a ball asleep
    Icon.COPY: [_box(9, 9, 20, 20), [(5, 15), (4, 15), (4, 4), (15, 4), (15, 5)]],
    Icon.FIT: [
        [(12 + 8 * x, 12 + 2.5 * y), (12 + 8 * x, 12 + 7 * y), (12 + 3.5 * x, 12 + 7 * y)]
        for x in (-1, 1)
        for y in (-1, 1)
    ],
    Icon.SCISSORS: [_arc(6, 6.5, 3), _arc(6, 17.5, 3), [(8.4, 8.5), (21, 18)], [(8.4, 15.5), (21, 6)]],
    Icon.RULER: [_box(2.5, 8, 21.5, 16), *([(x, 8), (x, 11.5)] for x in (7.25, 12, 16.75))],
    Icon.SKETCH: [[(3, 17), *_arc(8.5, 9, 3, 180, 0), *_arc(14.5, 15, 3, 180, 360), (21, 7)]],
    Icon.PASTE: [[(8, 5), (5, 5), (5, 21), (19, 21), (19, 5), (16, 5)], _box(9, 3, 15, 7)],
    Icon.LIST: [[(x, y), (to, y)] for y in (6, 12, 18) for x, to in ((4, 4.5), (9, 20))],
    Icon.FOLDER: [[(3, 5), (9.5, 5), (12, 8), (21, 8), (21, 19), (3, 19), (3, 5)]],
    Icon.MORE: [_arc(x, 12, 0.9) for x in (5, 12, 19)],
    Icon.SHARE: [[(5, 13), (5, 20), (19, 20), (19, 13)], [(12, 15), (12, 4)], [(8, 8), (12, 4), (16, 8)]],
    Icon.FLIP: [[(12 + 3 * x, 5), (12 + 9 * x, 19), (12 + 3 * x, 19), (12 + 3 * x, 5)] for x in (-1, 1)],
    Icon.FLIP_UP: [[(5, 12 + 3 * y), (19, 12 + 9 * y), (19, 12 + 3 * y), (5, 12 + 3 * y)] for y in (-1, 1)],
    Icon.POWER: [_arc(12, 13, 7.8, 130, 410), [(12, 3), (12, 11.5)]],
}
_FILLS: dict[Icon, list[_Points]] = {
    Icon.PLAY: [[(8, 5.5), (19, 12), (8, 18.5), (8, 5.5)]],
    Icon.PAUSE: [_box(7, 6, 9, 18), _box(15, 6, 17, 18)],
    Icon.STOP: [_box(7, 7, 17, 17)],
    Icon.STEP: [[(6, 6.5), (14, 12), (6, 17.5), (6, 6.5)]],
    Icon.SKIP: [[(x, 7.5), (x + 6.5, 12), (x, 16.5), (x, 7.5)] for x in (4.5, 13.8)],
    Icon.TRIANGLE: [[(12, 4.5), (20, 18), (4, 18), (12, 4.5)]],
    Icon.DIAMOND: [_spiked((9, 6), 2)],
    Icon.REST: [_arc(8.5, 14, 3.8)],
    Icon.DOT: [_arc(12, 12, 6)],
    Icon.HOURGLASS: [[(6, 5), (18, 5), (6, 19), (18, 19), (6, 5)]],
    Icon.DOME: [[*_arc(12, 16, 8.5, 0, 180), (20.5, 16)]],
    Icon.LOCK: [_box(6, 12, 18, 19.5)],
    Icon.STAR: [_STAR],
    Icon.GRID: [_box(x, y, x + 4, y + 4) for x in (5.5, 14.5) for y in (5.5, 14.5)],
    Icon.FLAG: [[(6, 4), (18, 8.5), (6, 13), (6, 4)]],
    Icon.SLIDERS: [_arc(9, 7.5, 2), _arc(15, 16.5, 2)],
}
_MIRRORS = {
    Icon.STEP_BACK: Icon.STEP,
    Icon.SKIP_BACK: Icon.SKIP,
    Icon.REDO: Icon.UNDO,
    Icon.NEXT: Icon.BACK,
    Icon.CLOCKWISE: Icon.RETRY,
}


def icon_mask(icon: Icon, pixels: int) -> Image.Image:
    if icon in _MIRRORS:
        return ImageOps.mirror(icon_mask(_MIRRORS[icon], pixels))
    mask = Image.new("L", (pixels * _OVERSAMPLE,) * 2)
    draw, scale = ImageDraw.Draw(mask), mask.width / _GRID
    weight = scale * (1.7 if icon in (Icon.STAR, Icon.STAR_OUTLINE) else _WEIGHT)
    fills = _FILLS.get(icon, [])
    for outline in (*fills, *_STROKES.get(icon, [])):
        points = [(x * scale - 0.5, y * scale - 0.5) for x, y in outline]
        if outline in fills:
            draw.polygon(points, fill=255)
        draw.line(points, fill=255, width=round(weight))
        for point in points:
            draw.circle(point, max(weight / 2 - 0.5, 0), fill=255)
    return mask.reduce(_OVERSAMPLE)
