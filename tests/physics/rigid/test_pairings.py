"""Things that turn, together with the rules and forces that plain levels have."""

import math

import numpy as np
import pytest

from game.level.model.goals import Goal
from game.level.model.moves import Aim
from game.level.model.parts import Bumper, Car, Paddle, Zone
from game.level.model.rules import Switch
from game.simulation.batch import Batch
from tests.physics.rigid.test_any_machine import untidy_scene
from tests.support.rigid import Rig, speeds
from tests.support.table import G, seeds


def trigger(rig, time, **action):
    """A far-off ball that falls into a switch's zone at this time."""
    rig.ball(50, 0, id="faller")
    rig.things.append(Zone(id="trip", at=rig.point(50, -G * time**2 / 2 - 1), size=(2, 2)))
    return {"switches": (Switch(body="faller", enter="trip", **action),)}


@seeds(3)
def test_a_sleeping_stack_falls_from_the_instant_that_its_gate_opens(seed):
    rig = Rig(seed, friction=0.5)
    opens_at = rig.vary(0.6123, 0.5, 0.7)
    rig.line((-2, 0), (2, 0), id="gate")
    for place in range(3):
        rig.block(0, 0.25 + 0.5 * place, 0.5, 0.5)
    last = rig.run(1, rules=trigger(rig, opens_at, opens="gate"))[-1]
    assert last.velocity_y[:3].tolist() == pytest.approx([-G * (1 - opens_at)] * 3, rel=1e-6)


@seeds(3)
def test_a_cut_rope_lets_go_at_its_instant(seed):
    rig = Rig(seed)
    cut_at = rig.vary(0.6123, 0.5, 0.7)
    rig.link("rope", rig.ball(0, -1), (0, 0), id="rope")
    last = rig.run(1, rules=trigger(rig, cut_at, opens="rope"))[-1]
    assert last.y[0] == pytest.approx(-1 - G * (1 - cut_at) ** 2 / 2, abs=1e-8)


@seeds(2)
def test_a_gate_that_closes_just_in_time_stops_a_tumbling_block(seed):
    for early, stopped in ((1e-4, True), (-0.05, False)):
        rig = Rig(seed)
        rig.block(0, 0, 0.2, 0.2)
        rig.line((-9, -2.1), (9, -2.1), id="gate", open=True)
        last = rig.run(1, rules=trigger(rig, math.sqrt(4 / G) - early, closes="gate"))[-1]
        assert last.y[0] == pytest.approx(-2 if stopped else -G / 2, abs=1e-6)


@seeds(2)
def test_two_bricks_met_at_their_seam_both_break_and_the_ball_rebounds(seed):
    rig = Rig(seed, bounce=1, gravity=0)
    for x in (-0.5, 0.5):
        rig.block(x, -0.5, 1, 1, fixed=True, breaks=1)
    rig.ball(0, 1, velocity=(0, -rig.vary(5, 3, 50)), spin=3)
    run = rig.run(0.5)
    assert run.velocity_y[-1, 0] == pytest.approx(-run.velocity_y[0, 0], rel=1e-9)
    assert rig.last.shapes["present"].sum() == rig.last.impact_count == 1


@seeds(2)
def test_a_pendulum_breaks_only_a_brick_that_it_hits_hard_enough(seed):
    for share, broken in ((0.999, True), (1.001, False)):
        rig = Rig(seed)
        length = rig.vary(1, 1, 2)
        rig.link("rod", rig.ball(length, 0), (0, 0))
        rig.block(-0.6, -length, 1, 1, fixed=True, breaks=1, strength=share * math.sqrt(2 * G * length))
        rig.run(1.5)
        assert rig.last.shapes["present"].sum() == 2 - broken


@seeds(2)
def test_a_pocket_takes_a_rolling_ball_at_its_edge_and_lets_its_partner_go(seed):
    rig = Rig(seed, friction=0.5)
    speed = rig.vary(2, 2, 5)
    rig.line((-9, 0), (19, 0))
    front, back = (rig.ball(x, 0.1, velocity=(speed, 0), spin=-speed / 0.1) for x in (0, -1))
    rig.link("rod", back, front)
    rig.things.append(Zone(at=rig.point(1.5, 0.1), radius=0.3, pocket=True))
    run = rig.run(2)
    assert run.x[-1].tolist() == pytest.approx([1.2, 1.2], abs=1e-8)
    assert not rig.last.joints["present"].any()


@seeds(2)
def test_a_spinning_dumbbell_keeps_its_energy_in_orbit(seed):
    rig = Rig(seed, gravity=0)
    radius, pull = rig.vary(4, 4, 6), 40.0
    rig.planet(0, 0, 1, pull)
    speed = math.sqrt(pull / radius)
    one, other = (rig.ball(radius + side, 0, mass=1e-3, velocity=(0, speed + side)) for side in (-0.5, 0.5))
    rig.link("rod", one, other)
    run = rig.run(20, attraction=1.0)
    energy = rig.energy(run) - (1e-3 * pull / np.hypot(run.x, run.y)).sum(axis=1)
    assert np.ptp(energy) < 1e-3 * abs(energy[0])


@seeds(2)
def test_a_block_lands_on_a_planet_and_rocks_there_without_sinking(seed):
    rig = Rig(seed, bounce=0.2, friction=1, gravity=0)
    rig.planet(0, 0, 2, 40)
    rig.block(0, 2.5, 1, 0.2, angle=rig.vary(0, -0.1, 0.1), mass=1e-3)
    run = rig.run(5, attraction=1.0)
    assert 2.1 - 1e-5 < np.hypot(run.x, run.y).min() < 2.101  # it passes the top between two ticks


@seeds(2)
def test_a_bumper_adds_its_kick(seed):
    rig = Rig(seed, bounce=1, gravity=0)
    speed = rig.vary(4, 2, 20)
    rig.things.append(Bumper(at=rig.point(1, 0), radius=0.4, kick=3))
    rig.block(0, 0, 0.4, 0.4, velocity=(speed, 0))
    assert rig.run(0.5).velocity_x[-1, 0] == pytest.approx(-speed - 3, rel=1e-9)


@seeds(4)
def test_a_paddle_pushes_a_block_along_and_stalls_before_it_crushes_it(seed):
    rig = Rig(seed, bounce=seed % 2, gravity=0)
    rig.line((-5, 3), (5, 3))
    rig.block(0, 1, 0.6, 0.4, angle=rig.vary(0, -0.3, 0.3))
    rig.ball(30, 9, id="lure")
    sweep = {"axis": "y", "range": (rig.point(0, 0)[1], rig.point(0, 9)[1]), "speed": rig.vary(2, 0.5, 5)}
    rig.things.append(Paddle(at=rig.point(0, 0), size=(9, 0.4), control="track", track="lure", **sweep))
    run = rig.run(8)
    assert 2 < run.y[:, 0].max() < 2.8 + 2e-3
    assert speeds(run).max() < 40 + 4 * sweep["speed"]


def test_a_car_tips_a_hinged_flap_aside():
    rig = Rig(0, gravity=0)
    rig.hinge(rig.block(2, 0, 0.1, 2), 2, 1)
    rig.things.append(Car(at=(0, -0.5), radius=0.3, speed=2))
    assert rig.run(2).angle[-1, 0] > 0.5


@seeds(2)
def test_a_fan_holds_a_pendulum_aside(seed):
    rig = Rig(seed)
    angle = rig.vary(0.5, 0.1, 1)
    rig.link("rod", rig.ball(math.sin(angle), -math.cos(angle)), (0, 0))
    rig.things.append(Zone(at=rig.point(0, 0), radius=3, push=(rig.way * G * math.tan(angle), 0)))
    assert speeds(rig.run(2)).max() < 1e-6


@seeds(2)
def test_a_run_goes_on_from_a_snapshot_bit_for_bit(seed):
    rig = Rig(seed)
    untidy_scene(seed, rig, driven=True)
    with rig.table() as table:
        table.run(0.7)
        snapshot = table.snapshot()
        table.run(1)
        first = table.state_hash()
        table.restore(snapshot)
        table.run(1)
        assert table.state_hash() == first


@seeds(2)
def test_many_plans_at_once_give_each_plan_its_own_bits(seed):
    rig = Rig(seed)
    untidy_scene(seed, rig)
    cue = next(iter(rig.inertias))
    rig.things.append(Zone(id="away", at=rig.point(99, 99), radius=1))
    rules = {"aims": (Aim(body=cue, speed=(1, 9)),), "goals": (Goal(body=cue, enter="away"),)}
    plans = np.array([[30.0, 2], [100, 9], [200, 5]])
    with rig.table(rules=rules, time_limit=1.0) as table, Batch(table.level) as batch:
        hashes = []
        for angle, speed in plans:
            table.reset({(cue, "angle"): angle, (cue, "speed"): speed})
            table.run()
            hashes.append(table.state_hash())
        assert batch.at_once > len(plans)
        assert batch.run_hashed(plans)[1] == hashes
        assert len(set(hashes)) == len(plans)


@seeds(4)
def test_an_impact_on_the_very_end_of_a_step_is_taken_once(seed):
    rig = Rig(seed)
    rig.line((-5, 0), (5, 0))
    rig.block(0, 1.25 + 0.25, 0.5, 0.5)
    last = rig.run(1)[-1]
    assert (last.y[0], last.velocity_y[0]) == pytest.approx((0.25, 0), abs=1e-8)
    assert rig.impacts["time"].tolist() == pytest.approx([0.5])
