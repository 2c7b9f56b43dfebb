"""Which bodies are rolling or sliding, on what, and how fast."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

import numpy as np

from game.components.frame import TICK, Frame
from game.ui.sound.acoustics import Acoustics, Resonator, strongest
from game.ui.sound.contacts import Contact, Surfaces

_MOST_BODIES = 4  # looked at in each of the ways to rub, so that a crowd costs no more than a few
_MOST_RUBS = 4
_SLOWEST = 0.05  # m/s
_LEAST_SUPPORT = 0.05  # m/s² by which a path must differ from free flight
_TOUCH = 0.01  # m
_MIDDLING_SPEED = 3.0  # m/s, heard at half the full level
_IDLING = 0.3  # a belt's level, beside a ball's at its speed


class Rub(NamedTuple):
    kind: Literal["roll", "slide"]
    body: Resonator
    surface: Resonator
    speed: float  # m/s
    loudness: float  # from 0 to 1
    pan: float


def rubs_between(acoustics: Acoustics, before: Frame, after: Frame) -> list[Rub]:
    """The loudest few."""
    shapes, world = after.shapes, acoustics.level.world
    if len(before.shapes) != len(shapes):
        return []
    across, up = shapes["velocity_x"].copy(), shapes["velocity_y"].copy()
    speeds = np.sqrt(across * across + up * up)
    speeds += np.abs(shapes["spin"]) * shapes["radius"] + np.abs(shapes["roll_x"]) + np.abs(shapes["roll_y"])
    is_free = shapes["present"] & (shapes["mass"] > 0) & ~shapes["waiting"]
    speeds *= is_free
    rubs = list(_on_the_table(acoustics, after, speeds))

    if not world.drag or any(world.gravity):  # else the cloth slows everything, and drowns a cushion
        across -= before.shapes["velocity_x"] + world.gravity[0] * TICK
        up -= before.shapes["velocity_y"] + world.gravity[1] * TICK
        is_held = across * across + up * up > (_LEAST_SUPPORT * TICK / acoustics.scale) ** 2
        is_held &= is_free & (shapes["impacts"] == before.shapes["impacts"])
        least = -1 if acoustics.has_belts else _SLOWEST / acoustics.scale  # a belt runs under what is still
        if rows := strongest(np.where(is_held, speeds, -1), _MOST_BODIES, least):
            surfaces = Surfaces(after, _TOUCH / acoustics.scale)
            for row in rows:
                if contact := surfaces.touched_by(row):
                    rubs += _along(acoustics, shapes[row], shapes[contact.other], contact)

    if acoustics.has_belts:
        for row in strongest(np.abs(shapes["belt"]) * shapes["present"], 1, 0):
            belt = shapes[row]
            running = _rubs(acoustics, belt, acoustics.resonator(belt), abs(float(belt["belt"])), 0)
            rubs += [rub._replace(loudness=rub.loudness * _IDLING) for rub in running]
    return sorted(rubs, key=lambda rub: -rub.loudness)[:_MOST_RUBS]


def _on_the_table(acoustics: Acoustics, frame: Frame, speeds: np.ndarray) -> Iterator[Rub]:
    """Seen from above, on a cloth that acts; cars anywhere; and whatever moves through water or sand."""
    world = acoustics.level.world
    zones = acoustics.zone_at(frame.shapes)
    rubbing = (zones >= 0) | bool(world.grip or (world.drag and not any(world.gravity)))
    rubbing[acoustics.cars[acoustics.cars < len(rubbing)]] = True
    for row in strongest(speeds * rubbing, _MOST_BODIES, _SLOWEST / acoustics.scale):
        shape = frame.shapes[row]
        surface = acoustics.surface if zones[row] < 0 else Resonator(acoustics.zones[zones[row]], 0)
        velocity = roll = complex(shape["velocity_x"], shape["velocity_y"])
        if shape["half_width"]:
            roll = 0
        elif shape["turns"] and world.grip:
            roll = complex(shape["roll_x"], shape["roll_y"])
        yield from _rubs(acoustics, shape, surface, abs(roll), abs(velocity - roll))


def _along(acoustics: Acoustics, shape: np.void, other: np.void, contact: Contact) -> Iterator[Rub]:
    """A ball that cannot turn is heard to roll, as the eye takes it to."""
    clockwise = -1j * contact.normal  # round the surface
    ground = _velocity_at(other, contact.point) + float(other["belt"]) * clockwise
    slip = abs(_velocity_at(shape, contact.point) - ground)
    if shape["half_width"]:
        roll = 0.0
    elif shape["turns"]:
        roll = abs(float((shape["spin"] - other["spin"]) * shape["radius"]))
    else:
        roll, slip = slip, 0.0
    yield from _rubs(acoustics, shape, acoustics.resonator(other), roll, slip)


def _velocity_at(shape: np.void, point: complex) -> complex:
    arm = point - complex(shape["x"], shape["y"])
    return complex(shape["velocity_x"], shape["velocity_y"]) + 1j * float(shape["spin"]) * arm


def _rubs(
    acoustics: Acoustics, shape: np.void, surface: Resonator, roll: float, slip: float
) -> Iterator[Rub]:
    body, pan = acoustics.resonator(shape), acoustics.pan(float(shape["x"]))
    for is_roll, speed in ((True, roll * acoustics.scale), (False, slip * acoustics.scale)):
        if speed > _SLOWEST:
            loudness = (speed - _SLOWEST) / (speed + _MIDDLING_SPEED)
            yield Rub("roll" if is_roll else "slide", body, surface, speed, loudness, pan)
