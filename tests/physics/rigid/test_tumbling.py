"""Blocks and polygons that tumble, rock and stack, against their closed forms."""

import math

import numpy as np
import pytest

from tests.support.rigid import Rig, speeds
from tests.support.table import G, seeds


@seeds(4)
def test_a_ball_sets_a_free_bar_moving_and_turning(seed):
    rig = Rig(seed, bounce=1, gravity=0)
    length, mass, arm, speed = (
        rig.vary(2, 2, 4),
        rig.vary(2, 2, 100),
        rig.vary(0.6, 0, 0.7),
        rig.vary(5, 5, 8),
    )
    rig.ball(-1.0123, arm, velocity=(speed, 0))
    rig.block(0, 0, 0.1, length, mass)
    inertia = mass * (length**2 + 0.01) / 12
    impulse = 2 * speed / (1 + 1 / mass + arm**2 / inertia)
    last, spin = rig.run(0.25)[-1], -impulse * arm / inertia
    assert last.velocity_x.tolist() == pytest.approx([speed - impulse, impulse / mass], abs=1e-9 * speed)
    assert (last.spin[1], last.angle[1]) == pytest.approx((spin, spin * (0.25 - 0.8623 / speed)), abs=1e-9)


@seeds(2)
@pytest.mark.parametrize("shape", ["block", "cup"])
def test_an_elastic_body_tumbles_in_a_box_with_all_its_energy(seed, shape):
    rig = Rig(seed, bounce=1, gravity=G if seed == 0 and shape == "block" else 0)
    rig.walls(4, 4)
    motion = {"velocity": (rig.vary(3, -9, 9), rig.vary(2, 2, 9)), "spin": rig.vary(7, -20, 20)}
    if shape == "block":
        rig.block(2, 2, rig.vary(0.6, 0.1, 2), 0.3, angle=0.3, **motion)
    else:
        rig.polygon(
            [(1, 1), (2, 1), (2.1, 2), (1.9, 2), (1.8, 1.2), (1.2, 1.2), (1.1, 2), (0.9, 2)], **motion
        )
    run = rig.run(60)
    assert rig.drift(run) < 1e-9 * rig.energy(run)[0]
    assert len(rig.impacts) > 20


@seeds(3)
def test_friction_in_a_bounce_never_adds_energy(seed):
    rig = Rig(seed, bounce=1, gravity=0)
    rig.material["friction"] = rig.vary(0.5, 0.05, 2)
    rig.walls(4, 4)
    rig.block(2, 2, 1, 0.1, angle=0.3, velocity=(3, rig.vary(2, 1, 9)), spin=rig.vary(7, -30, 30))
    energy = rig.energy(rig.run(60))
    assert (energy[1:] / energy[:-1]).max() < 1 + 1e-12
    assert energy[-1] < energy[0]


@seeds(2)
def test_a_block_that_lands_flat_bounces_flat_in_one_impact(seed):
    rig = Rig(seed, bounce=0.8, friction=0.5)
    rig.line((-5, 0), (5, 0))
    rig.block(0.1234, 1.15, rig.vary(0.6, 0.1, 3), 0.3)
    run = rig.run(1)
    assert np.abs(run.spin).max() < 1e-9
    assert rig.energy(run)[-1] == pytest.approx(G * (0.15 + 0.64), rel=1e-9)
    assert rig.impacts["impulse"].tolist() == pytest.approx([1.8 * math.sqrt(2 * G)], rel=1e-9)
    assert rig.impacts["x"][0] == pytest.approx(rig.point(0.1234, 0)[0])


@seeds(2)
def test_a_block_tips_on_a_slope_when_its_centre_passes_its_corner(seed):
    for degrees, tips in ((-1e-3, False), (1e-3, True)):
        rig = Rig(seed, friction=1)
        width, height = rig.vary(0.2, 0.1, 0.3), rig.vary(0.6, 0.5, 0.7)
        slope = math.atan(width / height) + math.radians(degrees)
        cos, sin = math.cos(slope), math.sin(slope)
        rig.line((-2 * cos, 2 * sin), (20 * cos, -20 * sin))
        rig.block(height / 2 * sin, height / 2 * cos, width, height, angle=-slope)
        turned = np.abs(rig.run(3).angle + slope).max()
        assert turned > 0.1 if tips else turned < 1e-8


@seeds(3)
def test_a_rocking_block_keeps_the_share_of_its_energy_that_housner_found(seed):
    rig = Rig(seed, friction=1)
    half, tall = rig.vary(0.1, 0.1, 0.15), rig.vary(0.3, 0.3, 0.5)
    slender, diagonal = math.atan(half / tall), math.hypot(half, tall)
    tilt = rig.vary(0.2, 0.5 * slender, 0.7 * slender)
    cos, sin = math.cos(tilt), math.sin(tilt)
    rig.line((-5, 0), (5, 0))
    rig.block(half * cos - half - tall * sin, half * sin + tall * cos, 2 * half, 2 * tall, angle=tilt)
    run = rig.run(1.2)
    kept = (rig.energy(run)[run.angle.argmin()] - G * tall) / (
        G * (diagonal * math.cos(slender - tilt) - tall)
    )
    assert kept == pytest.approx((1 - 1.5 * math.sin(slender) ** 2) ** 2, rel=1e-4)


@seeds(2)
def test_a_row_of_dominoes_falls_and_lies_still(seed):
    rig = Rig(seed, friction=0.5)
    pitch, spin = rig.vary(0.3, 0.25, 0.35), rig.vary(3, 3, 4)
    rig.line((-5, 0), (15, 0))
    rig.block(0, 0.25, 0.08, 0.5, spin=-spin, velocity=(0.25 * spin, 0.04 * spin))
    for place in range(1, 20):
        rig.block(pitch * place, 0.25, 0.08, 0.5)
    run = rig.run(12)
    assert run.angle[-1].max() < -1
    assert speeds(run)[-60:].max() < 1e-6
    assert np.diff(rig.energy(run)).max() < 1e-4 * 50


@seeds(2)
def test_a_tower_stands(seed):
    rig = Rig(seed, bounce=0.5 * (seed % 3), friction=0.5)
    size, stagger = rig.vary(0.5, 0.3, 1), rig.vary(0.02, 0, 0.04)
    rig.line((-5, 0), (5, 0))
    for place in range(10):
        rig.block(stagger * (-1) ** place, size * (place + 0.5), size, size)
    run = rig.run(30)
    assert np.hypot(run.x - run.x[0], run.y - run.y[0]).max() < 1e-4


@seeds(2)
def test_a_light_block_bears_one_a_hundred_times_as_heavy(seed):
    rig = Rig(seed, friction=0.5)
    rig.line((-5, 0), (5, 0))
    rig.block(0, 0.25, 0.5, 0.5)
    rig.block(rig.vary(0.05, 0, 0.2), 0.75, 0.5, 0.5, 100)
    run = rig.run(5)
    assert np.hypot(run.x - run.x[0], run.y - run.y[0]).max() < 1e-5


@seeds(2, 20)
def test_no_spinning_plank_passes_a_line(seed):
    rig = Rig(seed, bounce=0.5, friction=0.3, gravity=0)
    for place in range(100):  # far enough apart never to meet
        x, chance = 200.0 * place, rig.chance
        rig.line((x - 90, 0), (x + 90, 0))
        motion = {"velocity": (0, -chance.uniform(5, 100)), "spin": chance.uniform(-300, 300)}
        rig.block(x, chance.uniform(0.6, 1.5), 1, 0.02, angle=chance.uniform(0, math.pi), **motion)
    run = rig.run(0.5)
    assert (run.y - 0.5 * np.abs(np.sin(run.angle)) - 0.01 * np.abs(np.cos(run.angle))).min() > -1e-5
    assert rig.energy(run).max() <= rig.energy(run)[0] * (1 + 1e-12)


@seeds(1, 10)
def test_a_heap_of_a_hundred_blocks_settles_and_sleeps(seed):
    rig = Rig(seed, bounce=0.3 * (seed % 2), friction=0.5)
    rig.walls(4, 9)
    for place in range(100):
        size, angle = (rig.chance.uniform(0.2, 0.35), rig.chance.uniform(0.15, 0.3)), rig.chance.uniform(0, 3)
        rig.block(0.25 + 0.5 * (place % 8), 0.3 + 0.5 * (place // 8), *size, angle=angle)
    run = rig.run(10)
    assert speeds(run)[-1].max() == 0
    assert np.diff(rig.energy(run)).max() < 1e-3 * rig.energy(run)[0]
    assert run.y.min() > 0.07
    assert 0.07 < run.x.min() < run.x.max() < 3.93
    assert not rig.last.strained_steps
