"""What the painter shows of things that turn, of tracks and of joints."""

import math
from dataclasses import replace

import esper
import numpy as np
import pytest
from arcade import LBWH

from game.components import Collider, Mass, Outline, Position, Rod
from game.level import parse_level
from game.player.stable_rows import StableRowsSimulation
from game.simulation import Simulation
from game.ui.gfx.viewport import Viewport
from game.ui.painter import Painter
from game.ui.scene.joints import slack_curves
from game.ui.scene.still import still_frame
from game.ui.scene.tracks import axes_between
from game.ui.theme import Look
from tests.support.frames import coasting
from tests.support.sample_levels import MACHINE

VIEWPORT = Viewport((16, 9), LBWH(0, 0, 640, 360))
CUP = (
    "polygon = [{ id = 'cup', points = [[4, 2], [8, 2], [8, 6], [7, 6], [7, 3], [5, 3], [5, 6], [4, 6]] }]\n"
)
BOB = "ball = [{ id = 'bob', at = [12, 3], radius = 0.4, turns = true }]\n"


@pytest.fixture
def lit(canvas, shoot):
    """The places, in metres, that are clearly lighter than on the bare table."""

    def lit(level, frames=None, fraction=1.0, bare="title = 'Bare'", **options):
        def picture(level, frames):
            frames = frames or [still_frame(level)]
            return shoot(lambda: Painter(level).paint(canvas, VIEWPORT, frames, fraction, **options))

        level = parse_level(level) if isinstance(level, str) else level
        rows, columns = np.nonzero(
            (picture(level, frames) - picture(parse_level(bare), None)).max(axis=2) > 40
        )
        return np.column_stack(VIEWPORT.to_metres(columns + 0.5, rows + 0.5))

    return lit


def test_a_concave_polygon_covers_its_own_area_and_not_its_hollow(lit):
    places = lit(CUP)
    assert len(places) / VIEWPORT.scale**2 == pytest.approx(10, rel=0.03)
    assert places.mean(axis=0) == pytest.approx((6, 3.7), abs=0.03)


def test_an_arc_lies_on_its_circle_between_its_angles(lit):
    offsets = lit("arc = [{ at = [8, 4], radius = 3, angle = [30, 200] }]") @ (1, 1j) - (8 + 4j)
    assert np.abs(offsets) == pytest.approx(3, abs=3.2 / VIEWPORT.scale)
    angles = np.degrees(np.angle(offsets)) % 360
    assert (angles.min(), angles.max()) == pytest.approx((30, 200), abs=2)


@pytest.mark.parametrize(
    ("ends", "side"), [("from = [4, 4], to = [12, 4]", -1), ("from = [12, 4], to = [4, 4]", 1)]
)
def test_a_one_way_line_is_marked_on_the_side_that_bodies_pass_from(lit, ends, side):
    marks = lit(f"line = [{{ {ends}, one_way = true }}]", bare=f"line = [{{ {ends} }}]")
    assert (side * (marks[:, 1] - 4) > 0.1).mean() > 0.9


def test_an_angle_is_blended_through_whole_turns():
    before, after = coasting(still_frame(parse_level(BOB)), 1)
    after.shapes["angle"], after.shapes["axis_x"], after.shapes["axis_y"] = 2.5 * math.pi, 0, 1
    assert axes_between([before, after], 0.4)[0] == pytest.approx((-1, 0))


def test_a_ball_that_only_spins_is_seen_to(canvas, shoot):
    painter, first = Painter(level := parse_level(BOB)), still_frame(level)
    turned = replace(first, shapes=first.shapes.copy())
    turned.shapes["axis_x"], turned.shapes["axis_y"] = 0, 1
    was, now = (
        shoot(lambda f=frame: painter.paint(canvas, VIEWPORT, [f])).sum(axis=2) for frame in (first, turned)
    )
    x, y = VIEWPORT.to_canvas(12, 3 + 0.4 * 0.68)
    assert now[int(y), int(x)] < was[int(y), int(x)] / 2


@pytest.mark.parametrize(
    ("speed", "reduced_motion", "moved"), [(2, False, 0.1), (-2, False, -0.1), (2, True, 0)]
)
def test_a_belts_marks_run_at_its_speed(canvas, shoot, speed, reduced_motion, moved):
    canvas.look = Look(reduced_motion=reduced_motion)
    level = parse_level(f"block = [{{ at = [8, 2], size = [8, 2], fixed = true, belt = {speed} }}]")
    top, (left, right) = (
        int(VIEWPORT.to_canvas(0, 3)[1] - 5),
        (int(VIEWPORT.to_canvas(x, 0)[0]) for x in (5, 11)),
    )
    was, now = (
        shoot(
            lambda t=clock: Painter(level).paint(
                canvas, VIEWPORT, [still_frame(level)], clock=t, planning=True
            )
        )[top, :, 0]
        for clock in (0, 0.05)
    )
    shift = min(range(-8, 9), key=lambda by: np.abs(now[left + by : right + by] - was[left:right]).sum())
    assert shift == pytest.approx(moved * VIEWPORT.scale, abs=1)


@pytest.mark.parametrize("kind", ["rod", "rope", "spring"])
def test_a_link_is_drawn_between_its_ends_until_it_is_cut(lit, kind):
    keys = ", stiffness = 9" * (kind == "spring")
    level = parse_level(f"{BOB}{kind} = [{{ body = 'bob', to = [6, 3]{keys} }}]")
    places = lit(level, bare=BOB)
    assert (places[:, 0].min(), places[:, 0].max(), places[:, 1].mean()) == pytest.approx(
        (5.8, 11.6, 3), abs=0.08
    )
    (cut := still_frame(level)).joints["present"] = False
    assert not len(lit(level, [cut], bare=BOB))


@pytest.mark.parametrize("far", [300, 200 + 200j, -250j, 0])
@pytest.mark.parametrize("gravity", [-10j, 0])
def test_a_slack_rope_is_drawn_as_long_as_it_is(far, gravity):
    (curve,) = slack_curves(np.array([[0j, far]]), np.array([400.0]), gravity, 25)
    assert (curve[0], curve[-1], np.abs(np.diff(curve)).sum()) == pytest.approx((0, far, 400), rel=0.01)
    assert not gravity or curve[12].imag < complex(far).imag / 2


def test_the_still_frame_is_the_simulations_first():
    level = parse_level(MACHINE)
    still = still_frame(level)
    with Simulation(level) as simulation:
        first = simulation.frame
    assert still.outlines == first.outlines
    for name in ("x", "y", "axis_x", "axis_y", "turns", "angle", "spin", "belt"):
        assert still.shapes[name] == pytest.approx(first.shapes[name][: len(still.shapes)], abs=1e-6), name
    for name in set(still.joints.dtype.names) - {"stiffness"}:
        assert still.joints[name] == pytest.approx(first.joints[name], abs=1e-6), name


def test_a_setups_outline_and_joint_are_drawn_after_rows_have_shifted(lit):
    def setup(simulation):
        esper.delete_entity(simulation.entity("bob"), immediate=True)
        esper.create_entity(Position(3, 3), Outline(convex=[[(-1, -1), (1, -1), (0, 1)]]))
        ball = esper.create_entity(Position(8, 3), Collider(0.2), Mass(1))
        esper.create_entity(Rod(ball, (8, 7)))

    with StableRowsSimulation(level := parse_level(BOB), setup=setup) as simulation:
        places = lit(level, [simulation.frame])
    triangle, rod = places[places[:, 0] < 6], places[places[:, 0] > 6]
    assert triangle.mean(axis=0) == pytest.approx((3, 3 - 1 / 3), abs=0.1)
    assert (rod[:, 0].mean(), rod[:, 1].min(), rod[:, 1].max()) == pytest.approx((8, 2.8, 7.2), abs=0.06)
