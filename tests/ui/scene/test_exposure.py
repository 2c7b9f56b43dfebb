"""Which moments of a win's long exposure get an image."""

from itertools import combinations

import numpy as np

from game.ui.scene.exposure import choose_images

RADIUS = 20.0


def straight(speed: float, y: float = 0, length: float = 600) -> np.ndarray:
    across = np.arange(0, length, speed)
    return np.column_stack([across, np.full(len(across), y)])


def test_a_slow_ball_has_images_all_the_way() -> None:
    (moments,) = choose_images([track := straight(0.5)], [RADIUS], ["red"])
    assert np.diff([0, *track[moments, 0], 600]).max() < 5 * RADIUS


def test_no_image_touches_another_or_a_ball_where_it_ends() -> None:
    tracks = [straight(2), straight(3, y=10, length=300)]
    chosen = choose_images(tracks, [RADIUS] * 2, ["red", "blue"])
    images = np.vstack([track[moments] for track, moments in zip(tracks, chosen, strict=True)])
    assert len(images) > 8
    pairs = combinations([*images, *(track[-1] for track in tracks)], 2)
    assert min(np.hypot(*(one - other)) for one, other in pairs) > 2 * RADIUS


def test_like_balls_have_images_of_their_own_only_on_paths_of_their_own() -> None:
    tracks = [straight(12), straight(12, y=100), straight(11)]
    first, apart, behind = choose_images(tracks, [RADIUS] * 3, ["red"] * 3)
    assert len(first) == len(apart) > 3
    assert not len(behind)
