import numpy as np
import pytest

from game.components.frame import TICK
from game.level import parse_level
from game.ui.scene.paths import Paths
from game.ui.scene.still import still_frame
from game.ui.scene.tracks import centres_between
from tests.support.frames import coasting, impacts

LEVEL = parse_level(
    "ball = [{ at = [2, 2], radius = 0.2, velocity = [6, 0] }]\nline = [{ from = [9, 0], to = [9, 9] }]"
)


def test_a_body_is_drawn_between_its_last_two_places():
    assert centres_between(coasting(still_frame(LEVEL), 1), 0.25)[0] == pytest.approx((2.025, 2))


def test_a_bounce_within_a_tick_is_not_cut_short():
    before, after = coasting(still_frame(LEVEL), 1)
    after.shapes["x"][0], after.shapes["velocity_x"][0] = 2, -6
    after.impacts = impacts(time=TICK / 2, first_centre=(2.05, 2))
    assert centres_between([before, after], 0.5)[0] == pytest.approx((2.05, 2))
    assert centres_between([before, after], 0.75)[0] == pytest.approx((2.025, 2))


def test_a_served_ball_neither_glides_back_nor_leaves_a_line():
    frames = coasting(still_frame(LEVEL), 3)
    frames[3].shapes["x"][0] = 8
    assert centres_between(frames[2:], 0.5)[0] == pytest.approx((8, 2))
    assert np.isnan(Paths(frames).points()[0, :, 0]).tolist() == [False, False, True, False]


def test_paths_keep_a_long_run_in_bounded_memory():
    frames = coasting(still_frame(LEVEL), 12_000)
    points = Paths([*frames, *frames[:50]]).points()[0]
    assert len(points) < 4200
    assert points[[0, -1], 0] == pytest.approx((2, 2 + 6 * 200))
    assert (np.diff(points[:, 0]) > 0).all()
