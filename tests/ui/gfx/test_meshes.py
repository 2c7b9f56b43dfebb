import cmath
import math

import numpy as np
import pytest

from game.ui.gfx.mesh import filled, joined, track
from game.ui.theme import STANDARD, WHITE, alpha

CUP = [  # 120 by 100, less a hollow of 80 by 80
    [-60 - 50j, 60 - 50j, 40 - 30j, -40 - 30j],
    [60 - 50j, 60 + 50j, 40 + 50j, 40 - 30j],
    [-60 - 50j, -40 - 30j, -40 + 50j, -60 + 50j],
]
CUP_AREA, CUP_RIM = 120 * 100 - 80 * 80, 2 * (120 + 100 + 80)
HALF_CIRCLE = 100 * np.exp(1j * np.linspace(0, math.pi, 80))


def cover(picture):
    return (picture[..., 0] - STANDARD.room[0]) / (255 - STANDARD.room[0])


def place(angle):
    return 320.3, 180.6, math.cos(angle), math.sin(angle)


@pytest.mark.parametrize(
    ("mesh", "style", "area"),
    [
        (filled(CUP), {}, CUP_AREA),
        (filled(CUP), {"grow": 5}, CUP_AREA + 5 * CUP_RIM + 25 * (6 * math.pi / 4 - 2)),
        (filled(CUP), {"stroke": 4}, 4 * CUP_RIM - 16 * (6 - 2 * math.pi / 4)),
        (filled(CUP), {"hatch": 9}, 0.34 * CUP_AREA),
        (track(HALF_CIRCLE, 4), {}, 8 * 100 * math.pi + 16 * math.pi),
        (track(np.array([-100, 100, 100 + 100j]), 4), {"dash": 10, "gap": 30}, 8 * 80 + 8 * math.pi),
    ],
)
def test_a_mesh_covers_its_true_area(canvas, shoot, mesh, style, area):
    picture = shoot(lambda: canvas.mesh(mesh, place(0.4), WHITE, **style))
    assert cover(picture).sum() == pytest.approx(area, rel=0.03)


@pytest.mark.parametrize("angle", [0, math.pi / 4, 1, 2.5])
def test_a_translucent_mesh_has_smooth_edges_and_no_seams(canvas, shoot, angle):
    shares = cover(shoot(lambda: canvas.mesh(filled(CUP), place(angle), alpha(WHITE, 0.5))))
    rows, columns = np.indices(shares.shape) + 0.5
    local = (columns - 320.3 + 1j * (rows - 180.6)) * cmath.exp(-1j * angle)
    across, up = np.abs(local.real), local.imag
    inside = (across < 59) & (np.abs(up) < 49) & ((across > 41) | (up < -31))
    assert shares[inside] == pytest.approx(0.5, abs=0.01)
    assert shares.max() < 0.51
    assert 0.5 < ((shares > 0.025) & (shares < 0.475)).sum() / CUP_RIM < 1.5


def test_joined_meshes_each_take_their_own_place_and_colour(canvas, shoot):
    both = joined([filled(CUP), track(HALF_CIRCLE, 4)], [1, 0])
    places, colours = [(450, 100, 1, 0), (150, 200, 0, 1)], [(255, 0, 0, 255), (0, 0, 255, 255)]
    picture = shoot(lambda: canvas.mesh(both, places, colours))
    assert (picture[200, 450].tolist(), picture[200, 190].tolist()) == ([255, 0, 0], [0, 0, 255])


def test_the_lamp_stays_where_it_is_as_a_mesh_turns(canvas, shoot):
    square = filled([[-50 - 50j, 50 - 50j, 50 + 50j, -50 + 50j]])
    upright, turned = (
        shoot(lambda a=angle: canvas.solid_mesh(square, place(a), (120, 120, 120, 255), 0.7))
        for angle in (0, math.pi / 2)
    )
    assert np.abs(upright - turned).mean() < 0.01
    assert upright[228, 320, 0] > upright[180, 320, 0] > upright[133, 320, 0]
