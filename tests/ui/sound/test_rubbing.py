import math

import numpy as np
import pytest

from game.components.frame import TICK
from game.level import parse_level
from game.simulation import Simulation
from game.ui.scene.still import still_frame
from game.ui.sound.acoustics import Acoustics
from game.ui.sound.rubbing import rubs_between
from game.ui.sound.waves import GRAIN, RATE
from tests.support.ear import Ear, centroid, level_of
from tests.support.frames import coasting

GRAVITY = "world.gravity = [0, -10]\n"
BOX = "{ at = [4, 1.25], size = [0.5, 0.5], bounce = 0, turns = true }"


def heard_after(text, seconds):
    """The speeds of each kind of rub, and the frame."""
    with Simulation(level := parse_level(text)) as simulation:
        before = simulation.run(seconds - TICK)
        after = simulation.tick()
    return {rub.kind: rub.speed for rub in rubs_between(Acoustics(level), before, after)}, after


def rolling(speed, count=1):
    balls = f"radius = 0.05, velocity = [{speed}, 0], repeat = [{count}, {count}], spacing = [0.15, 0.15]"
    level = parse_level(f"world.drag = 0.1\nball = [{{ at = [7, 1], {balls} }}]")
    return level, coasting(still_frame(level), 60)


def test_a_struck_ball_slides_on_the_cloth_and_then_rolls_at_five_sevenths():
    text = "world.cloth = 2\nball = [{ at = [1, 4], radius = 0.3, velocity = [3.5, 0], turns = true }]"
    assert heard_after(text, 0.2)[0] == pytest.approx({"slide": 3.5 - 3.5 * 0.4, "roll": 2.5 * 0.4}, rel=0.01)
    assert heard_after(text, 0.6)[0] == pytest.approx({"roll": 2.5}, rel=0.01)


@pytest.mark.parametrize(("friction", "kind", "share"), [(1, "roll", 2 / 3), (0, "slide", 1)])
@pytest.mark.parametrize("points", ["[[0, 8], [8, 2]]", "[[0, 8], [8, 2], [12, 2]]"])
def test_a_disc_rolls_down_a_rough_ramp_and_slides_down_a_smooth_one(points, friction, kind, share):
    ball = "ball = [{ at = [1.3, 7.65], radius = 0.5, turns = true, bounce = 0 }]\n"
    heard, _ = heard_after(f"{GRAVITY}{ball}line = [{{ points = {points}, friction = {friction} }}]", 0.5)
    assert heard == pytest.approx({kind: share * 10 * 0.6 * 0.5}, rel=0.01)


def test_a_ball_is_heard_round_a_bowl():
    ball = "ball = [{ at = [5.5, 5], radius = 0.5, bounce = 0 }]\n"
    heard, frame = heard_after(
        f"{GRAVITY}{ball}arc = [{{ at = [8, 5], radius = 3, angle = [170, 360] }}]", 0.6
    )
    assert heard == pytest.approx({"roll": math.sqrt(2 * 10 * (5 - frame.shapes["y"][0]))}, rel=0.02)


def test_a_box_scrapes_on_a_belt_until_it_has_its_speed_and_the_belt_runs_on():
    belt = "{ at = [8, 0.5], size = [14, 1], fixed = true, belt = 3, friction = 0.5 }"
    text = f"{GRAVITY}block = [{BOX}, {belt}]"
    assert heard_after(text, 0.2)[0] == pytest.approx({"slide": 3 - 5 * 0.2, "roll": 3}, rel=0.02)
    assert heard_after(text, 0.8)[0] == {"roll": 3}


@pytest.mark.parametrize(
    "text",
    [
        GRAVITY + "ball = [{ at = [1, 8], radius = 0.3, velocity = [3, 0] }]",
        GRAVITY + "ball = [{ at = [1, 0.3], radius = 0.3, bounce = 0 }]",
        "ball = [{ at = [1, 4], radius = 0.3, velocity = [3, 0] }]",
        "ball = [{ at = [4, 4], radius = 0.3 }]\nzone = [{ at = [4, 4], radius = 3, push = [9, 0] }]",
    ],
    ids=["flying", "resting", "with no friction", "blown"],
)
def test_what_rubs_on_nothing_is_silent(text):
    assert heard_after(text, 0.3)[0] == {}


def test_faster_rolling_is_louder_and_higher():
    slow, fast = (Ear().follow(*rolling(speed)).mix().sum(axis=1) for speed in (0.5, 4))
    assert level_of(fast) > 2 * level_of(slow) > 0
    assert centroid(fast) > 1.5 * centroid(slow)


@pytest.mark.parametrize("update", [TICK, 4 * TICK], ids=["full speed", "quarter speed"])
def test_rolling_fades_in_holds_its_level_and_dies_away_when_the_ticks_stop(update):
    ear = Ear().follow(*rolling(2), update)
    wave = ear.mix().sum(axis=1)
    assert len(wave) / RATE <= ear.now + GRAIN
    steady = [level_of(piece) for piece in np.array_split(wave[RATE // 10 : -RATE // 10], 16)]
    assert min(steady) > 0.6 * max(steady)
    assert np.abs([wave[:40], wave[-40:]]).max() < 0.1 * min(steady)
    power = np.abs(np.fft.rfft(wave)) ** 2
    assert power[len(power) // 2 :].sum() < 1e-6 * power.sum()  # a click has energy up to the very top


def test_a_crowd_rolls_on_no_more_voices_than_one_ball_and_stays_in_the_background():
    one, crowd = (Ear().follow(*rolling(40, count)) for count in (1, 45))
    assert len(crowd.heard) == len(one.heard)
    assert np.abs(one.mix()).max() < np.abs(crowd.mix()).max() < 0.22
