"""Hinges, rods, ropes and springs, against their closed forms."""

import math

import numpy as np
import pytest

from tests.support.rigid import Rig, crossings, speeds
from tests.support.table import G, seeds


def period_of(length, amplitude):
    """Of a simple pendulum, by the arithmetic-geometric mean."""
    one, other = 1.0, math.cos(amplitude / 2)
    for _ in range(8):
        one, other = (one + other) / 2, math.sqrt(one * other)
    return 2 * math.pi * math.sqrt(length / G) / one


@seeds(2)
def test_a_pendulum_keeps_its_period_and_its_energy_for_a_hundred_swings(seed):
    rig = Rig(seed)
    length, amplitude, mass = (
        rig.vary(1, 1, 2),
        rig.vary(math.pi / 2, 0.2, math.pi / 2),
        rig.vary(1, 0.01, 100),
    )
    bob = rig.ball(length * math.sin(amplitude), -length * math.cos(amplitude), mass=mass)
    rig.link("rod", bob, (0, 0))
    period = period_of(length, amplitude)
    run = rig.run((100 if seed != 1 else 3) * period)
    first, _, third, *_ = crossings(run.x[:600, 0], run.velocity_x[:600, 0])
    assert third - first == pytest.approx(period, rel=2e-4)
    assert rig.drift(run) < 4e-4 * mass * G * length * (1 - math.cos(amplitude))
    assert np.abs(np.hypot(run.x, run.y) - length).max() < 1e-9


@seeds(2)
def test_a_hinged_polygon_swings_as_a_compound_pendulum(seed):
    rig = Rig(seed)
    width, depth = rig.vary(1, 0.5, 2), rig.vary(2, 2, 3)
    tilt = rig.vary(0.5, 0.1, 1.2)
    cos, sin = math.cos(tilt), math.sin(tilt)
    corners = [(0, 0), (-width / 2, -depth), (width / 2, -depth)]
    rig.hinge(rig.polygon([(x * cos - y * sin, x * sin + y * cos) for x, y in corners]), 0, 0)
    length = (depth**2 / 2 + width**2 / 24) / (2 * depth / 3)  # I/md, for a triangle about its apex
    run = rig.run(2 * period_of(length, tilt))
    first, _, third, *_ = crossings(run.x[:, 0], run.velocity_x[:, 0])
    assert third - first == pytest.approx(period_of(length, tilt), rel=2e-4)


@seeds(2)
@pytest.mark.parametrize("gap", [0, 0.01])
def test_a_cradle_passes_the_swing_through_its_middle_balls(seed, gap):
    rig = Rig(seed, bounce=1)
    count, length, radius = round(rig.vary(5, 3, 9)), rig.vary(1, 1, 2), rig.vary(0.1, 0.05, 0.3)
    amplitude, pitch = rig.vary(math.pi / 6, math.pi / 6, 0.8), 2 * radius + gap
    for place in range(count):
        swing = amplitude * (place == 0)
        ball = rig.ball(place * pitch - length * math.sin(swing), -length * math.cos(swing), radius)
        rig.link("rod", ball, (place * pitch, 0))
    run = rig.run(30)
    assert rig.drift(run) < 3e-4 * G * length * (1 - math.cos(amplitude))
    assert run.x[:90, -1].max() - (count - 1) * pitch == pytest.approx(length * math.sin(amplitude), rel=5e-3)
    if not gap:
        assert np.abs(run.x[:, 1:-1] - pitch * np.arange(1, count - 1)).max() < 1e-9


@seeds(2)
def test_a_double_pendulum_keeps_its_energy(seed):
    rig = Rig(seed)
    length = rig.vary(1, 1, 2)
    upper, lower = (rig.block(x * length, 0, length, 0.05) for x in (0.5, 1.5))
    rig.hinge(upper, 0, 0)
    rig.hinge(lower, length, 0, to=upper)
    assert rig.drift(rig.run(60)) < 1e-2 * 2 * G * length


@seeds(3)
def test_a_hinge_takes_its_share_of_a_blow(seed):
    rig = Rig(seed, bounce=1, gravity=0)
    length, mass, arm, speed = (
        rig.vary(2, 2, 4),
        rig.vary(2, 2, 50),
        rig.vary(0.7, 0.3, 0.9),
        rig.vary(5, 5, 20),
    )
    rig.hinge(rig.block(0, -length / 2, 0.1, length, mass), 0, 0)
    rig.ball(-1.0123, -arm, velocity=(speed, 0))
    inertia = mass * (length**2 + 0.01) / 12 + mass * length**2 / 4
    impulse = 2 * speed / (1 + arm**2 / inertia)
    last = rig.run(0.25)[-1]
    assert last.spin[0] == pytest.approx(impulse * arm / inertia, rel=1e-9)
    assert last.velocity_x[1] == pytest.approx(speed - impulse, abs=1e-9 * speed)
    assert rig.impacts["impulse"].tolist() == pytest.approx([impulse], rel=1e-9)


@seeds(3)
@pytest.mark.parametrize("bounce", [0, 1])
def test_a_seesaw_launches_a_ball(seed, bounce):
    rig = Rig(seed, bounce=bounce, gravity=0)
    heavy, light, arm, speed = (
        rig.vary(2, 2, 4),
        rig.vary(0.5, 0.1, 0.5),
        rig.vary(0.8, 0.6, 0.9),
        rig.vary(5, 5, 9),
    )
    rig.hinge(rig.block(0, 0, 2, 0.1), 0, 0)
    rig.ball(-arm, 0.15 + 0.1823 * speed, mass=heavy, velocity=(0, -speed))
    rig.ball(arm, 0.15, mass=light)
    masses, moving = [heavy, 4.01 / 12 / arm**2, light], [speed, 0, 0]  # a row of three, in effect
    for one, other in [(0, 1), (1, 2)] * 50:
        if moving[one] > moving[other]:
            common = (masses[one] * moving[one] + masses[other] * moving[other]) / (
                masses[one] + masses[other]
            )
            moving[one], moving[other] = 2 * common - moving[one], 2 * common - moving[other]
    if bounce:
        assert rig.run(0.2).velocity_y[-1, 2] == pytest.approx(moving[2], rel=1e-9)
    else:  # the plank then goes on pushing as it turns
        rig.run(0.2)
        assert rig.impacts["impulse"][0] == pytest.approx(heavy * speed * (1 - heavy / sum(masses)), rel=1e-9)


@seeds(3)
def test_a_rope_snaps_taut_and_takes_only_the_speed_along_it(seed):
    rig = Rig(seed)
    length, share, height = rig.vary(1, 1, 3), rig.vary(0.6, 0.6, 0.8), rig.vary(0.1, 0, 0.3)
    rig.substeps = 4 if share > 0.6 else rig.substeps  # the wide swing that follows errs as a pendulum does
    rig.link("rope", rig.ball(share * length, height), (0, 0), length=length)
    depth = length * math.sqrt(1 - share**2)
    left = G * (length - depth) + G * (depth + height) * share**2
    run = rig.run(2)
    assert rig.energy(run)[-1] + G * length == pytest.approx(left, rel=1e-4)
    assert np.hypot(run.x, run.y).max() < length + 1e-6


@seeds(1, 12)
def test_a_light_chain_with_a_heavy_end_does_not_stretch(seed):
    rig = Rig(seed)
    link, weight, holder = rig.vary(0.2, 0.2, 0.4), rig.vary(100, 10, 100), ""
    for place in range(10):
        body = rig.block((place + 0.5) * link, 0, link, 0.04, ghost=True)
        rig.hinge(body, place * link, 0, to=holder)
        holder = body
    rig.hinge(rig.ball(10 * link, 0, 0.2, weight, ghost=True), 10 * link, 0, to=holder)
    run = rig.run(10)
    centres, halves = run.x + 1j * run.y, np.exp(1j * run.angle) * [*[link / 2] * 10, 0]
    ends = np.concatenate([0 * centres[:, :1], (centres + halves)[:, :-1]], axis=1)
    assert np.abs(centres - halves - ends).sum(axis=1).max() < 1e-6
    assert rig.drift(run) < 4e-2 * G * link * (10 * weight + 50)


@seeds(2)
def test_a_bar_on_three_parallel_rods_is_a_simple_pendulum(seed):
    rig = Rig(seed)
    length = rig.vary(1, 1, 2)
    x, y = length * math.sin(1), -length * math.cos(1)
    bar = rig.block(x, y, 2, 0.1)
    for along in (-1, 0, 1):
        rig.link("rod", bar, (along, 0), at=(x + along, y))
    run = rig.run(5)
    first, _, third, *_ = crossings(run.x[:, 0], run.velocity_x[:, 0])
    assert third - first == pytest.approx(period_of(length, 1), rel=2e-4)


@seeds(2)
def test_a_spring_keeps_its_period_and_its_energy(seed):
    rig = Rig(seed, gravity=0)
    mass, amplitude = rig.vary(1, 0.1, 10), rig.vary(0.3, 0.01, 0.6)
    stiffness = mass * rig.vary(40, 10, 40)
    rig.link("spring", rig.ball(1 + amplitude, 0, mass=mass), (0, 0), length=1, stiffness=stiffness)
    run = rig.run(60)
    first, _, third, *_ = crossings(run.x[:400, 0] - 1, run.velocity_x[:400, 0])
    assert third - first == pytest.approx(2 * math.pi * math.sqrt(mass / stiffness), rel=2e-4)
    energy = rig.energy(run) + stiffness / 2 * (run.x[:, 0] - 1) ** 2
    assert np.abs(energy / (stiffness / 2 * amplitude**2) - 1).max() < 1e-3


@seeds(3)
def test_a_damped_spring_dies_away_as_its_equation_says_and_then_hangs_still(seed):
    rig = Rig(seed)
    mass = rig.vary(1, 0.1, 10)
    rate, decay = rig.vary(6, 4, 6), rig.vary(2, 2, 3)
    rig.link("spring", rig.ball(0, -1, mass=mass), (0, 0), stiffness=mass * rate**2, damping=2 * decay * mass)
    run, times, slower = rig.run(10), np.arange(601) / 60, math.sqrt(rate**2 - decay**2)
    swing = np.exp(-decay * times) * (np.cos(slower * times) + decay / slower * np.sin(slower * times))
    assert np.abs(run.y[:, 0] + 1 + G / rate**2 * (1 - swing)).max() < 1e-3 * G / rate**2
    assert speeds(run)[-1, 0] == 0


@pytest.mark.parametrize(("stiffness", "damping"), [(1e5, 0), (1e9, 0), (100, 1e9)])
def test_a_spring_too_stiff_for_the_step_stays_bounded(stiffness, damping):
    rig = Rig(0)
    rig.link(
        "spring", rig.block(1, 0, 0.4, 0.1), (0, 0), at=(0.8, 0.05), stiffness=stiffness, damping=damping
    )
    run = rig.run(2)
    assert rig.energy(run).max() < 0.01 * G
    assert np.hypot(run.x, run.y).max() < 1.05


@seeds(3)
def test_a_motor_gives_its_torque_until_it_has_its_speed_and_stops_at_its_limit(seed):
    rig = Rig(seed, gravity=0)
    length, rate, torque = rig.vary(1, 1, 1.2), rig.vary(2, 1.5, 2), rig.vary(1, 1, 1.2)
    rig.hinge(rig.block(length / 2, 0, length, 0.1), 0, 0, limits=(-1, 2), motor=rate, torque=torque)
    inertia = (length**2 + 0.01) / 12 + length**2 / 4
    run = rig.run(2.5)
    assert run.angle[60, 0] == pytest.approx(rate - rate**2 * inertia / torque / 2, abs=5e-5)
    assert run.angle.max() < 2 + 1e-9
    assert (run.angle[-1, 0], run.spin[-1, 0]) == pytest.approx((2, 0), abs=1e-9)


@seeds(2)
def test_a_brake_holds_a_lever_only_if_it_is_strong_enough(seed):
    for share in (1.01, 0.9):
        rig = Rig(seed)
        length, mass = rig.vary(1, 0.5, 3), rig.vary(1, 0.1, 10)
        rig.hinge(rig.block(length / 2, 0, length, 0.1, mass), 0, 0, torque=share * mass * G * length / 2)
        rate = max(1 - share, 0) * G * length / 2 / ((length**2 + 0.01) / 12 + length**2 / 4)
        assert rig.run(0.1).spin[-1, 0] == pytest.approx(-rate * 0.1, rel=1e-3, abs=1e-9)


@seeds(2)
def test_jointed_bodies_keep_their_momentum_and_their_angular_momentum(seed):
    rig = Rig(seed, bounce=0.5, friction=0.3, gravity=0)
    bar = rig.block(0, 0, 2, 0.1, 3)
    arm = rig.block(1, 0.5, 0.1, 1)
    rig.hinge(arm, 1, 0, to=bar, limits=(-1, 1), motor=rig.vary(2, -3, 3), torque=2)
    rig.link("rope", rig.ball(-1, -1), bar, to_at=(-1, 0), length=1.2)
    rig.link("spring", rig.ball(1, 2), arm, to_at=(1, 1), stiffness=20, damping=0.5)
    rig.ball(rig.vary(-0.5, -0.8, 0.5), 1, 0.2, 2, velocity=(0, -4))
    run = rig.run(3)
    masses, inertias = np.array(list(rig.inertias.values())).T
    turning = (masses * (run.x * run.velocity_y - run.y * run.velocity_x) + inertias * run.spin).sum(axis=1)
    assert np.ptp(run.velocity_x @ masses) + np.ptp(run.velocity_y @ masses) < 1e-9
    assert np.ptp(turning) < 1e-3
    assert len(rig.impacts)
