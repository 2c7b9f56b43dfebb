"""Where a badge stands: on the face of its thing if that is free, or else beside it."""

from game.level.model.parts import Zone
from game.ui.gfx.pen import Point
from game.ui.scene.label_placement import off_line
from game.ui.scene.rules import Who
from game.ui.scene.scene import Scene, Spot
from game.ui.scene.targets import Target

BADGE = 11.0  # canvas units: its radius


def goal_badge_centre(scene: Scene, target: Target, spot: Spot) -> Point:
    who = target.who
    is_blank = isinstance(who, Zone) or (isinstance(who, int) and scene.roles.blank[who])
    if isinstance(who, Zone) and who in scene.roles.zone_skins:
        is_blank = scene.roles.zone_skins[who].marks != "aside"
    least = BADGE + 2 if scene.has_text else 0  # in a thumbnail, a badge aside would seem a thing of its own
    return (
        spot.face.centre
        if is_blank and spot.girth >= least and not target.aside
        else _beside(scene, who, spot, 1)
    )


def badge_centre(scene: Scene, who: Who, spot: Spot) -> Point:
    is_clear = not (isinstance(who, str) or is_busy(scene, who, spot))
    return spot.face.centre if is_clear else _beside(scene, who, spot, -1)


def is_busy(scene: Scene, who: Who, spot: Spot) -> bool:
    """Whether a badge at its centre would hide it, its numeral or another badge."""
    is_target = any(target.who == who for target in scene.roles.targets)
    return is_target or max(spot.reach) < 16 or scene.roles.moves(who)


def _beside(scene: Scene, who: Who, spot: Spot, side: int) -> Point:
    """A place for a badge: above (1) or below (-1) a body, or off the middle of a line or a wall."""
    if isinstance(who, str):
        return spot.point(0 if side > 0 else 30, spot.half_height + BADGE + 6)
    if (spot := spot.extent).is_thin:
        x, y = off_line(spot, (BADGE + 3, BADGE + 3), side)
    else:
        x, y = spot.x, spot.y + side * (rise := max(spot.reach[1], 10) + BADGE + 9)
        if y > (table := scene.viewport.table).top - 4:  # kept on the table, it would cover the body
            if spot.reach[0] > 4 * BADGE:
                y -= 2 * rise
            else:
                run = spot.reach[0] + BADGE + 9
                x, y = x + (run if x + run + 4 * BADGE < table.right else -run), spot.y
    return scene.viewport.keep_on_table(x, y, BADGE + 2, BADGE + 2)
