"""The goal `stay`. The times come from where and how fast the ball flies."""

import math

import esper
import pytest
from pytest import approx

from game.components import Outcome
from game.components.frame import Reason
from game.level.model.goals import Goal
from game.level.model.moves import Time
from game.level.model.parts import Zone
from game.mechanics.goals import goal as mechanic
from game.text.goals import describe_goal
from tests.support.table import Chance, Table, body, level, line, seeds


def met_at(things, *goals, rules=None, plan=None, **world):
    """When the last goal was met, or None if the run was lost."""
    with Table(things, rules={"goals": goals, **(rules or {})}, plan=plan, time_limit=8, **world) as table:
        if table.run().outcome != Outcome.WON:
            return None
        with table.world:
            return max(goal.met_at for _, goal in esper.get_component(mechanic.Goal))


def cue(speed, x=1):
    return body("ball", "cue", (x, 4), 0.1, velocity=(speed, 0))


def strip(left, right, name="bay"):
    return Zone(tags=(name,), at=((left + right) / 2, 4), size=(right - left, 2))


def stay(seconds, **terms):
    return Goal(body="cue", stay="bay", seconds=seconds, **terms)


@seeds(4)
def test_it_is_timed_from_the_instant_of_entry_to_that_of_leaving(seed):
    chance = Chance(seed)
    speed, radius, aside = chance.between(2, 200), chance.uniform(0.3, 2), chance.uniform(0, 0.25)
    things, half = (
        [cue(speed), Zone(id="bay", at=(6, 4 + aside), radius=radius)],
        math.sqrt(radius**2 - aside**2),
    )
    inside, substeps = 2 * half / speed, chance.substeps()
    assert met_at(things, stay(inside - 1e-6), substeps=substeps) == approx(
        (5 + half) / speed - 1e-6, abs=1e-9
    )
    assert met_at(things, stay(inside + 1e-6), substeps=substeps) is None


@pytest.mark.parametrize(("turning_point", "entered"), [(4.999, 0), (5.001, (0.99 + 0.002) / 2)])
def test_leaving_starts_it_again_even_within_one_step(turning_point, entered):
    wall = line((turning_point + 0.1, 0), (turning_point + 0.1, 9))
    assert met_at([cue(2, x=4.01), strip(1, 5), wall], stay(1.5)) == approx(entered + 1.5, abs=1e-9)


@pytest.mark.parametrize(("gap", "expected"), [(0, 2.5), (-0.5, 2.5), (0.001, None)])
def test_zones_of_one_name_count_as_one_where_they_touch(gap, expected):
    assert met_at([cue(2), strip(3, 5.005), strip(5.005 + gap, 7)], stay(1.5)) == approx(expected)


def test_a_run_does_not_end_as_all_still_while_it_is_counted():
    assert met_at([cue(0), strip(0, 2)], stay(3)) == approx(3)
    with Table([cue(0), strip(3, 5)], rules={"goals": (stay(3),)}) as table:
        assert (table.run().reason, table.frame.time) == (Reason.ALL_STILL, approx(0.5, abs=0.02))


def test_it_counts_only_from_its_turn_and_from_a_release():
    first = Goal(id="first", body="cue", enter="post")
    things = [cue(2), strip(0, 12), strip(3.01, 4, "post")]
    assert met_at(things, stay(2, after="first"), first) == approx(1.005 + 2)
    held = {"times": (Time(body="cue", range=(0, 2)),)}
    assert met_at(things, stay(2), rules=held, plan={("cue", "time"): 1.5}) == approx(3.5)


def test_a_pocket_ends_it():
    things = [cue(2), strip(0, 12), Zone(at=(4.01, 4), radius=1, pocket=True)]
    assert met_at(things, stay(1.004)) == approx(1.004)
    assert met_at(things, stay(1.006)) is None


def test_frames_give_its_progress_and_snapshots_keep_it():
    with Table([cue(2), strip(3, 9)], rules={"goals": (stay(2),)}) as table:
        assert table.run(0.5).goals["share"][0] == 0
        assert table.run(1).goals["share"][0] == approx(0.25)
        saved = table.snapshot()
        table.run()
        table.restore(saved)
        assert table.run().time == approx(3)


def test_its_words():
    words = describe_goal(level([cue(0), strip(0, 2)]), stay(2.5))
    assert words == "Keep the cue in the bay for 2.5 s"
