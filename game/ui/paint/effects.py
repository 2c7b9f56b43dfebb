"""Trails, sparks and flourishes. Each is a function of the recent frames alone, so scrubbing replays it."""

import math
from collections.abc import Iterator
from itertools import pairwise

import numpy as np

from game.components.frame import TICK, Frame, Outcome, Progress
from game.level.pockets import pocket_that_took
from game.ui.paint.pen import Point
from game.ui.paint.pockets import paint_drop
from game.ui.paint.scene import Scene, Spot
from game.ui.paint.tracks import speeds_of, tracks_of
from game.ui.theme import WHITE, Colour, alpha, ease_out, mix

_TRAIL_TICKS = 24
_TRAIL_PIECES = 360  # in all: with more bodies, each trail is shorter
_MOST_TRAILS = 48
_IMPACT_TICKS = 24
_MOST_IMPACTS = 10
_CHANGE_TICKS = 30
_FLOURISH_TICKS = 58
_GOLDEN = 0.6180339887  # its multiples spread evenly over 0 to 1, and look random


def paint_trails(scene: Scene) -> None:
    rows, canvas = scene.moving, scene.canvas
    if canvas.look.reduced_motion or len(scene.frames) < 2 or len(rows) > 400:
        return
    ticks = min(max(_TRAIL_PIECES // max(len(rows), 1), 7), _TRAIL_TICKS)
    pace = speeds_of(scene.shapes)[rows] * scene.viewport.scale  # canvas units a second
    if len(rows) > _MOST_TRAILS:
        fastest = np.argsort(-pace)[:_MOST_TRAILS]
        rows, pace = rows[fastest], pace[fastest] - pace[fastest[-1]]  # so that none appears at a stroke
    earlier = scene.frames[-ticks:][0].shapes
    if len(earlier) == len(scene.shapes):  # what has lain still leaves none
        stirred = ((earlier["x"] != scene.shapes["x"]) | (earlier["y"] != scene.shapes["y"]))[rows]
        rows, pace = rows[stirred], pace[stirred]
    if not len(rows):
        return
    points = scene.viewport.points(tracks_of(scene.frames[-ticks:], rows, scene.time))
    points[:, -1] = scene.spots[rows, :2]
    count = points.shape[1]
    share = np.clip((np.arange(count) - scene.fraction) / max(count - 1 - scene.fraction, 0.1), 0, 1)
    girth = np.minimum(scene.spots[rows, 2:4].min(axis=1) + scene.spots[rows, 4], 16)
    colours = scene.cast.colours[scene.roles[rows]]
    colours[(colours == scene.palette.body).all(axis=1)] = mix(scene.cast.accent, WHITE, 0.3)  # not grey
    colours[:, 3] *= 0.5 if len(scene.moving) <= _MOST_TRAILS else np.minimum(pace / 200, 0.42)
    canvas.ribbons(points, colours, girth[:, None] * 1.7 * share, share**1.5)


def paint_impacts(scene: Scene) -> None:
    """A ring and a flash, with sparks thrown along the surface."""
    canvas, busy = scene.canvas, len(scene.moving) > 30
    frames = [f for f in scene.frames[-_IMPACT_TICKS:] if len(f.impacts) and not (busy and f.tick % 3)]
    hits = [(frame, at) for frame in frames[-_MOST_IMPACTS:] for at in _hardest(frame, 1 if busy else 2)]
    for frame, at in hits[-_MOST_IMPACTS:]:
        time, first, second, x, y, normal_x, normal_y, _, speed = frame.impacts[at].item()[:9]
        age = (scene.time - time) / ((_IMPACT_TICKS - 1) * TICK)
        force = min(speed * scene.viewport.scale / 500, 1) ** 0.6
        if not 0 <= age < 1 or force < 0.15:
            continue
        x, y, force = *scene.viewport.to_canvas(x, y), force * (0.3 if busy else 1)
        colour, spread = mix(scene.cast.accent, WHITE, 0.5), ease_out(age)
        if canvas.look.reduced_motion:
            canvas.ring(x, y, 9, alpha(colour, 1 - age), 1.5)
            continue
        reach = 4 + (10 + 30 * force) * spread
        canvas.ring(x, y, reach, alpha(colour, 0.9 * (1 - age) ** 1.6), 3.2 - 2 * age)
        if age < 0.35:
            canvas.glow(x, y, 10 + 26 * force, alpha(WHITE, 0.85 * (1 - age / 0.35)))
        for spark in range(round(2 + 4 * force)):
            chance = (frame.tick + first + 3 * second + spark * 5) * _GOLDEN % 1
            turn = math.atan2(normal_y, normal_x) + math.pi * (spark % 2 - 0.5) + (chance - 0.5) * 1.3
            far = (18 + 56 * force) * (0.55 + chance * 7 % 1 * 0.6)
            hot = alpha(mix(WHITE, scene.palette.star, min(2 * age, 1)), 1 - age * age)
            _paint_streak(scene, (x, y), turn, far * ease_out(age - 0.16), far * spread, hot)


def paint_changes(scene: Scene) -> None:
    """Shards where a part broke, a drop into a pocket, a flash at a gate, and a ripple at a goal met."""
    canvas, cast = scene.canvas, scene.cast
    recent = scene.frames[-_CHANGE_TICKS - 1 :]
    any_vanished = cast.can_vanish and len({frame.shapes["present"].tobytes() for frame in recent}) > 1
    any_met = len({frame.goals["progress"].tobytes() for frame in recent}) > 1
    if not (any_vanished or any_met):
        return
    for before, after, age in _recent_steps(scene, _CHANGE_TICKS):
        if any_vanished and before.shapes["present"].tobytes() != after.shapes["present"].tobytes():
            for row in np.flatnonzero(before.shapes["present"] != after.shapes["present"])[:12].tolist():
                spot, colour = scene.spot(row), cast.colour_of(scene.roles[row])
                if before.shapes["hits_left"][row] > after.shapes["hits_left"][row]:
                    x, y = scene.viewport.to_canvas(before.shapes["x"][row], before.shapes["y"][row])
                    _paint_shards(scene, spot._replace(x=x, y=y), colour, age)
                elif pocket := pocket_that_took(cast.level, after.shapes[row]):
                    paint_drop(scene, after, row, pocket, age)
                else:
                    spot.draw(canvas, alpha(colour, 0.8 * (1 - age) ** 2), 2, blur=2 + 8 * age)
        for spot, colour in _targets_met(scene, before, after) if any_met else ():
            grow = 6 if canvas.look.reduced_motion else 34 * ease_out(age)
            if spot.half_width > 200:  # a wall: a ring round it would be a long box
                spot.draw(canvas, alpha(colour, 0.7 * (1 - age) ** 2), blur=grow / 3)
                continue
            spot.draw(canvas, alpha(mix(colour, WHITE, 0.4), (1 - age) ** 2), grow, stroke=3)


def paint_outcome(scene: Scene) -> None:
    """Confetti from where the run was won, or a ring round the body that lost it."""
    canvas, frame = scene.canvas, scene.frame
    if frame.outcome == Outcome.LOST and 0 <= frame.culprit < len(scene.spots):
        spot = scene.spot(frame.culprit)
        spot.draw(canvas, scene.palette.bad, 6, stroke=2.5)
        spot.draw_dashes(canvas, alpha(scene.palette.bad, 0.6), 2, 0.5, 10, 12)
    if frame.outcome != Outcome.WON or canvas.look.reduced_motion:
        return
    for before, after, age in _recent_steps(scene, _FLOURISH_TICKS):
        if before.outcome != after.outcome:
            spots = [spot for spot, _ in _targets_met(scene, before, after)]
            deeds = [goal for goal in scene.cast.level.goals if goal.enter or goal.rest or goal.touch]
            if deeds and len(after.impacts) and all(goal.touch for goal in deeds):
                centre = scene.viewport.to_canvas(after.impacts["x"][-1], after.impacts["y"][-1])
            else:
                centre = spots[0].centre if spots else (scene.viewport.table.x, scene.viewport.table.y)
            _paint_confetti(scene, centre, age)


def _paint_confetti(scene: Scene, centre: Point, age: float) -> None:
    canvas, accent = scene.canvas, scene.cast.accent
    canvas.glow(*centre, 60 + 50 * ease_out(age), alpha(mix(accent, WHITE, 0.5), 0.55 * (1 - age) ** 3))
    for delay, colour in ((0, WHITE), (0.12, accent)):
        if 0 < (share := (age - delay) / 0.7) < 1:
            canvas.ring(*centre, 14 + 120 * ease_out(share), alpha(colour, 0.8 * (1 - share) ** 2), 3.5)
    number = np.arange(54)
    turn, far = number * _GOLDEN * math.tau, 50 + 170 * np.sqrt(number * 0.7549 % 1)
    centres = centre + np.column_stack([np.cos(turn), np.sin(turn)]) * (far * ease_out(age))[:, None]
    centres[:, 1] -= 36 * age * age
    spin = turn + age * (number % 7 - 3) * 3
    colours = np.array([accent, scene.palette.star, WHITE], float)[number % 3]
    colours[:, 3] *= min(2.5 * (1 - age), 1)
    halves = np.column_stack([1.5 + number % 4, 1.4 * np.abs(np.cos(spin * 2))])
    canvas.shapes(centres, 1, colours, halves=halves, axes=np.column_stack([np.cos(spin), np.sin(spin)]))


def _paint_shards(scene: Scene, spot: Spot, colour: Colour, age: float) -> None:
    if scene.canvas.look.reduced_motion:
        spot.draw(scene.canvas, alpha(colour, 0.5 * (1 - age)))
        return
    for shard in range(10):
        along, across = shard * _GOLDEN % 1 * 2 - 1, shard * 0.7549 % 1 * 2 - 1
        x, y = spot.point(along * (spot.half_width + spot.radius), across * (spot.half_height + spot.radius))
        turn, far, size = shard * 2.4, (14 + shard * 3) * ease_out(age), 10 * (1 - age * 0.6)
        x, y = x + far * math.cos(turn), y + far * math.sin(turn)
        tip = x + size * math.cos(turn + age * 5), y + size * math.sin(turn + age * 5)
        scene.canvas.wedge((x, y), tip, alpha(mix(colour, WHITE, 0.3), 1 - age), size * 0.7)


def _paint_streak(scene: Scene, origin: Point, turn: float, near: float, far: float, colour: Colour) -> None:
    (x, y), right, up = origin, math.cos(turn), math.sin(turn)
    scene.canvas.line((x + right * near, y + up * near), (x + right * far, y + up * far), colour, 1.7)


def _hardest(frame: Frame, count: int) -> list[int]:
    if len(frame.impacts) <= count:
        return list(range(len(frame.impacts)))
    speeds = frame.impacts["speed"]
    return [int(speeds.argmax())] if count == 1 else np.argsort(-speeds)[:count].tolist()


def _recent_steps(scene: Scene, ticks: int) -> Iterator[tuple[Frame, Frame, float]]:
    """Each pair of frames in the last so many ticks, and its age as a share of that time."""
    count = len(scene.shapes)
    for before, after in pairwise(scene.frames[-ticks - 1 :]):
        age = max(scene.time - after.time, 0) / (ticks * TICK)
        if age < 1 and len(before.shapes) == len(after.shapes) == count:
            yield before, after, age


def _targets_met(scene: Scene, before: Frame, after: Frame) -> list[tuple[Spot, Colour]]:
    if before.goals["progress"].tobytes() == after.goals["progress"].tobytes():
        return []
    met = (after.goals["progress"] == Progress.MET) & (before.goals["progress"] != Progress.MET)
    targets = [target for target in scene.cast.targets if target.badged and met[target.goals].any()]
    return [(spot, target.colour) for target in targets if (spot := scene.find(target.who))]
