import pytest
from arcade import LBWH
from pyglet.window import key

from game.level import parse_level
from game.simulation import Simulation
from game.ui.gfx.viewport import Viewport
from game.ui.overlays.impact_report import latest_impact
from game.ui.overlays.lens import paint_lens
from game.ui.room import Room
from game.ui.scene.still import still_frame
from tests.support.frames import coasting, impacts
from tests.support.sample_levels import MIRROR

BALLS = "ball = [{{ at = [2, 2], radius = 0.3, {} }}, {{ at = [4, 2], radius = 0.3, mass = 3 }}]"


def struck(first="mass = 1", **fields):
    frames = coasting(still_frame(parse_level(BALLS.format(first))), 3)
    frames[1].impacts = impacts(**fields)
    return frames


def test_velocities_are_split_along_and_across_the_normal():
    # 1 kg at 5 m/s meets 3 kg along (0.6, 0.8): of its normal 3 m/s, it keeps -1.5 and gives 1.5.
    ways = {"first_before": (5, 0), "first_after": (2.3, -3.6), "second_after": (0.9, 1.2)}
    striker, target = latest_impact(struck(normal_x=0.6, normal_y=0.8, **ways)).moving
    assert (striker.mass, *striker.before, *striker.after) == pytest.approx((1, 3, -4, -1.5, -4))
    assert (target.mass, *target.before, *target.after) == pytest.approx((3, 0, 0, 1.5, 0))


def test_the_body_that_bounced_comes_first_and_a_fixed_one_is_left_out():
    report = latest_impact(struck("fixed = true", second_before=(-2, 1), second_after=(2, 1)))
    (ball,) = report.moving
    assert (ball.row, ball.before, ball.after, report.normal) == (1, (2, -1), (-2, -1), (-1, 0))


@pytest.mark.parametrize("speed", [0, 4, 10_000])
def test_it_draws_only_thin_lines_round_the_impact(canvas, shoot, speed):
    viewport = Viewport((16, 9), LBWH(0, 0, 1000, 580))
    ways = {"first_before": (speed, 0), "second_after": (speed / 3, 0)}
    report = latest_impact(struck(x=8, y=4.5, first_centre=(7.7, 4.5), second_centre=(8.3, 4.5), **ways))
    picture = shoot(lambda: paint_lens(canvas, viewport, report, Room()), (1000, 580))
    drawn = (picture != picture[0, 0]).any(axis=2)
    near = drawn[290 - 140 : 290 + 140, 500 - 140 : 500 + 140]
    assert near.sum() == drawn.sum() and 0 < near.mean() < 0.05


def test_its_numbers_are_asked_for_and_lie_off_the_table(desk):
    mode = desk.open(MIRROR, {("cue", "angle"): 90, ("cue", "speed"): 12})
    desk.type("SPACE")
    desk.wait_until(mode.impact)
    desk.type("L")
    desk.draw()
    assert desk.app.room.notes == []
    desk.choose("Numbers")
    desk.draw()
    (strip,) = desk.app.room.notes
    assert strip.bottom >= mode.viewport.rect.top
    desk.type("L", modifiers=key.MOD_SHIFT)
    assert mode.lens and not desk.screen.notices.has_numbers


def test_its_energy_counts_spin():
    # A disc of 2 kg and radius 0.3 m has an inertia of 0.09 kg·m².
    ways = {"first_before": (3, 0), "first_after": (-1, 0), "spins": ((0, 10), (0, 0))}
    frames = struck("mass = 2, turns = true", **ways)
    frames[1].shapes["gyration"][0] = 0.3**2 / 2
    (ball,) = latest_impact(frames).moving
    assert (*ball.spins, *ball.energies) == pytest.approx((0, 10, 9, 1 + 4.5))


def test_it_finds_energy_kept_when_a_ball_strikes_a_swinging_plank():
    level = parse_level(
        "world = { gravity = [0, -10] }\n"
        "ball = [{ at = [7.5, 6], radius = 0.2, velocity = [0, -9] }]\n"
        "block = [{ id = 'plank', at = [6, 5], size = [4, 0.2], turns = true }]\n"
        "hinge = [{ body = 'plank', at = [4, 5] }]"
    )
    with Simulation(level) as simulation:
        report = latest_impact([simulation.tick() for _ in range(8)])
    before, after = map(sum, zip(*(party.energies for party in report.moving), strict=True))
    assert after == pytest.approx(before, rel=1e-5)
    assert report.is_jointed
    assert min(party.spins[1] - party.spins[0] for party in report.moving) < -1
