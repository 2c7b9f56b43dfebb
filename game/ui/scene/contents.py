"""What a pocket has taken stays in sight if the pocket is a goal with a skin, such as a crate."""

import numpy as np

from game.level.pockets import pocket_that_took
from game.ui.scene.bodies import paint_bodies
from game.ui.scene.scene import Scene
from game.ui.scene.steps import Step
from game.ui.theme import ease_out

_SETTLING = 0.3  # s
_MOST = 60  # bodies
_GOLDEN = 0.6180339887  # its multiples spread evenly over 0 to 1


def paint_contents(scene: Scene, steps: list[Step]) -> None:
    """Each slides from the lip to a place of its own: on the bottom, where there is gravity."""
    if not (zones := scene.roles.containers) or not scene.frame.tick:
        return
    taken_at = {row: step.after.time for step in steps for row in step.toggled}
    gone = np.flatnonzero(~scene.shapes["present"] & scene.roles.movable[scene.indices])[:_MOST]
    kept = []
    for row in gone.tolist():
        if (zone := pocket_that_took(scene.roles.level, scene.shapes[row])) and zone in zones:
            box, body = scene.zone_spot(zone), scene.spot(row)
            room = np.maximum(np.subtract(box.reach, body.reach) - 4, 0) * (1 if zone.size else 0.7)
            height = -1 if scene.roles.level.world.gravity[1] < 0 else row * 0.7549 % 1 * 2 - 1
            place = box.centre + room * (row * _GOLDEN % 1 * 2 - 1, height)
            share = ease_out((scene.time - taken_at.get(row, -np.inf)) / _SETTLING)
            scene.spots[row, :2] += (place - body.centre) * share
            kept.append(row)
    paint_bodies(scene, np.array(kept, int), detailed=True)
