"""Only a body's centre counts as being in a zone, so it is shown while the body only grazes one."""

from itertools import islice

import numpy as np

from game.components.frame import Outcome
from game.ui.gfx.canvas import Canvas
from game.ui.gfx.pen import Point
from game.ui.scene.scene import Scene
from game.ui.theme import BLACK, WHITE, alpha

_MOST = 40  # bodies, and zones
_LEAST_REACH = 6.0  # canvas units: anything smaller is all centre
_FADE = 12.0  # canvas units of gap over which the mark comes and goes


def paint_centres(scene: Scene) -> None:
    zones, rows = dict(islice(scene.roles.judged_zones.items(), _MOST)), scene.moving
    if not zones or scene.frame.outcome == Outcome.WON or not 0 < len(rows) <= _MOST:
        return
    bodies, spots = scene.spots[rows], np.array([scene.zone_spot(zone) for zone in zones])
    beyond = np.abs(bodies[:, None, :2] - spots[:, :2]) - spots[:, 2:4]
    outside = np.linalg.norm(np.maximum(beyond, 0), axis=2) + np.minimum(beyond.max(axis=2), 0) - spots[:, 4]
    reach = bodies[:, 2:4].max(axis=1) + bodies[:, 4]
    matters = (outside > 0) & np.transpose([mask[scene.indices[rows]] for mask in zones.values()])
    gaps = np.where(matters, outside, np.inf).min(axis=1) - reach
    shown = np.clip(1 - gaps / _FADE, 0, 1) * (reach > _LEAST_REACH)
    for (x, y), opacity in zip(bodies[shown > 0, :2].tolist(), shown[shown > 0].tolist(), strict=True):
        paint_centre(scene.canvas, (x, y), opacity)


def paint_centre(canvas: Canvas, at: Point, opacity: float = 1) -> None:
    canvas.disc(*at, 3.4, alpha(WHITE, opacity))
    canvas.disc(*at, 2.2, alpha(BLACK, opacity))
