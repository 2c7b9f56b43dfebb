"""How a ball shows that it turns. All are drawn at once."""

import cmath
import math

import numpy as np

from game.ui.gfx.batch import Array
from game.ui.gfx.canvas import Canvas
from game.ui.gfx.pen import Point
from game.ui.scene.scene import Scene
from game.ui.theme import Colour, alpha

_LEAST_RADIUS = 3.5  # canvas units
_MOST_SMEARS = 160
_SMEAR = 1 / 25  # s of turning that trails behind a mark
_STEADY = 60.0  # rad/s: a faster mark would flicker, so it fades into its smear
# Each dot's distance from the centre and its size, in radii, and its angle in half turns.
_DOTS = (0.68, 0.19, 0), (0.72, 0.11, 1)
_RIM_DOTS = (0.87, 0.11, 0), (0.91, 0.07, 1)  # clear of a numeral
_ROLLING = 0.05  # m/s
# The three points of each of two chevrons: in radii, along the roll and to its left.
_ROLL_MARKS = np.add([-0.2 + 0.34j, 0.08, -0.2 - 0.34j], [[[0.68]], [[0.26]]])


def paint_spin(scene: Scene, rows: Array) -> None:
    """A large dot and a small one across from it, which tell its angle. Their smears tell its spin."""
    spots, shapes = scene.spots[rows], scene.shapes.take(rows)
    is_ball = shapes["turns"] & (shapes["half_width"] == 0) & (spots[:, 4] >= _LEAST_RADIUS)
    if not (is_ball := is_ball & ~scene.outlined[rows] & ~scene.roles.is_pictured[shapes["part"]]).any():
        return
    canvas, spots, spins = scene.canvas, spots[is_ball], shapes["spin"][is_ball]
    centres, radii, axes = spots[:, :2], spots[:, 4], spots[:, 5:]
    strength, ink = 1 if canvas.look.high_contrast else 0.72, np.array(scene.palette.ink, float)
    inks = np.tile(ink, (len(spots), 1))
    inks[:, 3] *= strength * np.clip(2 - np.abs(spins) / _STEADY, 0 if canvas.look.reduced_motion else 0.4, 1)
    rolls = np.hypot(shapes["roll_x"], shapes["roll_y"])[is_ball]
    inks[:, 3] *= np.clip(1 - 2 * rolls, 0.15, 1)  # the chevrons of its roll take their place
    for out, size, half_turns in _RIM_DOTS if scene.roles.shows_mass else _DOTS:
        if len(spots) <= _MOST_SMEARS and (quick := np.abs(spins) > 2).any():
            starts = np.arctan2(axes[:, 1], axes[:, 0]) + math.pi * half_turns
            spans = np.column_stack([starts, np.clip(-spins * _SMEAR, -math.tau, math.tau)])[quick]
            sizes = radii[quick] * size * 0.8
            smear = alpha(scene.palette.ink, 0.4 * strength)
            canvas.arcs(centres[quick], radii[quick] * out + sizes, smear, 2 * sizes, spans)
        canvas.shapes(centres + axes * (radii * out * (-1) ** half_turns)[:, None], radii * size, inks)


def paint_roll(scene: Scene, rows: Array) -> None:
    """On a cloth, chevrons point the way that a ball's top is moving: ahead in follow, and back in draw.

    There are two while it has more roll than speed, and they are faint once it rolls without slipping.
    """
    shapes = scene.shapes.take(rows)
    rolls = shapes["roll_x"] + 1j * shapes["roll_y"]
    if not (rolling := (np.abs(rolls) > _ROLLING) & (scene.spots[rows, 4] >= _LEAST_RADIUS)).any():
        return
    spots, shapes, rolls = scene.spots[rows[rolling]], shapes[rolling], rolls[rolling]
    velocities = shapes["velocity_x"] + 1j * shapes["velocity_y"]
    slip = np.minimum(np.abs(rolls - velocities) / np.abs(rolls) * 3, 1)
    is_spun = (rolls * velocities.conj()).real < 0.95 * np.abs(rolls) ** 2
    inks = np.tile(np.array(scene.palette.ink, float), (2, len(spots), 1))
    inks[..., 3] *= np.minimum(np.abs(rolls) * 2, 1) * (
        0.4 + 0.5 * slip + 0.1 * scene.canvas.look.high_contrast
    )
    inks[1, :, 3] *= is_spun
    ways = rolls / np.abs(rolls) * spots[:, 4]
    marks = (spots[:, 0] + 1j * spots[:, 1])[:, None] + ways[:, None] * _ROLL_MARKS
    widths = np.tile(np.maximum(spots[:, 4] * 0.15, 1.2), 2)
    for arm in (marks[..., :2], marks[..., 1:]):
        scene.canvas.lines(arm.reshape(-1, 2), inks.reshape(-1, 4), widths)


def paint_turning_arrow(
    canvas: Canvas,
    centre: Point,
    radius: float,
    middle: float,
    sweep: float,
    colour: Colour,
    width: float = 2,
) -> None:
    """A curved arrow about the direction `middle`, anticlockwise if `sweep` is positive. In degrees."""
    head = math.copysign(min((3.5 + 2 * width) / radius, math.radians(abs(sweep))), sweep)
    end = math.radians(middle + sweep / 2)
    neck, tip = (complex(*centre) + cmath.rect(radius, angle) for angle in (end - head, end))
    canvas.arc(
        *centre, radius + width / 2, middle - sweep / 2, sweep - 0.9 * math.degrees(head), colour, width
    )
    canvas.wedge((neck.real, neck.imag), (tip.real, tip.imag), colour, 3 + 2.2 * width)


def sweep_for(spin: float) -> float:
    """Degrees of arrow for so many rad/s: longer the faster it is, and never a full circle."""
    return math.copysign(50 + 220 * abs(spin) / (abs(spin) + 12), spin)
