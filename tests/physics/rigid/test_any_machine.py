"""What must hold in any scene in which things turn."""

import math
from itertools import pairwise

import numpy as np
import pytest

from game.level.model.parts import Bumper, Paddle
from tests.support.rigid import Rig, speeds
from tests.support.table import Chance, G, seeds

COLUMNS, ROWS = 6, 4
CAGE = 1.5, 1.5, 1.4  # a full circle among the cells on the left: its centre and radius


def untidy_scene(seed, rig, driven=False):
    """A box of cells of 1 m, cut by a fence at x = 3, with a body or something fixed in each."""
    chance, bodies = Chance(seed), []
    bounces = chance.choice([[1], [0], [0.3], [0, 0.2, 0.9, 1]])
    frictions = chance.choice([[0], [0.5], [0, 0.3, 2]])
    top_speed, heaviest = chance.choice([0, 2, 10, 50]), chance.choice([1, 10, 100])
    rig.material = {"bounce": chance.choice(bounces), "friction": chance.choice(frictions)}
    rig.walls(COLUMNS, ROWS)
    rig.line((3, 0), (3, 1.7), (3, ROWS), **{"belt": 2.0} if driven else {})
    caged = chance.random() < 0.3
    if caged:
        rig.arc(*CAGE, 0, 2 * math.pi)
    for column, row in np.ndindex(COLUMNS, ROWS):
        x, y, size = column + 0.5, row + 0.5, chance.uniform(0.1, 0.45)
        if caged and column < 3 and row < 3:
            if column != 1 and row != 1:
                continue
            size *= 0.8
        rig.material = {"bounce": chance.choice(bounces), "friction": chance.choice(frictions)}
        kind = chance.choice(["ball", "block", "plank", "polygon", "cup", "rock", "arc", "none"])
        if kind == "rock":
            rig.polygon(outline(chance, x, y, size), fixed=True)
        elif kind == "arc":
            start = chance.uniform(0, 6)
            rig.arc(x, y, size, start, start + chance.uniform(1, 5))
        elif kind != "none":
            motion = {
                "velocity": chance.direction() * top_speed * chance.random(),
                "mass": chance.between(1, heaviest),
                **(
                    {"spin": top_speed * chance.uniform(-2, 2)} if chance.random() < 0.9 else {"turns": False}
                ),
            }
            bodies.append((loose_body(rig, chance, kind, x, y, size, motion), x, y, "spin" in motion))
        elif driven and chance.random() < 0.5:
            rig.things.append(Bumper(at=rig.point(x, y), radius=size))
        elif driven and bodies:
            sweep = {"axis": "y", "range": (rig.point(0, 0.2)[1], rig.point(0, 3.8)[1]), "speed": 3}
            rig.things.append(
                Paddle(at=rig.point(x, y), size=(0.3, 0.3), control="track", track=bodies[-1][0], **sweep)
            )
    for (body, x, y, turns), (other, u, v, _) in pairwise(bodies):
        kind = chance.choice(["hinge", "rod", "rope", "spring", *["none"] * 4])
        to = other if abs(u - x) + abs(v - y) < 1.5 and (u < 3) == (x < 3) and not caged else ""
        if kind == "hinge" and turns:
            drive = {"motor": chance.uniform(-9, 9), "torque": chance.between(1, 300)} if driven else {}
            rig.hinge(body, x + 0.1, y + 0.4, to=to, limits=chance.choice([None, (-0.5, 1)]), **drive)
        elif kind in ("rod", "rope", "spring"):
            more = {"rod": {}, "rope": {"length": 1.3}, "spring": {"stiffness": chance.between(10, 1000)}}
            rig.link(kind, body, to or (x + 0.2, y + 0.9), at=(x + 0.05, y), **more[kind])
    return caged


def loose_body(rig, chance, kind, x, y, size, motion):
    if kind == "ball":
        return rig.ball(x, y, size, **motion)
    if kind == "polygon":
        return rig.polygon(outline(chance, x, y, size), **motion)
    if kind == "cup":
        corners = [(-5, -6), (5, -6), (7, 6), (5, 6), (3.5, -4), (-3.5, -4), (-5, 6), (-7, 6)]
        return rig.polygon([(x + u * size / 10, y + v * size / 10) for u, v in corners], **motion)
    sides = (1.9 * size, 0.04) if kind == "plank" else (1.4 * size, chance.uniform(0.5, 1.4) * size)
    return rig.block(x, y, *sides, angle=chance.uniform(0, 3) * ("spin" in motion), **motion)


def outline(chance, x, y, size):
    """Star-shaped, so simple, and often concave."""
    count = chance.randint(3, 9)
    angles = (np.arange(count) + [chance.uniform(0, 0.4) for _ in range(count)]) * 2 * math.pi / count
    reaches = [size * chance.uniform(0.4, 1) for _ in range(count)]
    return list(zip(x + reaches * np.cos(angles), y + reaches * np.sin(angles), strict=True))


def assert_kept_in(run, caged):
    assert all(np.isfinite(run[name]).all() for name in run.dtype.names)
    assert run.y.min() > 0 and run.y.max() < ROWS
    assert run.x.min() > 0 and run.x.max() < COLUMNS
    assert ((run.x < 3) == (run.x[0] < 3)).all()
    inside = np.hypot(run.x - CAGE[0], run.y - CAGE[1]) < CAGE[2]
    assert not caged or (inside == inside[0]).all()


@seeds(12)
def test_an_untidy_scene_stays_finite_and_in_its_place_and_gains_no_energy(seed):
    rig = Rig(seed, gravity=G * (seed % 5 > 0))
    caged = untidy_scene(seed, rig)
    run = rig.run(3)
    assert_kept_in(run, caged)
    energy = rig.energy(run) + rig.in_springs
    assert (energy - np.minimum.accumulate(energy)).max() <= 1e-2 * energy[0]
    assert not rig.last.strained_steps


@seeds(6)
def test_motors_belts_bumpers_and_paddles_drive_nothing_through_a_wall(seed):
    rig = Rig(seed)
    caged = untidy_scene(seed, rig, driven=True)
    run = rig.run(3)
    assert_kept_in(run, caged)
    assert speeds(run).max() < 500


def drum(rig, radius):
    """Of two arcs, or of seven lines. Returns how far points are from its centre, as its wall measures it."""
    if rig.chance.random() < 0.7:
        rig.arc(0, 0, radius, 0, 4.6)
        rig.arc(0, 0, radius, 4.6, 2 * math.pi)
        return np.abs
    ways = np.exp(2j * math.pi * (np.arange(7) + 0.2) / 7)
    corners = ways * np.exp(1j * math.pi / 7) * radius / math.cos(math.pi / 7)
    for one, other in zip(corners, np.roll(corners, 1), strict=True):
        rig.line((one.real, one.imag), (other.real, other.imag))
    return lambda points: (points[..., None] / ways).real.max(axis=-1)


@seeds(6, 150)
def test_a_heap_of_light_and_heavy_bodies_presses_none_through_a_thin_wall_and_gains_no_energy(seed):
    rig = Rig(seed)
    chance, radius, hump = rig.chance, 3, -2.2j
    rig.material = {"bounce": chance.choice([0, 0.3, 0.7]), "friction": chance.choice([0, 0.3, 1])}
    heaviest, speed = chance.choice([1, 100, 100]), chance.choice([0, 5, 15])
    from_centre = drum(rig, radius)
    rig.arc(hump.real, hump.imag, 0.6, 0, 2 * math.pi)
    for x, y in 0.42 * (np.array(list(np.ndindex(13, 10))) - (6, 3)):
        if math.hypot(x, y) > radius - 0.25:
            continue
        motion = {"mass": chance.between(1, heaviest), "velocity": (chance.uniform(-1, 1), -speed)}
        kind = chance.choice(["ball", "wedge", "wedge", 0.18, 0.05])
        if kind == "ball":
            rig.ball(x, y, 0.13, **motion)
        elif kind == "wedge":
            rig.polygon([(x - 0.18, y - 0.1), (x + 0.18, y - 0.1), (x, y + 0.18)], **motion)
        else:
            rig.block(x, y, 0.36, kind, angle=chance.uniform(0, 3), **motion)
    run = rig.run(2)
    places = run.x + 1j * run.y
    assert from_centre(places).max() < radius
    assert np.abs(places - hump).min() > 0.6
    energy = rig.energy(run) + G * radius * sum(mass for mass, _ in rig.inertias.values())
    assert (energy - np.minimum.accumulate(energy)).max() <= 1e-2 * energy[0]


@seeds(6)
def test_a_mirrored_scene_gives_the_mirrored_run(seed):
    """As nearly as the same scene does when it is only moved and shuffled, which chaos soon shows."""

    def run(variant, way):
        rig = Rig(variant)
        rig.way, rig.substeps = way, 2
        untidy_scene(seed, rig)
        ticks = rig.run(0.3)
        return np.stack([ticks.x, ticks.y, ticks.angle])

    plain = run(0, 1)
    noise = max(np.abs(run(variant, 1) - plain).max() for variant in (1, 2, 3))
    assert np.abs(run(0, -1) - plain).max() < max(1e-5, 100 * noise)


@seeds(3)
def test_a_polygon_dropped_on_a_plank_on_a_ball_ends_on_the_floor_or_at_rest(seed):
    rig = Rig(seed, bounce=0.1, friction=0.6)
    rig.walls(6, 4)
    rig.ball(3, 0.3, 0.3)
    rig.block(3, 0.65, 3, 0.1)
    rig.polygon(outline(rig.chance, rig.vary(4, 2, 4), 3, 0.5), mass=rig.vary(3, 0.2, 20))
    run = rig.run(10)
    energy = rig.energy(run)
    assert (energy - np.minimum.accumulate(energy)).max() < 1e-4 * energy[0]
    assert (run.y.min(axis=0) > [0.3 - 1e-4, 0.05 - 1e-4, 0.05]).all()


@seeds(3)
def test_a_hinged_cup_tips_when_a_ball_falls_in_and_pours_it_out(seed):
    rig = Rig(seed, friction=0.3)
    rig.walls(8, 6)
    cup = rig.polygon(
        [(3.4, 2), (4.6, 2), (5, 3), (4.9, 3), (4.5, 2.1), (3.5, 2.1), (3.1, 3), (3, 3)], mass=0.2
    )
    rig.hinge(cup, 4, 2, limits=(-1.9, 0), torque=0.05)
    rig.ball(rig.vary(4.3, 4.2, 4.4), 4, 0.15, 2)
    last = rig.run(6)[-1]
    assert (last.angle[0], last.y[1]) == pytest.approx((-1.9, 0.15), abs=2e-5)


@seeds(3)
def test_a_ball_wedged_under_a_lever_stays_if_friction_can_hold_it(seed):
    """In a wedge, that takes a friction of the tangent of half its angle."""
    for share in (1.2, 0.8):
        rig = Rig(seed)
        angle, radius = rig.vary(0.3, 0.2, 0.5), 0.2
        rig.material["friction"] = share * math.tan(angle / 2)
        cos, sin = math.cos(angle), math.sin(angle)
        rig.line((0.3, 0), (9, 0))
        lever = rig.block(
            1.5 * cos - 0.05 * sin, 1.5 * sin + 0.05 * cos, 2.4, 0.1, rig.vary(20, 1, 100), angle
        )
        rig.hinge(lever, 0, 0)
        rig.ball(radius / math.tan(angle / 2), radius, radius)
        moved = np.ptp(rig.run(2).x[:, 1])
        assert moved < 1e-6 if share > 1 else moved > 0.1
