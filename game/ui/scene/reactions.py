"""How skins answer an impact: bells swing, soft things squash and water splashes. No run is changed."""

import cmath
import math

import numpy as np

from game.components.frame import TICK
from game.ui.scene.effects import aged
from game.ui.scene.scene import Scene
from game.ui.scene.skins import half_of
from game.ui.scene.spot import depths_in
from game.ui.scene.steps import Step
from game.ui.scene.tracks import tracks_of
from game.ui.theme import WHITE, Colour, alpha, ease_out, mix

_SWING_TICKS, _SQUASH_TICKS, _SPLASH_TICKS = 58, 9, 30
_SWINGS = 2.5  # to and fro, before a bell is still
_MOST_SPLASHING = 60  # bodies
_HARD, _HARD_ON_A_BELL = 6.0, 2.0  # m/s: a blow that has its full effect
_WIDEST_SWING, _DEEPEST_DENT = math.radians(36), 0.26
_DROPS = np.linspace(-1, 1, 11)


def apply_reactions(scene: Scene, steps: list[Step]) -> None:
    """Call it before the bodies are painted."""
    if scene.canvas.look.reduced_motion:
        return
    if "swing" in scene.roles.reactions:
        _swing(scene)
    if "squash" in scene.roles.reactions:
        _squash(scene, steps)


def _swing(scene: Scene) -> None:
    """Every blow counts, not only a step's hardest: a whole peal may be struck in one tick."""
    frames = scene.frames[-_SWING_TICKS:]
    struck = [each.impacts for each in frames if len(each.impacts) and len(each.shapes) == len(scene.shapes)]
    if not struck:
        return
    time, first, second, normal_x, speed = (
        np.concatenate([impacts[name] for impacts in struck])
        for name in ("time", "first", "second", "normal_x", "speed")
    )
    ages = np.clip((scene.time - time) / ((_SWING_TICKS - 1) * TICK), 0, 1)
    forces = np.sqrt(np.clip(speed / _HARD_ON_A_BELL, 0, 1))
    turns = np.copysign(_WIDEST_SWING * forces, normal_x) * np.sin(_SWINGS * math.tau * ages) * (1 - ages)
    for row in np.union1d(first, second).tolist():
        if not ((art := scene.roles.skins[scene.indices[row]]) and art.reacts == "swing"):
            continue
        angle = turns[second == row].sum() - turns[first == row].sum()
        angle, spot = min(max(angle, -_WIDEST_SWING), _WIDEST_SWING), scene.spot(row)
        # A round one turns in its own outline, and any other about its top.
        drop = min(half_of(spot)[1], 30) * 1j if spot.half_width or spot.half_height else 0
        centre = complex(*spot.centre) + drop - drop * cmath.rect(1, angle)
        scene.spots[row] = spot.moved_to(centre.real, centre.imag, angle)


def _squash(scene: Scene, steps: list[Step]) -> None:
    for step, age in aged(scene, steps, _SQUASH_TICKS):
        for hit in step.hits:
            depth = _DEEPEST_DENT * min(hit.speed / _HARD, 1) ** 0.7 * (1 - age)
            for row in (hit.first, hit.second):
                if (art := scene.roles.skins[scene.indices[row]]) and art.reacts == "squash":
                    scene.dents[row] = complex(hit.normal_x, hit.normal_y) * depth


def paint_splashes(scene: Scene) -> None:
    """Wherever a body's centre has lately crossed into a zone whose skin splashes."""
    roles, frames = scene.roles, scene.frames[-_SPLASH_TICKS:]
    rows = np.flatnonzero(roles.movable[scene.indices])
    if "splash" not in roles.reactions or len(frames) < 2 or not 0 < len(rows) <= _MOST_SPLASHING:
        return
    tracks = scene.viewport.points(tracks_of(frames, rows))
    for zone, art in roles.zone_skins.items():
        if art.reacts == "splash":
            outside = depths_in(scene.zone_spot(zone), tracks) < 0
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
