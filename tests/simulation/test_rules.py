"""Each word of the rules' vocabulary, in the smallest level that shows it."""

from dataclasses import replace

import pytest
from pytest import approx

from game.components.frame import Outcome, Reason
from game.level.model.goals import Goal, Star
from game.level.model.moves import Aim, Place, Time, Tune
from game.level.model.parts import Block, Car, Paddle, Zone
from game.level.model.rules import Match, Switch
from game.text.verdict import why_lost
from tests.support.table import DOWN, Table, body, line

BOX = ("left", "right", "bottom", "top")
# The cue enters "ring" at 0.4 s, touches the right wall at 0.75 s, and then enters "ring" again at 0.9 s and
# "home" at 1.4 s.
CUE = body("ball", "cue", (8, 4), 0.5, velocity=(10, 0))
ZONES = [Zone(id="ring", at=(13, 4), radius=1), Zone(id="home", at=(8, 4), size=(2, 2))]


def play(*goals, things=(CUE, *ZONES), plan=None, rules=None, **world):
    world = {"walls": BOX, "time_limit": 2, **world}
    with Table(things, rules={"goals": goals, **(rules or {})}, plan=plan, **world) as table:
        table.run()
        assert bool(why_lost(table.level, table.parts, table.frame)) == (table.frame.outcome == Outcome.LOST)
        return table.frame


def cue(**terms):
    return Goal(body="cue", **terms)


@pytest.mark.parametrize(
    ("goals", "time"),
    [
        ([cue(enter="ring")], 0.4),
        ([Goal(enter="ring")], 0.4),
        ([cue(enter="home")], 1.4),
        ([cue(enter="ring", impacts=1)], 0.9),
        ([cue(touch="right", max_impacts=0)], 0.75),
        ([cue(touch="wall"), Goal(max_impacts=0)], 0.75),
        ([cue(enter="ring", after="wall"), cue(id="wall", touch="right")], 0.9),
        ([cue(id="in", enter="ring"), cue(touch="right", together="in", tolerance=0.4)], 0.75),
        ([cue(enter="ring", within=0.5, speed=(9, 10))], 0.4),
        ([cue(enter="ring", hold=0.5)], 0.9),
        ([cue(avoid="top", hold=1)], 1),
        ([cue(impacts=1)], 2),
    ],
)
def test_a_run_is_won(goals, time):
    frame = play(*goals)
    assert (frame.outcome, frame.stars) == (Outcome.WON, 1)
    assert frame.time == approx(time, abs=0.02)


@pytest.mark.parametrize(
    ("goals", "reason", "time"),
    [
        ([cue(enter="home", max_impacts=0)], Reason.TOO_MANY_IMPACTS, 0.75),
        ([cue(enter="home"), Goal(max_impacts=0)], Reason.TOO_MANY_IMPACTS, 0.75),
        ([cue(enter="ring", impacts=2)], Reason.TOO_FEW_IMPACTS, 2),
        ([cue(impacts=2)], Reason.TOO_FEW_IMPACTS, 2),
        ([cue(enter="home", avoid="ring")], Reason.TOUCHED_AVOIDED, 0.4),
        ([cue(enter="home", avoid="wall")], Reason.TOUCHED_AVOIDED, 0.75),
        ([cue(enter="home", within=1)], Reason.TOO_LATE, 1),
        ([cue(id="in", enter="ring"), cue(touch="right", together="in")], Reason.NOT_TOGETHER, 0.5),
        ([cue(enter="ring", speed=(0, 5))], Reason.OUT_OF_TIME, 2),
        ([cue(enter="ring", hold=1, avoid="right")], Reason.TOUCHED_AVOIDED, 0.75),
        ([cue(rest="ring")], Reason.OUT_OF_TIME, 2),
    ],
)
def test_a_run_is_lost_as_soon_as_it_must_be(goals, reason, time):
    frame = play(*goals)
    assert (frame.outcome, frame.reason) == (Outcome.LOST, reason)
    assert frame.time == approx(time, abs=0.02)


@pytest.mark.parametrize(
    "hazard", [Zone(at=(10, 4), radius=0.01, hazard=True), line((10, 0), (10, 9), hazard=True)]
)
def test_a_hazard_loses(hazard):
    frame = play(cue(enter="ring"), things=[CUE, *ZONES, hazard])
    assert (frame.reason, frame.culprit) == (Reason.HAZARD, 0)


def test_what_comes_after_the_winning_moment_in_the_same_step_does_no_harm():
    things = [CUE, Zone(id="ring", at=(13.01, 4), radius=1), line((12.52, 0), (12.52, 9), hazard=True)]
    assert play(cue(enter="ring"), Goal(max_impacts=0), things=things).outcome == Outcome.WON


def test_rest_needs_the_body_to_stop_in_the_zone():
    assert play(cue(rest="ring"), drag=10).outcome == Outcome.WON  # it slides 5 m
    assert play(cue(rest="ring"), drag=20).reason == Reason.ALL_STILL


def test_the_top_of_a_bounce_is_not_rest():
    things = [body("ball", "cue", (8, 4), 0.5), *ZONES]
    assert play(cue(rest="home"), things=things, gravity=DOWN).reason == Reason.OUT_OF_TIME


def test_a_body_that_leaves_the_table_ends_the_run():
    frame = play(cue(enter="home"), walls=())
    assert (frame.reason, frame.culprit) == (Reason.BODY_GONE, 0)
    assert frame.time < 1


def test_a_pocket_swallows_a_body_that_has_met_its_goal_or_now_never_can():
    things = [CUE, Zone(id="ring", at=(13, 4), radius=1, pocket=True), ZONES[1]]
    assert play(cue(enter="ring"), things=things).outcome == Outcome.WON
    frame = play(cue(touch="right"), things=things)
    assert (frame.reason, frame.shapes["present"][0]) == (Reason.BODY_GONE, False)


def test_a_body_that_is_an_open_gate_sets_off_when_it_is_closed():
    spark = body("ball", "spark", (1, 1), 0.1, velocity=(2, 0), open=True)
    with Table([CUE, spark, *ZONES], rules={"switches": (Switch(enter="ring", closes="spark"),)}) as table:
        table.run(1)
        assert table.at("spark") == approx([1 + 2 * 0.6, 1], abs=0.02)


def test_a_loss_says_that_a_needed_body_was_pocketed():
    things = [CUE, Zone(at=(13, 4), radius=1, pocket=True)]
    with Table(things, rules={"goals": (cue(touch="right"),)}, walls=BOX) as table:
        table.run()
        assert why_lost(table.level, table.parts, table.frame) == "The cue dropped into a pocket."


@pytest.mark.parametrize(
    ("goals", "sentence"),
    [
        (
            [cue(id="in", enter="ring"), Goal(body="pink", enter="ring", together="in")],
            "0.1 s after the cue arrived, the pink ball still had 5.0 m to go.",
        ),
        (
            [Goal(id="in", body="pink", enter="ring"), cue(enter="ring", together="in", tolerance=0.2)],
            "0.2 s after the cue arrived, the pink ball still had 4.0 m to go.",
        ),
        (
            [cue(id="in", enter="ring"), cue(touch="right", together="in")],
            "The ring was reached more than 0.1 s before the right wall.",
        ),
        (
            [cue(enter="home"), Goal(body="balls", max_impacts=0)],
            "The cue hit the right wall, but must not hit anything.",
        ),
    ],
)
def test_a_loss_names_who_caused_it(goals, sentence):
    pink = body("ball", "pink", (2, 4.8), 0.2, velocity=(10, 0), tags=("balls",))
    things = [replace(CUE, tags=("balls",)), pink, *ZONES]
    with Table(things, rules={"goals": tuple(goals)}, walls=BOX) as table:
        table.run()
        assert why_lost(table.level, table.parts, table.frame) == sentence


def test_a_tag_asks_for_all_that_carry_it_unless_a_count_is_given():
    balls = [body("ball", f"{x}", (x, 4), 0.2, velocity=(4, 0), tags=("red",)) for x in (6, 8, 10)]
    for count, time in ((None, 1.5), (2, 1)):
        assert play(Goal(body="red", enter="ring", count=count), things=balls + ZONES).time == approx(
            time, abs=0.02
        )


def test_an_impact_between_two_counted_bodies_counts_once():
    things = [
        body("ball", "cue", (8, 4), 0.5, velocity=(10, 0), tags=("red",)),
        body("ball", "b", (10, 4), 0.5, tags=("red",)),
    ]
    assert (
        play(Goal(body="b", enter="ring", impacts=1, counting="red"), things=things + ZONES).outcome
        == Outcome.WON
    )


def test_each_challenge_met_by_the_win_is_a_star():
    for within, stars in ((2, 3), (1, 2)):
        challenges = (Star(body="cue", touch="right"), Star(within=within))
        assert play(cue(enter="home"), rules={"stars": challenges}).stars == stars


def test_a_switch_opens_a_gate():
    things = [CUE, *ZONES, line((11, 0), (11, 9), id="gate"), Zone(id="pad", at=(10, 4), radius=0.2)]
    assert play(cue(enter="ring"), things=things).outcome == Outcome.LOST
    assert (
        play(
            cue(enter="ring"), things=things, rules={"switches": (Switch(enter="pad", opens="gate"),)}
        ).outcome
        == Outcome.WON
    )


@pytest.mark.parametrize(
    ("breaks", "strength", "outcome"), [(1, 0, Outcome.WON), (2, 0, Outcome.LOST), (1, 11, Outcome.LOST)]
)
def test_a_part_breaks_after_enough_hard_hits(breaks, strength, outcome):
    brick = Block(at=(10, 4), size=(1, 1), fixed=True, breaks=breaks, strength=strength)
    assert (
        play(cue(enter="ring"), things=[CUE, *ZONES, brick, line((7, 0), (7, 9))], time_limit=0.9).outcome
        == outcome
    )


def test_each_kind_of_move_changes_its_body_and_only_when_made():
    things = [body("ball", "cue", (2, 2), 0.5), line((0, 0), (2, 0), id="ramp")]
    moves = {
        "aims": (Aim(body="cue", speed=(1, 9)),),
        "places": (Place(body="ramp", area=((0, 0), (9, 9)), angle=(0, 90)),),
        "tunes": (Tune(body="cue", mass=(1, 3)),),
        "times": (Time(body="cue", range=(0, 1)),),
    }
    plan = {("cue", "angle"): 90, ("cue", "speed"): 4, ("cue", "mass"): 3, ("cue", "time"): 0.5}
    plan |= {("ramp", "x"): 7, ("ramp", "y"): 5, ("ramp", "angle"): 90}
    with Table(things, rules=moves, plan=plan) as table:
        ball, ramp = table.run(1).shapes
        assert (ball.x, ball.y, ball.mass) == approx((2, 4, 3))
        assert (ramp.x, ramp.y, ramp.axis_y, ramp.present) == (7, 5, 1, True)
        table.reset()
        ball, ramp = table.run(1).shapes
        assert (ball.x, ball.y, ball.mass, ramp.present) == (2, 2, 1, False)


def test_a_match_is_played_to_its_points():
    things = [
        body("ball", "ball", (8, 4.5), 0.2, velocity=(8, 1)),
        Paddle(at=(0.5, 4.5), control="track", track="ball"),
        Paddle(at=(15.5, 1), size=(0.3, 0.5)),
    ]
    match = {"match": Match(ball="ball", points=3)}
    with Table(things, rules=match, walls=("bottom", "top"), time_limit=120) as table:
        frame = table.run()
        assert (frame.outcome, frame.score) == (Outcome.WON, (3, 0))


def test_a_pocketed_match_ball_is_served_again_and_nobody_scores():
    things = [body("ball", "ball", (8, 4.5), 0.2, velocity=(8, 0)), Zone(at=(12, 4.5), radius=1, pocket=True)]
    with Table(things, rules={"match": Match(ball="ball")}, walls=("bottom", "top")) as table:
        frame = table.run(0.5)  # it dropped in at 3/8 s
        ball = frame.shapes[0]
        assert (ball.present, ball.waiting, ball.x, ball.y, frame.score) == (True, True, 8, 4.5, (0, 0))
        assert table.run(1).shapes[0].x > 8


def test_a_car_gives_way_to_a_higher_priority_and_not_to_a_lower():
    cars = [
        Car(id="truck", at=(4, 4), heading=0, priority=2, mass=5),
        Car(id="car", at=(8, 4.1), heading=180, priority=1),
    ]
    with Table(cars, substeps=4) as table:
        shapes = table.run(2.5).shapes
        assert (shapes["axis_x"][0], shapes["axis_y"][0]) == (1, 0)
        assert shapes["axis_x"][1] > -0.5


def test_a_grabbed_body_can_be_flung():
    with Table([body("ball", "ball", (4, 4), 0.5)], walls=BOX) as table:
        assert not table.grab(9, 4)
        assert table.grab(4.2, 4)
        for tick in range(30):
            table.point_at(4 + tick / 10, 4)
            table.tick()
        table.let_go()
        table.run(0.2)
        assert table.velocity("ball") == approx([6, 0], abs=0.8)
