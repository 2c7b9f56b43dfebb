"""What the lens writes on the table: how fast bodies spin, and how hard joints hold."""

import math
from collections.abc import Iterator

import numpy as np
from arcade import XYWH, Rect

from game.ui.gfx.canvas import Canvas
from game.ui.room import Room
from game.ui.scene.scene import Scene, Spot
from game.ui.scene.spin import paint_turning_arrow, sweep_for
from game.ui.scene.tags import place_tag
from game.ui.theme import NAMED_COLOURS, Colour, alpha, legible

SPIN_COLOUR, FORCE_COLOUR = NAMED_COLOURS["green"], NAMED_COLOURS["pink"]
LEAST_SPIN = math.radians(0.5)  # rad/s
_MOST = 8  # of each: the fastest and the strongest
_LEAST_SLIP = 0.05  # m/s

_REACH = 36  # canvas units from its subject

_Note = tuple[str, Rect, Colour]  # with what it is about


def paint_readouts(scene: Scene, room: Room) -> None:
    """A tag that finds no clear place beside its subject is left out."""
    area = scene.viewport.rect
    with scene.canvas.clip(area):
        for text, about, colour in [*_forces(scene), *_spins(scene), *_rolls(scene)]:
            place_tag(scene.canvas, room, text, about, area, colour, reach=_REACH)


def on_table(canvas: Canvas, colour: Colour) -> Colour:
    """A mark's colour, deepened if the table is too light for it."""
    return legible(colour, canvas.palette.lamp, 3.5)


def box_round(spot: Spot, margin: float = 0) -> Rect:
    return XYWH(spot.x, spot.y, 2 * (spot.reach[0] + margin), 2 * (spot.reach[1] + margin))


def spin_text(spin: float, unit: str = "°/s") -> str:
    """Of so many rad/s, anticlockwise."""
    return f"{round(math.degrees(spin)):,}{unit}".replace("-", "−")


def _spins(scene: Scene) -> Iterator[_Note]:
    """Each also gets its arrow."""
    spins = scene.shapes["spin"] * scene.shown
    for row in np.argsort(-np.abs(spins), kind="stable")[:_MOST].tolist() if len(scene.turning) else ():
        if abs(spins[row]) > LEAST_SPIN:
            spot = scene.spot(row)
            radius = min(math.hypot(spot.half_width, spot.half_height) + spot.radius, 44) + 8
            canvas, sweep = scene.canvas, sweep_for(spins[row])
            rim = alpha(scene.palette.room, 0.7)  # so that it is seen on a pale body
            for colour, width in ((rim, 4), (on_table(canvas, SPIN_COLOUR), 2)):
                paint_turning_arrow(canvas, spot.centre, radius, 90, sweep, colour, width)
            about = box_round(spot) | XYWH(*spot.centre, 2 * radius, 2 * radius)
            yield spin_text(spins[row]), about, SPIN_COLOUR


def _rolls(scene: Scene) -> Iterator[_Note]:
    """On a cloth, for each ball that is sliding: the speed that its spin would roll it at, or its slip."""
    shapes = scene.shapes
    rolls, velocities = (shapes[f"{name}_x"] + 1j * shapes[f"{name}_y"] for name in ("roll", "velocity"))
    slips = np.abs(rolls - velocities) * scene.shown * (np.abs(rolls) > _LEAST_SLIP)
    for row in np.argsort(-slips, kind="stable")[:_MOST].tolist() if slips.any() else ():
        if slips[row] > _LEAST_SLIP:
            spot, roll, velocity = scene.spot(row), complex(rolls[row]), complex(velocities[row])
            name = "backspin" if (roll * velocity.conjugate()).real < 0 else "topspin"
            is_skid = name == "topspin" and abs(roll) < abs(velocity)
            text = f"skid {slips[row]:.1f} m/s" if is_skid else f"{name} {abs(roll):.1f} m/s"
            yield text, box_round(spot, 4), SPIN_COLOUR


def _forces(scene: Scene) -> Iterator[_Note]:
    joints = scene.frame.joints
    forces = np.where(scene.joined, joints["force"], -1)
    for row in np.argsort(-forces, kind="stable")[:_MOST].tolist():
        if (force := float(forces[row])) >= 0:
            near, far = scene.anchors[row].tolist()
            at = (near + far) / 2
            figure = f"{force:.1f}" if force < 100 else f"{force:,.0f}" if force < 1e6 else f"{force:.1e}"
            yield f"{figure} N", XYWH(at.real, at.imag, 14, 14), FORCE_COLOUR
