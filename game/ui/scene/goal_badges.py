"""The badge of each goal on its target, and the symbols that pair a target with its bodies."""

from game.components.frame import Progress
from game.level.model.parts import Zone
from game.ui.gfx.icons import Icon
from game.ui.gfx.pen import Point
from game.ui.scene.badge_placement import BADGE, goal_badge_centre
from game.ui.scene.scene import Scene, Spot
from game.ui.scene.skins import paint_likeness
from game.ui.scene.targets import Target
from game.ui.scene.views import objective_view, view_of
from game.ui.theme import WHITE, Colour, alpha, is_reddish, legible

_MOST_WANTED = 7  # pictures beside a badge


def paint_goal_badges(scene: Scene, target: Target, spot: Spot) -> None:
    """One for each goal: its number in a sequence, a star, or its kind; then a tick or a cross."""
    canvas, roles, palette = scene.canvas, scene.roles, scene.palette
    # A star that only adds a limit to a goal's own target needs no badge of its own.
    rows = [row for row in target.goals if row < len(roles.level.goals)] or target.goals[:1]
    rows = [row for row in rows if row < len(scene.frame.goals)][:6] if target.badged else []
    # A frame does not say at which of several targets a goal was met, so none of them gets its tick.
    rows = [
        row
        for row in rows
        if scene.frame.goals["progress"][row] != Progress.MET
        or len(roles.named(roles.goals[row].target)) == 1
    ]
    x, y = goal_badge_centre(scene, target, spot)
    in_zone = (x, y) == spot.face.centre
    states = scene.frame.goals["progress"][rows].tolist()
    if len(rows) > 2 and Progress.PENDING in states and not any(row in roles.steps for row in rows):
        rows = [rows[states.index(Progress.PENDING)]]  # a row of like badges says less than one and a count
    for number, row in enumerate(rows):
        progress, _, done, needed, *_ = scene.frame.goals[row].item()
        if len(states) > len(rows):
            done, needed = states.count(Progress.MET), len(states)
        goal, at = roles.goals[row], (x + (number - (len(rows) - 1) / 2) * (2 * BADGE + 3), y)
        # A count on each of several zones would mislead.
        is_alone = isinstance(target.who, Zone) and len(roles.named(goal.target)) == 1
        view = objective_view(goal)
        names_body = progress == Progress.PENDING and row == rows[-1] and scene.has_text
        is_counted = in_zone and needed > 1 and len(rows) == 1 and is_alone and scene.has_text
        if names_body and target.suit in roles.likenesses:
            _paint_wanted(scene, target, (at[0] + 8 * is_counted, y))
        if row >= len(roles.level.goals):
            colour = palette.faint if progress == Progress.FAILED else palette.star
            size = min(max(spot.girth * 0.55, BADGE), 20) if in_zone else BADGE
            canvas.star(*at, size, colour, filled=progress == Progress.MET)
        elif progress != Progress.PENDING:
            canvas.mark(*at, BADGE, passed=progress == Progress.MET)
        elif row in roles.steps and roles.theme.is_day:
            canvas.numeral(str(roles.steps[row]), *at, _paint_token(scene, at, target.colour), 15)
        elif row in roles.steps:
            canvas.disc(*at, BADGE, target.colour)
            canvas.numeral(str(roles.steps[row]), *at, legible(palette.ink, target.colour), 15)
        elif is_counted:
            canvas.shape(*at, 8, 0, BADGE, alpha(palette.room, 0.95))
            canvas.numeral(f"{done}/{needed}", *at, legible(target.colour, palette.room), 15)
        elif roles.theme.name and (scene.has_text or not in_zone):
            canvas.icon(view.icon, at[0] + 0.5, at[1], _paint_token(scene, at, target.colour), 17)
        elif in_zone:
            size = min(max(spot.girth * 0.7, 20), 30)
            colour = palette.text if is_reddish(target.colour) else target.colour
            canvas.icon(view.icon, *at, colour, size)
        else:
            canvas.disc(*at, BADGE, alpha(palette.room, 0.7))
            canvas.icon(view.icon, at[0] + 0.5, at[1], target.colour, 16)
        if names_body and target.suit and target.suit not in roles.likenesses:
            _paint_pip(scene, target.suit, (at[0] + 19, at[1] + (-10 if in_zone else 6)), target.colour)
        if not number:
            view.paint_target(scene, spot, target.colour)


def paint_suit(scene: Scene, index: int, suit: Icon, spot: Spot) -> None:
    """On a body's face if that is free, or else at its shoulder."""
    roles, ink = scene.roles, alpha(legible(scene.palette.ink, scene.roles.core_of(index)), 0.72)
    spot = scene.face_of(scene.row_of(index) or 0, spot)
    is_taken = roles.shows_mass or roles.hatched[index] or roles.is_pictured[index]
    # A picture may be dark anywhere but round its numeral.
    has_room = not roles.soft[index] and (roles.shows_mass or not roles.is_pictured[index])
    if spot.girth > 8 and not (is_taken or roles.parts[index].breaks > 1):
        size = min(spot.girth * (0.6 if view_of(type(roles.parts[index])).own_face else 0.95), 22)
        scene.canvas.icon(suit, spot.x, spot.y, ink, size)
    elif spot.reach[1] > 24 and has_room:  # under its numeral
        scene.canvas.icon(suit, spot.x, spot.y - 10 - spot.reach[1] * 0.33, ink, 14)
    elif spot.reach[0] > 38 and has_room:
        scene.canvas.icon(suit, spot.x + spot.reach[0] - 14, spot.y, ink, 15)
    else:
        reach = 0.85 if spot.half_width else 0.75
        shoulder = spot.x + spot.reach[0] * reach + 3, spot.y - spot.reach[1] * reach - 3
        _paint_pip(scene, suit, shoulder, roles.colour_of(index))


def _paint_pip(scene: Scene, suit: Icon, at: Point, colour: Colour) -> None:
    scene.canvas.disc(*at, 8, alpha(scene.palette.room, 0.95))
    scene.canvas.icon(suit, *at, legible(colour, scene.palette.room, 3), 13)


def _paint_wanted(scene: Scene, target: Target, at: Point) -> None:
    """On a plate that runs out from a badge, lest they be taken for real balls: one of each colour."""
    roles, (x, y) = scene.roles, at
    by_colour = {roles.colour_of(index): index for index, suit in roles.suits.items() if suit == target.suit}
    balls = sorted(by_colour.values())[:_MOST_WANTED]
    length = 24 + 9 * (len(balls) - 1)
    way = 1 if x + length + BADGE < scene.viewport.table.right else -1
    plate = x + way * length / 2, y, length / 2, 0, BADGE + 2.5
    scene.canvas.shape(*plate, scene.palette.room)
    scene.canvas.shape(*plate, target.colour, stroke=1.5)
    for number, index in reversed(list(enumerate(balls))):
        paint_likeness(scene, index, [(x + way * (24 + 9 * number), y)], 10)


def _paint_token(scene: Scene, at: Point, colour: Colour) -> Colour:
    """A badge's disc, in a theme. Returns the ink for its face."""
    canvas, room = scene.canvas, scene.palette.room
    if scene.roles.theme.is_day:
        canvas.disc(*at, BADGE + 2.5, WHITE)
        canvas.disc(*at, BADGE + 1, legible(colour, WHITE, 4.5))
        return WHITE
    canvas.disc(*at, BADGE + 2.5, room)
    canvas.ring(*at, BADGE + 2.5, colour, 1.5)
    return legible(colour, room, 4.5)
