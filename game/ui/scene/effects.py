"""Trails, sparks and flourishes. Each is a function of the recent frames alone, so scrubbing replays it."""

import math
from collections.abc import Iterator

import numpy as np

from game.components.frame import TICK, Frame, Outcome
from game.level.pockets import pocket_that_took
from game.ui.gfx.batch import Array
from game.ui.gfx.pen import Point
from game.ui.scene.joints import paint_cuts
from game.ui.scene.pockets import paint_drop
from game.ui.scene.scene import Scene, Spot
from game.ui.scene.steps import Step
from game.ui.scene.tracks import speeds_of, tracks_of
from game.ui.scene.views import objective_view
from game.ui.theme import WHITE, Colour, alpha, ease_out, mix

_TRAIL_TICKS = 24
_TRAIL_PIECES = 360  # in all: with more bodies, each trail is shorter
_MOST_TRAILS = 48
_STREAK_TICKS, _LONGEST_STREAK = 2400, 46  # in all, and of one spark
_STREAK_STRIDE = 3  # ticks from one point to the next
_MOST_TUMBLING = 160
_IMPACT_TICKS = 24
_MOST_IMPACTS = 10
_CHANGE_TICKS = 30
_FLOURISH_TICKS = 58
_GOLDEN = 0.6180339887  # its multiples spread evenly over 0 to 1, and look random


def ticks_shown(frame: Frame) -> int:
    """How far back the effects of events look."""
    return _FLOURISH_TICKS if frame.outcome == Outcome.WON else max(_IMPACT_TICKS, _CHANGE_TICKS)


def paint_trails(scene: Scene) -> None:
    rows, canvas = scene.moving[~scene.outlined[scene.moving]], scene.canvas  # a cup's centre is in mid-air
    if canvas.look.reduced_motion or len(scene.frames) < 2 or len(scene.moving) > 400:
        return
    if len(scene.turning) > _MOST_TUMBLING:  # they would lie under the others, at a cost
        return
    if (burning := scene.roles.burns[scene.indices[rows]]).any():
        _paint_streaks(scene, rows[burning])
        rows = rows[~burning]
    ticks = min(max(_TRAIL_PIECES // max(len(rows), 1), 7), _TRAIL_TICKS)
    strength: Array | float = 0.5
    if len(rows) > _MOST_TRAILS:
        pace = speeds_of(scene.shapes)[rows] * scene.viewport.scale  # canvas units a second
        fastest = np.argsort(-pace)[:_MOST_TRAILS]
        # The slowest of them has none, so that no trail appears at a stroke.
        rows, strength = rows[fastest], np.minimum((pace[fastest] - pace[fastest[-1]]) / 200, 0.42)
    if not len(rows):
        return
    points, spots = (
        scene.viewport.points(tracks_of(scene.frames[-ticks:], rows, scene.time)),
        scene.spots[rows],
    )
    points[:, -1] = spots[:, :2]
    count = points.shape[1]
    share = np.maximum((np.arange(count) - scene.fraction) / max(count - 1 - scene.fraction, 0.1), 0)
    girth = np.minimum(np.minimum(spots[:, 2], spots[:, 3]) + spots[:, 4], 16)
    colours = scene.roles.trail_colours[scene.indices[rows]]
    colours[:, 3] *= strength
    canvas.ribbons(points, colours, girth[:, None] * (1.7 * share), share**1.5)


def _paint_streaks(scene: Scene, rows: Array) -> None:
    """The long, bright tails of sparks. The more there are, the shorter each is."""
    ticks = min(max(_STREAK_TICKS // len(rows), 7), _LONGEST_STREAK)
    points = scene.viewport.points(tracks_of(scene.frames[-ticks:], rows, scene.time))
    points = points[:, (points.shape[1] - 1) % _STREAK_STRIDE :: _STREAK_STRIDE].copy()
    points[:, -1] = scene.spots[rows, :2]
    if points.shape[1] > 1:
        share, colours = np.linspace(0, 1, points.shape[1]), scene.roles.colours[scene.indices[rows]]
        scene.canvas.ribbons(points, colours, (1.5 + 3.5 * share) * scene.unit, 0.9 * share**0.8)


def paint_impacts(scene: Scene, steps: list[Step]) -> None:
    """A ring and a flash, with sparks thrown along the surface."""
    canvas, busy, colour = scene.canvas, len(scene.moving) > 30, mix(scene.roles.accent, WHITE, 0.5)
    hits = [
        (step.after.tick, hit)
        for step in steps
        if step.after.tick > scene.frame.tick - _IMPACT_TICKS and not (busy and step.after.tick % 3)
        for hit in step.hits[: 1 if busy else 2]
    ]
    for tick, hit in hits[-_MOST_IMPACTS:]:
        age = (scene.time - hit.time) / ((_IMPACT_TICKS - 1) * TICK)
        force = min(hit.speed * scene.viewport.scale / 500, 1) ** 0.6
        if not 0 <= age < 1 or force < 0.15:
            continue
        x, y, force = *scene.viewport.to_canvas(hit.x, hit.y), force * (0.3 if busy else 1)
        if canvas.look.reduced_motion:
            canvas.ring(x, y, 9, alpha(colour, 1 - age), 1.5)
            continue
        tail, spread = ease_out(age - 0.16), ease_out(age)
        canvas.ring(
            x, y, 4 + (10 + 30 * force) * spread, alpha(colour, 0.9 * (1 - age) ** 1.6), 3.2 - 2 * age
        )
        if age < 0.35:
            canvas.glow(x, y, 10 + 26 * force, alpha(WHITE, 0.85 * (1 - age / 0.35)))
        hot = alpha(mix(WHITE, scene.palette.star, min(2 * age, 1)), 1 - age * age)
        normal = math.atan2(hit.normal_y, hit.normal_x)
        for spark in range(round(2 + 4 * force)):
            chance = (tick + hit.first + 3 * hit.second + spark * 5) * _GOLDEN % 1
            turn = normal + math.pi * (spark % 2 - 0.5) + (chance - 0.5) * 1.3
            far = (18 + 56 * force) * (0.55 + chance * 7 % 1 * 0.6)
            right, up = far * math.cos(turn), far * math.sin(turn)
            canvas.line((x + right * tail, y + up * tail), (x + right * spread, y + up * spread), hot, 1.7)


def paint_changes(scene: Scene, steps: list[Step]) -> None:
    """Shards of a broken part, a drop into a pocket, a flash at a gate or a cut, a ripple at a goal met."""
    canvas, roles = scene.canvas, scene.roles
    for step, age in aged(
        scene, [step for step in steps if step.toggled or step.met or step.cut], _CHANGE_TICKS
    ):
        before, after = step.before, step.after
        if len(after.joints) == len(scene.frame.joints):
            paint_cuts(scene, step.cut, age)
        for row in step.toggled:
            spot, colour = scene.spot(row), roles.colour_of(scene.indices[row])
            if before.shapes["hits_left"][row] > after.shapes["hits_left"][row]:
                x, y = scene.viewport.to_canvas(before.shapes["x"][row], before.shapes["y"][row])
                _paint_shards(scene, spot.moved_to(float(x), float(y)), colour, age)
            elif pocket := pocket_that_took(roles.level, after.shapes[row]):
                if pocket not in roles.containers:
                    paint_drop(scene, after, row, pocket, age)
            else:
                spot.draw(canvas, alpha(colour, 0.8 * (1 - age) ** 2), 2, blur=2 + 8 * age)
        for spot, colour in _targets_met(scene, step):
            grow = 6 if canvas.look.reduced_motion else 34 * ease_out(age)
            if spot.half_width > 200:  # a wall: a ring round it would be a long box
                spot.draw(canvas, alpha(colour, 0.7 * (1 - age) ** 2), blur=grow / 3)
                continue
            spot.draw(canvas, alpha(mix(colour, WHITE, 0.4), (1 - age) ** 2), grow, stroke=3)


def paint_outcome(scene: Scene, steps: list[Step]) -> None:
    """Confetti from where the run was won, or a ring round the body that lost it."""
    canvas, frame = scene.canvas, scene.frame
    if frame.outcome == Outcome.LOST and 0 <= frame.culprit < len(scene.spots):
        spot = scene.spot(frame.culprit)
        spot.draw(canvas, scene.palette.bad, 6, stroke=2.5)
        spot.draw_dashes(canvas, alpha(scene.palette.bad, 0.6), 2, 0.5, 10, 12)
    if frame.outcome != Outcome.WON or canvas.look.reduced_motion:
        return
    for step, age in aged(scene, steps, _FLOURISH_TICKS):
        if step.before.outcome != (after := step.after).outcome:
            spots = [spot for spot, _ in _targets_met(scene, step)]
            views = [objective_view(goal) for goal in scene.roles.level.goals if goal.objective]
            if views and len(after.impacts) and all(view.ends_in_impact for view in views):
                centre = scene.viewport.to_canvas(after.impacts["x"][-1], after.impacts["y"][-1])
            else:
                centre = spots[0].face.centre if spots else (scene.viewport.table.x, scene.viewport.table.y)
            _paint_confetti(scene, centre, age)


def _paint_confetti(scene: Scene, centre: Point, age: float) -> None:
    canvas, accent = scene.canvas, scene.roles.accent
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


def aged(scene: Scene, steps: list[Step], ticks: int) -> Iterator[tuple[Step, float]]:
    """Those of the last so many ticks, each with its age as a share of that time."""
    for step in steps:
        age = max(scene.time - step.after.time, 0) / (ticks * TICK)
        if age < 1 and len(step.after.shapes) == len(scene.shapes):
            yield step, age


def _targets_met(scene: Scene, step: Step) -> list[tuple[Spot, Colour]]:
    targets = [
        target for target in scene.roles.targets if target.badged and set(step.met) & set(target.goals)
    ]
    found = {target.who: spot for target in targets if (spot := scene.find(target.who))}
    reached = set()
    for row in step.met:  # of a goal's several targets, the one nearest to a body that it names
        doers = [
            spot for who in scene.roles.named(scene.roles.goals[row].body)[:60] if (spot := scene.find(who))
        ]
        gaps = {
            target.who: min((math.dist(found[target.who].centre, doer.centre) for doer in doers), default=0.0)
            for target in targets
            if row in target.goals and target.who in found
        }
        is_one_for_all = len(doers) == 1 and gaps
        reached |= {min(gaps, key=gaps.__getitem__)} if is_one_for_all else set(gaps)
    return [(found[target.who], target.colour) for target in targets if target.who in reached]
