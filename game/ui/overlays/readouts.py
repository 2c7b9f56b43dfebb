"""What the lens writes on the table: how fast bodies spin, and how hard joints hold."""

import math
from collections.abc import Iterator

import numpy as np
from arcade import XYWH, Rect

from game.components import JointKind
from game.ui.gfx.pen import Point
from game.ui.scene.handles import paint_tag
from game.ui.scene.scene import Scene
from game.ui.scene.spin import paint_turning_arrow, sweep_for
from game.ui.theme import NAMED_COLOURS, Colour, Size, alpha

SPIN_COLOUR, FORCE_COLOUR = NAMED_COLOURS["green"], NAMED_COLOURS["pink"]
LEAST_SPIN = math.radians(0.5)  # rad/s
_MOST = 8  # of each: the fastest and the strongest
_LEAST_SLIP = 0.05  # m/s

_Note = tuple[str, Point, Colour]


def paint_readouts(scene: Scene) -> None:
    """A tag that would lie on an earlier one is moved down, or left out."""
    canvas, taken = scene.canvas, list[Rect]()
    height = canvas.line_height(Size.SMALL) + 4
    with canvas.clip(scene.viewport.rect):
        for text, (x, y), colour in [*_forces(scene), *_spins(scene), *_rolls(scene)]:
            width = canvas.measure(text, Size.SMALL, bold=True) + 17
            places = (
                scene.viewport.keep_on_table(x, y - step * height, width / 2, height / 2) for step in range(3)
            )
            rects = (XYWH(*place, width, height - 1) for place in places)
            if rect := next((each for each in rects if not any(map(each.overlaps, taken))), None):
                taken.append(rect)
                paint_tag(canvas, text, (rect.x, rect.y), colour)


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
            for colour, width in (
                (alpha(scene.palette.room, 0.7), 4),
                (SPIN_COLOUR, 2),
            ):  # seen on a pale body
                paint_turning_arrow(
                    scene.canvas, spot.centre, radius, 90, sweep_for(spins[row]), colour, width
                )
            yield spin_text(spins[row]), (spot.x, spot.y + radius + 17), SPIN_COLOUR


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
            yield text, (spot.x, spot.y - spot.radius - 18), SPIN_COLOUR


def _forces(scene: Scene) -> Iterator[_Note]:
    joints = scene.frame.joints
    forces = np.where(scene.joined, joints["force"], -1)
    for row in np.argsort(-forces, kind="stable")[:_MOST].tolist():
        if (force := float(forces[row])) >= 0:
            near, far = scene.anchors[row].tolist()
            at = near - 32j if joints["kind"][row] == JointKind.HINGE else (near + far) / 2
            if joints["kind"][row] == JointKind.HINGE:
                scene.canvas.line(
                    (near.real, near.imag - 8), (at.real, at.imag), alpha(FORCE_COLOUR, 0.7), 1.2
                )
            figure = f"{force:.1f}" if force < 100 else f"{force:,.0f}" if force < 1e6 else f"{force:.1e}"
            yield f"{figure} N", (at.real, at.imag), FORCE_COLOUR
