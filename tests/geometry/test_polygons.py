import math

import numpy as np
import pytest

from game.geometry.decomposition import convex_pieces, triangles
from game.geometry.polygons import centroid, corners_of, crossing, is_flat, signed_area
from game.geometry.vectors import turn
from tests.support.outlines import COMB, CUP, ELL, SPIRAL, TEE, star

OUTLINES = [CUP, ELL, TEE, COMB, SPIRAL, *map(star, range(25))]


def windings(outline, points):
    """How often an outline goes round each point, from the angles that its sides subtend."""
    rays = np.array(outline) @ (1, 1j) - points[:, None]
    return np.round(np.angle(np.roll(rays, -1, axis=1) / rays).sum(axis=1) / math.tau)


def test_area_and_centre_are_those_of_the_rectangles_that_make_it():
    # A foot of 3 m² about (1.5, 0.5), and an upright of 3 m² about (0.5, 2.5).
    assert (signed_area(ELL), signed_area(ELL[::-1])) == (6, -6)
    assert centroid(ELL) == centroid(ELL[::-1]) == (1, 1.5)
    assert centroid([(x + 9000, y - 9000) for x, y in ELL]) == (9001, -8998.5)


def test_repeats_and_points_along_a_side_are_not_corners():
    typed = [(0.1, 0.1), (0.2, 0.2), (0.3, 0.3), (0.3, 0.3), (0, 0.3), (0, 0.1), (0, 0), (0.1, 0.1)]
    assert corners_of(typed) == ((0.3, 0.3), (0, 0.3), (0, 0))
    assert is_flat([(0, 0), (0.3, 0.6), (0.1, 0.2)]) and not is_flat(typed)


@pytest.mark.parametrize(
    "outline",
    [
        [(0, 0), (2, 2), (2, 0), (0, 2)],  # a bow tie
        [(0, 0), (4, 0), (4, 2), (2, 0), (0, 2)],  # a corner on a side
        [(0, 0), (1, 1), (2, 0), (2, 2), (1, 1), (0, 2)],  # two corners in one place
        [(0, 0), (3, 0), (2, 0), (2, 2)],  # a spike
        [(0, 0), (1, 0), (0, 1), (0, 0), (1, 0), (0, 1)],  # twice round
    ],
)
def test_an_outline_that_meets_itself_is_found(outline):
    assert crossing(corners_of(outline)) and crossing(corners_of(outline[::-1]))


@pytest.mark.parametrize("cut", [convex_pieces, triangles])
def test_pieces_are_convex_and_cover_the_outline_once(cut):
    chance = np.random.default_rng(1)
    for outline in OUTLINES:
        corners = corners_of(outline)
        assert crossing(corners) is None
        pieces = cut(corners)
        for piece in pieces:
            assert all(turn(piece[at - 2], piece[at - 1], piece[at]) > 0 for at in range(len(piece)))
        assert sum(map(signed_area, pieces)) == pytest.approx(abs(signed_area(outline)), rel=1e-12)
        points = chance.uniform(np.min(outline, axis=0), np.max(outline, axis=0), (100, 2)) @ (1, 1j)
        assert (sum(windings(piece, points) for piece in pieces) == abs(windings(outline, points))).all()


@pytest.mark.parametrize(("outline", "fewest"), [(CUP, 3), (ELL, 2), (TEE, 2), (COMB, 5), (CUP[:3], 1)])
def test_everyday_shapes_make_the_fewest_pieces(outline, fewest):
    for start in range(len(outline)):
        for way in (1, -1):
            assert len(convex_pieces(corners_of((outline[start:] + outline[:start])[::way]))) == fewest


def test_a_strip_is_cut_across_and_not_into_slivers():
    """Clipping ears alone would fan out from one end."""
    strip = [(x, 0.001 * x * x) for x in range(21)] + [(x, 1 - 0.001 * x * x) for x in range(20, -1, -1)]
    assert max(np.ptp(np.array(each)[:, 0]) for each in triangles(corners_of(strip))) == 1


def test_a_mirrored_outline_gives_the_mirrored_pieces():
    def rounded(pieces):
        return {frozenset((round(x, 6), round(y, 6)) for x, y in piece) for piece in pieces}

    for outline in OUTLINES:
        mirrored = convex_pieces(corners_of([(16.3 - x, y + 0.7) for x, y in outline]))
        back = [[(16.3 - x, y - 0.7) for x, y in piece] for piece in mirrored]
        assert rounded(back) == rounded(convex_pieces(corners_of(outline)))
