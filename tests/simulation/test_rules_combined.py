"""Words of the rules' vocabulary that are each right alone, and must also be right together."""

from dataclasses import replace

import pytest
from pytest import approx

from game.components.frame import Outcome, Progress, Reason
from game.level.model.goals import Goal, Star
from game.level.model.parts import Car, Zone
from game.level.model.rules import Switch
from tests.simulation.test_rules import CUE, ZONES, cue, play
from tests.support.table import DOWN, body, line

# A second ball, which enters "pit" at 0.1 s.
OTHER = body("ball", "other", (2, 2), 0.2, velocity=(10, 0))
PIT = Zone(id="pit", at=(4, 2), radius=1, pocket=True)


def test_a_pocket_can_be_avoided():
    frame = play(cue(enter="ring"), Goal(body="other", avoid="pit"), things=[CUE, OTHER, *ZONES, PIT])
    assert (frame.reason, frame.culprit) == (Reason.TOUCHED_AVOIDED, 1)


def test_a_pocket_can_be_a_hazard():
    frame = play(cue(enter="ring"), things=[CUE, OTHER, *ZONES, replace(PIT, hazard=True)])
    assert (frame.reason, frame.culprit) == (Reason.HAZARD, 1)


def test_a_swallowed_body_does_not_reach_a_hazard_just_beyond():
    things = [CUE, OTHER, *ZONES, replace(PIT, at=(4.01, 2)), Zone(at=(4.02, 2), radius=1, hazard=True)]
    assert play(cue(enter="ring"), things=things).outcome == Outcome.WON


def test_a_body_in_a_pocket_is_off_the_table_for_later_limits():
    goals = cue(id="in", enter="ring"), Goal(avoid="pit", after="in"), cue(touch="right")
    assert play(*goals, things=[CUE, OTHER, *ZONES, PIT]).outcome == Outcome.WON


def test_a_body_that_breaks_on_what_it_had_to_avoid_has_touched_it():
    things = [CUE, replace(OTHER, breaks=1), *ZONES, line((4, 1), (4, 3), id="rock")]
    frame = play(cue(enter="ring"), Goal(body="other", avoid="rock"), things=things)
    assert (frame.reason, frame.culprit) == (Reason.TOUCHED_AVOIDED, 1)


@pytest.mark.parametrize(("hazard", "reason"), [(True, Reason.HAZARD), (False, Reason.TOUCHED_AVOIDED)])
def test_a_run_that_waits_only_for_more_impacts_can_still_be_lost(hazard, reason):
    things = [CUE, *ZONES, line((15.004, 0), (15.004, 9), id="fence", hazard=hazard)]
    limit = cue(impacts=1, avoid="" if hazard else "fence")
    assert play(cue(enter="ring"), limit, things=things).reason == reason


def test_a_run_that_waits_only_for_more_impacts_is_won_when_they_come():
    frame = play(cue(enter="ring"), cue(impacts=1))
    assert (frame.outcome, frame.time) == (Outcome.WON, approx(0.75, abs=0.02))


@pytest.mark.parametrize(("hold", "stars", "progress"), [(0.9, 2, Progress.MET), (1.1, 1, Progress.PENDING)])
def test_a_star_must_be_held_by_the_time_of_the_win(hold, stars, progress):
    frame = play(cue(enter="home"), rules={"stars": (Star(body="cue", enter="ring", hold=hold),)})
    assert (frame.stars, frame.goals["progress"][1]) == (stars, progress)


def test_a_star_is_not_earned_while_its_partner_is_still_to_come():
    stars = (
        Star(id="far", body="cue", touch="left"),
        Star(body="cue", enter="ring", together="far", tolerance=0.5),
    )
    assert play(cue(touch="right"), rules={"stars": stars}).stars == 1


def test_a_hold_that_is_over_does_not_keep_a_still_table_running():
    frame = play(cue(enter="ring", hold=0.1), cue(touch="left"), drag=10, time_limit=20)
    assert (frame.reason, frame.time) == (Reason.ALL_STILL, approx(1.5, abs=0.05))


def test_bodies_beyond_the_count_do_not_put_off_a_hold():
    """With a drag of 10, the first stops at 0.1 s, the second at 0.8 s. Rest takes another 0.25 s."""
    balls = [body("ball", f"{y}", (2, y), 0.2, velocity=(speed, 0)) for y, speed in ((3, 1), (5, 8))]
    bay = Zone(id="bay", at=(4, 4), size=(6, 6))
    frame = play(Goal(rest="bay", hold=1), things=[*balls, bay], drag=10, time_limit=5)
    assert (frame.outcome, frame.time) == (Outcome.WON, approx(1.35, abs=0.02))


def test_speed_is_taken_at_the_edge_of_the_zone_and_not_at_the_end_of_the_step():
    things = [body("ball", "cue", (8, 8), 0.2), Zone(id="cup", at=(8, 1.98), size=(2, 2))]
    speed = (2 * 10 * 5.02) ** 0.5
    goal = cue(enter="cup", speed=(speed - 0.002, speed + 0.002))
    assert play(goal, things=things, gravity=DOWN, substeps=1, time_limit=1.1).outcome == Outcome.WON


def test_a_gate_that_springs_open_under_a_still_table_lets_the_run_go_on():
    """The roller soon stops. The shelf goes 2 s after it passed the pad, and the cue then falls 2 m."""
    things = [
        body("ball", "cue", (5, 5.3), 0.3),
        body("ball", "roller", (1, 0.3), 0.3, velocity=(3, 0), friction=0.5),
        line((4, 5), (6, 5), id="shelf"),
        Zone(id="pad", at=(2.01, 0.3), radius=1),
        Zone(id="cup", at=(5, 2.3), radius=1),
    ]
    rules = {"switches": (Switch(enter="pad", closes="shelf", seconds=2),)}
    frame = play(cue(enter="cup"), things=things, rules=rules, gravity=DOWN, time_limit=5)
    assert (frame.outcome, frame.time) == (Outcome.WON, approx(2 + 0.4**0.5, abs=0.03))


@pytest.mark.parametrize("route", [((3, 5), (12, 4)), ((3, 5),)])
def test_a_car_that_steers_slowly_does_not_circle_a_point_of_its_route(route):
    things = [
        Car(id="cue", at=(2, 4), speed=3, turn=30, route=route),
        Zone(id="bay", at=route[-1], radius=0.1),
    ]
    assert play(cue(rest="bay"), things=things, time_limit=30).outcome == Outcome.WON
