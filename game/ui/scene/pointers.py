"""Where bodies are headed, or have gone: starting velocities, and those out of sight."""

import math
from collections.abc import Iterator

from game.ui.gfx.pen import Point
from game.ui.scene.scene import Scene
from game.ui.scene.spin import paint_turning_arrow, sweep_for
from game.ui.scene.tracks import speeds_of
from game.ui.theme import alpha

_MOST_ARROWS = 60


def paint_velocities(scene: Scene) -> None:
    """Before a run: those that the player has not set."""
    for index, start, end in starting_arrows(scene):
        scene.canvas.arrow(start, end, alpha(scene.roles.ink_of(index), 0.8), 2)
    spinning = scene.turning[scene.shown[scene.turning] & (scene.shapes["spin"][scene.turning] != 0)]
    for row in spinning.tolist() if len(spinning) <= _MOST_ARROWS else ():
        spot, colour = scene.spot(row), alpha(scene.roles.colour_of(scene.indices[row]), 0.8)
        sweep = sweep_for(float(scene.shapes["spin"][row]))
        paint_turning_arrow(scene.canvas, spot.centre, min(max(spot.reach), 50) + 8, 90, sweep, colour)


def starting_arrows(scene: Scene) -> Iterator[tuple[int, Point, Point]]:
    """For each part that has one, unless they are many: its index, the arrow's tail and its tip."""
    roles, speeds = scene.roles, speeds_of(scene.shapes)
    rows = scene.moving if len(scene.moving) <= _MOST_ARROWS else scene.moving[speeds[scene.moving] > 0]
    for row in rows.tolist() if len(rows) <= _MOST_ARROWS else ():
        if (index := int(scene.indices[row])) < 0:
            continue
        own, spot = getattr(roles.parts[index], "velocity", (0.0, 0.0)), scene.spot(row)
        velocity = float(scene.shapes["velocity_x"][row]), float(scene.shapes["velocity_y"][row])
        if scene.shapes["waiting"][row] and not speeds[row] and index not in roles.aimed:
            velocity = own
        if (speed := math.hypot(*velocity)) and (index not in roles.aimed or velocity == own):
            right, up = velocity[0] / speed, velocity[1] / speed
            near = abs(right) * spot.half_width + abs(up) * spot.half_height + spot.radius + 5
            far = near + min(14 + speed * scene.viewport.scale * 0.11, 110)
            yield (
                index,
                (spot.x + right * near, spot.y + up * near),
                (spot.x + right * far, spot.y + up * far),
            )


def paint_strays(scene: Scene) -> None:
    """A pointer at the top edge for each body that is out of sight and that gravity will bring back."""
    rect, world = scene.viewport.rect, scene.roles.level.world
    if world.gravity[1] < 0 and "top" not in world.walls and len(scene.moving) <= _MOST_ARROWS:
        for row in scene.moving[scene.spots[scene.moving, 1] > rect.top].tolist():
            if scene.roles.burns[scene.indices[row]]:
                continue
            x, colour = scene.spots[row, 0], scene.roles.colour_of(scene.indices[row])
            scene.canvas.wedge((x, rect.top - 13), (x, rect.top - 2), colour, 13)
