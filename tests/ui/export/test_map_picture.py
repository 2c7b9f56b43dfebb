import io

import numpy as np
from PIL import Image

from game.search.maps import ever_finer_maps
from game.ui import theme
from game.ui.export.map_picture import map_png
from tests.support.puzzles import DELAY, POST, near, pretend


def pixels_of(rule, move, axes, solution=None):
    trials = pretend(rule, move)
    *_, finest = ever_finer_maps(trials, trials.space.untouched, axes)
    return np.array(Image.open(io.BytesIO(map_png(finest, "A title", solution))))


def middle_of(pixels, colour):
    """Of the pixels of that colour above the legend, as shares across and up the picture."""
    down, across = np.nonzero((pixels[:-60] == colour[:3]).all(axis=2))
    return across.mean() / pixels.shape[1], 1 - down.mean() / pixels.shape[0]


def test_wins_lie_where_the_axes_say_and_the_solution_is_ringed_among_them():
    solution = {("post", "x"): 8.0, ("post", "y"): 4.0}
    pixels = pixels_of(lambda plan: 2 * near(plan, post_x=(7, 9), post_y=(3.5, 4.5)), POST, (0, 1), solution)
    wins = middle_of(pixels, theme.ACCENT)
    assert min(wins) > 0.65
    np.testing.assert_allclose(middle_of(pixels, theme.WHITE), wins, atol=0.005)


def test_one_dial_makes_a_strip():
    pixels = pixels_of(lambda plan: 2 * (plan["drop.time"] < 0.5), DELAY, (0,))
    assert pixels.shape[0] < 400
    assert middle_of(pixels, theme.ACCENT)[0] < 0.2
