import esper
from pytest import approx

from game.components import Mass, Outcome, Position, Velocity
from game.components.frame import Progress, Reason
from game.components.rules import Breakable, Goal, Listed, Run, Served, Switch, Tags, Zone
from game.physics.rules.tables import Deed
from game.systems import Integrate, Render
from game.systems.goals import Breakage, Goals, Referee, Switches

RING, GATE = 1, 2


def test_a_zone_is_entered_even_between_two_steps():
    esper.create_entity(run := Run((16, 9), time_limit=20))
    esper.create_entity(Zone((5, 1), RING, radius=0.1))
    esper.create_entity(goal := Goal(Deed.ENTER, RING))
    esper.create_entity(Position(0, 1), Velocity(10, 0), Mass(1))
    Integrate().process(1)
    Goals().process(1)
    assert (goal.progress, run.outcome) == (Progress.MET, Outcome.WON)


def test_the_run_is_lost_at_its_time_limit():
    esper.create_entity(run := Run((16, 9), time_limit=1))
    esper.create_entity(Goal(Deed.ENTER, RING))
    esper.create_entity(Position(0, 1), Velocity(1, 0), Mass(1))
    for outcome in (Outcome.OPEN, Outcome.LOST):
        Integrate().process(0.5)
        Goals().process(0.5)
        assert run.outcome == outcome
    assert run.reason == Reason.OUT_OF_TIME


def test_a_switch_opens_its_gate_and_springs_back():
    esper.create_entity(Zone((1, 0), RING, radius=0.1))
    esper.create_entity(Switch(enter=RING, opens=GATE, seconds=2))
    esper.create_entity(Position(9, 9), Tags(GATE), gate := Listed(0))
    esper.create_entity(Position(-1, 0), Velocity(1.5, 0), Mass(1))
    shut = []
    for _ in range(4):
        Integrate().process(1)
        Switches().process(1)
        shut.append(gate.present)
    assert shut == [True, False, False, True]


def test_a_part_with_no_hits_left_vanishes():
    esper.create_entity(Position(0, 0), Breakable(0), spent := Listed(0))
    esper.create_entity(Position(0, 0), Breakable(1), sound := Listed(1))
    Breakage().process(0.01)
    assert (spent.present, sound.present) == (False, True)


def test_a_ball_past_the_right_end_scores_for_the_left_and_is_served_to_the_right():
    esper.create_entity(Run((16, 9), time_limit=20))
    serve = Served((8, 4.5), speed=6, points=7, speed_up=1.05, seed=12345)
    esper.create_entity(position := Position(17, 2), velocity := Velocity(9, 0), Mass(1), serve)
    Referee().process(0.01)
    (render := Render()).process(0.01)
    assert render.frame.score == (1, 0)
    assert (position.x, position.y) == (8, 4.5)
    assert velocity.x > 0
    assert velocity.x**2 + velocity.y**2 == approx(36)
