"""What explains the scene: the pulse of targets, switches' wires and letters, and signs to keep off."""

from collections.abc import Iterator
from contextlib import nullcontext

import numpy as np

from game.components.frame import Progress
from game.level.model.joints import Joint
from game.level.model.parts import Zone
from game.ui.gfx.pen import Point
from game.ui.scene.badge_placement import BADGE, badge_centre, goal_badge_centre
from game.ui.scene.goal_badges import paint_goal_badges, paint_suit
from game.ui.scene.handles import pulse
from game.ui.scene.rules import Who, Wiring
from game.ui.scene.scene import Scene, Spot
from game.ui.scene.skins import paint_likeness
from game.ui.theme import BLACK, Colour, alpha, legible, mix

_MOST_WIRES = 4
_MOST_BANS = 24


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
            paint_goal_badges(scene, target, spot)
    for index, suit in roles.suits.items() if on_movers and scene.has_text else ():
        if suit not in roles.likenesses and (spot := scene.find(index)):
            paint_suit(scene, index, suit, spot)
    for who in roles.costly[:_MOST_WIRES]:
        if roles.moves(who) == on_movers and (spot := scene.find(who)):
            x, y = badge_centre(scene, who, spot)
            canvas.shape(x, y, 9, 0, BADGE + 1, palette.room)
            canvas.line((x - 13, y), (x - 7, y), palette.star, 2.2)
            canvas.star(x + 6, y, BADGE - 2, palette.star)
    banned = [who for who in roles.bans if roles.moves(who) == on_movers][:_MOST_BANS]
    for who in banned:
        if spot := scene.find(who):
            if not roles.is_taped(who):
                spot.draw_dashes(canvas, palette.bad, 2.6, 0.6, 11, 0 if isinstance(who, Zone) else 4)
            if scene.has_text and (not on_movers or who == banned[0]):  # one sign serves a whole convoy
                _paint_ban(scene, _ban_place(scene, who, spot), roles.bans[who])
    for link, who, (x, y) in _link_badges(scene, on_movers) if scene.has_text else ():
        if who in link.switches:  # a round button; a gate has a square plate
            canvas.disc(x, y, BADGE + 1, palette.room)
            canvas.disc(x, y, BADGE - 1, link.colour, shade=0.12)
        else:
            canvas.shape(x, y, 7, 7, 3, palette.room)
            canvas.shape(x, y, 7, 7, 3, link.colour, stroke=1.6)
        canvas.numeral(
            link.letter, x, y, palette.ink if who in link.switches else legible(link.colour, palette.room), 13
        )


def badge_spots(scene: Scene) -> list[Spot]:
    """Where the badges lie, for words to keep clear of."""
    targets = ((target, scene.find(target.who)) for target in scene.roles.targets if target.badged)
    places = [goal_badge_centre(scene, target, spot) for target, spot in targets if spot]
    places += [place for on_movers in (False, True) for _, _, place in _link_badges(scene, on_movers)]
    bans = ((who, scene.find(who)) for who in list(scene.roles.bans)[:_MOST_BANS])
    places += [_ban_place(scene, who, spot) for who, spot in bans if spot]
    return [Spot(*place, 0, 0, BADGE) for place in places]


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
    canvas.disc(x, y, BADGE + 4, palette.room)
    if (suit := roles.suits.get(barred)) in roles.likenesses:
        paint_likeness(scene, barred, [at], 10)
    else:
        canvas.shape(x, y, half, half, 1.5 if half else 8.5, roles.colour_of(barred))
        if suit:
            canvas.icon(suit, x, y, palette.ink, 13)
    canvas.ring(x, y, BADGE + 3, palette.bad, 2.6)
    canvas.line((x - 8.5, y + 8.5), (x + 8.5, y - 8.5), palette.bad, 2.2)


def _ban_place(scene: Scene, who: Who, spot: Spot) -> Point:
    """A long zone's sign stands off its middle, where the action tends to be."""
    if isinstance(who, Zone) and spot.girth > BADGE:
        return spot.point(0, spot.half_height * 0.4 * (spot.half_height > 3 * spot.girth))
    return badge_centre(scene, who, spot)


def _link_badges(scene: Scene, on_movers: bool) -> Iterator[tuple[Wiring, Who, Point]]:
    for link in scene.roles.links:
        if any(isinstance(gate, int) and scene.roles.burns[gate] for gate in link.gates):
            continue  # unlit sparks are unseen, so its letter would point at nothing
        for who in (*link.switches[:_MOST_WIRES], *_spread(scene, link.gates)):
            if who not in link.switches and _has_set_off(scene, who):
                continue
            moves = scene.roles.moves(who) or isinstance(who, Joint)
            if moves == on_movers and (spot := scene.find(who, even_if_absent=True)):
                yield link, who, badge_centre(scene, who, spot)


def _has_set_off(scene: Scene, who: Who) -> bool:
    """Whether it is a loose body that a switch has let onto the table, so that its letter has had its say."""
    if not (isinstance(who, int) and scene.roles.movable[who]) or scene.roles.start.shapes["present"][who]:
        return False
    return scene.find(who) is not None


def _is_due(scene: Scene, row: int, progress: list[int]) -> bool:
    """Whether a goal can be met now, and does not wait for an earlier one."""
    goals = scene.roles.goals
    earlier = (at for at, goal in enumerate(goals) if goal.id and goal.id == goals[row].after)
    return progress[row] == Progress.PENDING and all(progress[at] == Progress.MET for at in earlier)


def _spread(scene: Scene, gates: list[Who]) -> list[Who]:
    """All of a few gates, or the middle one of many; but none of a crowd that will scatter."""
    if len(gates) < _MOST_WIRES:
        return gates
    middle = gates[len(gates) // 2]
    return [] if scene.roles.moves(middle) else [middle]
