import math
import random
from itertools import pairwise
from pathlib import Path

import pytest

from game.components.frame import Outcome
from game.level import load_level, parse_level
from game.player.contest import Contest, Rival
from game.player.opponent import Court, Opponent, Strength
from game.simulation import Simulation
from tests.support.pong import BEGINNER, EXPERT, REGULAR, play
from tests.support.sample_levels import PONG

SHIPPED = Path(__file__).parents[2] / "levels/lab/pong.toml"
COURT = Court(ball=0, height=9, serve_speed=8, walled=True, rival=1)


def target_for(velocity, rival_at=4.5, **skills):
    text = PONG.replace("[-8, 1]", str(velocity)).replace("[1, 4.5]", f"[1, {rival_at}]")
    with Simulation(parse_level(text)) as simulation:
        return Opponent(Strength(1, 0, 0, **skills), COURT, 2, random.Random(0)).target(simulation.frame)


def test_each_skill_sees_further():
    # The ball's centre has 6.65 m to go, and turns back at 8.8 m.
    assert target_for([5, 5]) == 4.5
    assert target_for([5, 5], looks_ahead=True) == pytest.approx(11.15)
    assert target_for([5, 5], looks_ahead=True, reads_bounces=True) == pytest.approx(8.8 - 2.35)
    assert target_for([5, -12], looks_ahead=True, reads_bounces=True) == pytest.approx(8.8 - 3.06)


@pytest.mark.parametrize(("rival_at", "way"), [(2, 1), (7, -1)])
def test_a_return_is_aimed_away_from_the_player(rival_at, way):
    target = target_for([8, 0], rival_at, looks_ahead=True, reads_bounces=True, daring=0.6)
    assert target == pytest.approx(4.5 - way * 0.6 * 0.9)  # a ball above its centre is sent upwards


def test_a_match_is_the_same_at_any_speed_and_leaves_the_level_as_it_was():
    level, hashes = parse_level(PONG.replace("[-8, 1]", "[8, 3]")), set()
    with Simulation(level) as simulation:
        simulation.run(2)
        plain = simulation.state_hash()
        for speed in (1, 4):
            simulation.reset()
            contest = Contest(simulation, seed=5)
            contest.choose(Rival.HARD)
            contest.playing = True
            while contest.tick < 120:
                contest.update(speed)
            hashes.add(simulation.state_hash())
        simulation.reset()
        simulation.run(2)
        assert len(hashes) == 1 and simulation.state_hash() == plain not in hashes


def test_two_players_have_paddles_of_one_length_and_one_speed():
    level = parse_level(PONG.replace("[-8, 1]", "[8, 0]").replace('"mouse"', '"mouse", size = [0.3, 4]'))
    with Simulation(level) as simulation:
        contest = Contest(simulation)
        contest.choose(Rival.PERSON)
        contest.lead(contest.left + contest.right, 2.7)
        assert contest.frame_at(6).shapes["y"][1:3].tolist() == pytest.approx([4.5 - 10.4 * 0.1] * 2)
        assert contest.frame_at(60).shapes["velocity_x"][0] < 0  # returned 1.8 m from the paddle's centre


def test_friction_does_not_undo_the_speeding_up_of_a_rally():
    text = PONG.replace("[-8, 1]", "[24, 18]").replace(
        '"mouse"', '"mouse", size = [0.3, 8.9], friction = 0.1'
    )
    with Simulation(parse_level(text)) as simulation:
        contest = Contest(simulation)
        contest.choose(Rival.PERSON)
        velocities = [contest.frame_at(tick).shapes[0].item()[2:4] for tick in range(120)]
    speeds = [math.hypot(*after) for before, after in pairwise(velocities) if before[0] * after[0] < 0]
    assert len(speeds) >= 3
    assert [later / earlier for earlier, later in pairwise(speeds)] == pytest.approx(
        [1.05] * (len(speeds) - 1)
    )


@pytest.mark.parametrize(
    ("old", "new", "rivals"),
    [('"track", track = "ball"', '"parked"', 0), ('"mouse"', '"parked"', 3), ("", "", 4)],
)
def test_only_the_rivals_that_the_paddles_allow_are_offered(old, new, rivals):
    with Simulation(parse_level(PONG.replace(old, new))) as simulation:
        contest = Contest(simulation)
        assert contest.rivals == list(Rival)[:rivals] and contest.frame_at(3).tick == 3


@pytest.mark.soak
@pytest.mark.parametrize(
    ("person", "rival", "least", "most"),
    [
        pytest.param(BEGINNER, Rival.EASY, 0.8, 1, id="a beginner beats easy"),
        pytest.param(BEGINNER, Rival.MEDIUM, 0, 0.4, id="a beginner mostly loses to medium"),
        pytest.param(BEGINNER, Rival.HARD, 0, 0.05, id="a beginner loses to hard"),
        pytest.param(REGULAR, Rival.MEDIUM, 0.6, 1, id="a regular mostly beats medium"),
        pytest.param(REGULAR, Rival.HARD, 0, 0.4, id="a regular mostly loses to hard"),
        pytest.param(EXPERT, Rival.HARD, 0.4, 0.95, id="an expert often beats hard"),
    ],
)
def test_the_strengths_suit_three_kinds_of_player(person, rival, least, most):
    level = load_level(SHIPPED)
    ends = [play(level, person, rival, seed) for seed in range(101, 121)]
    wins, longest = [end.outcome == Outcome.WON for end in ends], max(end.time for end in ends)
    print(f"{sum(wins)} of {len(wins)}; the longest took {longest:.0f} s")
    assert longest < 600
    assert least <= sum(wins) / len(wins) <= most
