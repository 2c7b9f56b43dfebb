import pytest
from arcade import LBWH

from game.level.model.moves import Aim
from game.ui.gfx.viewport import Viewport, letterbox
from game.ui.moves.aim import aim_at, aim_tip
from game.ui.scene.label_placement import FreeSpace, places_round
from game.ui.scene.scene import Spot

RECT = LBWH(100, 50, 1000, 600)


def test_a_wide_window_gets_bars_at_its_sides():
    assert letterbox((3000, 1440)) == (2, 220, 0)
    assert letterbox((800, 0))[0] > 0


@pytest.mark.parametrize("size", [(16, 9), (0.01, 0.01), (10_000, 3), (3, 10_000)])
def test_a_table_fits_with_its_walls_and_has_a_legible_grid(size):
    viewport = Viewport(size, RECT)
    spare = RECT.width - viewport.table.width, RECT.height - viewport.table.height
    assert min(spare) == pytest.approx(2 * viewport.rail)
    assert viewport.to_metres(*viewport.to_canvas(*size)) == pytest.approx(size)
    assert 18 <= viewport.grid_pitch * viewport.scale <= 160


def test_zooming_holds_the_point_under_the_mouse():
    viewport = Viewport((16, 9), RECT).panned(30, -20)
    assert viewport.zoomed(3, 400, 200).to_metres(400, 200) == pytest.approx(viewport.to_metres(400, 200))


def test_an_aims_handle_reads_back_as_the_same_aim():
    aim = Aim(body="cue", speed=(4, 12))
    assert aim_at(aim, (50, 60), 15, aim_tip(aim, (50, 60), 15, 200, 7)) == pytest.approx((200, 7))


def test_words_avoid_bodies_edges_and_each_other():
    room, ball, half = FreeSpace(RECT), Spot(600, 70, 0, 0, 15), (30, 10)
    room.block([ball, Spot(600, 100, 200, 0, 2)])  # the floor is below it, and a line above
    places = places_round(ball, half)
    taken = [places[room.take(places, half)] for _ in range(2)]
    assert taken == [(652, 70), (548, 70)]
