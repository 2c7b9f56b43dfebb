import esper
import pytest
from pytest import approx

from game.components import Collider, Mass, Outcome, Position, Velocity
from game.components.frame import Progress, Reason
from game.components.listing import Listed, Tags
from game.mechanics.breakable import Breakable, Breakage
from game.mechanics.goals.goal import Goal
from game.mechanics.goals.judge import Judge
from game.mechanics.match import Match, Referee
from game.mechanics.names import HAZARD, PADDLE, POCKET
from game.mechanics.pocket import Pockets
from game.mechanics.run import Run
from game.mechanics.switch import Switch, Switches
from game.mechanics.zone import Sensor, Zone
from game.systems import Broadphase, Integrate, Narrowphase, Render, Resolve

RING, GATE = 1, 2


def collide(seconds, *rules):
    """One step. Rules act wherever it is interrupted, and at its end."""
    for system in (Integrate(), Broadphase(), Narrowphase(), Resolve(*rules), *rules):
        system.process(seconds)


def test_a_zone_is_entered_even_between_two_steps():
    esper.create_entity(run := Run(width=16, height=9, time_limit=20))
    esper.create_entity(Zone((5, 1), radius=0.1, tags=RING))
    esper.create_entity(goal := Goal("enter", target=RING))
    esper.create_entity(Position(0, 1), Velocity(10, 0), Mass(1))
    Integrate().process(1)
    Judge().process(1)
    assert (goal.progress, run.outcome) == (Progress.MET, Outcome.WON)


def test_the_run_is_lost_at_its_time_limit():
    esper.create_entity(run := Run(width=16, height=9, time_limit=1))
    esper.create_entity(Goal("enter", target=RING))
    esper.create_entity(Position(0, 1), Velocity(1, 0), Mass(1))
    for outcome in (Outcome.OPEN, Outcome.LOST):
        Integrate().process(0.5)
        Judge().process(0.5)
        assert run.outcome == outcome
    assert run.reason == Reason.OUT_OF_TIME


def test_a_switch_opens_its_gate_and_springs_back():
    esper.create_entity(Sensor((1, 0), radius=0.1, tags=RING))
    esper.create_entity(Switch(enter=RING, opens=GATE, seconds=2))
    esper.create_entity(Position(9, 9), Tags(tags=GATE), gate := Listed())
    esper.create_entity(Position(-1, 0), Velocity(1.5, 0), Mass(1))
    shut = []
    for _ in range(4):
        collide(1, Switches())
        shut.append(gate.present)
    assert shut == [True, False, False, True]


@pytest.mark.parametrize(("hits", "strength", "left"), [(1, 4, 0), (2, 4, 1), (1, 4.1, 1)])
def test_breakage_counts_hard_impacts_and_removes_what_has_no_hits_left(hits, strength, left):
    esper.create_entity(Position(0, 0), Velocity(4, 0), Mass(1), Collider(1))
    esper.create_entity(Position(9, 9), Collider(1), spared := Breakable(hits_left=1))
    brick = Breakable(hits_left=hits, strength=strength)
    esper.create_entity(Position(4, 0), Collider(1), brick, listed := Listed())
    collide(1, Breakage())
    assert (brick.hits_left, listed.present, spared.hits_left) == (left, left > 0, 1)


def test_breakage_counts_impacts_that_the_log_has_no_room_for():
    esper.create_entity(Position(0, 0), Velocity(2000, 0), Mass(1), Collider(0.5))
    esper.create_entity(Position(-1, 0), Collider.line(0, 4))
    esper.create_entity(Position(1, 0), Collider.line(0, 4), wall := Breakable(hits_left=5000, strength=1))
    collide(1, Breakage())
    assert wall.hits_left == 5000 - 1000


def test_a_pocket_takes_a_body_that_crosses_it_and_no_other():
    esper.create_entity(Sensor((5, 0), radius=0.1, tags=POCKET))
    esper.create_entity(Sensor((5, 1), radius=0.1))
    for y, listed in enumerate(bodies := [Listed(), Listed()]):
        esper.create_entity(Position(0, y), Velocity(10, 0), Mass(1), listed)
    collide(1, Pockets())
    assert [listed.present for listed in bodies] == [False, True]


def test_a_ball_past_the_right_end_scores_for_the_left_and_is_served_to_the_right():
    esper.create_entity(Run(width=16, height=9, time_limit=20))
    serve = Match(serve_x=8, serve_y=4.5, serve_speed=6, points=7, speed_up=1.05, seed=12345)
    esper.create_entity(position := Position(17, 2), velocity := Velocity(9, 0), Mass(1), serve)
    Referee().process(0.01)
    (render := Render()).process(0.01)
    assert render.frame.score == (1, 0)
    assert (position.x, position.y) == (8, 4.5)
    assert velocity.x > 0
    assert velocity.x**2 + velocity.y**2 == approx(36)


def test_a_return_speeds_the_ball_up():
    esper.create_entity(Position(0, 0), Collider.block(1, 4), Tags(tags=PADDLE))
    ball = Position(2, 0), Mass(1), Collider(0.5), Match(serve_speed=6, points=7, speed_up=1.5)
    esper.create_entity(*ball, velocity := Velocity(-2, 0))
    collide(1)
    Referee().process(1)
    assert (velocity.x, velocity.y) == approx((3, 0))


@pytest.mark.parametrize(("tags", "reason"), [(HAZARD, Reason.HAZARD), (GATE, Reason.TOUCHED_AVOIDED)])
@pytest.mark.parametrize("x", [4, 6])
def test_what_must_be_avoided_loses_the_run_only_if_it_comes_before_the_win(tags, reason, x):
    esper.create_entity(run := Run(), Goal("enter", target=RING, avoid=GATE))
    esper.create_entity(Zone((5, 0), radius=0.1, tags=RING))
    esper.create_entity(Zone((x, 0), radius=0.1, tags=tags))
    esper.create_entity(Position(0, 0), Velocity(10, 0), Mass(1))
    Integrate().process(1)
    Judge().process(1)
    assert (run.outcome, run.reason) == ((Outcome.LOST, reason) if x < 5 else (Outcome.WON, Reason.NONE))
