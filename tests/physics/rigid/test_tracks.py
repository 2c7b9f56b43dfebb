"""Rolling, and lines, arcs and belts, against their closed forms."""

import math

import numpy as np
import pytest

from tests.support.rigid import Rig, speeds
from tests.support.table import G, seeds

PI = math.pi


@seeds(3)
def test_a_disc_rolls_down_a_slope_at_two_thirds_of_a_slide(seed):
    rig = Rig(seed, friction=0.5)
    slope, radius = rig.vary(PI / 6, 0.01, 0.9), rig.vary(0.1, 0.05, 2)
    cos, sin = math.cos(slope), math.sin(slope)
    rig.line((-2 * cos, 2 * sin), (20 * cos, -20 * sin))
    rig.ball(radius * sin, radius * cos, radius, rig.vary(1, 0.01, 100))
    run, distance = rig.run(2), 2 / 3 * G * sin * 2
    assert math.hypot(run.x[-1, 0] - run.x[0, 0], run.y[-1, 0] - run.y[0, 0]) == pytest.approx(
        distance, rel=1e-9
    )
    assert run.angle[-1, 0] == pytest.approx(-distance / radius, rel=1e-9)
    assert not len(rig.impacts)


@seeds(3)
def test_a_skid_ends_in_a_roll(seed):
    rig = Rig(seed, friction=0.2)
    speed, radius, rim = rig.vary(5, 1, 6), rig.vary(0.1, 0.05, 2), rig.vary(0, -1, 5)
    rig.line((-1, 0), (20, 0))
    rig.ball(0, radius, radius, velocity=(speed, 0), spin=-rim / radius)
    last = rig.run(2)[-1]
    assert last.velocity_x[0] == pytest.approx((2 * speed + rim) / 3, rel=1e-9)
    assert last.spin[0] * radius == pytest.approx(-last.velocity_x[0], rel=1e-9)


def loop(rig, radius, height):
    """A flat run-in, then an arc round which the ball's centre has this radius."""
    ball = rig.vary(0.1, 0.02, 0.3)
    rig.line((-3, -ball), (0, -ball))
    rig.arc(0, radius, radius + ball, -PI / 2, 0.75 * PI)
    rig.ball(-rig.vary(0.5137, 0.3, 0.6), 0, ball, velocity=(math.sqrt(2 * G * height * radius), 0))


@seeds(4)
def test_a_ball_too_slow_for_a_loop_leaves_it_where_gravity_outweighs_the_turn(seed):
    rig = Rig(seed, bounce=seed % 2)
    radius, height = rig.vary(1, 1, 2), rig.vary(2, 1.6, 2.2)
    loop(rig, radius, height)
    run, sine = rig.run(0.9 * math.sqrt(radius)), 2 * (height - 1) / 3
    top = run[run.y.argmax(), 0]
    apex = radius * (1 + sine + sine * (1 - sine**2) / 2)
    assert top.y + top.velocity_y**2 / (2 * G) == pytest.approx(apex, abs=1e-3)


@seeds(4)
def test_a_ball_just_fast_enough_for_a_loop_stays_on_it(seed):
    rig = Rig(seed, bounce=seed % 2)
    radius = rig.vary(1, 1, 2)
    loop(rig, radius, rig.vary(2.505, 2.505, 2.6))
    run = rig.run(0.8 * math.sqrt(radius))[:, 0]
    high = run[run.y > radius / 2]
    assert high.x.min() < 0
    assert np.abs(np.hypot(high.x, high.y - radius) - radius).max() < 1e-6
    assert not len(rig.impacts)


@seeds(2)
@pytest.mark.parametrize("friction", [0, 1])
def test_a_half_pipe_loses_nothing_at_its_joins(seed, friction):
    rig = Rig(seed, bounce=seed % 2, friction=friction)
    radius, flat, ball = rig.vary(2, 2, 4), rig.vary(1, 0.2, 2), rig.vary(0.1, 0.02, 0.5)
    rig.arc(-flat, radius, radius + ball, 0.9 * PI, 1.5 * PI)
    rig.line((-flat, -ball), (flat, -ball))
    rig.arc(flat, radius, radius + ball, -PI / 2, 0.1 * PI)
    rig.ball(-flat - radius * math.sin(PI / 3), radius / 2, ball)
    assert rig.drift(rig.run(60)) < 2e-4 * G * radius / 2
    assert not len(rig.impacts)


@seeds(3)
def test_a_smooth_line_loses_nothing_in_its_dips_or_over_its_humps(seed):
    rig = Rig(seed, bounce=seed % 2)
    hump = rig.vary(0.8, 0.7, 0.9)
    rig.line((-9, 3), (-3, 0), (0, hump), (3, 0), (9, 3), smooth=True)
    rig.ball(-5.5 + 0.1 / math.sqrt(5), 1.25 + 0.2 / math.sqrt(5), turns=False)
    run = rig.run(20)
    assert run.x.max() > 5
    assert rig.drift(run) < 2e-4 * G * 1.25
    assert not len(rig.impacts)


@seeds(3)
def test_a_slide_off_a_dome_leaves_it_at_two_thirds_of_the_height(seed):
    rig = Rig(seed)
    radius, speed = rig.vary(2, 1, 4), rig.vary(0.5, 0.3, 1)
    rig.arc(0, 0, radius - 0.1, 0, PI)
    rig.ball(0, radius, velocity=(speed, 0))
    run = rig.run(3)
    cosine = (2 + speed**2 / (G * radius)) / 3
    assert run.velocity_x[-1, 0] == pytest.approx(cosine * math.sqrt(G * radius * cosine), rel=2e-4)
    assert rig.drift(run) < 1e-4 * G * radius


@seeds(3)
def test_a_block_slides_through_a_half_pipe_on_its_corners(seed):
    rig = Rig(seed)
    width, speed = rig.vary(0.4, 0.2, 0.8), rig.vary(4, 2, 4.5)
    rig.arc(-1, 2, 2, PI, 1.5 * PI)
    rig.line((-1, 0), (1, 0))
    rig.arc(1, 2, 2, -PI / 2, 0)
    rig.block(0, 0.05, width, 0.1, velocity=(speed, 0))
    run = rig.run(10)
    assert run.x.min() < -1.5 < 1.5 < run.x.max()
    assert rig.drift(run) < 2e-3 * speed**2 / 2


@seeds(3)
def test_a_plank_rocks_on_a_dome_with_its_own_period(seed):
    rig = Rig(seed, friction=1)
    radius, length, thickness, tilt = rig.vary(1, 0.5, 1), rig.vary(2, 2, 3), 0.1, 0.01
    rig.arc(0, 0, radius, 0.2, PI - 0.2)
    rig.block(0, radius + thickness / 2, length, thickness, spin=tilt, velocity=(-tilt * thickness / 2, 0))
    rate = math.sqrt(G * (radius - thickness / 2) / ((length**2 + thickness**2) / 12 + thickness**2 / 4))
    run = rig.run(3)
    assert (
        np.abs(run.angle[:, 0] - tilt / rate * np.sin(rate * np.arange(181) / 60)).max() < 2e-3 * tilt / rate
    )


@seeds(4)
@pytest.mark.parametrize("shape", ["ball", "block"])
@pytest.mark.parametrize("floor", ["lines", "one line", "blocks"])
def test_seams_are_not_felt(seed, shape, floor):
    rig = Rig(seed, bounce=seed % 2, friction=0.01 * (shape == "block"))
    speed, pitch = rig.vary(3, 0.25, 10), rig.vary(0.5, 0.05, 0.5)
    joins = [(pitch * step - 1, 0) for step in range(round((2 + 2 * speed) / pitch))][:250]
    if floor == "one line":
        rig.line(*joins)
    for (x, _), end in zip(joins, joins[1:] * (floor != "one line"), strict=False):
        rig.line((x, 0), end) if floor == "lines" else rig.block(x + pitch / 2, -0.5, pitch, 1, fixed=True)
    if shape == "ball":
        rig.ball(0, 0.1, velocity=(speed, 0))
    else:
        rig.block(0, 0.1, 1, 0.2, velocity=(speed, 0))
    run = rig.run(1)
    assert run.velocity_x[-1, 0] == pytest.approx(speed - rig.material["friction"] * G, rel=1e-6)
    assert np.abs(run.y - 0.1).max() < 1e-6
    assert not len(rig.impacts)


@seeds(3)
@pytest.mark.parametrize("shape", ["ball", "block"])
def test_a_one_way_line_lets_a_body_up_and_then_holds_it(seed, shape):
    rig = Rig(seed, friction=0.5)
    speed = rig.vary(6, 6, 15)
    rig.line((-3, 1), (3, 1), one_way=True)
    if shape == "ball":
        rig.ball(0, 0, 0.2, velocity=(0, speed))
    else:
        rig.block(0, 0, 0.4, 0.4, velocity=(0, speed), spin=rig.vary(0, -2, 2))
    run = rig.run(6)
    assert rig.impacts["time"][0] > speed / G
    assert (run.y[-1, 0], speeds(run)[-1, 0]) == pytest.approx((1.2, 0), abs=2e-5)


@seeds(2)
def test_a_one_way_arc_lets_a_ball_in_and_keeps_it(seed):
    rig = Rig(seed, bounce=1, gravity=0)
    rig.arc(0, 0, 1, 0, 2 * PI, one_way=True)
    speed = rig.vary(5, 3, 100)
    rig.ball(-2, rig.vary(0.3, 0, 0.8), velocity=(speed, 0))
    run = rig.run(3)
    assert np.hypot(run.x, run.y)[60:].max() < 0.9 + 1e-9
    assert speeds(run)[-1, 0] == pytest.approx(speed, rel=1e-9)


@seeds(3)
def test_a_belt_brings_a_block_to_its_speed_and_a_disc_to_a_third_of_it(seed):
    rig = Rig(seed, friction=0.5)
    speed = rig.vary(2, -3, 3)
    rig.line((-20, 0), (20, 0), belt=speed) if seed % 3 else rig.block(0, -1, 40, 2, fixed=True, belt=speed)
    rig.block(-8, 0.1, 1, 0.2)
    rig.ball(8, 0.1)
    run = rig.run(2)
    assert run.velocity_x[-1].tolist() == pytest.approx([speed, speed / 3], rel=1e-9)
    assert run.x[-1, 0] + 8 == pytest.approx(2 * speed - speed * abs(speed) / G, abs=2e-4)
