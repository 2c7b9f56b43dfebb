"""How skins answer an impact: bells swing, soft things squash and water splashes. No run is changed."""

import cmath
import math

import numpy as np

from game.components.frame import TICK
from game.ui.scene.effects import aged
from game.ui.scene.scene import Scene
from game.ui.scene.skins import half_of
from game.ui.scene.steps import Step
from game.ui.scene.tracks import tracks_of
from game.ui.theme import WHITE, Colour, alpha, ease_out, mix

_TICKS = {"swing": 30, "squash": 9}
_SPLASH_TICKS = 30
_MOST_SPLASHING = 60  # bodies
_HARD = 6.0  # m/s: a blow that has its full effect
_WIDEST_SWING, _DEEPEST_DENT = math.radians(22), 0.26
_DROPS = np.linspace(-1, 1, 11)


def apply_reactions(scene: Scene, steps: list[Step]) -> None:
    """Call it before the bodies are painted."""
    if scene.canvas.look.reduced_motion:
        return
    skins, swings = scene.roles.skins, dict[int, float]()
    for reaction in scene.roles.reactions.intersection(_TICKS):
        for step, age in aged(scene, steps, _TICKS[reaction]):
            for hit in step.hits:
                force = min(hit.speed / _HARD, 1) ** 0.7
                for row, sign in ((hit.first, -1), (hit.second, 1)):
                    if not ((art := skins[scene.indices[row]]) and art.reacts == reaction):
                        continue
                    if reaction == "swing":
                        way = math.copysign(_WIDEST_SWING * force, sign * hit.normal_x)
                        swings[row] = way * math.sin(1.5 * math.tau * age) * (1 - age)
                    else:
                        scene.dents[row] = (
                            complex(hit.normal_x, hit.normal_y) * _DEEPEST_DENT * force * (1 - age)
                        )
    for row, angle in swings.items():  # about its top
        spot = scene.spot(row)
        drop = min(half_of(spot)[1], 30) * 1j
        centre = complex(*spot.centre) + drop - drop * cmath.rect(1, angle)
        scene.spots[row] = spot.moved_to(centre.real, centre.imag, angle)


def paint_splashes(scene: Scene) -> None:
    """Wherever a body's centre has lately crossed into a zone whose skin splashes."""
    roles, frames = scene.roles, scene.frames[-_SPLASH_TICKS:]
    rows = np.flatnonzero(roles.movable[scene.indices])
    if "splash" not in roles.reactions or len(frames) < 2 or not 0 < len(rows) <= _MOST_SPLASHING:
        return
    tracks = scene.viewport.points(tracks_of(frames, rows))
    for zone, art in roles.zone_skins.items():
        if art.reacts == "splash":
            spot = scene.zone_spot(zone)
            beyond = np.maximum(np.abs(tracks - spot.centre) - spot[2:4], 0)
            outside = np.hypot(beyond[..., 0], beyond[..., 1]) > spot.radius
            for body, tick in np.argwhere(outside[:, :-1] & ~outside[:, 1:]).tolist():
                # A body that a pocket has taken has no place in the tick after.
                at = tracks[body, tick + (not np.isnan(tracks[body, tick + 1, 0]))]
                if zone.pocket or not np.isnan(tracks[body, tick + 1, 0]):
                    age = (scene.time - frames[tick - tracks.shape[1]].time) / (_SPLASH_TICKS * TICK)
                    _paint_splash(scene, at, min(max(age, 0), 1), roles.zone_colour(zone))


def _paint_splash(scene: Scene, at: np.ndarray, age: float, colour: Colour) -> None:
    """Drops that are thrown up, seen from the side; or rings that spread, seen from above."""
    canvas, spray = scene.canvas, alpha(mix(colour, WHITE, 0.6), 1 - age * age)
    if canvas.look.reduced_motion:
        canvas.ring(at[0], at[1], 14, spray, 2)
    elif scene.roles.level.world.gravity[1] < 0:
        rise = (1.15 - 0.6 * _DROPS**2 + 0.25 * np.cos(_DROPS * 16)) * 150 * age * (1 - age)
        drops = at + np.column_stack([_DROPS * 46 * ease_out(age), rise]) * scene.unit
        canvas.shapes(drops, (3.6 - 1.6 * np.abs(_DROPS)) * (1 - 0.5 * age), spray)
    else:
        for share in (1, 0.6):
            canvas.ring(at[0], at[1], 8 + 38 * share * ease_out(age), spray, 2.5)
