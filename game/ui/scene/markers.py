"""What explains the scene: targets, switches' wires, and the badges of both."""

from collections.abc import Iterator
from contextlib import nullcontext

import numpy as np

from game.components.frame import Progress
from game.level.model.joints import Joint
from game.level.model.parts import Zone
from game.ui.gfx.icons import Icon
from game.ui.gfx.pen import Point
from game.ui.scene.handles import pulse
from game.ui.scene.label_placement import off_line
from game.ui.scene.rules import Who, Wiring
from game.ui.scene.scene import Scene, Spot
from game.ui.scene.skins import paint_likeness
from game.ui.scene.targets import Target
from game.ui.scene.views import objective_view, view_of
from game.ui.theme import BLACK, WHITE, Colour, alpha, is_reddish, legible, mix

_BADGE = 11.0  # radius
_MOST_WIRES = 4
_MOST_BANS = 24
_MOST_WANTED = 7  # pictures beside a badge


def paint_targets(scene: Scene) -> None:
    """The pulse of each target, which lies under the bodies."""
    canvas, progress = scene.canvas, scene.frame.goals["progress"].tolist()
    ripple = 0.35 if canvas.look.reduced_motion else scene.clock * 0.55 % 1
    for target in scene.roles.targets:
        if not (spot := scene.find(target.who)):
            continue
        states = [progress[row] for row in target.goals if row < len(progress)]
        is_zone = isinstance(target.who, Zone)
        margin = 0 if is_zone else max(5, 16 - max(spot.reach))  # so that a speck is found
        due = any(_is_due(scene, row, progress) for row in target.goals if row < len(progress))
        if isinstance(target.who, str):
            _paint_wall_target(scene, spot, target.colour, Progress.PENDING in states, due)
        elif Progress.PENDING in states:
            if not is_zone:
                _paint_rim(scene, spot, target.colour, margin)
            if due:
                fading = alpha(target.colour, 0.6 * (1 - ripple) ** 1.5)
                spot.draw(canvas, fading, margin + 13 * ripple, stroke=1.6)
        elif Progress.MET in states and not (isinstance(target.who, Zone) and target.who.pocket):
            if is_zone:
                spot.draw(canvas, alpha(target.colour, 0.1 if scene.roles.theme.is_day else 0.22))
            else:  # round it, since a fixed part lies under this, and a soft one lets it through
                spot.draw(canvas, alpha(target.colour, 0.85), 5, stroke=4, blur=1.5)


def paint_badges(scene: Scene, *, on_movers: bool) -> None:
    """Those of the things that move, or else those of the rest, which the moving bodies pass over."""
    canvas, roles, palette = scene.canvas, scene.roles, scene.palette
    for target in roles.targets:
        if roles.moves(target.who) == on_movers and (spot := scene.find(target.who)):
            _paint_goal_badges(scene, target, spot)
    for index, suit in roles.suits.items() if on_movers and scene.has_text else ():
        if suit not in roles.likenesses and (spot := scene.find(index)):
            _paint_suit(scene, index, suit, spot)
    for who in roles.costly[:_MOST_WIRES]:
        if roles.moves(who) == on_movers and (spot := scene.find(who)):
            x, y = _badge_centre(scene, who, spot)
            canvas.shape(x, y, 9, 0, _BADGE + 1, palette.room)
            canvas.line((x - 13, y), (x - 7, y), palette.star, 2.2)
            canvas.star(x + 6, y, _BADGE - 2, palette.star)
    banned = [who for who in roles.bans if roles.moves(who) == on_movers][:_MOST_BANS]
    for who in banned:
        if spot := scene.find(who):
            if not roles.is_taped(who):
                spot.draw_dashes(canvas, palette.bad, 2.6, 0.6, 11, 0 if isinstance(who, Zone) else 4)
            if scene.has_text and (not on_movers or who == banned[0]):  # one sign serves a whole convoy
                _paint_ban(scene, _ban_place(scene, who, spot), roles.bans[who])
    for link, who, (x, y) in _link_badges(scene, on_movers) if scene.has_text else ():
        if who in link.switches:  # a round button; a gate has a square plate
            canvas.disc(x, y, _BADGE + 1, palette.room)
            canvas.disc(x, y, _BADGE - 1, link.colour, shade=0.12)
        else:
            canvas.shape(x, y, 7, 7, 3, palette.room)
            canvas.shape(x, y, 7, 7, 3, link.colour, stroke=1.6)
        canvas.numeral(
            link.letter, x, y, palette.ink if who in link.switches else legible(link.colour, palette.room), 13
        )


def badge_spots(scene: Scene) -> list[Spot]:
    """Where the badges lie, for words to keep clear of."""
    targets = ((target, scene.find(target.who)) for target in scene.roles.targets if target.badged)
    places = [_badge_place(scene, target, spot) for target, spot in targets if spot]
    places += [place for on_movers in (False, True) for _, _, place in _link_badges(scene, on_movers)]
    bans = ((who, scene.find(who)) for who in list(scene.roles.bans)[:_MOST_BANS])
    places += [_ban_place(scene, who, spot) for who, spot in bans if spot]
    return [Spot(*place, 0, 0, _BADGE) for place in places]


def paint_wires(scene: Scene) -> None:
    """A dotted wire runs from each switch to its gates."""
    shift = 0 if scene.canvas.look.reduced_motion else scene.clock * 10
    for link in scene.roles.links:
        colour = mix(link.colour, BLACK, 0.3) if scene.roles.theme.is_day else alpha(link.colour, 0.45)
        switches = [scene.find(who, even_if_absent=True) for who in link.switches[:_MOST_WIRES]]
        gates = [scene.find(who, even_if_absent=True) for who in _spread(scene, link.gates)]
        for switch, gate in ((one.face, other.face) for one in switches for other in gates if one and other):
            corner = (switch.x, gate.y) if gate.reach[1] > gate.reach[0] else (gate.x, switch.y)
            for start, end in ((switch.centre, corner), (corner, gate.centre)):
                scene.canvas.line(start, end, colour, 1.6, dash=2.5, gap=5, shift=shift)


def _paint_rim(scene: Scene, spot: Spot, colour: Colour, margin: float) -> None:
    """It stops at a wall that the body is sunk into. A clip costs a draw, so no other has one."""
    table, (across, up) = scene.viewport.table, spot.reach
    clear = min(
        table.width / 2 - abs(spot.x - table.x) - across, table.height / 2 - abs(spot.y - table.y) - up
    )
    with nullcontext() if clear > margin else scene.canvas.clip(scene.court):
        spot.draw(scene.canvas, colour, margin, stroke=2.8 if scene.roles.theme.is_day else 1.8)


def _paint_wall_target(scene: Scene, rail: Spot, colour: Colour, pending: bool, due: bool) -> None:
    """A strip of light along its face, which shines on the cloth until the wall has been touched."""
    canvas, face = scene.canvas, rail.half_height
    if pending:
        shine = np.array([[rail.point(0, face + depth) for depth in (0, 7, 22)]])
        strength = 0.3 + 0.25 * pulse(canvas, scene.clock) if due else 0.16
        canvas.ribbons(shine, alpha(colour, strength), 2 * rail.half_width, (1, 0.35, 0))
    ends = rail.point(-rail.half_width, face - 2), rail.point(rail.half_width, face - 2)
    canvas.line(*ends, colour if pending else alpha(colour, 0.35), 4)


def _paint_ban(scene: Scene, at: Point, barred: int) -> None:
    """A road sign that strikes out the body which must keep off."""
    canvas, roles, palette = scene.canvas, scene.roles, scene.palette
    (x, y), half = at, 5.5 if roles.start.shapes["half_width"][barred] else 0
    canvas.disc(x, y, _BADGE + 4, palette.room)
    if (suit := roles.suits.get(barred)) in roles.likenesses:
        paint_likeness(scene, barred, [at], 10)
    else:
        canvas.shape(x, y, half, half, 1.5 if half else 8.5, roles.colour_of(barred))
        if suit:
            canvas.icon(suit, x, y, palette.ink, 13)
    canvas.ring(x, y, _BADGE + 3, palette.bad, 2.6)
    canvas.line((x - 8.5, y + 8.5), (x + 8.5, y - 8.5), palette.bad, 2.2)


def _ban_place(scene: Scene, who: Who, spot: Spot) -> Point:
    """A long zone's sign stands off its middle, where the action tends to be."""
    if isinstance(who, Zone) and spot.girth > _BADGE:
        return spot.point(0, spot.half_height * 0.4 * (spot.half_height > 3 * spot.girth))
    return _badge_centre(scene, who, spot)


def _paint_suit(scene: Scene, index: int, suit: Icon, spot: Spot) -> None:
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
        _paint_pip(
            scene,
            suit,
            (spot.x + spot.reach[0] * reach + 3, spot.y - spot.reach[1] * reach - 3),
            roles.colour_of(index),
        )


def _paint_pip(scene: Scene, suit: Icon, at: Point, colour: Colour) -> None:
    scene.canvas.disc(*at, 8, alpha(scene.palette.room, 0.95))
    scene.canvas.icon(suit, *at, legible(colour, scene.palette.room, 3), 13)


def _paint_wanted(scene: Scene, target: Target, at: Point) -> None:
    """On a plate that runs out from a badge, lest they be taken for real balls: one of each colour."""
    roles, (x, y) = scene.roles, at
    by_colour = {roles.colour_of(index): index for index, suit in roles.suits.items() if suit == target.suit}
    balls = sorted(by_colour.values())[:_MOST_WANTED]
    length = 24 + 9 * (len(balls) - 1)
    way = 1 if x + length + _BADGE < scene.viewport.table.right else -1
    plate = x + way * length / 2, y, length / 2, 0, _BADGE + 2.5
    scene.canvas.shape(*plate, scene.palette.room)
    scene.canvas.shape(*plate, target.colour, stroke=1.5)
    for number, index in reversed(list(enumerate(balls))):
        paint_likeness(scene, index, [(x + way * (24 + 9 * number), y)], 10)


def _paint_token(scene: Scene, at: Point, colour: Colour) -> Colour:
    """A badge's disc, in a theme. Returns the ink for its face."""
    canvas, room = scene.canvas, scene.palette.room
    if scene.roles.theme.is_day:
        canvas.disc(*at, _BADGE + 2.5, WHITE)
        canvas.disc(*at, _BADGE + 1, legible(colour, WHITE, 4.5))
        return WHITE
    canvas.disc(*at, _BADGE + 2.5, room)
    canvas.ring(*at, _BADGE + 2.5, colour, 1.5)
    return legible(colour, room, 4.5)


def _paint_goal_badges(scene: Scene, target: Target, spot: Spot) -> None:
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
    x, y = _badge_place(scene, target, spot)
    in_zone = (x, y) == spot.face.centre
    states = scene.frame.goals["progress"][rows].tolist()
    if len(rows) > 2 and Progress.PENDING in states and not any(row in roles.steps for row in rows):
        rows = [rows[states.index(Progress.PENDING)]]  # a row of like badges says less than one and a count
    for number, row in enumerate(rows):
        progress, _, done, needed, *_ = scene.frame.goals[row].item()
        if len(states) > len(rows):
            done, needed = states.count(Progress.MET), len(states)
        goal, at = roles.goals[row], (x + (number - (len(rows) - 1) / 2) * (2 * _BADGE + 3), y)
        # A count on each of several zones would mislead.
        is_alone, view = (
            isinstance(target.who, Zone) and len(roles.named(goal.target)) == 1,
            objective_view(goal),
        )
        names_body = progress == Progress.PENDING and row == rows[-1] and scene.has_text
        is_counted = in_zone and needed > 1 and len(rows) == 1 and is_alone and scene.has_text
        if names_body and target.suit in roles.likenesses:
            _paint_wanted(scene, target, (at[0] + 8 * is_counted, y))
        if row >= len(roles.level.goals):
            colour = palette.faint if progress == Progress.FAILED else palette.star
            size = min(max(spot.girth * 0.55, _BADGE), 20) if in_zone else _BADGE
            canvas.star(*at, size, colour, filled=progress == Progress.MET)
        elif progress != Progress.PENDING:
            canvas.mark(*at, _BADGE, passed=progress == Progress.MET)
        elif row in roles.steps and roles.theme.is_day:
            canvas.numeral(str(roles.steps[row]), *at, _paint_token(scene, at, target.colour), 15)
        elif row in roles.steps:
            canvas.disc(*at, _BADGE, target.colour)
            canvas.numeral(str(roles.steps[row]), *at, legible(palette.ink, target.colour), 15)
        elif is_counted:
            canvas.shape(*at, 8, 0, _BADGE, alpha(palette.room, 0.95))
            canvas.numeral(f"{done}/{needed}", *at, legible(target.colour, palette.room), 15)
        elif roles.theme.name and (scene.has_text or not in_zone):
            canvas.icon(view.icon, at[0] + 0.5, at[1], _paint_token(scene, at, target.colour), 17)
        elif in_zone:
            size = min(max(spot.girth * 0.7, 20), 30)
            colour = palette.text if is_reddish(target.colour) else target.colour
            canvas.icon(view.icon, *at, colour, size)
        else:
            canvas.disc(*at, _BADGE, alpha(palette.room, 0.7))
            canvas.icon(view.icon, at[0] + 0.5, at[1], target.colour, 16)
        if names_body and target.suit and target.suit not in roles.likenesses:
            _paint_pip(scene, target.suit, (at[0] + 19, at[1] + (-10 if in_zone else 6)), target.colour)
        if not number:
            view.paint_target(scene, spot, target.colour)


def _badge_place(scene: Scene, target: Target, spot: Spot) -> Point:
    who = target.who
    is_blank = isinstance(who, Zone) or (isinstance(who, int) and scene.roles.blank[who])
    if isinstance(who, Zone) and who in scene.roles.zone_skins:
        is_blank = scene.roles.zone_skins[who].marks != "aside"
    least = _BADGE + 2 if scene.has_text else 0  # in a thumbnail, a badge aside would seem a thing of its own
    return (
        spot.face.centre
        if is_blank and spot.girth >= least and not target.aside
        else _beside(scene, who, spot, 1)
    )


def _link_badges(scene: Scene, on_movers: bool) -> Iterator[tuple[Wiring, Who, Point]]:
    for link in scene.roles.links:
        if any(isinstance(gate, int) and scene.roles.burns[gate] for gate in link.gates):
            continue  # unlit sparks are unseen, so its letter would point at nothing
        for who in (*link.switches[:_MOST_WIRES], *_spread(scene, link.gates)):
            if who not in link.switches and _has_set_off(scene, who):
                continue
            moves = scene.roles.moves(who) or isinstance(who, Joint)
            if moves == on_movers and (spot := scene.find(who, even_if_absent=True)):
                yield link, who, _badge_centre(scene, who, spot)


def _has_set_off(scene: Scene, who: Who) -> bool:
    """Whether it is a loose body that a switch has let onto the table, so that its letter has had its say."""
    if not (isinstance(who, int) and scene.roles.movable[who]) or scene.roles.start.shapes["present"][who]:
        return False
    return scene.find(who) is not None


def _badge_centre(scene: Scene, who: Who, spot: Spot) -> Point:
    is_clear = not (isinstance(who, str) or is_busy(scene, who, spot))
    return spot.face.centre if is_clear else _beside(scene, who, spot, -1)


def _is_due(scene: Scene, row: int, progress: list[int]) -> bool:
    """Whether a goal can be met now, and does not wait for an earlier one."""
    goals = scene.roles.goals
    earlier = (at for at, goal in enumerate(goals) if goal.id and goal.id == goals[row].after)
    return progress[row] == Progress.PENDING and all(progress[at] == Progress.MET for at in earlier)


def is_busy(scene: Scene, who: Who, spot: Spot) -> bool:
    """Whether a badge at its centre would hide it, its numeral or another badge."""
    is_target = any(target.who == who for target in scene.roles.targets)
    return is_target or max(spot.reach) < 16 or scene.roles.moves(who)


def _beside(scene: Scene, who: Who, spot: Spot, side: int) -> Point:
    """A place for a badge: above (1) or below (-1) a body, or off the middle of a line or a wall."""
    if isinstance(who, str):
        return spot.point(0 if side > 0 else 30, spot.half_height + _BADGE + 6)
    if (spot := spot.extent).is_thin:
        x, y = off_line(spot, (_BADGE + 3, _BADGE + 3), side)
    else:
        x, y = spot.x, spot.y + side * (rise := max(spot.reach[1], 10) + _BADGE + 9)
        if y > (table := scene.viewport.table).top - 4:  # kept on the table, it would cover the body
            if spot.reach[0] > 4 * _BADGE:
                y -= 2 * rise
            else:
                run = spot.reach[0] + _BADGE + 9
                x, y = x + (run if x + run + 4 * _BADGE < table.right else -run), spot.y
    return scene.viewport.keep_on_table(x, y, _BADGE + 2, _BADGE + 2)


def _spread(scene: Scene, gates: list[Who]) -> list[Who]:
    """All of a few gates, or the middle one of many; but none of a crowd that will scatter."""
    if len(gates) < _MOST_WIRES:
        return gates
    middle = gates[len(gates) // 2]
    return [] if scene.roles.moves(middle) else [middle]
