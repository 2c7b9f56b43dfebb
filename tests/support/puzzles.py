"""Small puzzles whose answers are known, and a stand-in for the simulation that judges plans by a formula."""

from collections import defaultdict

import numpy as np

from game.level.model.goals import Star
from game.level.model.level import Level
from game.level.model.moves import Aim, Place, Time, Tune
from game.level.model.parts import Ball
from game.level.plans.legality import plan_problems
from game.search.space import Space
from game.search.trials import Trials
from game.simulation import Simulation
from game.simulation.batch import Batch

# With no impact allowed, the cue wins within asin(0.5 / 10) = 2.87° of straight ahead, at any speed on offer.
STRAIGHT_SHOT = """\
format = 1
title = "Straight shot"  # a comment to keep

[world]
time_limit = 3

[[ball]]
id = "cue"
at = [2, 4.5]
radius = 0.25

[[zone]]
id = "ring"
at = [12, 4.5]
radius = 0.5

[[aim]]
body = "cue"
speed = [6, 8]

[[goal]]
body = "cue"
enter = "ring"
max_impacts = 0
"""
SOLVED_SHOT = STRAIGHT_SHOT + "\n[solution]\ncue = { angle = 0, speed = 7 }\n"

FOUR_MOVES = """\
format = 1

[world]
gravity = [0, -5]
time_limit = 3

[[ball]]
id = "cue"
at = [2, 2]
radius = 0.4
bounce = 0.9

[[ball]]
id = "drop"
at = [7, 8]
radius = 0.6

[[block]]
id = "crate"
at = [10, 0.75]
size = [1.5, 1.5]
friction = 0.2

[[block]]
id = "ramp"
at = [8, 4]
size = [3, 0.3]
fixed = true

[[zone]]
id = "bay"
at = [13, 2]
size = [5, 4]

[[aim]]
body = "cue"
angle = [0, 80]
speed = [4, 12]

[[place]]
body = "ramp"
area = [[5, 1], [11, 6]]
angle = [-45, 45]

[[tune]]
body = "crate"
mass = [0.5, 2, 8]
bounce = [0.3, 1]

[[time]]
body = "drop"
range = [0, 1.5]

[[goal]]
body = "drop"
enter = "bay"

[[star]]
body = "cue"
touch = "crate"
"""

AIM = Aim(body="cue", speed=(4, 12))  # 360 by 17 notches
RAMP = Place(body="ramp", area=((0, 0), (10, 5)), angle=(0, 90))  # 41 by 21 by 19
POST = Place(body="post", area=((0, 0), (10, 5)))
WEIGHT = Tune(body="crate", mass=(1, 2, 4, 8))
DELAY = Time(body="drop", range=(0, 3))

_ILLEGAL = -1


def pretend(rule, *moves, stars=0, chunk=100, keep_going=lambda: True):
    """Trials in which `rule` judges each plan, given as `{"cue.angle": 48, ...}` with NaN where untouched.

    It gives the stars, -1 for an illegal plan, or a pair of the stars and the progress.
    """
    tables = defaultdict(tuple)
    for move in moves:
        tables[f"{type(move).__name__.lower()}s"] += (move,)
    crate = Ball(id="crate", at=(1, 1), radius=0.1, mass=3)
    space = Space(Level(balls=(crate,), stars=(Star(),) * stars, **tables))
    names = [".".join(dial.key) for dial in space.dials]

    def judge(row):
        verdict = rule(dict(zip(names, row.tolist(), strict=True)))
        earned, progress = verdict if isinstance(verdict, tuple) else (verdict, verdict > 0)
        return earned != _ILLEGAL, earned > 0, max(earned, 0), 60, progress

    def runner(rows):
        kind = [
            ("legal", "?"),
            ("won", "?"),
            ("stars", "i4"),
            ("ticks", "i4"),
            ("progress", "f8"),
        ]
        for start in range(0, len(rows), chunk):
            yield np.array([judge(row) for row in rows[start : start + chunk]], dtype=kind)

    return Trials(space, runner, keep_going)


def near(plan, **spans):
    """Whether each value, named as in `cue_angle=(40, 50)`, lies within its span."""
    return all(least <= plan[name.replace("_", ".")] <= most for name, (least, most) in spans.items())


def named(plan):
    return {".".join(key): value for key, value in plan.items()}


def results_agreed_with_the_game(level, points):
    """Plays the plans together, as the solver does, and holds each to a run of its own."""
    space = Space(level)
    with Batch(level) as batch:
        results, hashes = batch.run_hashed(space.rows(points))
    for point, result, state_hash in zip(points, results, hashes, strict=True):
        plan = space.plan(point)
        assert result["legal"] == (not plan_problems(level, plan)), plan
        if result["legal"]:
            with Simulation(level, plan) as simulation:
                frame = simulation.run()
                played = simulation.state_hash(), frame.tick, frame.stars, frame.reason
            assert played == (state_hash, result["ticks"], result["stars"], result["reason"]), plan
    return results
